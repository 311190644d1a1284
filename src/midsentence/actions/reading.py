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
from midsentence.values.context import read_context
from midsentence.values.dates.stated import MONTH_NAMES
from midsentence.values.dates.words import WEEKDAY_NAMES
from midsentence.values.hints import guess_hint
from midsentence.values.resolving import read_today

_BIRTH = re.compile(r"\b(?:birth|birthdate|born|dob)\b", re.IGNORECASE)
_NEXT_DAY = re.compile(rf"next (?:{'|'.join(WEEKDAY_NAMES)})", re.IGNORECASE)
_NEAR_HOURS = 3
_NOTHING = ("none", "nothing", "nobody")
_EXPIRY = re.compile(r"\bcard\b.*\bexpir|\bexpir.*\bcard\b", re.IGNORECASE)


class Hint(NamedTuple):
    """A date's direction or a time's half of the day, and a value of the form that it is probably near."""

    name: str | None = None
    is_sure: bool = False
    near: datetime.date | datetime.time | None = None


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
    if field.kind == "time":
        hint = _time_hint(speech, words, hint)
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
    if isinstance(hint.near, datetime.time) and len(readings) == 2:  # after seven in the evening, "make it eight"
        close = [
            time
            for time in readings
            if isinstance(time, datetime.time) and abs(time.hour - hint.near.hour) <= _NEAR_HOURS
        ]
        return one_of(close or readings)
    return one_of(readings, is_ambiguous)


def _date_hint(field: Field, hint: Hint) -> Hint:
    described = f"{spaced(field.name)} {field.description}"
    if _BIRTH.search(described) and hint.name == "past":
        return Hint("birth", is_sure=True)
    return Hint("expiry", is_sure=True) if _EXPIRY.search(described) else hint


def _time_hint(speech: Speech, words: range, hint: Hint) -> Hint:
    """A part of the day beside the time, as in "two fifteen this afternoon", settles what the network is unsure of."""
    if hint.is_sure:
        return hint
    text = speech.prompt if words.start < speech.first else speech.text
    half = guess_hint("time", text, *speech.extent(words), prompt=None, is_past_tense=False)
    return hint._replace(name=half, is_sure=True) if half else hint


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
        before, after, text = [], [], speech.prompt
        prompt = text[: own.start] if kind == "date" else None  # "June 3rd or the 5th"
    else:
        before = [found.mention for found in speech.values if found.words.stop <= words.start]
        after = [found.mention for found in speech.values if found.words.start >= words.stop]
        own = own._replace(bound=speech.value_at(words).mention.bound)
        text, prompt = speech.text, speech.prompt
    found = values.interpret(text, [*before, own, *after], prompt, region=setting.region)[len(before)]
    if (month := _month_in_hand(speech.spelling(words), hint, setting)) and not read_context(found.context).endings:
        found = values.interpret(text, [own], month, region=setting.region)[0]
    read = read_today(
        kind, speech.spelling(words), setting.now, setting.day_first, found.past, found.context, setting.region
    )
    if read is None:
        return _Read(readings=(), unit=None, is_ambiguous=False)
    # "Next Monday" has two meanings, but on most days they give the same date.
    is_agreed = (
        kind == "date" and not read.others and found.context is None and _NEXT_DAY.fullmatch(speech.spelling(words))
    )
    return _Read(readings=(read.value, *read.others), unit=read.unit, is_ambiguous=read.ambiguous and not is_agreed)


def _month_in_hand(text: str, hint: Hint, setting: Setting) -> str | None:
    """For a day with no month, the words for a date of the form that lies the same way from today."""
    if not isinstance(hint.near, datetime.date) or not values.is_readable("ordinal", text):
        return None
    days_ahead = (hint.near - setting.today).days
    is_same_way = 0 <= (-days_ahead if hint.name == "past" else days_ahead) < 365
    return f"{MONTH_NAMES[hint.near.month - 1]} {hint.near.day}" if is_same_way else None
