"""YouTube's json3, and the list that youtube-transcript-api makes of it."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, segment
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of


def recognises(record: Record) -> bool:
    is_json3 = "tStartMs" in first_of(record, "events") or {"wireMagic", "events"} <= record.keys()
    return is_json3 or record.keys() == {"text", "start", "duration"}


def read(records: Sequence[Record]) -> Iterator[Entry]:
    for record in records:
        if "events" not in record:
            yield segment(record["text"], in_seconds(record["start"]), in_seconds(record["start"] + record["duration"]))
            continue
        events = [event for event in record["events"] if any(part["utf8"].strip() for part in event.get("segs", ()))]
        for event, following in zip(events, [*events[1:], None], strict=False):
            yield from _event(event, following)


def _event(event: Record, following: Record | None) -> Iterator[Entry]:
    start, parts = event["tStartMs"], event["segs"]
    end = start + event.get("dDurationMs", 0)
    cue = in_seconds(start, 1000), in_seconds(end, 1000)
    if not any("tOffsetMs" in part or "acAsrConf" in part for part in parts):  # written by hand, and timed as a whole
        yield segment("".join(part["utf8"] for part in parts), *cue)
        return
    if following and start < following["tStartMs"] < end:  # a row stays on show while the next is spoken
        end = following["tStartMs"]
    starts = [start + part.get("tOffsetMs", 0) for part in parts]
    for part, first, last in zip(parts, starts, [*starts[1:], max(end, starts[-1])], strict=True):
        yield Entry(part["utf8"], in_seconds(first, 1000), in_seconds(last, 1000), cue=cue)
