"""A schema in the one flat form that filling works with, whatever it was written in."""

import datetime
import re
from decimal import Decimal
from typing import Any, NamedTuple

from midsentence.actions.patterns import matches

NUMBERS = ("integer", "number")
CODES = ("phone", "pattern")
FIELD_KINDS = (*NUMBERS, "boolean", "enum", "date", "time", "duration", "email", *CODES, "string")
# International, national with a trunk zero, or local. Other lengths are mostly numbers that are not yet whole.
_PHONE = re.compile(r"(?:\+|00)\d{8,15}|0\d{9,10}|[1-9](?:\d{6,7}|\d{9,12})")


class Field(NamedTuple):
    """One value that a schema asks for."""

    name: str
    kind: str  # one of FIELD_KINDS
    description: str = ""
    is_required: bool = False
    options: tuple[str, ...] = ()  # of an enum
    pattern: str | None = None
    minimum: Decimal | None = None  # inclusive, as the maximum is
    maximum: Decimal | None = None

    def allows(self, value: Any) -> bool:
        """Whether a value of the field's kind keeps to its range and its pattern."""
        if self.kind in NUMBERS:
            return self.is_in_range(value) and (self.kind == "number" or value == int(value))
        if self.kind == "duration":
            return bool(value >= datetime.timedelta())
        if self.pattern is not None and isinstance(value, str):
            return matches(self.pattern, value)
        if self.kind == "phone":
            return _PHONE.fullmatch(value) is not None
        return True

    @property
    def value_kinds(self) -> tuple[str, ...]:
        """The kinds of value that can fill it. Free text may be a name, or no value at all."""
        if self.kind in NUMBERS:
            return ("number", "money", "percent", "duration", "quantity", "ordinal", "code")
        if self.kind in ("boolean", "enum", "string"):
            return ()
        return ("code",) if self.kind in CODES else (self.kind,)

    def is_in_range(self, number: int | Decimal) -> bool:
        return (self.minimum is None or number >= self.minimum) and (self.maximum is None or number <= self.maximum)


class Schema(NamedTuple):
    """A form, or a tool with its parameters."""

    name: str
    description: str = ""
    fields: tuple[Field, ...] = ()
    examples: tuple[str, ...] = ()  # ways to ask for a tool
