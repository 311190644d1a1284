"""Spells a given date, time of day or length of time in one of the ways that it is said or written."""

from datetime import date, time, timedelta
from random import Random

from recipes.english.augmentation.spoken_numbers import DIGITS, cardinal, ordinal, spell_number, written_ordinal

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LENGTHS = (("week", 604800), ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def spell_year(year: int, random: Random) -> str:
    century, rest = divmod(year, 100)
    if century == 20 and random.random() < (0.35 if rest >= 10 else 0.85 if rest else 1):
        return cardinal(year, british=random.random() < 0.6)
    return f"{cardinal(century)} {_two_digits(rest, random) if rest else 'hundred'}"


def spell_date(day: date, random: Random, *, year: bool = True, day_first: bool | None = None) -> str:
    """With the month's name, in either order; or, when there is a year, in numbers in the order of `day_first`."""
    if year and random.random() < 0.25:
        return _numeric_date(day, random, random.random() < 0.5 if day_first is None else day_first)
    written = random.random() < 0.4
    month = MONTHS[day.month - 1]
    if written:
        month = (month[:3] if random.random() < 0.1 else month).capitalize()
    nth = written_ordinal(day.day) if written else ordinal(day.day)
    count = str(day.day) if written else cardinal(day.day)
    ways = [f"the {nth} of {month}", f"{nth} of {month}", f"{month} {nth}"] * 2
    ways += [f"{nth} {month}", f"{month} the {nth}", f"{count} {month}"]
    if written or not year:  # "may twenty two thousand" would not say which day
        ways.append(f"{month} {count}")
    if year:
        ways.append(f"{random.choice(('the ', ''))}{nth} of the {(written_ordinal if written else ordinal)(day.month)}")
    text = random.choice(ways)
    if not year:
        return text
    if written:
        return f"{text}{',' if text.startswith(month) and random.random() < 0.6 else ''} {day.year}"
    return f"{text} {spell_year(day.year, random)}"


def spell_time(moment: time, random: Random, *, exact: bool = True) -> str:
    """If not `exact`, the half of the day is left unsaid."""
    hour, minute = moment.hour, moment.minute
    if exact and (hour, minute) in ((12, 0), (0, 0)) and random.random() < 0.6:
        return random.choice(("noon", "midday", "twelve noon", "12 noon") if hour else ("midnight", "twelve midnight"))
    if exact and random.random() < 0.15:
        return _twenty_four_hour_time(hour, minute, random)
    written = random.random() < 0.35
    # "Ten to twelve p.m." leaves it open whether the time or the hour named is after noon.
    clock = _clock_face(hour % 12 or 12, minute, random, written=written, may_count_down=hour % 12 != 11 or not exact)
    if not exact:
        return clock
    if random.random() < 0.4 and hour != 0:
        part = "in the morning" if hour < 12 else "in the afternoon" if hour < 18 else "in the evening"
        return f"{clock} {'at night' if hour > 20 and random.random() < 0.6 else part}"
    half = "a" if hour < 12 else "p"
    if clock[-1].isdigit():
        return clock + random.choice((f" {half}.m.", f" {half}m", f"{half}m", f" {half.upper()}M"))
    return clock + random.choice((f" {half}m", f" {half}m", f" {half} m", f" {half}.m."))


def spell_duration(length: timedelta, random: Random) -> str:
    seconds = int(length.total_seconds())
    idioms = {
        900: ("a quarter of an hour", "quarter of an hour"),
        1800: ("half an hour", "a half hour"),
        2700: ("three quarters of an hour",),
        5400: ("an hour and a half", "one and a half hours"),
        1209600: ("a fortnight",),
    }
    if seconds in idioms and random.random() < 0.6:
        return random.choice(idioms[seconds])
    written = random.random() < 0.3
    for name, size in _LENGTHS:
        count, rest = divmod(seconds, size)
        if count > 1 and 2 * rest == size and random.random() < 0.6:
            return f"{count}.5 {name}s" if written else f"{cardinal(count)} and a half {name}s"
        if not rest and count <= 120 and random.random() < 0.85:
            return _counted(count, "night" if name == "day" and random.random() < 0.3 else name, random, written)
    parts = []
    for name, size in _LENGTHS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(_counted(count, name, random, written))
    return random.choice((" and ", " ")).join(parts)


def _counted(count: int, name: str, random: Random, written: bool) -> str:
    if count == 1 and not written and random.random() < 0.6:
        return f"an {name}" if name == "hour" else f"a {name}"
    if written and random.random() < 0.15:
        name = {"hour": "hr", "minute": "min", "second": "sec"}.get(name, name)
    return f"{spell_number(count, random, written=written)} {name}{'s' * (count != 1)}"


def _two_digits(number: int, random: Random) -> str:
    return cardinal(number) if number >= 10 else f"{random.choice(('oh', 'oh', 'zero'))} {DIGITS[number]}"


def _numeric_date(day: date, random: Random, day_first: bool) -> str:
    first, second = (day.day, day.month) if day_first else (day.month, day.day)
    if random.random() < 0.5:
        spoken = [_two_digits(first, random), _two_digits(second, random)]
        # "Twenty five" would be one number, so a bare digit may not follow twenty or thirty.
        if first not in (20, 30) and second not in (20, 30) and random.random() < 0.5:
            spoken = [cardinal(first), cardinal(second)]
        return " ".join([*spoken, spell_year(day.year, random)])
    ways = (
        f"{first}/{second}/{day.year}",
        f"{first:02}/{second:02}/{day.year}",
        f"{first:02}-{second:02}-{day.year}",
        f"{first:02}.{second:02}.{day.year}",
        f"{first} {second} {day.year}",
        f"{first:02} {second:02} {day.year}",
        f"{first:02}{second:02} {day.year}",
        f"{first:02}/{second:02} {day.year}",
        day.isoformat(),
    )
    return random.choice(ways)


def _twenty_four_hour_time(hour: int, minute: int, random: Random) -> str:
    if random.random() < 0.5:
        return f"{hour:02}:{minute:02}"
    if minute:
        return f"{_two_digits(hour, random)} {_two_digits(minute, random)}"
    return f"{_two_digits(hour, random)} hundred{random.choice(('', ' hours'))}"


def _clock_face(hour: int, minute: int, random: Random, *, written: bool, may_count_down: bool) -> str:
    name = str if written else cardinal
    if not minute:
        return random.choice((name(hour), name(hour), f"{name(hour)} o'clock", f"{hour}:00" if written else name(hour)))
    if minute % 5 == 0 and random.random() < (0.15 if written else 0.5) and (minute <= 30 or may_count_down):
        if minute == 30:
            return random.choice(("half past ", "half past ", "half ")) + name(hour)
        distance = min(minute, 60 - minute)
        count = name(distance) + random.choice(("", "", "", " minutes"))
        if distance == 15 and random.random() < 0.9:
            count = random.choice(("quarter", "a quarter"))
        if minute < 30:
            return f"{count} {random.choice(('past', 'past', 'past', 'after'))} {name(hour)}"
        return f"{count} {random.choice(('to', 'to', 'to', 'to', 'till', 'before'))} {name(hour % 12 + 1)}"
    if written:
        return f"{hour}{random.choice('::::. ')}{minute:02}"
    return f"{cardinal(hour)} {_two_digits(minute, random)}"
