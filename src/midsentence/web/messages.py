"""Reads clients' JSON. Whatever has the wrong type is an `InputError` that names the field."""

import datetime
import json
import sys
from contextlib import suppress
from typing import Any, TypeVar

from midsentence.errors import InputError

Record = dict[str, Any]
Kind = TypeVar("Kind")
_KIND_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


def json_value(data: str | bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from error


def json_object(data: str | bytes) -> Record:
    record = json_value(data)
    if not isinstance(record, dict):
        raise InputError("expected a JSON object")
    return record


def field(record: Record, name: str, kind: type[Kind], default: Kind | None = None) -> Kind:
    """A field that is null counts as missing. Without a default, it is required."""
    value = default if record.get(name) is None else record[name]
    if type(value) is not kind:
        raise InputError(f"{name} must be {_KIND_NAMES[kind]}")
    return value


def optional_text(record: Record, name: str) -> str | None:
    return None if record.get(name) is None else field(record, name, str)


def calendar(record: Record) -> tuple[datetime.date | None, bool | None]:
    """Its `now` and `day_first`, which say how dates are read."""
    day_first = None if record.get("day_first") is None else field(record, "day_first", bool)
    return _moment(optional_text(record, "now")), day_first


def _moment(text: str | None) -> datetime.date | None:
    if text is None:
        return None
    for kind in (datetime.date, datetime.datetime):  # a day alone does not mean its midnight
        with suppress(ValueError):
            return kind.fromisoformat(text)
    raise InputError(f"now must look like 2030-06-09 or 2030-06-09T14:30; got {text!r:.60}")


def is_number(value: Any) -> bool:
    """Python's JSON reader also gives NaN, infinities and integers too large for a float."""
    return type(value) in (int, float) and abs(value) <= sys.float_info.max
