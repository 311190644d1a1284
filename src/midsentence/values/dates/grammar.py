"""The grammar of dates. Each rule reads all the words that it is given, and calls `parse_date` for their parts.

date = anchor                      tomorrow; next week; Friday; June 3rd; Easter
     | part "of" date              the last Friday in October
     | offset link [date]          three days before Easter; a week later
     | date date                   Friday the 13th
     | date "on or after" date     the end of a range, as its context completes it
"""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from midsentence.regions import has_one_date_order
from midsentence.values.dates import holidays
from midsentence.values.dates.anchors import SATURDAY, Days, calendar_day, near_day, near_period, near_weekday
from midsentence.values.dates.offsets import shifted
from midsentence.values.dates.parts import part_of
from midsentence.values.dates.placing import (
    DAY,
    Cycle,
    Day,
    Outlook,
    agreeing,
    derived,
    directed,
    limited,
    not_before_today,
    weekday_from,
)
from midsentence.values.dates.stated import MONTHS
from midsentence.values.dates.words import (
    NEAR_DAYS,
    PARTS_OF_DAY,
    PERIODS,
    PLURAL_WEEKDAYS,
    STEPS,
    WEEKDAYS,
    plain_date_words,
)
from midsentence.values.durations import UNITS
from midsentence.values.numbers import amount_of, is_number_word
from midsentence.values.reading import Words, phrases, split_at, without_ends, words_of
from midsentence.values.shifts import COUNTED_FROM, SHIFT_WORDS, shifts

ON_OR_AFTER, ON_OR_BEFORE = "on or after", "on or before"
ON_OR_AFTER_TODAY_AND = "on or after today and"
_MOST_WORDS = 32
_MOST_READINGS = 4
_MOST_PART_WORDS = 5  # "second to last working day"
_WEEK_LINKS = phrases(
    "of, commencing, beginning, starting, ending, commencing on, beginning on, starting on, ending on"
)
_SAME_DAY = phrases("same day, that day, that same day, same date, that date, day of, day itself, then")
_SAME_DAY |= {(which, part) for which in ("that", "same") for part in PARTS_OF_DAY}
_NEIGHBOURS = {"next": 1, "following": 1, "subsequent": 1, "previous": -1, "preceding": -1, "prior": -1}
_MAY_DAY = ("may", "day")
_WEEKS = ("week", "weeks", "fortnight")
_LENGTH_WORDS = frozenset((*UNITS, *PLURAL_WEEKDAYS))
_COMMON_WORDS = frozenset(
    (*MONTHS, *WEEKDAYS, *NEAR_DAYS, *PARTS_OF_DAY, *PERIODS, *STEPS, *UNITS, *SHIFT_WORDS, *_NEIGHBOURS)
) | {"a", "an", "and", "in", "on", "of", "at", "coming", "end", "start", "ago", "/", "-", "'"}


class Dialect(NamedTuple):
    """What decides how a date's words are read, besides the words."""

    region: str | None = None
    day_first: bool = False
    is_expiry: bool = False
    knows_holidays: bool = True
    anchor: Words = ()  # the date that "two days later" counts from


@lru_cache(maxsize=4096)
def parse_date(words: Words, dialect: Dialect) -> Days:
    """The readings of `plain_date_words`, the likeliest first, by the first rule that reads them all."""
    if not 0 < len(words) <= _MOST_WORDS:
        return ()
    rules = (_completed, _from_anchor, _anchor, _week_of, _offset, _two_names, _part, _directed, _padded, _holiday)
    for rule in rules:
        if found := tuple(rule(words, dialect)):
            return found[:_MOST_READINGS]
    return ()


def _completed(words: Words, dialect: Dialect) -> Iterator[Day]:
    """A date with what its context adds: the other end of its range, or the date that it counts from."""
    found = split_at(words, (ON_OR_AFTER, ON_OR_BEFORE, ON_OR_AFTER_TODAY_AND, COUNTED_FROM))
    if found is None:
        return
    own, link, other = found
    if link == COUNTED_FROM:
        yield from parse_date(own, dialect._replace(anchor=other))
        return
    limits = parse_date(other, dialect)
    for day in parse_date(own, dialect) if limits else ():
        limit = limits[0]._replace(is_rough=limits[0].is_rough or len(limits) > 1)  # as the other end resolves
        is_ahead = link == ON_OR_AFTER_TODAY_AND and day.cycle != Cycle.NEVER
        yield limited(day, not_before_today(limit) if is_ahead else limit, is_before=link == ON_OR_BEFORE)


def _from_anchor(words: Words, dialect: Dialect) -> Iterator[Day]:
    """As in "the same day", "that Friday" and "the following Monday", which need a date that was named earlier."""
    if not dialect.anchor:
        return
    unanchored = dialect._replace(anchor=())
    if words in _SAME_DAY:
        yield from parse_date(dialect.anchor, unanchored)
    elif words[:2] == ("same", "day") and words[2:] and words[2] in _NEIGHBOURS:  # "the same day next week"
        yield from _shifted(("a", *words[3:]), _NEIGHBOURS[words[2]], parse_date(dialect.anchor, unanchored))
    elif words[:-1] in (("that",), ("same",), ("that", "same")) and words[-1] in ("week", "weekend"):
        yield from parse_date((words[-1], "of", *dialect.anchor), unanchored)
    elif words[:-1] in (("that",), ("same",)) and words[-1] in WEEKDAYS:
        yield from parse_date((words[-1], "of", "week", "of", *dialect.anchor), unanchored)
    elif len(words) == 2 and words[0] in _NEIGHBOURS and (words[0] != "next" or words[1] in ("day", *PARTS_OF_DAY)):
        yield from _shifted(words[1:], _NEIGHBOURS[words[0]], parse_date(dialect.anchor, unanchored))


def _anchor(words: Words, dialect: Dialect) -> Days:
    if words == _MAY_DAY:
        return ()
    return (
        near_day(words)
        or near_weekday(words)
        or near_period(words)
        or calendar_day(
            words,
            day_first=dialect.day_first,
            has_one_order=has_one_date_order(dialect.region),
            is_expiry=dialect.is_expiry,
        )
    )


def _week_of(words: Words, dialect: Dialect) -> Iterator[Day]:
    """As in "the week of the 12th", "the week commencing June 1st" and "Easter weekend"."""
    if words[0] in ("week", "weekend"):
        size = next((size for size in (2, 1) if words[1 : 1 + size] in _WEEK_LINKS), 0)
        name, link, rest = words[0], words[1] if size else "", words[1 + size :]
    else:
        name, link, rest = words[-1], "of", words[:-1]
    if name not in ("week", "weekend") or not link:
        return

    def move(day: date) -> date:
        if name == "weekend":  # a Monday's weekend is the one before it
            return weekday_from(day - 2 * DAY, SATURDAY)
        return weekday_from(day, 0, backwards=True) if link == "of" else day - 6 * DAY * (link == "ending")

    for day in parse_date(rest, dialect):
        # "Friday week" is a week after Friday.
        if day.period is None and (words[0] == name or day.cycle == Cycle.YEARLY):
            yield derived(day, move, name)


def _part(words: Words, dialect: Dialect) -> Iterator[Day]:
    """As in "the 3rd of next month", "Friday next week", "next week Friday" and "June 3rd last year"."""
    if words[-1] in WEEKDAYS and (found_alone := part_of(words, *near_period(("month",)))):  # "the third Monday"
        yield found_alone
        return
    for at in range(1, len(words)):
        if "/" in words[at - 1 : at + 1]:  # inside a date in figures
            continue
        first, second = words[:at], without_ends(words[at:], ("of", "in", "on"))
        for part, whole in ((first, second), (second, first)):
            if not part or len(part) > _MOST_PART_WORDS or not _may_be_period(whole):
                continue
            found = [day for period in parse_date(whole, dialect) for day in _parts_of(part, period, dialect)]
            if found:
                yield from found
                return


def _may_be_period(words: Words) -> bool:
    return any(word in PERIODS or word in MONTHS for word in words) or (bool(words) and is_number_word(words[-1]))


def _parts_of(words: Words, whole: Day, dialect: Dialect) -> Iterator[Day]:
    if found := part_of(words, whole):
        yield found
    elif whole.period == "year" and whole.year:
        for day in parse_date(words, dialect):
            if day.cycle == Cycle.YEARLY:
                yield _in_year(day, whole)


def _in_year(day: Day, year: Day) -> Day:
    def place(outlook: Outlook) -> date:
        start = year.place(outlook)
        found = day.place(outlook._replace(today=start, is_past=False))
        if found.year != start.year and not outlook.is_example:
            raise ValueError("that year has no such day")
        return found

    return day._replace(place=place, cycle=Cycle.NEVER, year=year.year, month=day.month and f"{day.month} {year.year}")


def _offset(words: Words, dialect: Dialect) -> Iterator[Day]:
    """As in "three days before Easter", "two days later", "in a week", "a week ago" and "a week on Friday"."""
    for length, sign, rest in shifts(words):
        anchors = parse_date(rest or dialect.anchor, dialect if rest else dialect._replace(anchor=()))
        if found := list(_shifted(length, sign, anchors)):
            yield from found
            return
    if words[:2] == ("eve", "of"):
        yield from _shifted(("day",), -1, parse_date(words[2:], dialect))
        return
    has_in = words[0] == "in"
    words = without_ends(words, ("in", "time", "'"))
    end = next((at + 1 for at, word in reversed(list(enumerate(words))) if word in _LENGTH_WORDS), 0)
    end += 3 * (words[end : end + 3] == ("and", "a", "half"))
    length, rest = words[:end], words[end:]
    if not length:
        return
    if rest[:1] in (("ago",), ("back",)):
        anchors = parse_date(without_ends(rest[1:], ("on", "from", "come")) or ("today",), dialect)
        yield from _shifted(length, -1, tuple(_looking(anchor, is_past="come" not in rest) for anchor in anchors))
    elif not rest and has_in and length[1:]:
        yield from _shifted(length, 1, near_day(("today",)))
    elif not rest:
        yield from _weeks_after(length, dialect) or _without_direction(length)
    elif length[-1] in _WEEKS or rest in (("today",), ("tomorrow",)):
        anchors = parse_date(without_ends(rest, ("on",)), dialect)
        sign = -1 if rest[0] in ("last", "yesterday") else 1
        near = tuple(anchor for anchor in anchors if anchor.number is None and anchor.period is None)
        yield from (day._replace(is_rough=day.is_rough or has_in) for day in _shifted(length, sign, near))


def _weeks_after(words: Words, dialect: Dialect) -> list[Day]:
    """As in "Friday week", "tomorrow fortnight" and "Friday in two weeks"."""
    length, anchors = without_ends(words[1:], ("in",)), near_weekday(words[:1]) or near_day(words[:1])
    if not length or length[-1] not in _WEEKS:
        return []
    found = _shifted(length if length[1:] else ("a", *length), 1, anchors)
    return [day._replace(is_rough="in" in words) for day in found]


def _without_direction(length: Words) -> list[Day]:
    """A bare "two weeks" has lost its "in" or "ago"."""
    if len(length) == 1:
        return []
    ahead, behind = (list(_shifted(length, sign, near_day(("today",)))) for sign in (1, -1))
    return [
        Day(place=lambda outlook: (behind if outlook.is_past else ahead)[0].place(outlook), is_rough=True)
        for _ in ahead
    ]


def _shifted(length: Words, sign: int, anchors: Days) -> Iterator[Day]:
    return filter(None, (shifted(length, sign, anchor) for anchor in anchors))


def _looking(day: Day, *, is_past: bool) -> Day:
    return day if day.cycle == Cycle.NEVER else directed(day, is_past=is_past)


def _two_names(words: Words, dialect: Dialect) -> Iterator[Day]:
    """As in "Friday the 13th", "June 3rd, a Wednesday", "tomorrow the 16th" and "tomorrow, Thursday"."""
    cuts = [(words[:at], words[at:]) for at in range(1, min(len(words), 4))]
    for name, rest in [*cuts, (words[-1:], words[:-1])]:
        names = near_weekday(name) or near_day(name)
        days = parse_date(without_ends(rest, ("on", "a", "that's", "-")), dialect) if names else ()
        days = tuple(day for day in days if day.period is None and (day.weekday is None or near_day(name)))
        if name != words[: len(name)]:  # "Easter Monday" and "the third Monday" are one name
            days = tuple(day for day in days if day.number and (day.month or rest[-1] == "a"))
        elif near_day(name):
            days = tuple(day for day in days if day.number or day.cycle == Cycle.WEEKLY)
        if days:
            yield from (both for day in days for both in _with_name(day, names[0]))
            return


def _with_name(day: Day, name: Day) -> Iterator[Day]:
    weekday = name.weekday
    if weekday is None:
        named = agreeing(day, lambda found, outlook: found == name.place(outlook))
        yield named._replace(place=lambda outlook: named.place(outlook._replace(is_past=False)), cycle=Cycle.NEVER)
    elif day.year and day.year.isdigit() and day.number:
        # The year is known, so the doubt can be told without the clock.
        yield day._replace(weekday=weekday)
        yield derived(day, lambda stated: weekday_from(stated - 3 * DAY, weekday))
    else:
        named = agreeing(day, lambda found, _: found.weekday() == weekday)._replace(weekday=weekday)
        yield named if name.cycle == Cycle.WEEKLY else _close_to(named, name)


def _close_to(day: Day, name: Day) -> Day:
    """As in "last Friday the 6th", which is within a week of the day that "last Friday" gives."""

    def place(outlook: Outlook) -> date:
        near = name.place(outlook)
        found = day.place(outlook._replace(is_past=near < outlook.today))
        if abs((found - near).days) > 7 and not outlook.is_example:
            raise ValueError("the date's two names disagree")
        return found

    return day._replace(place=place, cycle=Cycle.NEVER)


def _directed(words: Words, dialect: Dialect) -> Iterator[Day]:
    """As in "last March", "this Christmas" and "this coming 5th"."""
    size = 2 if words[:2] in (("this", "coming"), ("this", "past")) else 1
    step = (STEPS | {"coming": 1, "past": -1}).get(words[size - 1])
    for day in parse_date(words[size:], dialect) if step is not None else ():
        if day.cycle in (Cycle.MONTHLY, Cycle.YEARLY) and (day.month or day.period is None):
            month = day.month and f"{' '.join(words[:size])} {day.month}"
            yield directed(day, is_past=step == -1)._replace(month=month) if step else day


def _padded(words: Words, dialect: Dialect) -> Days:
    """A date with words that only say where in it something falls: "Friday evening", "later this week"."""
    if words[-1] in PARTS_OF_DAY and not amount_of(words[:-1]):  # but not "one evening"
        return parse_date(without_ends(words[:-1], ("in", "at", "early", "late")), dialect)
    if words[:2] == ("this", "time") and len(words) == 4 and words[2] in ("next", "last"):  # "this time next week"
        return tuple(_shifted(("a", words[3]), STEPS[words[2]], near_day(("today",))))
    if words[:2] == ("this", "time"):
        return near_day(words[2:])
    if words[0] in PARTS_OF_DAY and words[1:2] == ("of",):
        return parse_date(words[2:], dialect)
    if words[0] in ("later", "earlier", "early", "late"):
        return parse_date(without_ends(words[1:], ("on", "in")), dialect)
    return parse_date(words[1:], dialect) if words[0] == "on" or words == ("over", "weekend") else ()


def _holiday(words: Words, dialect: Dialect) -> Days:
    # The library takes a moment to load, so it is not asked about words that name no holiday.
    is_common = all(word in _COMMON_WORDS or is_number_word(word) for word in words) and words != _MAY_DAY
    if is_common or not dialect.knows_holidays:
        return ()
    name = " ".join(words)
    described = [
        day
        for description in holidays.descriptions_of(name, dialect.region)
        for day in parse_date(plain_date_words(words_of(description)), dialect)
    ]
    listed = None if described and dialect.region else holidays.named_day(name, dialect.region)
    return (listed, *described) if listed else tuple(described)
