"""A part of a period: "the 3rd" of next month, "the last Friday" in October, "the end" of the year."""

from collections.abc import Callable
from datetime import date

from midsentence.values.dates.anchors import SATURDAY
from midsentence.values.dates.placing import DAY, Day, derived, last_day, weekday_from
from midsentence.values.dates.stated import day_of
from midsentence.values.dates.words import WEEKDAYS
from midsentence.values.numbers import ordinal
from midsentence.values.reading import Words

# How far through a period each of its rough parts lies.
_ROUGH_PARTS = {"start": 0, "beginning": 0, "early": 0, "middle": 0.5, "mid": 0.5, "end": 1, "late": 1, "very end": 1}
_FROM_THE_END = {"last": -1, "final": -1, "second last": -2, "second to last": -2, "penultimate": -2}
_WORKING_DAYS = (("working", "day"), ("business", "day"))
_FRIDAY = 4


def part_of(words: Words, whole: Day) -> Day | None:
    """The day or shorter period that the words name within a period."""
    period = whole.period
    if period is None:
        return None
    if (share := _ROUGH_PARTS.get(" ".join(words))) is not None:
        return _rough_part(whole, share)
    if period in ("week", "weekend") and len(words) == 1 and words[0] in WEEKDAYS:
        return _weekday_in(whole, WEEKDAYS[words[0]])
    if period == "month" and (number := day_of(words)):
        day = derived(whole, lambda start: start.replace(day=number))
        return day._replace(number=number, month=whole.month, year=whole.year)
    day_or_none = _counted_part(words, whole) if period in ("month", "year") else None
    return day_or_none and day_or_none._replace(month=whole.month, year=whole.year)


def _rough_part(whole: Day, share: float) -> Day:
    def move(start: date) -> date:
        days = _FRIDAY if whole.period == "week" else (last_day(start, whole.period) - start).days
        return start + DAY * int(share * days)

    return derived(whole, move)._replace(is_rough=True, month=whole.month, year=whole.year)


def _weekday_in(whole: Day, weekday: int) -> Day:
    # A weekend's Friday comes before it, and its Monday after.
    backwards = whole.period == "weekend" and weekday in (_FRIDAY - 1, _FRIDAY)
    return derived(whole, lambda start: weekday_from(start, weekday, backwards=backwards))._replace(weekday=weekday)


def _counted_part(words: Words, whole: Day) -> Day | None:
    """As in "the second Tuesday", "the last working day" and "the first week"."""
    is_working = words[-2:] in _WORKING_DAYS
    count, name = words[: -1 - is_working], words[-1]
    nth = _FROM_THE_END.get(" ".join(count)) or ordinal(count)
    if not nth:
        return None
    if name == "week":
        return derived(whole, _nth(nth, whole, lambda day: day.weekday() == 0), "week")
    if name == "weekend":
        return derived(whole, _nth(nth, whole, lambda day: day.weekday() == SATURDAY), "weekend")
    if name in WEEKDAYS:
        day = derived(whole, _nth(nth, whole, lambda day: day.weekday() == WEEKDAYS[name]))
        return day._replace(weekday=WEEKDAYS[name])
    if name == "day":
        return derived(whole, _nth(nth, whole, lambda day: not is_working or day.weekday() < SATURDAY))
    return None


def _nth(nth: int, whole: Day, fits: Callable[[date], bool]) -> Callable[[date], date]:
    def move(start: date) -> date:
        length = (last_day(start, whole.period) - start).days + 1
        days = [day for day in (start + DAY * offset for offset in range(length)) if fits(day)]
        if abs(nth) > len(days):
            raise ValueError("the period has too few such days")
        return days[nth - 1 if nth > 0 else nth]

    return move
