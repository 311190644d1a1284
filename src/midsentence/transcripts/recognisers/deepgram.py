"""Deepgram: a response, or a log of live messages from Nova or Flux."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, by_time, on_channel, segment, with_word_times
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of


def recognises(record: Record) -> bool:
    results = record.get("results")
    return (
        (isinstance(results, dict) and "alternatives" in first_of(results, "channels"))
        or {"is_final", "channel"} <= record.keys()
        or record.get("type") == "TurnInfo"
    )


def read(records: Sequence[Record]) -> Iterator[Entry]:
    for record, following in zip(records, [*records[1:], {}], strict=True):
        if "results" in record:
            channels = record["results"]["channels"]
            yield from by_time(e for index, one in enumerate(channels) for e in _channel(one, index, len(channels)))
        elif record.get("is_final"):
            yield from _channel(record["channel"], *record.get("channel_index") or (0, 1))
        elif record.get("type") == "TurnInfo" and _turn(record) != _turn(following):
            yield from _flux_turn(record)


def _channel(channel: Record, index: int, count: int) -> Iterator[Entry]:
    best, name = first_of(channel, "alternatives"), index if count > 1 else None
    for word in best.get("words") or ():
        yield Entry(
            text=word.get("punctuated_word") or word["word"],
            start=in_seconds(word["start"]),
            end=in_seconds(word["end"]),
            speaker=on_channel(name, word.get("speaker")),
        )
    if best and not best.get("words"):
        yield Entry(best["transcript"], speaker=on_channel(name, None))


def _turn(record: Record) -> tuple[object, ...]:
    """Each of a turn's messages repeats it from the start, so only the last counts."""
    return record.get("type"), record.get("request_id"), record.get("turn_index")


def _flux_turn(record: Record) -> list[Entry]:
    start, end = in_seconds(record.get("audio_window_start")), in_seconds(record.get("audio_window_end"))
    words = [word for word in record.get("words") or () if "start" in word]
    timed = [Entry(word["word"], in_seconds(word["start"]), in_seconds(word["end"])) for word in words]
    return with_word_times([segment(record["transcript"], start, end)], timed)
