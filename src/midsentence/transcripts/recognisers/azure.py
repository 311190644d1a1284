"""Azure Speech: batch and fast transcription, and the results of the SDK."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, by_time, on_channel, segment, with_word_times
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of, folded

_TICKS = 10_000_000  # in a second


def recognises(record: Record) -> bool:
    keys = folded(record).keys()
    return bool(keys & {"recognizedphrases", "combinedphrases", "recognitionstatus"}) or _is_interim(record)


def _is_interim(record: Record) -> bool:
    return {"Text", "Offset", "Duration"} <= record.keys() and "RecognitionStatus" not in record


def read(records: Sequence[Record]) -> Iterator[Entry]:
    live = []  # the SDK's results, which are the phrases of one recording
    for record in (folded(record) for record in records if not _is_interim(record)):
        if phrases := record.get("recognizedphrases") or record.get("phrases"):
            yield from by_time(_phrases([folded(phrase) for phrase in phrases]))
        else:
            live.append(record)
    # With one channel, the log may hold several sessions, each timed from zero.
    yield from by_time(_phrases(live)) if _has_channels(live) else _phrases(live)


def _has_channels(phrases: Sequence[Record]) -> bool:
    return len({phrase.get("channel") for phrase in phrases} - {None}) > 1


def _phrases(phrases: Sequence[Record]) -> list[Entry]:
    has_channels = _has_channels(phrases)
    return [entry for phrase in phrases for entry in _phrase(phrase, has_channels)]


def _phrase(phrase: Record, has_channels: bool) -> list[Entry]:
    best = folded(first_of(phrase, "nbest")) or phrase
    text = best.get("display") or phrase.get("displaytext") or phrase.get("text") or best.get("lexical") or ""
    speaker = phrase.get("speaker", phrase.get("speakerid"))
    speaker = None if speaker == "Unknown" else speaker
    whole = segment(text, *_times(phrase), on_channel(phrase.get("channel") if has_channels else None, speaker))
    words = map(folded, best.get("displaywords") or best.get("words") or ())
    timed = [Entry(word.get("displaytext") or word.get("text") or word["word"], *_times(word)) for word in words]
    return with_word_times([whole], timed) if text else [word._replace(speaker=whole.speaker) for word in timed]


def _times(record: Record) -> tuple[float | None, float | None]:
    for suffix, per_second in (("inticks", _TICKS), ("milliseconds", 1000), ("", _TICKS)):
        if (offset := record.get("offset" + suffix)) is not None:
            return in_seconds(offset, per_second), in_seconds(offset + record["duration" + suffix], per_second)
    return None, None
