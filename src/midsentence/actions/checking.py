"""Compares the arguments of a call that was made by other means with what the caller said."""

import datetime
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from enum import Enum
from typing import Any, NamedTuple

import pydantic

from midsentence.actions.beliefs import Blank, Setting, candidates
from midsentence.actions.fields import CODES, NUMBERS, Field
from midsentence.actions.filling import Entry
from midsentence.actions.names import ARTICLES, as_name
from midsentence.actions.queries import spaced
from midsentence.actions.reading import Hint, read_value
from midsentence.actions.sheet import Sheet
from midsentence.actions.speech import Speech
from midsentence.docstrings import documented
from midsentence.errors import InputError

_TYPES: dict[str, Any] = {"date": datetime.date, "time": datetime.time, "duration": datetime.timedelta, "boolean": bool}
_TYPES |= dict.fromkeys(NUMBERS, Decimal)
_ADAPTERS = {kind: pydantic.TypeAdapter(own) for kind, own in _TYPES.items()}
_REJECTED = 0.85  # the probability at which a value is taken to be turned down


@documented
class Objection(NamedTuple):
    """One way in which a call disagrees with what was said.

    Attributes:
        field: The argument's name, or None if the objection is to the call as a whole.
        value: What the call gives for it, or else the tool's name.
        reason: "unsaid" if the caller never gave the value, "corrected" if they took it back, "rejected" if they
            turned it down, "misplaced" if they said it of something else, "omitted" if the call lacks a value that
            they gave, "invalid" if the schema forbids it, "unknown" for a name that the tools lack, and
            "unrequested" if they did not ask for this tool to be run.
        heard: The values that the caller may have meant for the field, the likeliest first.
    """

    field: str | None
    value: Any
    reason: str
    heard: tuple[Any, ...]

    def __str__(self) -> str:
        given = self.value if self.field is None else f"{self.field}={self.value}"
        return f"{given}: {self.reason}" + (f"; heard {' or '.join(map(str, self.heard))}" if self.heard else "")


def objections(
    sheet: Sheet, arguments: Mapping[str, Any] | str, meant: Sequence[Speech], said: Sequence[Speech], setting: Setting
) -> list[Objection]:
    """`sheet` holds what was heard for the tool. `meant` is the turn when cleaned, and `said` is all of it."""
    given, fields = _as_mapping(arguments), sheet.definition.schema.fields
    names = {field.name for field in fields}
    found = [Objection(name, value, "unknown", ()) for name, value in given.items() if name not in names]
    for field, entry in zip(fields, sheet.entries, strict=True):
        value = given.get(field.name)
        heard = (sheet.values[field.name],) if field.name in sheet.values else sheet.doubts.get(field.name, ())
        default = sheet.definition.defaults.get(field.name)
        if value is None:
            is_default = default is not None and _agree(field, _as_heard(field, default), entry.value)
            reason = "omitted" if field.name in sheet.values and not is_default else None
        elif (plain := _as_heard(field, value)) is None:
            reason = "invalid"
        elif not heard and default is not None and plain == _as_heard(field, default):
            reason = None
        else:
            reason = _reason(field, plain, entry, sheet, meant, said, setting)
        found += [Objection(field.name, value, reason, heard)] if reason else []
    return found


def _as_mapping(arguments: Mapping[str, Any] | str) -> Mapping[str, Any]:
    try:
        given = json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError) as error:
        raise InputError(f"the arguments are not JSON ({error})") from error
    if not isinstance(given, Mapping):
        raise InputError(f"the arguments must be a dict, not {type(given).__name__}")
    return given


def _as_heard(field: Field, value: Any) -> Any:
    """A value in the type that filling gives, or None if the field cannot hold it."""
    value = value.value if isinstance(value, Enum) else value
    if field.kind in _ADAPTERS:
        try:
            value = _ADAPTERS[field.kind].validate_python(value)
        except pydantic.ValidationError:
            return None
        value = value.replace(tzinfo=None) if field.kind == "time" else value
    elif field.kind == "phone":
        value = str(value) if field.pattern else re.sub(r"[\s().-]", "", str(value))
    else:
        value = str(value)
    return value if field.allows(value) and (field.kind != "enum" or value in field.options) else None


def _reason(
    field: Field,
    value: Any,
    entry: Entry,
    sheet: Sheet,
    meant: Sequence[Speech],
    said: Sequence[Speech],
    setting: Setting,
) -> str | None:
    if any(_agree(field, value, heard) for heard in candidates(entry.belief)):
        return None
    stances = [rejected for speech in meant for rejected in _mentions(field, value, speech, setting)]
    if not stances:
        was_said = any(True for speech in said for _ in _mentions(field, value, speech, setting))
        return "corrected" if was_said or _was_removed(field, value, meant, said, setting) else "unsaid"
    if all(stances):
        return "rejected"
    others = zip(sheet.definition.schema.fields, sheet.entries, strict=True)
    if any(other.kind == field.kind and _agree(field, value, own.value) for other, own in others):
        return "misplaced"
    # The matcher heard no value for the field, or none that it is sure of, so the call may well know better.
    return None if isinstance(entry.value, Blank) else "corrected"


def _mentions(field: Field, value: Any, speech: Speech, setting: Setting) -> Iterator[bool]:
    """Whether the value is rejected, at each place where the turn has it."""
    if field.kind in ("string", "enum"):
        words, wanted = [_key(word.text) for word in speech.passage.whole], _key(spaced(value))
        for start in range(speech.first, len(words)):
            ends = (end for end in range(start + 1, len(words) + 1) if "".join(words[start:end]) == wanted)
            if words[start] and wanted.startswith(words[start]) and (end := next(ends, None)):
                span = range(start, end)
                yield any(
                    f.p_rejected > _REJECTED for f in speech.values if f.words.start in span
                ) or speech.is_doubted(span)
    for found in speech.values:
        if found.mention.kind in field.value_kinds:
            read = read_value(field, speech, found.words, Hint(found.mention.hint), setting)
            if any(_agree(field, value, heard) for heard in candidates(read)):
                yield found.p_rejected > _REJECTED


def _was_removed(field: Field, value: Any, meant: Sequence[Speech], said: Sequence[Speech], setting: Setting) -> bool:
    """Whether a word that cleaning removed gives the value. The network may find none in "fifty no sixty dollars"."""
    kept = {word.text.lower() for speech in meant for word in speech.passage.words}
    return bool(field.value_kinds) and any(
        _agree(field, value, heard)
        for speech in said
        for at, word in enumerate(speech.passage.words, speech.first)
        if word.text.lower() not in kept
        for heard in candidates(read_value(field, speech, range(at, at + 1), Hint(), setting))
    )


def _agree(field: Field, value: Any, heard: Any) -> bool:
    if value is None or isinstance(heard, Blank):
        return False
    if field.kind == "phone":  # a call may add the country's code, in place of a leading zero
        short, long = sorted((_key(value).lstrip("0"), _key(heard).lstrip("0")), key=len)
        return long.endswith(short) and len(long) - len(short) <= 3
    if field.kind == "string":  # one may have a title or a noun that the other lacks
        fewer, more = sorted((_content(value), _content(heard)), key=len)
        return _key(value) == _key(heard) or (bool(fewer) and fewer <= more and len(more) <= 2 * len(fewer))
    if field.kind == "email":
        return bool(value.lower() == heard.lower())
    return _key(value) == _key(heard) if field.kind in CODES else bool(value == heard)


def _content(text: str) -> set[str]:
    return set(re.findall(r"\w+", as_name(text).lower())) - set(ARTICLES)


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
