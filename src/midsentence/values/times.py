"""Reads times of day."""

import datetime
import re

from midsentence.values.durations import read_duration
from midsentence.values.numbers import ZEROS, digits_of, two_digits, whole
from midsentence.values.reading import Reading, Words, is_digits, without_ends

AM, PM, EVENING, NIGHT, MIDDAY = "a.m.", "p.m.", "evening", "night", "midday"
PARTS_OF_DAY = {"am": AM, "morning": AM, "pm": PM, "afternoon": PM, "evening": PM, "night": NIGHT, "tonight": NIGHT}
_NOONS = {"noon": 12, "noonish": 12, "midday": 12, "midnight": 0}
_ZONES = {zone: zone.upper() for zone in ("gmt", "utc", "bst", "cet", "est", "edt", "cst", "cdt", "pst", "pdt")}
_ZONES |= {"eastern": "ET", "central": "CT", "mountain": "MT", "pacific": "PT"}
_DISTANCES = {"half": 30, "quarter": 15, "a minute": 1}
_IDLE_WORDS = ("in", "the", "at", "this", "sharp", "ish", "o'clock", "oclock", "clock", "exactly", "tomorrow", "early")
_HOURS = ("hours", "hour", "hrs", "hr", "h")
_AFTER, _BEFORE = ("past", "after"), ("to", "till", "til", "before", "of", "until")
_RANGE_LINKS = ("to", "till", "til", "until")
_SPELLED_HALF = re.compile(r"\b([ap]) m\b")
_OCLOCK = re.compile(r"""\bo (?:["'] )?clock""")


def read_time(words: Words, context: str | None, now: datetime.datetime | None = None) -> Reading | None:
    """`context` is the part of the day, for a time that names none. Without either, the hour stays as it was said."""
    if now and (found := _from_now(words, now)):
        return found
    words = joined_halves(words)
    zone = next((word for word in words[-2:] if word in _ZONES), None)
    if zone is not None:
        words = without_ends(words, (zone, "time"))
    parts = {PARTS_OF_DAY[word] for word in words if word in PARTS_OF_DAY}
    if len(parts) > 1 and NIGHT not in parts:
        return None
    names_half = any(word in ("am", "pm", "afternoon") for word in words)
    part = min(parts, key=lambda part: part == NIGHT) if parts else None
    part = EVENING if part == PM and "evening" in words else part
    words = tuple(word for word in words if word not in PARTS_OF_DAY and word not in _IDLE_WORDS)
    if len(words) > 1 and words[-1] in _NOONS and words[-2] not in (*_AFTER, *_BEFORE):  # "twelve thirty midday"
        words, part = words[:-1], NIGHT if words[-1] == "midnight" else MIDDAY
    face = _clock_face(words)
    if face is None:
        return None
    hour, minutes, is_exact = face
    if hour > 12 and part == AM:
        return None
    is_ambiguous = not (is_exact or part or context)
    if hour == 12 and minutes < 0 and not is_exact:
        # "Ten to twelve" is in the eleventh hour; but "p.m." may be said of the twelve.
        hour, is_ambiguous = _hour_in(11, part or context) + 1, is_ambiguous or names_half
    elif part or (context and not is_exact):
        hour = _hour_in(hour, part or context)
    elif not is_exact and hour == 1 and minutes < 0:
        hour = 13  # "ten to one" is 12:50, as said
    hour, minute = divmod((60 * hour + minutes) % 1440, 60)
    seconds = int(words[4]) if words[1:4:2] == (":", ":") else 0
    return Reading(datetime.time(hour, minute, seconds), unit=_ZONES.get(zone or ""), ambiguous=is_ambiguous)


def joined_halves(words: Words) -> Words:
    """With "p m" as one word, and "o clock" too."""
    return tuple(_OCLOCK.sub("o'clock", _SPELLED_HALF.sub(r"\1m", " ".join(words))).split())


def _from_now(words: Words, now: datetime.datetime) -> Reading | None:
    if words in (("now",), ("right", "now")):
        return Reading(now.time().replace(second=0, microsecond=0))
    if words[:1] != ("in",) and words[-1:] != ("ago",) and words[-2:] != ("from", "now"):
        return None
    length = read_duration(without_ends(words, ("in", "time", "ago", "from", "now")), None)
    if length is None or not isinstance(length.value, datetime.timedelta) or length.value.days:
        return None
    moment = now - length.value if words[-1] == "ago" else now + length.value
    return Reading(moment.time().replace(microsecond=0))


def _hour_in(hour: int, part: str | None) -> int:
    if hour > 12:
        return hour
    if part == EVENING:
        part = NIGHT if hour == 12 else PM
    is_late = part == PM or (part == NIGHT and 5 <= hour < 12) or (part == MIDDAY and not 6 <= hour < 12)
    return hour % 12 + 12 * is_late


def _clock_face(words: Words) -> tuple[int, int, bool] | None:
    """The hour named, the minutes after it (or before, if negative), and whether it is on the 24-hour clock."""
    link = next((at for at, word in enumerate(words) if word in (*_AFTER, *_BEFORE)), None)
    if link is not None:
        distance = without_ends(words[:link], ("a", "minutes", "minute", "mins", "min"))
        minutes = _DISTANCES.get(" ".join(distance or words[:link])) or whole(distance)
        hour = _hour(words[link + 1 :])
        if hour is None or not minutes or minutes >= 60:
            return None
        if words[link] in _RANGE_LINKS and link == 1 and minutes <= 12 and minutes % 5:
            return None  # "three to four" is a range
        return hour[0], minutes if words[link] in _AFTER else -minutes, hour[1]
    if words[:1] == ("half",):
        hour = _hour(words[1:])
        return None if hour is None else (hour[0], 30, hour[1])
    is_military = bool(words) and (words[-1] in _HOURS or words[-1] == "hundred")
    words = _parted(tuple(word for word in words if word not in _HOURS))
    for at in range(min(len(words), 2), 0, -1):
        hour, rest = _hour(words[:at]), words[at:]
        minutes = 0 if rest in ((), ("hundred",)) else two_digits(rest)
        if hour is not None and minutes is not None and minutes < (1 if hour[0] == 24 else 60):
            return hour[0], minutes, hour[1] or is_military
    return None


def _parted(words: Words) -> Words:
    """The hour and minutes of "7:30", "7.30", "730" or "one four three zero", as two words."""
    if len(words) == 5 and words[1::2] == (":", ":") and is_digits(words[4]) and int(words[4]) < 60:
        words = words[:3]
    if len(words) == 3 and (words[1] == ":" or (words[1] == "-" and words[2] not in ("10", "11", "12"))):
        return words[::2]
    if len(words) == 1 and "." in words[0]:
        return tuple(words[0].split("."))
    digits = digits_of(words) if len(words) in (1, 4) else None
    return (digits[:-2], digits[-2:]) if digits and len(digits) in (3, 4) else words


def _hour(words: Words) -> tuple[int, bool] | None:
    if len(words) == 1 and words[0] in _NOONS:
        return _NOONS[words[0]], True
    padded = two_digits(words)
    hour = whole(words) if padded is None else padded
    if hour is None or hour > 24 or (len(words) == 1 and words[0] in ZEROS[1:3]) or "hundred" in words:
        return None
    return hour, not 1 <= hour <= 12 or (padded is not None and hour < 10)
