"""Reads a field from JSON Schema, and refuses one that speech cannot fill."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from midsentence.actions.fields import NUMBERS, Field
from midsentence.errors import InputError

Json = Mapping[str, Any]
MOST_OPTIONS = 5000
_FORMATS = {name: name for name in ("date", "time", "duration", "email", "phone")} | {"idn-email": "email"}
_MOST_REFERENCES = 20  # in a chain; more are a loop


def plain(schema: Any, root: Json, depth: int = 0) -> dict[str, Any]:
    """A schema with its references followed, and with no alternative of null."""
    if not isinstance(schema, Mapping):
        raise InputError("its schema is not an object")
    if depth > _MOST_REFERENCES:
        raise InputError("its schema refers to itself")
    own = {key: value for key, value in schema.items() if key not in ("$ref", "allOf", "anyOf", "oneOf")}
    parts = [plain(part, root, depth + 1) for part in _listed(schema, "allOf")]
    if "$ref" in schema:
        parts.append(plain(_referred(schema["$ref"], root), root, depth + 1))
    if choices := [plain(part, root, depth + 1) for key in ("anyOf", "oneOf") for part in _listed(schema, key)]:
        parts.append(_one_of([choice for choice in choices if choice.get("type") != "null"]))
    whole = {key: value for part in (*parts, own) for key, value in part.items()}
    if "const" in whole:
        whole["enum"] = [whole.pop("const")]
    if isinstance(whole.get("type"), list):
        whole |= _one_of([{"type": name} for name in whole.pop("type") if name != "null"])
    return whole


def parts_of(schema: Any, root: Json) -> Iterator[Any]:
    """Each JSON value in a schema, with its references followed. If they form a loop, there is no end."""
    waiting = [schema]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Mapping | list):
            waiting += part.values() if isinstance(part, Mapping) else part
        if isinstance(part, Mapping) and "$ref" in part:
            with suppress(InputError):  # `plain` reports it, with the field's name
                waiting.append(_referred(part["$ref"], root))


def _listed(schema: Json, keyword: str) -> list[Any]:
    entries = schema.get(keyword, [])
    if not isinstance(entries, list | tuple):
        raise InputError(f"its {keyword} is not a list")
    return list(entries)


def _referred(reference: Any, root: Json) -> Any:
    found: Any = root if str(reference).startswith("#") else None
    for step in str(reference).split("/")[1:]:
        found = found.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(found, Mapping) else None
    if found is None:
        raise InputError(f"its reference {reference!r:.60} is not in the schema")
    return found


def _one_of(choices: list[dict[str, Any]]) -> dict[str, Any]:
    if len(choices) == 1:
        return choices[0]
    if choices and all("enum" in choice for choice in choices):
        return {"enum": [option for choice in choices for option in _listed(choice, "enum")]}
    types = {str(choice.get("type")) for choice in choices}
    if "number" in types and types <= {"number", "integer", "string"}:  # as Pydantic writes a Decimal
        return next(choice for choice in choices if choice["type"] == "number")
    raise InputError("it may be of several types")


def options_of(schema: Json) -> list[Any]:
    return [option for option in _listed(schema, "enum") if option is not None]


def read_field(name: str, schema: Json, is_required: bool) -> Field:
    """`schema` is `plain`."""
    kind, options = _kind(schema), options_of(schema)
    if len(options) > MOST_OPTIONS:
        raise InputError(f"it has {len(options):,} options, and the limit is {MOST_OPTIONS:,}")
    pattern = schema.get("pattern") if kind in ("pattern", "phone", "email") else None
    try:
        re.compile(pattern or "")
    except (re.error, TypeError) as error:
        raise InputError(f"its pattern cannot be read ({error})") from error
    minimum, maximum = (_bound(schema, options, side) if kind in NUMBERS else None for side in ("minimum", "maximum"))
    if minimum is not None and maximum is not None and minimum > maximum:
        raise InputError("its minimum is above its maximum")
    return Field(
        name=name,
        kind=kind,
        description=str(schema.get("description") or ""),
        is_required=is_required,
        options=tuple(dict.fromkeys(map(str, options))) if kind == "enum" else (),
        pattern=pattern,
        minimum=minimum,
        maximum=maximum,
    )


def _kind(schema: Json) -> str:
    written, options = schema.get("type"), options_of(schema)
    if written in ("object", "array") or any(isinstance(option, Mapping | list) for option in options):
        raise InputError("it is a list or a nested object; give each of its parts a field of its own")
    if "enum" in schema:
        types = set(map(type, options))
        if not types:
            raise InputError("it has no options")
        return "boolean" if types == {bool} else "number" if types <= {int, float} else "enum"
    if written in ("integer", "number", "boolean"):
        return str(written)
    if written != "string":
        raise InputError("it has no type" if written is None else f"its type {written!r:.40} is not known")
    if (form := schema.get("format")) is None:
        return "pattern" if schema.get("pattern") else "string"
    if form == "date-time":
        raise InputError("it is a date with a time; give each a field of its own")
    if not isinstance(form, str) or form not in _FORMATS:
        raise InputError(f"its format {form!r:.40} is none of date, time, duration, email and phone")
    return _FORMATS[form]


def _bound(schema: Json, options: list[Any], side: str) -> Decimal | None:
    """Validation later excludes an exclusive bound itself."""
    given = schema.get(side, schema.get(f"exclusive{side.title()}"))
    bound = (min if side == "minimum" else max)(options) if options else given
    if bound is not None and (type(bound) not in (int, float, Decimal) or bound != bound):
        raise InputError(f"its {side} is not a number")
    return None if bound is None else Decimal(str(bound))
