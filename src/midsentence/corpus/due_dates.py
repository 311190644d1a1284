"""Works out the day by which a task is due, from the meeting's date."""

import calendar
from contextlib import suppress
from datetime import date, timedelta

from midsentence.results import Clause, Role, Value

_DAYS_AFTER_FIRST = {"week": 6, "weekend": 1}


def due_date(task: Clause, today: date) -> date | None:
    """The latest day that its time allows. None if it names no day, or if any of its dates cannot be read one way."""
    dates = [(value, role) for role in task.roles if role.role == "time" for value in role.values]
    days = [_last_day(value, today) for value, role in dates if _is_limit(value, role)]
    known = [day for day in days if day is not None and day >= today]
    return max(known) if known and len(known) == len(days) else None


def _is_limit(value: Value, role: Role) -> bool:
    preposition = role.text.lower().partition(" ")[0]
    if value.kind == "duration":
        return preposition in ("in", "within")
    is_start = value.bound == "from" or (preposition in ("after", "from") and value is role.values[0])
    return value.kind == "date" and not value.rejected and not is_start


def _last_day(value: Value, today: date) -> date | None:
    readings = value.readings(today)
    reading = readings[0] if len(readings) == 1 else None
    with suppress(OverflowError):
        if isinstance(reading, timedelta):
            return today + reading
        if isinstance(reading, date):
            return _end_of(reading, value.unit)
    return None


def _end_of(first: date, period: str | None) -> date:
    if period == "year":
        return first.replace(month=12, day=31)
    if period == "month":
        return first.replace(day=calendar.monthrange(first.year, first.month)[1])
    return first + timedelta(days=_DAYS_AFTER_FIRST.get(period or "", 0))
