"""Works out the day that a date stands for, counting from today."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from midsentence.values.calendar_dates import MONTHS, MOST_WORDS, Stated, day_of, stated_dates, year_of
from midsentence.values.durations import SECONDS, lengths_of
from midsentence.values.holidays import HOLIDAYS, holiday, nth_weekday
from midsentence.values.numbers import ordinal
from midsentence.values.reading import Reading, Words, without_ends

BIRTH, PAST, EXPIRY = "birth", "past", "expiry"
_WEEKDAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WEEKDAYS = {name[:size]: at for at, name in enumerate(_WEEKDAY_NAMES) for size in (3, 9)}
WEEKDAYS |= {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
_NEAR_DAYS = {
    **dict.fromkeys(("today", "tonight", "now", "right now", "this morning", "this afternoon", "this evening"), 0),
    **{"tomorrow": 1, "yesterday": -1, "last night": -1, "last evening": -1, "night before last": -2},
    **{"day after tomorrow": 2, "day before yesterday": -2},
}
_POSSESSIVES = {f"{name}'s": name for name in (*_NEAR_DAYS, *_WEEKDAY_NAMES)}
_POSSESSIVES |= {f"{name}s": name for name in _NEAR_DAYS}  # but "Mondays" is every Monday
_STEPS = {"this": 0, "current": 0, "next": 1, "last": -1, "previous": -1}
_PARTS_OF_DAY = ("morning", "afternoon", "evening", "night", "lunchtime")
_EDGES = {("end",): -1, ("last", "day"): -1, ("start",): 0, ("beginning",): 0, ("first", "day"): 0}
_MONTHS_IN = {"month": 1, "year": 12, "decade": 120, "century": 1200}
_YEARS_AHEAD = 10  # a year of two digits that is further off than this is taken to be in the past


class Day(NamedTuple):
    """A day, or the first day of the `period` that was named: a "week", "weekend", "month" or "year"."""

    date: date
    period: str | None = None
    ambiguous: bool = False


class Outlook(NamedTuple):
    """The speaker's standpoint."""

    today: date
    day_first: bool
    is_past: bool
    hints: Words  # BIRTH, PAST, EXPIRY, or a month's name


def read_date(words: Words, context: str | None, today: date, *, day_first: bool, past: bool) -> Reading | None:
    hints = tuple((context or "").split())
    is_past = past or BIRTH in hints or PAST in hints
    outlook = Outlook(today=today, day_first=day_first, is_past=is_past, hints=hints)
    try:
        day = _day(plain_date_words(words), outlook)
    except (ValueError, OverflowError):  # no such day, or one beyond the calendar
        return None
    if day is None:
        return None
    return Reading(day.date, unit=day.period, ambiguous=day.ambiguous or day.period is not None)


def plain_date_words(words: Words) -> Words:
    kept = (_POSSESSIVES.get(word, word) for word in words if word != "the")
    return without_ends(tuple(kept), ("on", "later", "earlier", "'"))


def _day(words: Words, outlook: Outlook) -> Day | None:
    if not 0 < len(words) <= MOST_WORDS:
        return None
    for reader in (_near_day, _week_of, _weekday, _period, _holiday, _calendar_day, _part_of_period, _counted_day):
        if found := reader(words, outlook):
            return found
    return _day(without_ends(words[:-1], ("in", "at")), outlook) if words[-1] in _PARTS_OF_DAY else None


def _near_day(words: Words, outlook: Outlook) -> Day | None:
    """As in "Tomorrow", or "tomorrow the 16th" if the two agree."""
    if (days := _NEAR_DAYS.get(" ".join(words))) is not None:
        return Day(outlook.today + timedelta(days=days))
    if words[0] not in _NEAR_DAYS:
        return None
    near = Day(outlook.today + timedelta(days=_NEAR_DAYS[words[0]]))
    return near if near == _calendar_day(words[1:], outlook._replace(today=near.date)) else None


def _week_of(words: Words, outlook: Outlook) -> Day | None:
    """As in "The week of the 12th"."""
    if words[0] not in ("week", "weekend") or words[1:2] not in (("of",), ("commencing",), ("beginning",)):
        return None
    day = _day(words[2:], outlook)
    return None if day is None or day.period else _period(words[:1], outlook._replace(today=day.date, is_past=False))


def _weekday(words: Words, outlook: Outlook) -> Day | None:
    """As in "Friday", with any words that say which, or before a date."""
    at = next((at for at, word in enumerate(words) if word in WEEKDAYS), None)
    if at is None:
        return None
    weekday, today = WEEKDAYS[words[at]], outlook.today
    which = " ".join(word for word in words[:at] + words[at + 1 :] if word not in ("of", "on"))
    ahead, back = (weekday - today.weekday()) % 7, (today.weekday() - weekday) % 7
    this_week = weekday - today.weekday()
    coming, gone = ahead or 7, -(back or 7)
    offsets = {
        "": gone if outlook.is_past else coming,
        "this": -back if outlook.is_past else ahead,
        **dict.fromkeys(("coming", "this coming", "upcoming", "this upcoming"), coming),
        **dict.fromkeys(("last", "past", "this past", "gone", "just gone", "previous"), gone),
        **dict.fromkeys(("next", "next week"), this_week + 7),
        **{"this week": this_week, "last week": this_week - 7, "week": coming + 7, "in a week": coming + 7},
        **{"fortnight": coming + 14, "after next": this_week + 14, "before last": gone - 7},
    }
    if which in offsets:
        # On a Tuesday, some mean by "next Friday" the one that is three days off.
        return Day(today + timedelta(days=offsets[which]), ambiguous=which in ("next", "after next"))
    if words[:at] in ((), ("this",), ("next",), ("last",), ("tomorrow",), ("today",), ("this", "coming")):
        return _weekday_and_date(weekday, words[at + 1 :], outlook._replace(is_past=outlook.is_past or "last" in words))
    is_last = at == len(words) - 1 and any(word in MONTHS for word in words)
    return _weekday_and_date(weekday, without_ends(words[:at], ("on",)), outlook) if is_last else None


def _weekday_and_date(weekday: int, words: Words, outlook: Outlook) -> Day | None:
    """A named month settles the day. Without one, the weekday chooses between the nearest two that have the number."""
    day = _calendar_day(words, outlook) or _part_of_period(words, outlook)
    if day is None or day.period is not None:
        return None
    if day.date.weekday() == weekday or day_of(words) is None or any(hint in MONTHS for hint in outlook.hints):
        return day
    beyond = day.date + timedelta(days=-1 if outlook.is_past else 1)
    day = _calendar_day(words, outlook._replace(today=beyond))
    return day if day and day.date.weekday() == weekday else None


def _period(words: Words, outlook: Outlook) -> Day | None:
    """As in "Next week", "the month after next", "last March"."""
    words = tuple(word for word in words if word != "coming")
    words = ("last", *words[2:]) if words[:2] == ("this", "past") else words
    today = outlook.today
    if words[1:] in (("after", "next"), ("before", "last")):
        step, name = 2 * _STEPS[words[2]], words[0]
    elif len(words) == 2 and words[0] in _STEPS:
        step, name = _STEPS[words[0]], words[1]
    elif words in (("week",), ("weekend",), ("month",), ("year",)):
        step, name = -(words == ("weekend",) and outlook.is_past and today.weekday() < 5), words[0]
    else:
        return None
    if name in ("week", "weekend"):
        return Day(today + timedelta(days=5 * (name == "weekend") - today.weekday(), weeks=step), name)
    if name == "month":
        return Day(_months_on(today.replace(day=1), step), name)
    if name == "year":
        return Day(date(today.year + step, 1, 1), name)
    if name not in MONTHS or abs(step) > 1:
        return None
    shift = step if (MONTHS[name] - today.month) * step <= 0 else 0
    return Day(date(today.year + shift, MONTHS[name], 1), "month")


def _holiday(words: Words, outlook: Outlook) -> Day | None:
    if words[0] in _STEPS:
        words, outlook = words[1:], outlook._replace(is_past=_STEPS[words[0]] < 0)
    for at in range(min(len(words), 4), 0, -1):
        name = " ".join(words[:at]).replace("'", "").removesuffix(" day")
        if name in HOLIDAYS:
            if not words[at:]:
                return Day(_nearest(lambda step: holiday(name, outlook.today.year + step), outlook))  # noqa: B023
            year = _named_year(without_ends(words[at:], ("of", "in")), outlook)
            return None if year is None else Day(holiday(name, year))
    return None


def _calendar_day(words: Words, outlook: Outlook) -> Day | None:
    year = _named_year(words[-2:], outlook) if words[-1:] == ("year",) else None
    if year is not None:
        words = without_ends(words[:-2], ("of",))
    readings = stated_dates(words, day_first=outlook.day_first, is_expiry=EXPIRY in outlook.hints) if words else ()
    if not readings or (year is not None and (readings[0].year is not None or readings[0].month is None)):
        return None
    stated = readings[0]._replace(year=year) if year is not None else readings[0]
    if stated.year is None and stated.month is None:
        stated = stated._replace(month=next((MONTHS[hint] for hint in outlook.hints if hint in MONTHS), None))
    if BIRTH in outlook.hints and stated.year is None:
        return None
    period = None if stated.day else "month" if stated.month else "year"
    return Day(_placed(stated, outlook), period, ambiguous=len(readings) > 1)


def _placed(stated: Stated, outlook: Outlook) -> date:
    """The day itself, with what was left unsaid taken from today."""
    today, month, day = outlook.today, stated.month or 1, stated.day or 1
    if stated.year is None and stated.month is None:
        return _nearest(lambda step: _months_on(today.replace(day=1), step).replace(day=day), outlook)
    if stated.year is None:
        outlook = outlook if stated.day else outlook._replace(today=today.replace(day=1))
        return _nearest(lambda step: date(today.year + step, month, day), outlook)
    if stated.year >= 100:
        return date(stated.year, month, day)
    is_past = outlook.is_past and EXPIRY not in outlook.hints
    latest = (today.year, today.month, today.day) if is_past else (today.year + _YEARS_AHEAD, 12, 31)
    year = latest[0] - (latest[0] - stated.year) % 100
    return date(year - 100 * ((year, month, day) > latest), month, day)


def _part_of_period(words: Words, outlook: Outlook) -> Day | None:
    """As in "The 3rd of next month", "the end of March", "the first Monday in May"."""
    for at in range(1, min(len(words), 5)):
        part, rest = words[:at], without_ends(words[at:], ("of", "in"))
        period = rest and (_period(rest, outlook) or _calendar_day(rest, outlook))
        if not period or period.period is None:
            continue
        start, edge = period.date, _EDGES.get(part)
        if edge is not None and period.period in _MONTHS_IN:
            end = _months_on(start, _MONTHS_IN[period.period]) - timedelta(days=1)
            return Day(end if edge else start, ambiguous="day" not in part)
        if edge is not None and period.period == "week":
            return Day(start + timedelta(days=4 if edge else 0), ambiguous=True)
        if period.period != "month":
            continue
        if rest[-1] == "month" and (day := day_of(part)):
            return _calendar_day(part, outlook) if rest == ("month",) else Day(start.replace(day=day))
        if part[-1] in WEEKDAYS and (nth := -1 if part[:-1] == ("last",) else ordinal(part[:-1])):
            found = nth_weekday(start.year, start.month, WEEKDAYS[part[-1]], nth)
            return Day(found) if found.month == start.month else None
    return None


def _counted_day(words: Words, outlook: Outlook) -> Day | None:
    """As in "In three weeks", "two days ago", "a week on Tuesday", "the day before Christmas"."""
    words = without_ends(words, ("in", "time"))
    for at in range(len(words), 0, -1):
        lengths, rest = lengths_of(words[:at]), words[at:]
        if lengths is None or any(SECONDS[unit] < SECONDS["day"] for unit in lengths):
            continue
        is_back = rest[:1] in (("ago",), ("back",), ("before",), ("last",))
        anchor = without_ends(rest, ("ago", "back", "before", "from", "after", "on"))
        if not anchor and (rest[:1] in (("before",), ("after",), ("from",), ("on",)) or len(words) == 1):
            return None  # it counts from a day that was named elsewhere
        if anchor[:1] == ("of",):
            return None
        if rest[:1] == ("on",) and not set(lengths) <= {"week", "fortnight"}:
            return None  # "in three days on Friday" names one day twice
        start = _day(anchor or ("today",), outlook._replace(is_past=outlook.is_past or "ago" in rest))
        months = sum(count * _MONTHS_IN[unit] for unit, count in lengths.items() if unit in _MONTHS_IN)
        days = sum(count * SECONDS[unit] / SECONDS["day"] for unit, count in lengths.items() if unit not in _MONTHS_IN)
        if start is None or start.period or months != int(months) or days != int(days):
            return None
        sign = -1 if is_back else 1
        return Day(_months_on(start.date, sign * int(months)) + timedelta(days=sign * int(days)), None, start.ambiguous)
    return None


def _named_year(words: Words, outlook: Outlook) -> int | None:
    if len(words) == 2 and words[0] in _STEPS and words[1] == "year":
        return outlook.today.year + _STEPS[words[0]]
    year = year_of(words)
    return None if year is None else _placed(Stated(year), outlook).year


def _nearest(occurrence: Callable[[int], date], outlook: Outlook) -> date:
    """The next occurrence or the last, which may be today. It is given how many months or years to step."""
    for step in range(9):  # leap years may be eight apart
        try:
            day = occurrence(-step if outlook.is_past else step)
        except ValueError:
            continue
        if day == outlook.today or (day < outlook.today) == outlook.is_past:
            return day
    raise ValueError("no such day")


def _months_on(day: date, months: int) -> date:
    """The same day of another month, or that month's last."""
    year, month = divmod(12 * day.year + day.month + months, 12)
    last = date(year, month + 1, 1) - timedelta(days=1)
    return last.replace(day=min(day.day, last.day))
