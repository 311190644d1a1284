"""Times as transcripts write them."""

import math

from midsentence.errors import InputError

CLOCK = r"(?:\d{1,3}:)?\d{1,3}:[0-5]\d(?:[.,]\d{1,6})?"
_LATEST = 1e10  # seconds, which leaves room for Unix times


def clock_seconds(clock: str) -> float:
    total = 0.0
    for part in clock.removesuffix("s").replace(",", ".").split(":"):
        total = 60 * total + float(part)
    return round(total, 3)


def in_seconds(value: str | float | None, per_second: int = 1) -> float | None:
    """A number, or its digits, in units of which a second has `per_second`. NaN is no time."""
    if value is None:
        return None
    try:
        time = float(value) / per_second
    except (ValueError, TypeError):
        raise InputError(f"expected a time, not {value!r:.40}") from None
    except OverflowError:
        time = math.inf
    if abs(time) > _LATEST:
        raise InputError(f"the time {value!r:.40} is too large")
    return None if math.isnan(time) else round(time, 6)
