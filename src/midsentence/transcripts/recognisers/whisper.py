"""Whisper, and those who follow it: WhisperX, whisper.cpp, OpenAI's API and Transformers' pipeline."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, segment, with_word_times
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of
from midsentence.transcripts.tables.columns import kind_of

_WINDOW = 30  # seconds that Whisper hears at once
_SEGMENT, _DONE = "transcript.text.segment", "transcript.text.done"
_STREAMING = (_SEGMENT, _DONE)  # OpenAI's events; the second repeats the segments
_SEGMENT_TEXTS = {"text", "speaker", "start", "end", "id", "type", "language"}
_PLAIN_KEYS = {"text", "usage", "logprobs", "language", "languages", "duration", "task", "x_groq"}


def recognises(record: Record) -> bool:
    return (
        record.get("type") in _STREAMING
        or record.get("segments") == []
        or _is_segment(first_of(record, "segments"))
        or "offsets" in first_of(record, "transcription")
        or {"systeminfo", "transcription"} <= record.keys()
        or "timestamp" in first_of(record, "chunks")
        or (
            "text" in record and {"word", "start"} <= first_of(record, "words").keys() and not _is_another_tools(record)
        )
        or ("text" in record and record.keys() <= _PLAIN_KEYS | {"chunks", "segments"} and not record.get("segments"))
        or ("end" in record and _is_segment(record) and not record.keys() & {"confidence", "fluent", "type"})
    )


def _is_segment(record: Record) -> bool:
    start, end, words = record.get("start"), record.get("end"), str(record.get("text")).split()
    if isinstance(start, int) and isinstance(end, int) and end - start > _WINDOW + len(words):
        return False  # these are somebody else's milliseconds
    if _is_another_tools(record):
        return False
    return {"text", "start"} <= record.keys() or "word" in first_of(record, "words") or record.keys() == {"text"}


def _is_another_tools(record: Record) -> bool:
    """Whether a segment has a speaker or times in a form that Whisper never writes. It is read by its field names."""
    if isinstance(record.get("speaker"), dict) or ":" in str(record.get("start")):
        return True
    others = record.keys() - _SEGMENT_TEXTS
    has_other_text = (
        "tokens" not in record and "words" not in record and any(isinstance(record[key], str) for key in others)
    )
    return has_other_text or any(kind_of(key) == "speaker" for key in others)


def read(records: Sequence[Record]) -> Iterator[Entry]:
    if any(record.get("type") == _SEGMENT for record in records):
        records = [record for record in records if record.get("type") != _DONE]
    for record in records:
        if "transcription" in record:
            yield from _pieces([entry for item in record["transcription"] for entry in _cpp_segment(item)])
        elif record.get("chunks"):
            yield from _pieces([_chunk(chunk) for chunk in record["chunks"]])
        elif "start" in record and not record.get("segments"):
            yield from _segment(record)
        else:
            # OpenAI lists the words apart from the segments, without their punctuation.
            entries = [entry for item in record.get("segments") or () for entry in _segment(item)]
            words = [_word(word, segment("", None, None)) for word in record.get("words") or ()]
            is_timed = any(item.get("words") for item in record.get("segments") or ())
            yield from with_word_times(entries or [Entry(record.get("text") or "")], [] if is_timed else words)


def _segment(item: Record) -> list[Entry]:
    whole = segment(
        item.get("text", ""), in_seconds(item.get("start")), in_seconds(item.get("end")), item.get("speaker")
    )
    return _pieces([_word(word, whole) for word in item.get("words") or ()]) or [whole]


def _word(word: Record, whole: Entry) -> Entry:
    return whole._replace(
        text=word["word"] if "word" in word else word["text"],
        start=in_seconds(word.get("start")),
        end=in_seconds(word.get("end")),
        speaker=word.get("speaker", whole.speaker),
    )


def _chunk(chunk: Record) -> Entry:
    start, end = map(in_seconds, chunk["timestamp"])
    whole = segment(chunk["text"], start, end, chunk.get("speaker"))
    return whole if " " in whole.text.strip() else whole._replace(cue=None)


def _cpp_segment(item: Record) -> list[Entry]:
    speaker = None if item.get("speaker") == "?" else item.get("speaker")
    whole = segment(item["text"], *_offsets(item), speaker)
    tokens = [token for token in item.get("tokens", ()) if "offsets" in token and not token["text"].startswith("[_")]
    if "".join(token["text"] for token in tokens) != whole.text:  # tokens can part the bytes of a letter
        return [whole if " " in whole.text.strip() else whole._replace(cue=None)]
    return [Entry(token["text"], *_offsets(token), speaker=speaker, cue=whole.cue) for token in tokens]


def _offsets(item: Record) -> tuple[float | None, float | None]:
    return in_seconds(item["offsets"]["from"], 1000), in_seconds(item["offsets"]["to"], 1000)


def _pieces(entries: list[Entry]) -> list[Entry]:
    """Where words start with a space, what starts without one is part of the last: " twenty", "-one"."""
    if not any(entry.text.startswith(" ") for entry in entries):
        return entries
    return [entry._replace(attaches=" " not in entry.text) for entry in entries]
