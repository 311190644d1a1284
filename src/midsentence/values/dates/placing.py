"""A date as it was said, with no look at the clock, and the arithmetic that places it in the calendar."""

import calendar
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from enum import IntEnum
from typing import NamedTuple

from midsentence.values.dates.stated import MONTH_NAMES, Stated

DAY = timedelta(days=1)
# How many years ahead a year of two digits may lie. A ticket bought "for 4/15/27" is not from 1927.
_YEARS_AHEAD = {"future": 25, "past": 1}
_JUST_GONE = timedelta(days=90)


class Cycle(IntEnum):
    """How often words fit a day. "Friday" is weekly, "the 3rd" monthly, and "June 3rd" yearly."""

    WEEKLY = 1
    MONTHLY = 2
    YEARLY = 3
    NEVER = 4


class Outlook(NamedTuple):
    """The day from which a speaker looks, and which way."""

    today: date
    is_past: bool = False
    is_birth: bool = False
    is_example: bool = False  # today stands for any day, so two names of one day are not checked against each other

    def faces(self, day: date, period: str | None = None) -> bool:
        """Whether any of a day or period lies in the speaker's direction. Today lies in both."""
        return day <= self.today if self.is_past else last_day(day, period) >= self.today

    def beyond(self, day: date, period: str | None = None) -> "Outlook":
        """The same direction, from just past a day or period."""
        return self._replace(today=day - DAY if self.is_past else last_day(day, period) + DAY)

    def reversed(self) -> "Outlook":
        """The other direction."""
        return self._replace(is_past=not self.is_past)


class Day(NamedTuple):
    """One reading of a date's words.

    Attributes:
        place: Gives the day, or a period's first day. It raises ValueError or OverflowError if there is none.
        cycle: How often the words fit.
        period: "week", "weekend", "month" or "year", if no single day is named.
        is_rough: Whether the days around it fit too, as they do "the end of March".
        number: The day of the month, if it was said.
        weekday: The day of the week, if it was said. Monday is 0.
        month: Words for the month that it lies in, if that was said, such as "june 2024" or "next month".
        year: Words for its year, if that was said.
    """

    place: Callable[[Outlook], date]
    cycle: Cycle = Cycle.NEVER
    period: str | None = None
    is_rough: bool = False
    number: int | None = None
    weekday: int | None = None
    month: str | None = None
    year: str | None = None


def stated_day(stated: Stated) -> Day:
    """A date whose day, month or year was said outright."""
    year = None if stated.year is None else f"'{stated.year:02}" if stated.year < 100 else str(stated.year)
    month = None if stated.month is None else " ".join(filter(None, (MONTH_NAMES[stated.month - 1], year)))
    period = None if stated.day else "month" if stated.month else "year"
    return Day(
        place=lambda outlook: _place_stated(stated, period, outlook),
        cycle=Cycle.NEVER if year else Cycle.YEARLY if month else Cycle.MONTHLY,
        period=period,
        number=stated.day,
        month=month,
        year=year,
    )


def bare_weekday(weekday: int, *, may_be_today: bool = False) -> Day:
    """The next such day, or the last."""

    def place(outlook: Outlook) -> date:
        start = outlook if may_be_today else outlook.beyond(outlook.today)
        return weekday_from(start.today, weekday, backwards=outlook.is_past)

    return Day(place=place, cycle=Cycle.WEEKLY, weekday=weekday)


def directed(day: Day, *, is_past: bool) -> Day:
    """A date whose own words give its direction, as "last Christmas" does. It is never today."""

    def place(outlook: Outlook) -> date:
        outlook = outlook._replace(is_past=is_past)
        found = day.place(outlook)
        return day.place(outlook.beyond(found, day.period)) if outlook.reversed().faces(found, day.period) else found

    return day._replace(place=place, cycle=Cycle.NEVER)


def derived(base: Day, move: Callable[[date], date], period: str | None = None) -> Day:
    """A date that is worked out from another. If that one recurs, it is taken so that the result lies the right way."""

    def place(outlook: Outlook) -> date:
        first = base.place(outlook)
        if base.cycle == Cycle.YEARLY:
            # In early March, "two weeks after March 3rd" is this year's, though March 3rd has gone.
            with suppress(ValueError):
                behind = base.place(outlook.reversed())
                if abs(behind - outlook.today) <= _JUST_GONE and outlook.faces(move(behind), period):
                    return move(behind)
        if base.cycle == Cycle.NEVER or outlook.faces(move(first), period):
            return move(first)
        return move(base.place(outlook.beyond(first, base.period)))

    return Day(place=place, cycle=base.cycle, period=period, is_rough=base.is_rough)


def limited(day: Day, limit: Day, *, is_before: bool) -> Day:
    """The first such day on or after another, or the last on or before it: one end of a range.

    A bare weekday is never the other day itself, so "Monday to Monday" is a week.
    """

    def place(outlook: Outlook) -> date:
        edge = limit.place(outlook)
        if day.cycle == Cycle.NEVER:
            found = day.place(outlook)
        else:
            found = day.place(outlook._replace(today=edge, is_past=is_before))
        if not outlook.is_example and not Outlook(today=edge, is_past=is_before).faces(found, day.period):
            raise ValueError("the range ends before it starts")
        return found if is_before else max(found, edge)

    return day._replace(place=place, cycle=limit.cycle, is_rough=day.is_rough or limit.is_rough)


def not_before_today(day: Day) -> Day:
    """A day, or today if that is later."""
    return day._replace(place=lambda outlook: max(day.place(outlook), outlook.today))


def agreeing(day: Day, fits: Callable[[date, Outlook], bool]) -> Day:
    """A date with a second name, such as its weekday. If no near occurrence fits that name, there is no such day."""

    def place(outlook: Outlook) -> date:
        if outlook.is_example:  # a yearly date's second name fits in one direction at most
            return day.place(outlook._replace(is_past=False) if day.cycle == Cycle.YEARLY else outlook)
        candidates = [first := day.place(outlook)]
        if day.cycle == Cycle.MONTHLY:
            candidates.append(day.place(outlook.beyond(first)))
        if day.cycle != Cycle.NEVER:
            behind = day.place(outlook.reversed())
            candidates += [behind] if abs(behind - outlook.today) < abs(first - outlook.today) else []
        for candidate in candidates:
            if fits(candidate, outlook):
                return candidate
        raise ValueError("the date's two names disagree")

    return day._replace(place=place)


def nearest(occurrence: Callable[[int], date], outlook: Outlook, period: str | None = None) -> date:
    """The next occurrence or the last, which may be today. `occurrence` is given the months or years to step."""
    for step in range(9):  # leap years may be eight apart
        with suppress(ValueError):
            if outlook.faces(day := occurrence(-step if outlook.is_past else step), period):
                return day
    raise ValueError("no such day")


def weekday_from(day: date, weekday: int, *, backwards: bool = False) -> date:
    """The first such weekday on or after a day, or the last on or before it."""
    return day - DAY * ((day.weekday() - weekday) % 7) if backwards else day + DAY * ((weekday - day.weekday()) % 7)


def months_on(day: date, months: int) -> date:
    """The same day of another month, or that month's last."""
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    last = last_day(date(year, month + 1, 1), "month")
    return last.replace(day=min(day.day, last.day))


def last_day(start: date, period: str | None) -> date:
    """The last day of the period that starts on a day."""
    if period == "month":
        return start.replace(day=calendar.monthrange(start.year, start.month)[1])
    if period == "year":
        return start.replace(month=12, day=31)
    return start + DAY * {"week": 6, "weekend": 1, None: 0}[period]


def _place_stated(stated: Stated, period: str | None, outlook: Outlook) -> date:
    today, month, day = outlook.today, stated.month or 1, stated.day or 1
    if stated.year is None and stated.month is None:
        return nearest(lambda step: months_on(today.replace(day=1), step).replace(day=day), outlook)
    if stated.year is None:
        return nearest(lambda step: date(today.year + step, month, day), outlook, period)
    if stated.year >= 100:
        return date(stated.year, month, day)
    years_ahead = _YEARS_AHEAD["past" if outlook.is_past else "future"]
    latest = (today.year, today.month, today.day) if outlook.is_birth else (today.year + years_ahead, 12, 31)
    year = latest[0] - (latest[0] - stated.year) % 100
    return date(year - 100 * ((year, month, day) > latest), month, day)
