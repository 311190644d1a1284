"""What a value stands for, written for people."""

import datetime
from typing import Any

from midsentence.results import Value

_PERIODS = (("d", 86_400), ("h", 3_600), ("min", 60), ("s", 1))


def reading(value: dict[str, Any]) -> str | None:
    """From `Value.to_dict()`, with a date counted from today. None if it cannot be read."""
    resolved = Value(**value).resolve()
    match resolved:
        case None:
            return None
        case datetime.date():
            day = f"{resolved:%a} {resolved.day} {resolved:%b} {resolved.year}"
            return f"the {value['unit']} from {day}" if value["unit"] else day
        case datetime.time():
            text = resolved.isoformat("seconds" if resolved.second else "minutes")
        case datetime.timedelta():
            text = _duration(resolved.total_seconds())
        case _:
            text = str(resolved)
    return f"{text} {value['unit']}" if value["unit"] else text


def _duration(seconds: float) -> str:
    parts = []
    for symbol, length in _PERIODS:
        count, seconds = divmod(seconds, length) if length > 1 else (seconds, 0)
        if count:
            parts.append(f"{count:g} {symbol}")
    return " ".join(parts) or "0 s"
