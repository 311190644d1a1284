"""Reads a file of JSON as its maker writes it, or else by its field names."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import IO, Protocol

from midsentence.errors import InputError
from midsentence.transcripts.entries import Entry, passages_of
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.passages import LineError, Passage
from midsentence.transcripts.recognisers import (
    Record,
    assemblyai,
    aws,
    azure,
    deepgram,
    elevenlabs,
    google,
    rev,
    speechmatics,
    vosk,
    whisper,
    youtube,
)
from midsentence.transcripts.tables.columns import advice
from midsentence.transcripts.tables.records import find_turns, read_turns
from midsentence.transcripts.text import read_whole


class _Maker(Protocol):
    def recognises(self, record: Record) -> bool: ...

    def read(self, records: Sequence[Record]) -> Iterator[Entry]: ...


_MAKERS: dict[str, _Maker] = {
    "AssemblyAI": assemblyai,
    "AWS": aws,
    "Azure": azure,
    "Deepgram": deepgram,
    "ElevenLabs": elevenlabs,
    "Google": google,
    "Rev": rev,
    "Speechmatics": speechmatics,
    "Whisper": whisper,
    "Vosk": vosk,
    "YouTube": youtube,
}
# Their records have such plain fields that other programs write them too.
_PLAIN_MAKERS = {"Whisper", "Vosk", "YouTube"}
_UNKNOWN = f"not a transcript in the JSON of {', '.join(sorted(_MAKERS, key=str.lower))}"
_MOST_VALUES = 20_000_000  # each takes up to 100 bytes of memory, however short it is in the file
_SPACE = re.compile(r"[\s\ufeff]*")


def read_json(file: IO[str], named: Named) -> tuple[str, Iterator[Passage]]:
    """The format's name, which is its maker's or "json", and the passages."""
    text = read_whole(file, "JSON")
    if sum(map(text.count, ",[{")) > _MOST_VALUES:
        raise InputError(f"JSON of more than {_MOST_VALUES:,} values is not read; split the file")
    numbered = list(_records(text))
    if not numbered:
        return "json", iter(())
    for line, record in numbered:
        _refuse_failure(line, record)
    makers = [[name for name, maker in _MAKERS.items() if maker.recognises(record)] for _, record in numbered]
    strangers = [(line, record) for (line, record), names in zip(numbered, makers, strict=True) if not names]
    is_plain = all(_PLAIN_MAKERS.issuperset(names) for names in makers)
    if is_plain and (named or not any(makers) or not all(_is_signal(record) for _, record in strangers)):
        if not (turns := find_turns(numbered, named)):
            raise LineError(numbered[0][0], f"{_UNKNOWN}, and no field of text was found; {advice('text')}")
        return "json", read_turns(turns, named)
    for line, record in strangers:
        if not _is_signal(record):
            raise LineError(line, _UNKNOWN)
    name = _common_maker([line for line, _ in numbered], makers)
    records = [record for (_, record), names in zip(numbered, makers, strict=True) if names]
    return name.lower(), _passages(name, records, numbered[0][0])


def _passages(name: str, records: Sequence[Record], line: int) -> Iterator[Passage]:
    try:
        yield from passages_of(_MAKERS[name].read(records), line)
    except KeyError as error:
        raise InputError(f"this JSON of {name} lacks a field: {error}") from error
    except InputError:
        raise
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError, RecursionError) as error:
        raise InputError(f"this JSON of {name} has a field of the wrong kind ({error})") from error


def _records(text: str) -> Iterator[tuple[int, Record]]:
    """One document, a list of them, or several one after another, as live recognisers are logged."""
    decoder, offset, line = json.JSONDecoder(), 0, 1
    while (space := _SPACE.match(text, offset)) and space.end() < len(text):
        line += space[0].count("\n")
        try:
            value, offset = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise LineError(error.lineno, f"not valid JSON: {error.msg}") from error
        except (ValueError, RecursionError) as error:
            raise LineError(line, "the JSON is nested too deeply, or has a number with too many digits") from error
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise LineError(line, f"{_UNKNOWN}; expected records in curly brackets")
            yield line, record
        line += text.count("\n", space.end(), offset)


def _refuse_failure(line: int, record: Record) -> None:
    if not record.get("text") and (message := record.get("error") or record.get("err_msg")):
        raise LineError(line, f"the recogniser reported an error: {str(message)[:200]!r}")
    if record.get("status") in ("queued", "processing"):
        raise LineError(line, f"the transcript is still {record['status']}")


def _common_maker(lines: Sequence[int], makers: Sequence[list[str]]) -> str:
    """The first maker who could have written every record that any could."""
    possible = list(_MAKERS)
    for line, names in zip(lines, makers, strict=True):
        possible = [name for name in possible if name in names or not names]
        if not possible:
            raise LineError(line, f"this record is {names[0]}'s, and those before it are not; split the file")
    return possible[0]


def _is_signal(record: Record) -> bool:
    """Whether it is one of a live session's messages that bring no speech, such as an event or a bill."""
    if any(record.get(key) for key in ("transcript", "text")):
        return False
    is_typed = bool(record.keys() & {"type", "message_type"}) or str(record.get("message")).isalpha()
    return is_typed or not find_turns([(0, record)], {})
