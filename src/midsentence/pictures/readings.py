"""What a value stands for, written for people."""

import datetime
from typing import Any

from midsentence.results import Value

_PERIODS = (("d", 86_400), ("h", 3_600), ("min", 60), ("s", 1))


def reading(value: dict[str, Any]) -> str | None:
    """From `Value.to_dict()`, with a date counted from today. None if it cannot be read."""
    resolved = Value(**value).resolve()
    if resolved is None:
        return None
    text, unit = for_people(resolved), value["unit"]
    if not unit:
        return text
    return f"the {unit} from {text}" if isinstance(resolved, datetime.date) else f"{text} {unit}"


def for_people(resolved: object) -> str:
    match resolved:
        case bool():
            return "yes" if resolved else "no"
        case datetime.date():
            return f"{resolved:%a} {resolved.day} {resolved:%b} {resolved.year}"
        case datetime.time():
            return resolved.isoformat("seconds" if resolved.second else "minutes")
        case datetime.timedelta():
            return _duration(resolved.total_seconds())
    return str(resolved)


def _duration(seconds: float) -> str:
    parts = []
    for symbol, length in _PERIODS:
        count, seconds = divmod(seconds, length) if length > 1 else (seconds, 0)
        if count:
            parts.append(f"{count:g} {symbol}")
    return " ".join(parts) or "0 s"
