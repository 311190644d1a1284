"""Changes the value that a field has: in part, or by an amount."""

import calendar
import datetime
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from midsentence import values
from midsentence.actions.beliefs import UNREADABLE, Belief, Setting, one_of
from midsentence.actions.codes import changed_codes, fitted
from midsentence.actions.fields import CODES, NUMBERS, Field
from midsentence.actions.names import as_name, changed_addresses, changed_names
from midsentence.values.dates.stated import MONTHS
from midsentence.values.dates.words import WEEKDAYS, plain_date_words
from midsentence.values.durations import lengths_of
from midsentence.values.reading import words_of

_BEFORE_UNIT = re.compile(r"^(?:the )?(?:following |next |previous )?", re.IGNORECASE)  # as in "the following day"
_WEEK = datetime.timedelta(7)
_ANY_DAY = datetime.date(2000, 1, 2)


def with_part(field: Field, value: Any, operation: str, text: str, old: str | None, setting: Setting) -> Belief:
    """`text` gives a new part of the value, and `old` the part that was wrong, if that was said."""
    if field.kind in CODES:
        new, wrong = values.resolve("code", text), old and values.resolve("code", old)
        codes = changed_codes(value, operation, str(new), str(wrong or "")) if new and (wrong or not old) else []
        return one_of([fit for code in codes for fit in fitted(field, code)] or codes)
    if field.kind == "string" and operation == "more":
        return {f"{value} {as_name(text)}": 1.0}
    if field.kind == "string":
        return one_of(*changed_names(value, as_name(text), old and as_name(old)))
    if field.kind == "email":
        return one_of(*changed_addresses(value, text))
    if field.kind == "date":
        return one_of(_changed_dates(value, text, setting))
    return one_of(_changed_times(value, text)) if field.kind == "time" else UNREADABLE


def _changed_dates(date: datetime.date, text: str, setting: Setting) -> list[datetime.date]:
    words, today = plain_date_words(words_of(text)), setting.today
    if len(words) == 1 and words[0] in WEEKDAYS:
        in_week = date + datetime.timedelta(WEEKDAYS[words[0]] - date.weekday())
        return [
            in_week if (in_week < today) == (date < today) else in_week + (today - in_week).days // 7 * _WEEK + _WEEK
        ]
    with suppress(ValueError):  # such as the 31st of a short month
        if len(words) == 1 and words[0] in MONTHS:
            changed = date.replace(month=MONTHS[words[0]])
            return [_nearest_on_side(changed, date, today)]
        number = values.resolve("ordinal", " ".join(words)) or values.resolve("number", text)
        number = number or values.resolve("code", text)
        if str(number).isdigit():
            return [_with_number(date, int(str(number)))]
    read = values.resolve("date", text, now=date.replace(month=1, day=1), day_first=setting.day_first)
    has_month = any(word in MONTHS for word in words)
    return [_nearest_on_side(read, date, today)] if isinstance(read, datetime.date) and has_month else []


def _with_number(date: datetime.date, number: int) -> datetime.date:
    """As its day or its year."""
    if number <= 31:
        return date.replace(day=number)
    return date.replace(year=date.year - date.year % 100 + number if number < 100 else number)


def _nearest_on_side(changed: datetime.date, date: datetime.date, today: datetime.date) -> datetime.date:
    """A date within a year of today was probably said with no year, so the changed one stays within a year too."""
    if abs((date - today).days) > 366 or changed.year != date.year or (changed.month, changed.day) == (2, 29):
        return changed
    this_year = changed.replace(year=today.year)
    if date >= today:
        return this_year if this_year >= today else changed.replace(year=today.year + 1)
    return this_year if this_year <= today else changed.replace(year=today.year - 1)


def _changed_times(time: datetime.time, text: str) -> list[datetime.time]:
    face = f"{time.hour % 12 or 12}:{time.minute:02}"
    in_half = values.readings("time", f"{face} {text}")
    if len(in_half) == 1 and not values.is_readable("time", text):  # "p.m.", "in the morning"
        return [reading for reading in in_half if isinstance(reading, datetime.time)]
    number = values.resolve("number", text)
    if isinstance(number, int) and 12 < number < 60:
        return [time.replace(minute=number)]
    said = [reading for reading in values.readings("time", text) if isinstance(reading, datetime.time)]
    if not said:  # "half past"
        hours = values.readings("time", f"{text} {time.hour % 12 or 12}") if number is None else ()
        said = [reading for reading in hours if isinstance(reading, datetime.time)]
    nearest = sorted(said, key=lambda other: abs(other.hour - time.hour))[:1]
    # After 7:30, "eight" may keep the thirty.
    return nearest + [other.replace(minute=time.minute) for other in nearest if number is not None]


def shifted(field: Field, value: Any, sign: int, amount: Any) -> Belief:
    """`amount` is a number for a field of numbers, and otherwise the words for a length of time."""
    if field.kind in NUMBERS:
        return {value + sign * amount: 1.0} if isinstance(amount, int | Decimal) else UNREADABLE
    amount = _BEFORE_UNIT.sub("", amount)
    length = values.resolve("duration", amount) or values.resolve("duration", f"a {amount}")
    count = values.resolve("number", amount)
    if length is None and isinstance(count, int) and (field.kind == "date" or 5 <= count < 60):
        length = values.resolve("duration", f"{count} {'days' if field.kind == 'date' else 'minutes'}")
    if not isinstance(length, datetime.timedelta):
        return UNREADABLE
    with suppress(OverflowError, ValueError):
        if field.kind == "duration":
            return {value + sign * length: 1.0}
        if field.kind == "date" and not length.seconds:
            return {_shifted_date(value, sign, amount, length): 1.0}
        if field.kind == "time":
            moment = datetime.datetime.combine(_ANY_DAY, value) + sign * length
            return one_of([moment.time()], in_doubt=moment.date() != _ANY_DAY)
    return UNREADABLE


def _shifted_date(date: datetime.date, sign: int, text: str, length: datetime.timedelta) -> datetime.date:
    lengths = lengths_of(words_of(text)) or {}
    months = 12 * lengths.get("year", 0) + lengths.get("month", 0)
    if not months or months % 1 or set(lengths) - {"year", "month"}:
        return date + sign * length
    year, month = divmod(12 * date.year + date.month - 1 + sign * int(months), 12)
    return datetime.date(year, month + 1, min(date.day, calendar.monthrange(year, month + 1)[1]))
