"""JSON with plain field names, read as a table: each turn or word is a row, and its fields are the columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from midsentence.errors import InputError
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.notation.names import is_role
from midsentence.transcripts.passages import Passage
from midsentence.transcripts.tables.columns import header_columns, kind_of
from midsentence.transcripts.tables.rows import Row, read_rows
from midsentence.transcripts.text import plain_string

_DEEPEST = 8  # levels of nesting in which turns are looked for
_MOST_FIELDS = 200
_HYPOTHESES = {"alternatives", "nbest"}  # several readings of the same speech
_VAGUE_NAMES = {"message", "value", "line", "token"}
_INTERIM = re.compile(r"partial|interim|delta", re.IGNORECASE)
_UNSPOKEN_ROLES = {"system", "developer", "tool", "function"}  # in a chat with a language model


class SpeechRecord(NamedTuple):
    """A record that holds speech.

    Attributes:
        line: Where its document starts in the file.
        fields: Its plain values, as text.
        kinds: The name of the field of each kind of column.
        group: Tells apart the lists that turns come from.
    """

    line: int
    fields: dict[str, str]
    kinds: dict[str, str]
    group: int


def find_turns(records: Iterable[tuple[int, Any]], named: Named) -> list[SpeechRecord]:
    """The records that hold speech, at whatever depth, from documents with their line numbers."""
    turns = [turn for line, record in records for turn in _turns(line, record, named, group=0, depth=0)]
    # Much other JSON has a "message" or a "value", with nobody to say it.
    is_speech = named or any(len(turn.kinds) > 1 or turn.kinds["text"].lower() not in _VAGUE_NAMES for turn in turns)
    return turns if is_speech else []


def read_turns(turns: Sequence[SpeechRecord], named: Named) -> Iterator[Passage]:
    if len(kinds := {turn.fields.get("type", "") for turn in turns}) > 1 and any("." in kind for kind in kinds):
        raise InputError("this is a log of an unknown service's events, which may repeat what was said")
    has_assistant = any(turn.fields.get("role") == "assistant" for turn in turns)
    turns = [turn for turn in turns if not (has_assistant and turn.fields.get("role") in _UNSPOKEN_ROLES)]
    turns = [turn for turn in turns if not _is_interim(turn.fields)]
    # Records may name their text differently, as a message's "content" and its parts' "text".
    text_name = turns[0].kinds["text"] if turns else ""
    names = list(dict.fromkeys(name for turn in turns for name in turn.fields))
    if len(names) > _MOST_FIELDS:
        raise InputError(f"the records have more than {_MOST_FIELDS} different fields")

    def rows() -> Iterator[Row]:
        group = 0
        for turn in turns:
            fields = turn.fields | {text_name: _text(turn)}
            cells = [plain_string(fields.get(name, "")) for name in names]
            yield Row(line=turn.line, cells=cells, starts_conversation=turn.group not in (group, 0))
            group = turn.group

    yield from read_rows(names, rows(), {**named, "text": text_name})


def _turns(line: int, value: Any, named: Named, group: int, depth: int) -> list[SpeechRecord]:
    if depth > _DEEPEST or not isinstance(value, dict | list):
        return []
    if isinstance(value, list):
        return [turn for item in value for turn in _turns(line, item, named, id(value), depth + 1)]
    fields = dict(_fields(value))
    names = tuple(fields)
    own = SpeechRecord(line=line, fields=fields, kinds=_kinds(names, tuple(named.items())), group=group)
    branches = {key: _turns(line, item, named, group, depth + 1) for key, item in value.items()}
    inner = _best_branches([_under_key(key, turns) for key, turns in branches.items()])
    if "text" in own.kinds and _text(own).strip() and not (_have(inner, "speaker") and "speaker" not in own.kinds):
        inner = _timed_parts(own, inner)
    if "text" in own.kinds and not inner:
        return [own]
    # A turn's words and parts are its speaker's. A bare "name" is as likely to be a file's or a meeting's.
    speaker = own.kinds.get("speaker", "name")
    if speaker.lower() == "name" or any(_has_other_speaker(turn, speaker) for turn in inner):
        return inner
    return [_spoken_by(turn, own, speaker) for turn in inner]


def _under_key(key: str, turns: list[SpeechRecord]) -> list[SpeechRecord]:
    """What a field's turns stand for: nothing if they are rival readings, and a speaker's if it is named for one."""
    if key.lower() in _HYPOTHESES:
        return []
    if not is_role(key) or _have(turns, "speaker"):
        return turns
    return [
        turn._replace(fields=turn.fields | {"speaker": key}, kinds=turn.kinds | {"speaker": "speaker"})
        for turn in turns
    ]


def _has_other_speaker(turn: SpeechRecord, field: str) -> bool:
    return turn.kinds.get("speaker", field) != field


def _spoken_by(part: SpeechRecord, whole: SpeechRecord, field: str) -> SpeechRecord:
    fields = {field: whole.fields[field]} | part.fields
    return part._replace(fields=fields, kinds=part.kinds | {"speaker": field}, group=whole.group)


def _fields(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A record's plain values, with those of its speaker and times: {"speaker": {"name": ...}} is "speaker.name"."""
    for key, value in record.items():
        if isinstance(value, str | int | float):
            yield key, str(value)
        elif isinstance(value, dict) and kind_of(key) != "text":
            plain = {name: item for name, item in value.items() if isinstance(item, str | int | float)}
            yield from ((f"{key}.{name}", str(item)) for name, item in plain.items() if kind_of(key) or name == "name")
        elif isinstance(value, list) and value and all(isinstance(item, str) for item in value):
            if kind_of(key) != "speaker":  # not a list of those present
                yield key, "\n".join(value)
        elif isinstance(value, list) and len(value) == 2 and kind_of(key) == "start":
            yield from ((name, str(time)) for name, time in zip(("start", "end"), value, strict=True))


@lru_cache(maxsize=256)
def _kinds(names: tuple[str, ...], named: tuple[tuple[str, str | int | None], ...]) -> dict[str, str]:
    columns = header_columns(names, dict(named))
    return {kind: names[at] for kind, at in columns.items()}


def _best_branches(branches: list[list[SpeechRecord]]) -> list[SpeechRecord]:
    """Of a record's lists, those that tell most. Lists that tell as much are all read, unless they say the same."""

    def rank(turns: list[SpeechRecord]) -> tuple[bool, bool, bool]:
        has_sentences = any(" " in _text(turn).strip() for turn in turns)
        return _have(turns, "speaker"), _have(turns, "start"), has_sentences or len(turns) == 1

    ranked = [(rank(turns), turns) for turns in branches if turns]
    highest = max((one for one, _ in ranked), default=None)
    best = [turns for one, turns in ranked if one == highest]
    if len(best) > 1 and all(turns[0].group != other[0].group for turns, other in pairwise(best)):
        best = list({_letters(turns): turns for turns in reversed(best)}.values())[::-1]
    return [turn for turns in best for turn in turns]


def _timed_parts(own: SpeechRecord, parts: list[SpeechRecord]) -> list[SpeechRecord]:
    """The words or parts inside a record, with its punctuation, if they have times and spell all of its text."""
    words = _text(own).split()
    if not _have(parts, "start") or _letters(parts) != _letters([own]):
        return []
    if len(words) == len(parts):
        return [
            part._replace(fields=part.fields | {part.kinds["text"]: word})
            for part, word in zip(parts, words, strict=True)
        ]
    return parts if " ".join(map(_text, parts)).split() == words else []


def _is_interim(fields: dict[str, str]) -> bool:
    flags = {name.lower().replace("_", "").removeprefix("is"): value for name, value in fields.items()}
    if flags.get("final") == "False" or "True" in (flags.get("partial"), flags.get("interim")):
        return True
    return any(_INTERIM.search(flags.get(name, "")) for name in ("type", "event", "messagetype"))


def _have(turns: Sequence[SpeechRecord], kind: str) -> bool:
    return any(kind in turn.kinds for turn in turns)


def _text(turn: SpeechRecord) -> str:
    return turn.fields[turn.kinds["text"]]


def _letters(turns: Sequence[SpeechRecord]) -> str:
    return "".join(filter(str.isalnum, "".join(map(_text, turns)))).lower()
