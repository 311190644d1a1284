"""Days that have names. Where countries differ, as over Thanksgiving, the day is that of the United States."""

from datetime import date, timedelta

_FIXED = {
    **{"new year": (1, 1), "new years": (1, 1), "new years eve": (12, 31), "valentines": (2, 14)},
    **{"saint patricks": (3, 17), "st patricks": (3, 17), "april fools": (4, 1), "juneteenth": (6, 19)},
    **{"independence": (7, 4), "halloween": (10, 31), "bonfire night": (11, 5), "veterans": (11, 11)},
    **{"christmas eve": (12, 24), "christmas": (12, 25), "xmas": (12, 25), "boxing": (12, 26), "hogmanay": (12, 31)},
}
_FROM_EASTER = {"shrove tuesday": -47, "ash wednesday": -46, "palm sunday": -7, "good friday": -2}
_FROM_EASTER |= {"easter": 0, "easter sunday": 0, "easter monday": 1}
# The month, the weekday, which of them (-1 is the last), and the days after that.
_BY_WEEKDAY = {
    **{"presidents": (2, 0, 3, 0), "memorial": (5, 0, -1, 0), "fathers": (6, 6, 3, 0), "labor": (9, 0, 1, 0)},
    **{"thanksgiving": (11, 3, 4, 0), "black friday": (11, 3, 4, 1), "cyber monday": (11, 3, 4, 4)},
}
HOLIDAYS = frozenset((*_FIXED, *_FROM_EASTER, *_BY_WEEKDAY))


def holiday(name: str, year: int) -> date:
    """One of `HOLIDAYS`, which are spelled without apostrophes or a last "day"."""
    if name in _FIXED:
        return date(year, *_FIXED[name])
    if name in _FROM_EASTER:
        return _easter(year) + timedelta(days=_FROM_EASTER[name])
    month, weekday, nth, later = _BY_WEEKDAY[name]
    return nth_weekday(year, month, weekday, nth) + timedelta(days=later)


def nth_weekday(year: int, month: int, weekday: int, nth: int) -> date:
    """Monday is weekday 0, and the last is nth -1. The fifth may fall in the next month."""
    start = date(year, month, 1) if nth > 0 else date(year + month // 12, month % 12 + 1, 1)
    return start + timedelta(days=(weekday - start.weekday()) % 7, weeks=nth - 1 if nth > 0 else nth)


def _easter(year: int) -> date:
    """Western Easter, by Lichtenberg's form of Gauss's algorithm."""
    century, cycle = year // 100, year % 19
    sun_shift = 2 - (3 * century + 3) // 4
    moon_shift = 15 + (3 * century + 3) // 4 - (8 * century + 13) // 25
    seed = (19 * cycle + moon_shift) % 30
    full_moon = 21 + seed - (seed + cycle // 11) // 29
    first_sunday = 7 - (year + year // 4 + sun_shift) % 7
    day_of_march = full_moon + 7 - (full_moon - first_sunday) % 7
    return date(year, 3, 1) + timedelta(days=day_of_march - 1)
