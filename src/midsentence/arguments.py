"""Checks the types of a caller's arguments, so that a mistake is named where it is made."""

import operator
import os
from collections.abc import Iterable
from pathlib import Path
from typing import SupportsIndex, TypeVar

from midsentence.errors import InputError

Item = TypeVar("Item")


def _wrong(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name} must be {wanted}, not {type(value).__name__}")


def checked_text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise _wrong(name, "a str", value)
    return value


def optional_text(value: object, name: str) -> str | None:
    return None if value is None else checked_text(value, name)


def checked_count(value: object, name: str) -> int:
    if not isinstance(value, SupportsIndex):
        raise _wrong(name, "an int", value)
    return operator.index(value)


def checked_path(value: object, name: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise _wrong(name, "a str or a Path", value)
    return Path(value)


def several(values: Iterable[Item], name: str) -> Iterable[Item]:
    """A string is refused, since it would be read a letter at a time."""
    if isinstance(values, str | bytes) or not (isinstance(values, Iterable) or hasattr(values, "__getitem__")):
        raise _wrong(name, "a list or other iterable", values)
    return values
