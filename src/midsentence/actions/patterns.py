"""Matches a field's pattern, in linear time where its syntax allows."""

import re
from functools import lru_cache

from pydantic_core import SchemaError, SchemaValidator, core_schema


def matches(pattern: str, text: str) -> bool:
    if (validator := _linear_validator(pattern)) is None:
        return re.search(pattern, text) is not None
    return validator.isinstance_python(text)


def needs_backtracking(pattern: str) -> bool:
    """Whether only Python's own engine can match it, as with a look-ahead. That may take exponential time."""
    return _linear_validator(pattern) is None


@lru_cache(maxsize=256)
def _linear_validator(pattern: str) -> SchemaValidator | None:
    try:
        return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))
    except (SchemaError, UnicodeError):
        return None
