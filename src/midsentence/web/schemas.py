"""Takes a client's form or tools, within limits that keep one request from holding the server up."""

from itertools import chain, islice
from typing import Any

from midsentence.actions.definitions import read_definition, unwrapped
from midsentence.actions.fields import Schema
from midsentence.actions.json_schemas import parts_of
from midsentence.actions.patterns import needs_backtracking
from midsentence.errors import InputError

MOST_PARTS = 5_000  # of JSON: objects, lists, strings and numbers
LONGEST_PATTERN = 200  # characters


def checked_schemas(given: list[Any]) -> list[Schema]:
    """Reads each of a request's forms or tools."""
    if not all(isinstance(each, dict) for each in given):
        raise InputError("a form or a tool must be a JSON object")
    parts = chain.from_iterable(parts_of(*unwrapped(each)) for each in given)
    if len(list(islice(parts, MOST_PARTS + 1))) > MOST_PARTS:
        raise InputError(
            f"a request's schemas may have at most {MOST_PARTS:,} JSON values, with each reference written out"
        )
    schemas = [read_definition(each).schema for each in given]
    for field in chain.from_iterable(schema.fields for schema in schemas):
        if field.pattern and (len(field.pattern) > LONGEST_PATTERN or needs_backtracking(field.pattern)):
            raise InputError(
                f"the pattern of the field {field.name!r:.60} may have at most {LONGEST_PATTERN} characters, "
                "and no look-around or backreference"
            )
    return schemas
