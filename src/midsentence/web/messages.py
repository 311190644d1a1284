"""Reads clients' JSON. Whatever has the wrong type is an `InputError` that names the field."""

import json
import sys
from typing import Any, TypeVar

from midsentence.errors import InputError

Record = dict[str, Any]
Kind = TypeVar("Kind")
_KIND_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


def json_object(data: str | bytes) -> Record:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from error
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


def is_number(value: Any) -> bool:
    """Python's JSON reader also gives NaN, infinities and integers too large for a float."""
    return type(value) in (int, float) and abs(value) <= sys.float_info.max
