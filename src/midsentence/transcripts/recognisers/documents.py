"""Reads a file of JSON, and finds whose it is."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import IO, Any, Protocol

from midsentence.errors import InputError
from midsentence.transcripts.entries import Entry, passages_of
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
_SPACE = re.compile(r"[\s\ufeff]*")


def read_json(file: IO[str]) -> tuple[str, Iterator[Passage]]:
    """The maker's format name, and the passages."""
    numbered = list(_records(read_whole(file, "JSON")))
    if not numbered:
        return "json", iter(())
    for line, record in numbered:
        _refuse_failure(line, record)
    name = _find_maker(numbered)
    records = [record for _, record in numbered if _MAKERS[name].recognises(record)]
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
                raise _unknown(line)
            yield line, record
        line += text.count("\n", space.end(), offset)


def _refuse_failure(line: int, record: Record) -> None:
    if message := record.get("error") or record.get("err_msg"):
        raise LineError(line, f"the recogniser reported an error: {str(message)[:200]!r}")
    if record.get("status") in ("queued", "processing"):
        raise LineError(line, f"the transcript is still {record['status']}")


def _find_maker(numbered: Sequence[tuple[int, Record]]) -> str:
    """The one who could have written every record, less the messages with which a live session is run."""
    possible: list[str] | None = None
    for line, record in numbered:
        names = [name for name, maker in _MAKERS.items() if maker.recognises(record)]
        if not names and _is_signal(record):
            continue
        if not names:
            raise _unknown(line)
        possible = [name for name in possible or names if name in names]
        if not possible:
            raise LineError(line, f"this record is {names[0]}'s, and those before it are not; split the file")
    if not possible:
        raise _unknown(numbered[0][0])
    return possible[0]


def _is_signal(record: dict[str, Any]) -> bool:
    has_words = any(record.get(key) for key in ("transcript", "text"))
    return bool(record.keys() & {"type", "message", "message_type"}) and not has_words


def _unknown(line: int) -> LineError:
    *others, last = sorted(_MAKERS, key=str.lower)
    return LineError(line, f"not a transcript in the JSON of {', '.join(others)} or {last}")
