"""Reads times of day: a clock face, with any part of the day, zone and offset."""

import datetime
import re
from typing import NamedTuple

from midsentence.values.clock import MINUTES_A_DAY, NOON, NOONS, Face, clock_face
from midsentence.values.context import AM, PM, Context
from midsentence.values.durations import read_duration
from midsentence.values.numbers import is_number_word
from midsentence.values.reading import Reading, Words, phrases, split_at, without_ends
from midsentence.values.shifts import COUNTED_FROM, shifts
from midsentence.values.zones import without_zone

# The hour at which the twelve hours that each part of the day may mean begin. "Two at night" is 02:00.
_FIRST_HOURS = {"am": 0, "morning": 0, "pm": 12, "afternoon": 12, "arvo": 12, "evening": 13, "night": 17, "tonight": 17}
_FIRST_HOURS |= {"lunchtime": 6, "midday": 6, "noon": 6, "midnight": 18}
_IDLE_WORDS = ("in", "the", "at", "this", "sharp", "ish", "o'clock", "oclock", "clock", "exactly", "early", "late")
_SAME_TIME = phrases("same time, the same time, that time, that same time")
_EARLIEST_LIKELY = 8 * 60  # a time with no half of the day is likeliest in the twelve hours from 08:00
_SPELLED_HALF = re.compile(r"\b([ap]) m\b|(?<=\d )([ap])$")
_OCLOCK = re.compile(r"""\bo (?:["'] )?clock""")
_DAY_OF_PART = re.compile(r"\b(?:tomorrow|yesterday|last|that) (?=morning|afternoon|evening|night)")
_ON_THE_DOT = re.compile(r" on the (?:dot|nose|hour)\b")
_EXAMPLE_MOMENT = datetime.datetime(2026, 1, 1, 12)
_MOST_WORDS = 24


class Clock(NamedTuple):
    """A time as it was said."""

    minutes: int  # after midnight; the likeliest, if the half of the day is open
    is_half_open: bool
    zone: str | None = None
    seconds: int = 0
    is_doubtful: bool = False


def read_time(words: Words, context: Context, now: datetime.date | None = None) -> Reading | None:
    """A time with no half of the day takes its context's. Without that it has two readings, the likelier first."""
    if found := _from_now(words, now or _EXAMPLE_MOMENT):
        return found
    clock = parse_time(words)
    if clock is None:
        return None
    minutes, is_open = clock.minutes, clock.is_half_open
    if is_open and context.hint in (AM, PM):
        minutes, is_open = minutes % NOON + NOON * (context.hint == PM), not context.hint_is_sure
    first, other = (datetime.time(*divmod(m % MINUTES_A_DAY, 60), clock.seconds) for m in (minutes, minutes + NOON))
    return Reading(first, unit=clock.zone, ambiguous=is_open or clock.is_doubtful, others=(other,) if is_open else ())


def parse_time(words: Words, anchor: Words = ()) -> Clock | None:
    """The time that all the words give. `anchor` is the time that "an hour later" counts from."""
    if not 0 < len(words) <= _MOST_WORDS:
        return None
    if completed := split_at(words, (COUNTED_FROM,)):
        return parse_time(completed[0], anchor=completed[2])
    if words in _SAME_TIME:
        return parse_time(anchor)
    words, zone = without_zone(joined_halves(words))
    clock = _on_the_clock(words) or _shifted(words, anchor) or _without_hour(words, anchor)
    return clock._replace(zone=zone) if clock and zone else clock


def joined_halves(words: Words) -> Words:
    """With "p m" as one word, and "o clock" too."""
    text = _SPELLED_HALF.sub(r"\1\2m", " ".join(words)).replace("mid night", "midnight").replace("mid day", "midday")
    return tuple(_ON_THE_DOT.sub("", _DAY_OF_PART.sub("", _OCLOCK.sub("o'clock", text))).split())


def _on_the_clock(words: Words) -> Clock | None:
    triples = zip(words, words[1:], words[2:], strict=False)
    if any(is_number_word(first) and link in ("at", "in") and is_number_word(last) for first, link, last in triples):
        return None  # "five at ten" is not 5:10
    words = tuple(word for word in words if word not in _IDLE_WORDS)
    parts = [word for word in words if word in _FIRST_HOURS and word not in NOONS]
    words = tuple(word for word in words if word not in parts)
    face = clock_face(words)
    if face is None and words[-1:] and words[-1] in NOONS:  # "twelve thirty midday"
        face, parts = clock_face(words[:-1]), [*parts, words[-1].removesuffix("ish")]
    if face is None:
        return None
    if not parts:
        minutes = face.minutes_after_midnight if face.is_exact else _likeliest(face.minutes_after_midnight)
        return Clock(minutes=minutes, is_half_open=not face.is_exact, seconds=face.seconds)
    placed = {_in_part_of_day(face, part) for part in parts}
    # "Twelve at night" settles the half; the "p.m." of "ten to twelve p.m." may be said of the twelve.
    is_doubtful = face.hour == 12 and face.minutes < 0 and not face.is_exact and parts[0] in ("am", "pm", "afternoon")
    if len(placed) > 1 or (minutes_or_none := placed.pop()) is None:
        return None
    return Clock(minutes=minutes_or_none, is_half_open=False, seconds=face.seconds, is_doubtful=is_doubtful)


def _likeliest(minutes: int) -> int:
    """Seven is likelier in the evening, and eight in the morning. "Ten to eight" goes with eight."""
    first = _EARLIEST_LIKELY - 29
    return (minutes - first) % NOON + first


def _in_part_of_day(face: Face, part: str) -> int | None:
    """Minutes after midnight, or None if the hour contradicts the part of the day, as in "fifteen a.m."."""
    first = 60 * _FIRST_HOURS[part]
    minutes = face.minutes_after_midnight
    placed = ((minutes - first) % NOON + first) % MINUTES_A_DAY
    if part == "evening" and face.hour == 12 and face.minutes < 0:
        return placed
    is_fixed = face.is_exact and face.hour not in range(1, 12)
    return None if is_fixed and placed != minutes else placed


def _shifted(words: Words, anchor: Words) -> Clock | None:
    for length, sign, rest in shifts(words):
        offset = _length(length)
        clock = parse_time(rest or anchor) if offset is not None else None
        if offset is not None and clock is not None:
            days, minutes = divmod(clock.minutes + sign * (offset.seconds // 60), MINUTES_A_DAY)
            # Past midnight it is another day, which a time cannot say.
            is_next_day = days != 0 and clock.minutes != 0 and not clock.is_half_open
            return clock._replace(minutes=minutes, is_doubtful=clock.is_doubtful or is_next_day)
    return None


def _without_hour(words: Words, anchor: Words) -> Clock | None:
    """As in "half past" and "ten to", which are probably the nearest such times to the one just named."""
    face, near = clock_face((*words, "twelve")), parse_time(anchor)
    if words[-1:] not in (("past",), ("to",)) or face is None or near is None:
        return None
    minutes = near.minutes + (face.minutes - near.minutes + 29) % 60 - 29
    return near._replace(minutes=minutes % MINUTES_A_DAY, is_doubtful=True)


def _from_now(words: Words, now: datetime.date) -> Reading | None:
    if not isinstance(now, datetime.datetime):
        return None
    if words in (("now",), ("right", "now")):
        return Reading(now.time().replace(second=0, microsecond=0))
    if words[:1] != ("in",) and words[-1:] != ("ago",) and words[-2:] != ("from", "now"):
        return None
    length = _length(without_ends(words, ("in", "time", "ago", "from", "now")))
    if length is None:
        return None
    start = datetime.datetime.combine(_EXAMPLE_MOMENT, now.time())  # `now` itself may be at the calendar's edge
    moment = start - length if words[-1] == "ago" else start + length
    return Reading(moment.time().replace(microsecond=0))


def _length(words: Words) -> datetime.timedelta | None:
    """A length of time of less than a day."""
    reading = read_duration(words, None)
    return (
        reading.value if reading and isinstance(reading.value, datetime.timedelta) and not reading.value.days else None
    )
