"""Reads dates. The grammar turns words into readings with no look at the clock, and `now` then places each."""

from contextlib import suppress
from datetime import date

from midsentence.values.context import BIRTH, EXPIRY, PAST, Context
from midsentence.values.dates.grammar import Dialect, parse_date
from midsentence.values.dates.placing import Cycle, Day, Outlook
from midsentence.values.dates.stated import MONTHS, stated_dates
from midsentence.values.dates.words import WEEKDAYS, plain_date_words
from midsentence.values.numbers import SMALL, two_digits
from midsentence.values.reading import Reading, Words, combined

# They stand for any day: a Wednesday and a Sunday, in months that differ in length and lie half a year apart.
_EXAMPLE_DAYS = (date(2026, 2, 11), date(2026, 7, 19))
_BIRTH_YEARS = range(1900, 2100)


def read_date(
    words: Words, context: Context, now: date | None, *, region: str | None, day_first: bool
) -> Reading | None:
    """The days that the words may mean. With no `now`, the unit and the doubt are those that hold on any day."""
    dialect = Dialect(region=region, day_first=day_first, is_expiry=context.hint == EXPIRY)
    days = parse_date(plain_date_words(words), dialect)
    if (
        context.hint == PAST
        and words[1:]
        and words[0] in MONTHS
        and words[1] in SMALL
        and (year := two_digits(words[1:]))
    ):
        days += parse_date((words[0], "'", f"{year:02}"), dialect)  # "March twenty-two" may be in 2022
    if context.hint == BIRTH:
        days = tuple(day for day in days if day.cycle == Cycle.NEVER)
    if now is not None:
        return _placed(days, context, Outlook(today=date(now.year, now.month, now.day)))
    examples = (_placed(days, context, Outlook(today=today, is_example=True)) for today in _EXAMPLE_DAYS)
    return max(filter(None, examples), key=lambda reading: reading.ambiguous, default=None)


def is_whole_birth_date(words: Words) -> bool:
    """Whether the words give a day, a month and a likely year."""
    words = tuple(word for word in plain_date_words(words) if word not in WEEKDAYS)
    year, month, day = next(iter(stated_dates(words, day_first=False)), (None, None, None))
    # A year of "19" is more likely one that was cut short.
    return bool(month and day) and year is not None and (year in _BIRTH_YEARS or (year < 100 and year != 19))


def _placed(days: tuple[Day, ...], context: Context, outlook: Outlook) -> Reading | None:
    outlook = outlook._replace(is_past=context.hint in (PAST, BIRTH), is_birth=context.hint == BIRTH)
    found = []
    for direction in [outlook] if context.hint_is_sure else [outlook, outlook.reversed()]:
        for day in days:
            is_period_asked_for = context.hint == EXPIRY and day.month is not None and day.year is not None
            is_rough = day.is_rough or (day.period is not None and not is_period_asked_for)
            with suppress(ValueError, OverflowError):  # no such day, or one beyond the calendar
                found.append(Reading(day.place(direction), unit=day.period, ambiguous=is_rough))
    return combined(found)
