"""How far a date lies from the one that it counts from: "three days", "the Monday", "two working days"."""

from datetime import date
from fractions import Fraction

from midsentence.values.dates.anchors import SATURDAY
from midsentence.values.dates.placing import DAY, Day, derived, last_day, months_on, weekday_from
from midsentence.values.dates.words import PARTS_OF_DAY, PLURAL_WEEKDAYS, WEEKDAYS
from midsentence.values.durations import SECONDS, WORKING, lengths_of
from midsentence.values.numbers import ordinal, whole
from midsentence.values.reading import Words

_MONTHS_IN = {"month": 1, "year": 12, "decade": 120, "century": 1200}
_MOST_WORKING_DAYS = 1000


def shifted(words: Words, sign: int, anchor: Day) -> Day | None:
    """The day that lies as far after an anchor as the words say, or before it if `sign` is -1."""
    if len(words) == 1 and words[0] in PARTS_OF_DAY:  # "the night before"
        words = ("day",)
    if words[-1] in WEEKDAYS or words[-1] in PLURAL_WEEKDAYS or words[-1] == "weekend":
        return _next_weekday(words, sign, anchor)
    is_working = any(word in WORKING for word in words)
    lengths = lengths_of(tuple(word for word in words if word not in WORKING))
    if lengths is None or any(
        count * SECONDS[unit] % SECONDS["day"] for unit, count in lengths.items() if SECONDS[unit] < SECONDS["day"]
    ):
        return None
    day = _working_days_on(lengths, sign, anchor) if is_working else _length_on(lengths, sign, anchor)
    # "The week before Christmas" is any day of that week.
    is_rough = anchor.period is not None or (len(words) == 1 and words != ("day",))
    return day and day._replace(is_rough=day.is_rough or is_rough)


def _next_weekday(words: Words, sign: int, anchor: Day) -> Day | None:
    count = whole if words[-1] in PLURAL_WEEKDAYS else ordinal  # "two Saturdays", "the second Saturday"
    nth = 1 if words[:-1] in ((), ("next",), ("last",)) else count(words[:-1])
    if not nth:
        return None
    weekday = (WEEKDAYS | PLURAL_WEEKDAYS).get(words[-1])

    def move(start: date) -> date:
        edge = last_day(start, anchor.period) if sign > 0 else start
        first = weekday_from(edge + sign * DAY, SATURDAY if weekday is None else weekday, backwards=sign < 0)
        return first + sign * DAY * 7 * (nth - 1)

    return derived(anchor, move, "weekend" if weekday is None else None)._replace(weekday=weekday)


def _length_on(lengths: dict[str, Fraction], sign: int, anchor: Day) -> Day:
    months = sum(count * _MONTHS_IN.get(unit, 0) for unit, count in lengths.items())
    seconds = sum(count * SECONDS[unit] for unit, count in lengths.items() if unit not in _MONTHS_IN)
    days = Fraction(seconds + months % 1 * SECONDS["month"], SECONDS["day"])
    day = derived(anchor, lambda start: months_on(start, sign * int(months)) + DAY * (sign * int(days)))
    return day._replace(is_rough=day.is_rough or bool(months % 1 or days % 1))


def _working_days_on(lengths: dict[str, Fraction], sign: int, anchor: Day) -> Day | None:
    """Weekends are skipped. Holidays are not, so the day is rough."""
    count = lengths.get("day", 0)
    if len(lengths) > 1 or not 0 < count <= _MOST_WORKING_DAYS or count % 1:
        return None

    def move(day: date) -> date:
        for _ in range(int(count)):
            day += sign * DAY
            while day.weekday() >= SATURDAY:
                day += sign * DAY
        return day

    return derived(anchor, move)._replace(is_rough=True)
