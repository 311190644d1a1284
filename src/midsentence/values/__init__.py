"""Reads the spans that the network finds: from "two hundred and fifty dollars" to 250 and "USD".

`interpret` takes from the prompt and the neighbouring words the little that a value needs. With it, the other functions
depend on nothing but what a `Value` holds. Whatever cannot be read is None, never a near guess.
"""

import datetime
from collections.abc import Sequence
from functools import lru_cache

from midsentence.regions import writes_day_first
from midsentence.values import contexts
from midsentence.values.addresses import read_email, read_url
from midsentence.values.calendar_dates import stated_dates
from midsentence.values.codes import has_shape, read_code
from midsentence.values.dates import BIRTH, WEEKDAYS, plain_date_words, read_date
from midsentence.values.durations import read_duration
from midsentence.values.mentions import Interpretation, Mention
from midsentence.values.money import read_money
from midsentence.values.numbers import read_number, read_ordinal, read_percent
from midsentence.values.quantities import read_quantity
from midsentence.values.reading import Reading, Resolved, words_of
from midsentence.values.times import read_time
from midsentence.values.trimming import trimmed_address, trimmings, without_asides

__all__ = [
    "LONGEST",
    "Interpretation",
    "Mention",
    "Resolved",
    "describe",
    "interpret",
    "is_readable",
    "is_well_formed",
    "readings",
    "resolve",
]

LONGEST = 300  # characters in any value but a code or a name; longer ones are not read
_NAMES = ("person", "place", "organisation")
_CONTEXT_FINDERS = {
    "date": contexts.date_context,
    "time": contexts.time_context,
    "money": contexts.money_context,
    "quantity": contexts.quantity_context,
    "duration": contexts.duration_context,
    "code": contexts.code_context,
}
_UNSURE = "unsure"
_NEAR = 80  # characters on each side of a value that count as its neighbours
_PROMPT_END = 300  # characters
_ANY_MOMENT = datetime.datetime(2000, 1, 1)  # for what does not depend on the clock
_BIRTH_YEARS = range(1900, 2100)


def interpret(
    text: str,
    mentions: Sequence[Mention],
    prompt: str | None = None,
    earlier_text: str = "",
    region: str | None = None,
) -> list[Interpretation]:
    """Reads each value of a text in the light of its labels, the other values and the prompt.

    Args:
        text: An utterance's fluent text.
        mentions: Its values, in order.
        prompt: What the other side has just said.
        earlier_text: What the speaker said before it in the same turn.
        region: The speaker's country, such as "GB".

    Example:
        >>> interpret("the 11th", [Mention("date", 0, 8, hint="future")], prompt="Which day in June?")[0].context
        'june'
    """
    found = []
    for mention in mentions:
        kind, said = mention.kind, text[mention.start : mention.end]
        context = _found_context(kind, said, f"{earlier_text} {text[: mention.start]}", text[mention.end :], prompt)
        is_sure = mention.hint is not None and mention.hint_is_sure
        if kind == "date":
            notes = [mention.hint if mention.hint != "future" else None, None if is_sure else _UNSURE, context]
            context = " ".join(filter(None, notes)) or None
        elif kind == "time" and is_sure:
            context = "a.m." if mention.hint == "am" else "p.m."
        unit, ambiguous = describe(kind, said, context, region)
        found.append(Interpretation(context, unit, ambiguous, past=mention.hint in ("past", "birth")))
    return found


def _found_context(kind: str, text: str, before: str, after: str, prompt: str | None) -> str | None:
    if kind not in _CONTEXT_FINDERS or (len(text) > LONGEST and kind != "code"):
        return None
    text = "" if kind == "code" else text
    return _context(kind, text, before[-_NEAR:], after[:_NEAR], (prompt or "")[-_PROMPT_END:])


def readings(
    kind: str,
    text: str,
    *,
    now: datetime.date | None = None,
    day_first: bool | None = None,
    past: bool = False,
    context: str | None = None,
    region: str | None = None,
    prefer: str | None = None,
) -> tuple[Resolved, ...]:
    """Every reading that a value's words allow, the likeliest first. The arguments are those of `resolve`."""
    now = now or datetime.datetime.now()
    day_first = writes_day_first(region) if day_first is None else day_first
    notes = (context or "").split()
    directions = [past]
    if kind == "date":
        past = prefer == "past" if prefer else past or "past" in notes
        directions = [past, not past] if _UNSURE in notes else [past]
        context = " ".join(note for note in notes if note != "past")
    found = [
        _read(kind, text, context, now, day_first=order, past=direction)
        for direction in directions
        for order in (day_first, not day_first)
    ]
    if (first := found[0]) and first.ambiguous and isinstance(first.value, datetime.time):
        found.append(Reading(first.value.replace(hour=(first.value.hour + 12) % 24)))
    return tuple(dict.fromkeys(reading.value for reading in found if reading))


def describe(kind: str, text: str, context: str | None = None, region: str | None = None) -> tuple[str | None, bool]:
    """A value's unit, and whether its words allow another reading.

    Example:
        >>> describe("money", "twelve fifty", "GBP")
        ('GBP', True)
    """
    return (None, False) if len(text) > LONGEST or kind in _NAMES else _describe(kind, text, context)


def resolve(
    kind: str,
    text: str,
    *,
    now: datetime.date | None = None,
    day_first: bool | None = None,
    past: bool = False,
    context: str | None = None,
    region: str | None = None,
    prefer: str | None = None,
) -> Resolved | None:
    """What a value's words stand for, or None if they cannot be read.

    Args:
        kind: The value's kind.
        text: Its fluent spelling.
        now: The day or moment that "tomorrow" counts from. The default is the clock's.
        day_first: Whether "3 4 1979" is the third of April.
        past: Whether a date with no year is the last such day, and not the next.
        context: What `interpret` gave for it.
        region: The speaker's country, which gives the default of `day_first`.
        prefer: "future" or "past", to choose the direction of a date whose words leave it open.

    Example:
        >>> resolve("time", "quarter to eight in the evening")
        datetime.time(19, 45)
    """
    found = readings(kind, text, now=now, day_first=day_first, past=past, context=context, region=region, prefer=prefer)
    return found[0] if found else None


def is_readable(kind: str, text: str, context: str | None = None, region: str | None = None) -> bool:
    """Whether a value can be read, on some day at least. It never looks at the clock."""
    return _on_any_day(kind, text, context) is not None


def _on_any_day(kind: str, text: str, context: str | None) -> Reading | None:
    # "Friday the 13th" and "the 31st of next month" are real dates only at some times of the year.
    moments = (_ANY_MOMENT + datetime.timedelta(days=31 * month) for month in range(14 if kind == "date" else 1))
    return next(filter(None, (_read(kind, text, context, moment) for moment in moments)), None)


def is_well_formed(kind: str, text: str, context: str | None = None) -> bool:
    """Whether a value can be read and is all that was asked for: a whole date of birth, a code of the right shape.

    Example:
        >>> is_well_formed("code", "nine oh two one", "zip")
        False
    """
    reading = _on_any_day(kind, text, context)
    if reading is None:
        return False
    if kind == "code" and context is not None:
        return has_shape(str(reading.value), context)
    if kind == "date" and BIRTH in (context or "").split():
        return any(_is_whole_birth_date(part) for part in (text, *trimmings(text), without_asides(text)))
    return True


def _is_whole_birth_date(text: str) -> bool:
    words = tuple(word for word in plain_date_words(words_of(text)) if word not in WEEKDAYS)
    year, month, day = next(iter(stated_dates(words, day_first=False)), (None, None, None))
    # A year of "19" is more likely one that was cut short.
    return bool(month and day) and year is not None and (year in _BIRTH_YEARS or (year < 100 and year != 19))


@lru_cache(maxsize=512)
def _context(kind: str, text: str, before: str, after: str, prompt: str) -> str | None:
    if trimmed := trimmings(text):
        opening, text, closing = text.partition(trimmed[-1])
        before, after = f"{before} {opening}", f"{closing} {after}"
    return _CONTEXT_FINDERS[kind](words_of(text), words_of(before), words_of(after), contexts.prompt_words(prompt))


@lru_cache(maxsize=2048)
def _describe(kind: str, text: str, context: str | None) -> tuple[str | None, bool]:
    reading = _read(kind, text, context, _ANY_MOMENT)
    is_open = kind == "date" and len(readings(kind, text, now=_ANY_MOMENT, context=context)) > 1
    return (None, False) if reading is None else (reading.unit, reading.ambiguous or is_open)


def _read(
    kind: str, text: str, context: str | None, now: datetime.date, *, day_first: bool = False, past: bool = False
) -> Reading | None:
    if kind in _NAMES:
        return Reading(text) if text else None
    if len(text) > LONGEST:
        return read_code(text, context) if kind == "code" else None
    if kind in ("email", "url"):
        return (read_email if kind == "email" else read_url)(trimmed_address(text))

    def read(part: str) -> Reading | None:
        return _read_exactly(kind, part, context, now, day_first=day_first, past=past)

    reading = read(text)
    if kind == "code" and (context or reading):
        # A word at its edge may stand for letters, so it goes only if the rest has the shape.
        readings, shape = (reading, *map(read, trimmings(text))), context or "phone"
        reading = next((found for found in readings if found and has_shape(str(found.value), shape)), reading)
    elif reading is None:
        reading = next(filter(None, map(read, trimmings(text))), None)
    if reading is None and (shorter := without_asides(text)) != text and (found := read(shorter)):
        return found._replace(ambiguous=True)  # the speaker may have begun again
    return reading


def _read_exactly(
    kind: str, text: str, context: str | None, now: datetime.date, *, day_first: bool, past: bool
) -> Reading | None:
    if kind == "code":
        return read_code(text, context)
    words = words_of(text)
    match kind:
        case "number":
            return read_number(words)
        case "ordinal":
            return read_ordinal(words)
        case "percent":
            return read_percent(words)
        case "money":
            return read_money(words, context)
        case "quantity":
            return read_quantity(words, context)
        case "date":
            today = datetime.date(now.year, now.month, now.day)
            return read_date(words, context, today, day_first=day_first, past=past)
        case "time":
            return read_time(words, context, now if isinstance(now, datetime.datetime) else None)
        case "duration":
            return read_duration(words, context)
    return None
