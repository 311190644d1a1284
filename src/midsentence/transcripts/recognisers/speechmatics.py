"""Speechmatics' json-v2: a transcript, or a log of live messages."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, by_time, on_channel
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of

_UNKNOWN_SPEAKER = "UU"


def recognises(record: Record) -> bool:
    if "message" in record:
        return bool(record["message"] == "AddTranscript")
    return {"format", "results"} <= record.keys() and isinstance(record["results"], list) and "metadata" in record


def read(records: Sequence[Record]) -> Iterator[Entry]:
    entries = (entry for record in records for entry in _results(record))
    # A live log may hold several sessions, each timed from zero.
    yield from entries if len(records) > 1 else by_time(entries)


def _results(record: Record) -> Iterator[Entry]:
    follows_opening = False
    for result in record["results"]:
        if not (best := first_of(result, "alternatives")):
            continue
        speaker = None if best.get("speaker") == _UNKNOWN_SPEAKER else best.get("speaker")
        side = result.get("attaches_to", "previous") if result["type"] == "punctuation" else "none"
        channel = result.get("channel", record.get("channel"))
        yield Entry(
            text=best["content"],
            start=in_seconds(result["start_time"]),
            end=in_seconds(result["end_time"]),
            speaker=channel if speaker is None else on_channel(channel, speaker),
            attaches=follows_opening or side in ("previous", "both"),
        )
        follows_opening = side in ("next", "both")
