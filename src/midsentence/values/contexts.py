"""Finds what the prompt and the neighbouring words add to a value: a month, a unit, the half of the day, a shape."""

import datetime
import re
from collections.abc import Iterator
from functools import lru_cache

from midsentence.values import durations, quantities, times
from midsentence.values.calendar_dates import MONTH_NAMES, MONTHS, day_of
from midsentence.values.dates import WEEKDAYS, plain_date_words
from midsentence.values.money import CURRENCIES, find_currency
from midsentence.values.numbers import signed_amount, whole
from midsentence.values.reading import Words, words_of

_RANGE_LINKS = ("to", "till", "until", "through", "thru", "-")
_LINKS = (*_RANGE_LINKS, "or", "and", "by")
_SHAPE_NAMES = {
    "postcode": r"post ?code|postal code",
    "zip": r"zip(?: ?code)?",
    "sort code": r"sort code",
    "card": r"(?:credit|debit|long|full) card number|(?:your|my|the) card number|long number",
    "phone": r"(?:phone|telephone|mobile|cell|contact|callback|best) number|number to (?:reach|call|text)",
}
_SHAPE = re.compile(
    r"\b(?:(\w+) digits?|last (four|4)(?! digit)|" + "|".join(f"({names})" for names in _SHAPE_NAMES.values()) + r")\b"
)
# A unit is not looked for by a name that is a single letter or an everyday word.
_EVERYDAY = ("in", "ins", "day", "week", "month", "year", "st", "foot", "cup", "ha", "gig", "second")
_MEASURES = {name: unit for name, unit in quantities.UNITS.items() if "".join(name)[1:] and name[0] not in _EVERYDAY}
_LENGTHS: dict[Words, str] = {(name,): unit for name, unit in durations.UNITS.items() if name[1:] and name != "second"}
_NEAR_HOURS = range(-3, 4)
_NEAR_DAYS = 14


@lru_cache(maxsize=16)
def prompt_words(prompt: str) -> Words:
    return words_of(prompt)


def date_context(words: Words, before: Words, after: Words, prompt: Words) -> str | None:
    day = day_of(tuple(word for word in plain_date_words(words) if word not in WEEKDAYS))
    if day is not None and day <= 31 and (month := _month_for(day, before, after, prompt)):
        return MONTH_NAMES[(month - 1) % 12]
    return None


def time_context(words: Words, before: Words, after: Words, prompt: Words) -> str | None:
    said = times.read_time(words, None)
    if said is None or not said.ambiguous or not isinstance(said.value, datetime.time):
        return None
    hour = said.value.hour % 12
    if after[:1] and after[0] in _LINKS and (ends := _exact_hours(after[1:8])):
        return _half(hour, ends[0], range(-11, 1) if after[0] in _RANGE_LINKS else _NEAR_HOURS)
    if before[-1:] and before[-1] in _RANGE_LINKS and (starts := _exact_hours(before[-8:])):
        return _half(hour, starts[-1], range(12))
    halves = {_half(hour, other, _NEAR_HOURS) for other in _exact_hours(before[-8:]) or _exact_hours(prompt)} - {None}
    return halves.pop() if len(halves) == 1 else None


def money_context(words: Words, before: Words, after: Words, prompt: Words) -> str | None:
    if find_currency(words):
        return None
    for source in ((*before, *after), prompt):
        names = [source[slice(*span)] for span in _currency_spans(source)]
        currencies = {CURRENCIES[name] for name in names if name[0] not in ("won", "try", "canadian", "australian")}
        if currencies:
            return currencies.pop() if len(currencies) == 1 else None
    return None


def quantity_context(words: Words, before: Words, after: Words, prompt: Words) -> str | None:
    if signed_amount(words) is None and len(words) != 2:
        return None
    if unit := _shared_unit(words, before, after, prompt, _MEASURES):
        return unit
    asked = " ".join((*prompt, *before[-4:]))
    if re.search(r"\b(?:tall|height)\b", asked):
        return quantities.HEIGHT
    return "year" if re.search(r"\b(?:how old|age|aged)\b", asked) and signed_amount(words) is not None else None


def duration_context(words: Words, before: Words, after: Words, prompt: Words) -> str | None:
    return _shared_unit(words, before, after, prompt, _LENGTHS) or _shared_unit(words, (), (), before[-6:], _LENGTHS)


def code_context(words: Words, before: Words, after: Words, prompt: Words) -> str | None:
    for source in (before[-8:], last_question(prompt)):
        shapes = []
        for found in _SHAPE.finditer(" ".join(source)):
            assert found.lastindex is not None
            if found.lastindex > 2:
                shapes.append(list(_SHAPE_NAMES)[found.lastindex - 3])
            elif count := whole((found[found.lastindex],)):
                return f"{count} digits"  # "the last four digits of your card number"
        if shapes:
            return shapes[-1] if len(set(shapes)) == 1 else None
    return None


def last_question(prompt: Words) -> Words:
    starts = [at for at, word in enumerate(prompt) if word in ("when", "what", "what's", "which")]
    return prompt[starts[-1] :] if starts and len(prompt) - starts[-1] > 4 else prompt


def _month_for(day: int, before: Words, after: Words, prompt: Words) -> int | None:
    """The month of a day that names none. It may be 0 or 13, for the December before or the January after."""
    if after[:1] and after[0] in _LINKS:
        for month, other in _named_months(after[:7]):
            if other is not None:
                return month - (after[0] in _RANGE_LINKS and day > other)
    for month, other in reversed(list(_named_months(before[-9:]))):
        is_range = any(word in (*_RANGE_LINKS, "returning", "back", "out") for word in before[-4:])
        return month + (other is not None and other - day > (0 if is_range else _NEAR_DAYS))
    named = list(_named_months(prompt))
    if len({month for month, _ in named}) != 1:
        return None
    month, other = named[-1]
    return month + (other is not None and other - day > _NEAR_DAYS)


def _named_months(words: Words) -> Iterator[tuple[int, int | None]]:
    """Each month, with its day if it has one."""
    words = tuple(word for word in words if word != "the")
    for at, word in enumerate(words):
        if word not in MONTHS:
            continue
        sides = [words[at + 1 : at + size] for size in (3, 2)] + [words[max(at - size, 0) : at] for size in (3, 2, 1)]
        day = next((day for side in sides if (day := day_of(side)) and day <= 31), None)
        is_surely_month = word in MONTH_NAMES and word not in ("may", "march", "april", "june", "august")
        if day or is_surely_month or words[max(at - 1, 0)] in ("in", "of", "for", "during", "this", "next"):
            yield MONTHS[word], day


def _exact_hours(words: Words) -> list[int]:
    """The hours of the times that have "a.m." or the like."""
    words, hours = times.joined_halves(words), []
    for end in (at + 1 for at, word in enumerate(words) if word in times.PARTS_OF_DAY):
        readings = (times.read_time(words[start:end], None) for start in range(max(end - 7, 0), end - 1))
        found = next(filter(None, readings), None)
        if found and isinstance(found.value, datetime.time):
            hours.append(found.value.hour)
    return hours


def _half(hour: int, other: int, distances: range) -> str | None:
    """The half of the day that puts an hour of the clock face at one of the distances after another hour."""
    for distance in distances:
        if (other + distance) % 12 == hour:
            return times.AM if (other + distance) % 24 < 12 else times.PM
    return None


def _currency_spans(words: Words) -> Iterator[tuple[int, int]]:
    start = 0
    while span := find_currency(words[start:]):
        yield start + span[0], start + span[1]
        start += span[1]


def _shared_unit(words: Words, before: Words, after: Words, prompt: Words, units: dict[Words, str]) -> str | None:
    """The unit of a bare number: that of "two or three nights", or the only one in the prompt."""
    if signed_amount(words) is None:
        return None
    is_linked = bool(after) and after[0] in _LINKS and (after[0] != "and" or before[-1:] == ("between",))
    for source in (after[1:7] if is_linked else (), prompt):
        found, at = [], 0
        while at < len(source):
            name = next((source[at : at + size] for size in (3, 2, 1) if source[at : at + size] in units), ())
            found += [units[name]] if name else []
            at += len(name) or 1
        if found:
            return found[0] if source is not prompt or len(set(found)) == 1 else None
    return None
