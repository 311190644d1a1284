"""The JSON that recognisers write: Whisper's, Vosk's, Deepgram's and AssemblyAI's."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from midsentence.transcripts.markup import spoken
from midsentence.transcripts.passages import Line, LineError, Passage

LARGEST = 200_000_000  # characters, which is over 100 hours with word times; a JSON document is read whole
Record = dict[str, Any]
_Entry = tuple[Any, Any, Any, Any]  # text, start and end in seconds, speaker
_SPACE = re.compile(r"[\s\ufeff]*")


def read_json(lines: Iterable[Line]) -> Iterator[Passage]:
    for line, record in _records(lines):
        try:
            entries = list(_maker(record, line)(record))
            passages = [Passage(line, _name(who), [(spoken(text), _time(a), _time(b))]) for text, a, b, who in entries]
        except KeyError as error:
            raise LineError(line, f"the record that starts here lacks a field: {error}") from error
        except (TypeError, AttributeError, IndexError) as error:
            raise LineError(line, f"the record that starts here has a field of the wrong kind ({error})") from error
        yield from passages


def _records(lines: Iterable[Line]) -> Iterator[tuple[int, Any]]:
    """One document, a list of them, or several one after another, as live recognisers are logged."""
    parts, size = [], 0
    for line in lines:
        parts.append(line.text)
        if (size := size + len(line.text)) > LARGEST:
            raise LineError(line.number, f"JSON of more than {LARGEST:,} characters is not read; split the file")
    text, decoder, at, number = "".join(parts), json.JSONDecoder(), 0, 1
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        number += space[0].count("\n")
        try:
            value, at = decoder.raw_decode(text, space.end())
        except (json.JSONDecodeError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            raise LineError(getattr(error, "lineno", number), f"not valid JSON: {cause}") from error
        yield from ((number, record) for record in (value if isinstance(value, list) else [value]))
        number += text.count("\n", space.end(), at)


def _maker(record: Any, line: int) -> Callable[[Record], Iterable[_Entry]]:
    keys = set(record) if isinstance(record, dict) else set()
    if keys & {"error", "err_msg"} and (message := record.get("error") or record.get("err_msg")):
        raise LineError(line, f"the recogniser reported an error: {str(message)[:200]!r}")
    if "status" in keys and record["status"] in ("queued", "processing"):
        raise LineError(line, f"the transcript is still {record['status']}")
    if keys & {"segments", "transcription", "chunks"} or {"task", "words"} <= keys or {"text", "seek"} <= keys:
        return _whisper
    if {"text", "start", "end"} <= keys and not keys & {"confidence", "fluent"}:  # a bare list of Whisper's segments
        return _whisper
    if ("results" in keys and "channels" in record["results"]) or "is_final" in keys or {"type", "request_id"} <= keys:
        return _deepgram
    if "type" in keys and record["type"] in ("SpeechStarted", "UtteranceEnd"):
        return _deepgram
    if keys & {"audio_url", "status", "utterances"} or ({"words", "text"} <= keys and "fluent" not in keys):
        return _assemblyai
    if keys & {"result", "partial", "alternatives", "monologues"} or keys in ({"text"}, {"text", "usage"}):
        return _vosk
    raise LineError(line, "not the JSON of Whisper, Vosk, Deepgram or AssemblyAI")


def _whisper(record: Record) -> Iterator[_Entry]:
    for segment in record.get("transcription", ()):  # whisper.cpp
        yield segment["text"], segment["offsets"]["from"] / 1000, segment["offsets"]["to"] / 1000, None
    for chunk in record.get("chunks", ()):  # Transformers' pipeline
        yield chunk["text"], chunk["timestamp"][0], chunk["timestamp"][1], None
    if not record.keys() & {"transcription", "chunks"}:
        for segment in record.get("segments") or [record]:
            if not segment.get("words"):
                yield segment.get("text", ""), segment.get("start"), segment.get("end"), segment.get("speaker")
            for word in _joined(segment.get("words") or []):
                text = word["word"] if "word" in word else word["text"]
                yield text, word.get("start"), word.get("end"), word.get("speaker", segment.get("speaker"))


def _joined(words: list[Record]) -> list[Record]:
    """Whisper starts a word with a space, and gives "twenty" and "-one" apart."""
    if not words or not words[0].get("word", "").startswith(" "):
        return words
    joined = [words[0]]
    for word in words[1:]:
        if word["word"].startswith(" "):
            joined.append(word)
        else:
            joined[-1] = joined[-1] | {"word": joined[-1]["word"] + word["word"], "end": word.get("end")}
    return joined


def _vosk(record: Record) -> Iterator[_Entry]:
    if "monologues" in record:  # vosk-transcriber
        for term in (term for monologue in record["monologues"] for term in monologue["terms"]):
            yield term["text"], term["start"], term["end"], None
    elif "partial" not in record:
        best = record["alternatives"][0] if "alternatives" in record else record
        yield from ((word["word"], word["start"], word["end"], None) for word in best.get("result", ()))
        if not best.get("result"):
            yield best["text"], None, None, None


def _deepgram(record: Record) -> list[_Entry]:
    if "results" in record:
        channels, count = dict(enumerate(record["results"]["channels"])), len(record["results"]["channels"])
    else:
        number, count = record.get("channel_index") or (0, 1)
        channels = {number: record["channel"]} if record.get("is_final") else {}
    entries: list[_Entry] = []
    for number, channel in channels.items():
        for best in channel["alternatives"][:1]:
            side = number if count > 1 else None
            for word in best.get("words") or ():
                text = word.get("punctuated_word") or word["word"]
                entries.append((text, word["start"], word["end"], _on_channel(side, word.get("speaker"))))
            if not best.get("words"):
                entries.append((best["transcript"], None, None, _on_channel(side, None)))
    return sorted(entries, key=lambda entry: entry[1] or 0)


def _on_channel(channel: int | None, speaker: object) -> object:
    return speaker if channel is None else f"channel {channel}" + ("" if speaker is None else f" speaker {speaker}")


def _assemblyai(record: Record) -> list[_Entry]:
    turns = record.get("utterances") or [record]
    if not any(turn.get("words") or "start" in turn for turn in turns):
        return [(record["text"] or "", None, None, None)]
    entries = [
        (word["text"], word["start"] / 1000, word["end"] / 1000, _first(word, turn))
        for turn in turns
        for word in turn.get("words") or [turn]
    ]
    return sorted(entries, key=lambda entry: entry[1])


def _first(*records: Record) -> object:
    return next((r[key] for key in ("speaker", "channel") for r in records if r.get(key) is not None), None)


def _name(speaker: object) -> str | None:
    return None if speaker is None else str(speaker)


def _time(value: Any) -> float | None:
    return None if value is None or not math.isfinite(value) else float(value)
