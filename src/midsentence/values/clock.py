"""Reads what a clock's face shows: "quarter to eight", "half eight", "fourteen hundred", "7:30"."""

from typing import NamedTuple

from midsentence.values.numbers import ZEROS, digits_of, two_digits, whole
from midsentence.values.reading import Words, is_digits, without_ends

NOON, MINUTES_A_DAY = 12 * 60, 24 * 60
NOONS = {"noon": 12, "noonish": 12, "midday": 12, "midnight": 0}
_DISTANCES = {"half": 30, "quarter": 15, "a minute": 1}
HOURS = ("hours", "hour", "hrs", "hr", "h")
_AFTER, _BEFORE = ("past", "after"), ("to", "till", "til", "before", "of", "until")
_RANGE_LINKS = ("to", "till", "til", "until")


class Face(NamedTuple):
    """The hour named, and the minutes after it, or before it if they are negative."""

    hour: int
    minutes: int
    is_exact: bool  # it is on the 24-hour clock, or is noon or midnight
    seconds: int = 0

    @property
    def minutes_after_midnight(self) -> int:
        """With the hour as it was said."""
        return (60 * self.hour + self.minutes) % MINUTES_A_DAY


def clock_face(words: Words) -> Face | None:
    """What all the words show. They hold no part of the day or zone."""
    link = next((at for at, word in enumerate(words) if word in (*_AFTER, *_BEFORE)), None)
    if link is not None:
        return _from_the_hour(words[:link], words[link], words[link + 1 :])
    if words[:1] == ("half",):
        return _from_the_hour(words[:1], "past", words[1:])
    if "and" in words and words[words.index("and") :] in (("and", "a", "half"), ("and", "half")):
        return _from_the_hour(("half",), "past", words[: words.index("and")])
    seconds = 0
    if words[1::2] == (":", ":") and is_digits(last := words[-1]) and int(last) < 60:
        words, seconds = words[:3], int(last)
    is_military = bool(words) and (words[-1] in HOURS or words[-1] == "hundred")
    words = _parted(tuple(word for word in words if word not in HOURS))
    for at in range(min(len(words), 2), 0, -1):
        hour, rest = _hour(words[:at]), words[at:]
        minutes = 0 if rest in ((), ("hundred",)) else two_digits(rest)
        if hour is not None and minutes is not None and minutes < (1 if hour.hour == 24 else 60):
            return hour._replace(minutes=minutes, is_exact=hour.is_exact or is_military, seconds=seconds)
    return None


def _from_the_hour(distance: Words, link: str, named: Words) -> Face | None:
    count = without_ends(distance, ("a", "minutes", "minute", "mins", "min"))
    minutes = _DISTANCES.get(" ".join(count or distance)) or whole(count)
    hour = _hour(named)
    if hour is None or not minutes or minutes >= 60:
        return None
    if link in _RANGE_LINKS and len(distance) == 1 and minutes <= 12 and minutes % 5:
        return None  # "three to four" is a range
    return hour._replace(minutes=minutes if link in _AFTER else -minutes)


def _parted(words: Words) -> Words:
    """The hour and minutes of "7:30", "7.30", "730" or "one four three zero", as two words."""
    if len(words) == 3 and (words[1] == ":" or (words[1] == "-" and words[2] not in ("10", "11", "12"))):
        return words[::2]
    if len(words) == 1 and "." in words[0]:
        return tuple(words[0].split("."))
    digits = digits_of(words) if len(words) in (1, 4) else None
    return (digits[:-2], digits[-2:]) if digits and len(digits) in (3, 4) else words


def _hour(words: Words) -> Face | None:
    if len(words) == 1 and words[0] in NOONS:
        return Face(hour=NOONS[words[0]], minutes=0, is_exact=True)
    if len(words) == 1 and words[0].endswith("ish"):
        words = (words[0].removesuffix("ish"),)
    padded = two_digits(words)
    hour = whole(words) if padded is None else padded
    if hour is None or hour > 24 or (len(words) == 1 and words[0] in ZEROS[1:3]) or "hundred" in words:
        return None
    return Face(hour=hour, minutes=0, is_exact=not 1 <= hour <= 12 or (padded is not None and hour < 10))
