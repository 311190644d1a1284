"""Gives the fields of a named tuple the descriptions in its class's docstring, so that `help` shows them."""

import re
from typing import TypeVar

Record = TypeVar("Record", bound=type)
_ENTRY = re.compile(r"^( +)(\w+): (.*(?:\n\1 +.*)*)", re.MULTILINE)


def documented(record: Record) -> Record:
    """Reads the entries under "Attributes:"."""
    attributes = (record.__doc__ or "").partition("Attributes:")[2]
    for _, name, description in _ENTRY.findall(attributes):
        getattr(record, name).__doc__ = " ".join(description.split())
    return record
