"""Dates that count from nothing but today: "tomorrow", "next week", "last Friday", "June 3rd"."""

from datetime import date, timedelta

from midsentence.values.dates.placing import (
    DAY,
    Cycle,
    Day,
    Outlook,
    bare_weekday,
    derived,
    directed,
    months_on,
    stated_day,
    weekday_from,
)
from midsentence.values.dates.stated import Stated, stated_dates
from midsentence.values.dates.words import NEAR_DAYS, PERIODS, STEPS, WEEKDAYS
from midsentence.values.reading import Words

Days = tuple[Day, ...]  # the readings of some words, the likeliest first
SATURDAY = 5
_WEEK = timedelta(weeks=1)
_COMING = ("coming", "this coming", "upcoming", "this upcoming", "next coming")
_GONE = ("last", "past", "this past", "this last", "gone", "just gone", "last gone", "previous")
_PERIOD_STEPS = STEPS | dict.fromkeys(_GONE, -1) | {"after next": 2, "before last": -2}


def near_day(words: Words) -> Days:
    """As in "tomorrow"."""
    days = NEAR_DAYS.get(" ".join(words))
    return () if days is None else (Day(place=lambda outlook: outlook.today + DAY * days),)


def near_period(words: Words) -> Days:
    """As in "next week", "the month after next" and "the weekend"."""
    name = next((word for word in words if word in PERIODS), None)
    which = " ".join(word for word in words if word not in (name, "calendar"))
    if name is None or words.count(name) > 1 or (words[0] == name and which in STEPS and which != "next"):
        return ()
    if which in ("", "this") and name == "weekend":
        return (Day(place=_nearest_weekend, cycle=Cycle.WEEKLY, period=name),)
    step = 0 if not which else int(name != "weekend") if which in _COMING else _PERIOD_STEPS.get(which)
    if step is None:
        return ()
    # "The month" is this one, but "the first of the month" may be the next one's.
    cycle = Cycle.NEVER if which else {"week": Cycle.WEEKLY, "month": Cycle.MONTHLY, "year": Cycle.YEARLY}[name]
    said = " ".join(words)
    return (
        Day(
            place=lambda outlook: _period_start(outlook.today, name, step),
            cycle=cycle,
            period=name,
            month=said if name == "month" and which else None,
            year=said if name == "year" and which else None,
        ),
    )


def near_weekday(words: Words) -> Days:
    """As in "Friday", "this coming Friday" and "the Friday before last"."""
    names = [word for word in words if word in WEEKDAYS]
    if len(names) != 1:
        return ()
    weekday, which = WEEKDAYS[names[0]], " ".join(word for word in words if word not in WEEKDAYS)
    coming, gone = (directed(bare_weekday(weekday), is_past=is_past) for is_past in (False, True))
    of_next_week = Day(place=lambda outlook: _period_start(outlook.today, "week", 1) + DAY * weekday)
    after_tomorrow = Day(place=lambda outlook: coming.place(outlook._replace(today=outlook.today + DAY)))
    readings: dict[str, Days] = {
        "": (bare_weekday(weekday),),
        "this": (bare_weekday(weekday, may_be_today=True),),
        **dict.fromkeys(_COMING, (coming,)),
        **dict.fromkeys(_GONE, (gone,)),
        # On a Tuesday, some mean by "next Friday" the one that is three days off. On a Sunday, few mean tomorrow.
        "next": (of_next_week, coming, after_tomorrow),
        "this next": (coming, of_next_week),
        "following": (coming, _weeks_on(coming, 1)),
        "after next": (_weeks_on(of_next_week, 1), _weeks_on(coming, 1)),
        "after this": (_weeks_on(coming, 1),),
        "before last": (_weeks_on(gone, -1),),
    }
    days = readings.get(which, ())
    return tuple(day._replace(weekday=weekday, is_rough=len(days) > 1) for day in days)


def calendar_day(words: Words, *, day_first: bool, has_one_order: bool, is_expiry: bool) -> Days:
    """As in "June 3rd", "3/6/79", "the 3rd" and "2019"."""
    found = stated_dates(words, day_first=day_first, is_expiry=is_expiry)
    if has_one_order and found:
        swapped = Stated(year=found[0].year, month=found[0].day, day=found[0].month)
        found = (found[0], *(stated for stated in found[1:] if stated != swapped))
    if is_expiry and found and found[0].day is None:  # a card's "09/27" is no 27th of September
        found = found[:1]
    return tuple(map(stated_day, found))


def _weeks_on(day: Day, weeks: int) -> Day:
    return derived(day, lambda start: start + weeks * _WEEK)


def _period_start(today: date, name: str, step: int) -> date:
    if name == "year":
        return date(today.year + step, 1, 1)
    if name == "month":
        return months_on(today.replace(day=1), step)
    return weekday_from(today, 0, backwards=True) + step * _WEEK + DAY * (SATURDAY if name == "weekend" else 0)


def _nearest_weekend(outlook: Outlook) -> date:
    return _period_start(outlook.today, "weekend", -(outlook.is_past and outlook.today.weekday() < SATURDAY))
