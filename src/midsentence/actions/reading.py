"""Reads some words as a value of a field."""

import datetime
import re
from typing import NamedTuple

from midsentence import values
from midsentence.actions.amounts import as_amount
from midsentence.actions.beliefs import UNREADABLE, Belief, Setting, candidates, doubted, one_of
from midsentence.actions.codes import fitted
from midsentence.actions.fields import CODES, NUMBERS, Field
from midsentence.actions.names import as_name
from midsentence.actions.queries import spaced
from midsentence.actions.speech import Speech
from midsentence.values import Mention, Resolved
from midsentence.values.resolving import read_today

_BIRTH = re.compile(r"\b(?:birth|birthdate|born|dob)\b", re.IGNORECASE)
_NOTHING = ("none", "nothing", "nobody")
_EXPIRY = re.compile(r"\bcard\b.*\bexpir|\bexpir.*\bcard\b", re.IGNORECASE)


class Hint(NamedTuple):
    """A date's direction or a time's half of the day."""

    name: str | None = None
    is_sure: bool = False


class _Read(NamedTuple):
    readings: tuple[Resolved, ...]
    unit: str | None
    is_ambiguous: bool


def read_value(field: Field, speech: Speech, words: range, hint: Hint, setting: Setting) -> Belief:
    """The field's range and pattern choose among the readings. If none suits them, the readings stay, to be mended."""
    text = speech.spelling(words)
    if field.kind == "string":
        return {as_name(text): 1.0}
    if field.kind in NUMBERS:
        return _read_amount(field, speech, words, setting)
    if field.kind == "date":
        hint = _date_hint(field, hint)
    (kind,) = field.value_kinds
    readings, unit, is_ambiguous = _in_context(kind, speech, words, hint, setting)
    if field.kind in CODES:
        fits = [fit for code in readings for fit in fitted(field, str(code))]
        if field.kind == "pattern" and ((field.allows(text) and " " not in text) or not readings):
            return {text: 1.0} if field.allows(text) else UNREADABLE
        return one_of(fits or readings, is_ambiguous and not (fits and field.kind == "pattern"))
    if field.kind == "duration" and not readings and (count := _in_context("number", speech, words, hint, setting))[0]:
        return _in_named_unit(field, count)
    if field.kind == "time" and unit:  # a field has no place for the zone
        return doubted(one_of(readings))
    return one_of(readings, is_ambiguous)


def _date_hint(field: Field, hint: Hint) -> Hint:
    described = f"{spaced(field.name)} {field.description}"
    if _BIRTH.search(described) and hint.name == "past":
        return Hint("birth", is_sure=True)
    return Hint("expiry", is_sure=True) if _EXPIRY.search(described) else hint


def _in_named_unit(field: Field, count: _Read) -> Belief:
    """A bare number for a length of time. It is likeliest in minutes, but only the caller knows."""
    number = float(count.readings[0])  # type: ignore[arg-type]
    if not 0 <= number < 10_000:
        return UNREADABLE
    return one_of([datetime.timedelta(minutes=number), datetime.timedelta(hours=number)], in_doubt=True)


def _read_amount(field: Field, speech: Speech, words: range, setting: Setting) -> Belief:
    """As the kind that the network hears, or else as any that fits, or else without the noun of "two cats"."""
    heard = speech.value_at(words).mention.kind if words.start >= speech.first else None
    kinds = sorted(field.value_kinds, key=lambda kind: kind != heard or kind == "code")
    forbidden = UNREADABLE
    for kind in kinds:
        readings, unit, is_ambiguous = _in_context(kind, speech, words, Hint(), setting)
        belief = as_amount(field, kind, speech.spelling(words), readings, unit, is_ambiguous)
        if any(map(field.allows, candidates(belief))):
            return belief
        forbidden = belief if forbidden == UNREADABLE else forbidden
    if forbidden != UNREADABLE:
        return forbidden
    first, last = speech.spelling(words[:1]).lower(), speech.spelling(words[-1:])
    if first in _NOTHING and len(words) <= 2:
        return {0: 1.0}
    if first in ("a", "another") and len(words) > 1:  # "a seven", "another hundred"
        return _read_amount(field, speech, words[1:], setting)
    if len(words) > 1 and last.isalpha() and not values.is_readable("number", f"two {last}"):
        return UNREADABLE if values.is_readable("number", last) else _read_amount(field, speech, words[:-1], setting)
    return UNREADABLE


def _in_context(kind: str, speech: Speech, words: range, hint: Hint, setting: Setting) -> _Read:
    """Among the turn's other values, which may give it a month, a scale or an anchor."""
    own = Mention(kind, *speech.extent(words), hint=hint.name, hint_is_sure=hint.is_sure)
    if words.start < speech.first:
        before, after, text, prompt = [], [], speech.prompt, None
        earlier = speech.prompt[: own.start]
    else:
        before = [found.mention for found in speech.values if found.words.stop <= words.start]
        after = [found.mention for found in speech.values if found.words.start >= words.stop]
        own = own._replace(bound=speech.value_at(words).mention.bound)
        text, prompt, earlier = speech.text, speech.prompt, ""
    if earlier and kind == "date":  # "June 3rd or the 5th"
        prompt = earlier
    found = values.interpret(text, [*before, own, *after], prompt, region=setting.region)[len(before)]
    read = read_today(
        kind, speech.spelling(words), setting.now, setting.day_first, found.past, found.context, setting.region
    )
    if read is None:
        return _Read(readings=(), unit=None, is_ambiguous=False)
    return _Read(readings=(read.value, *read.others), unit=read.unit, is_ambiguous=read.ambiguous)
