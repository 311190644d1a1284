"""Reads a user's form or tool, however it is written, and gives values back in the user's own types."""

import dataclasses
import inspect
import json
import typing
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache, partial
from typing import Annotated, Any, NamedTuple

import docstring_parser
import pydantic
from typing_extensions import get_type_hints, is_typeddict

from midsentence.actions.fields import NUMBERS, Field, Schema
from midsentence.actions.json_schemas import Json, options_of, plain, read_field
from midsentence.errors import InputError

MOST_FIELDS, MOST_EXAMPLES = 100, 100
Convert = Callable[[Any], Any]  # gives a value in the user's type, or raises ValueError if the schema forbids it
_PARAMETER_KEYS = ("parameters", "input_schema", "inputSchema")  # OpenAI's, Anthropic's and MCP's
_CONSTRAINTS = {"exclusiveMinimum": "gt", "exclusiveMaximum": "lt", "multipleOf": "multiple_of"}
_CONSTRAINTS |= {"minLength": "min_length", "maxLength": "max_length"}


class Definition(NamedTuple):
    schema: Schema
    converters: Mapping[str, Convert]
    defaults: Mapping[str, Any]
    build: Callable[[dict[str, Any]], Any] = dict  # makes the user's class from its values


def read_definition(given: Any) -> Definition:
    """From JSON Schema, a tool's JSON, a dataclass, a TypedDict, a Pydantic model or a function."""
    if isinstance(given, Mapping):
        try:
            written = json.dumps(given, default=_as_json)
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"a schema must be JSON ({error})") from error
        return _from_json(written)
    if not callable(given):
        kinds = "JSON Schema as a dict, a dataclass, a TypedDict, a Pydantic model or a function"
        raise InputError(f"a schema must be {kinds}, not {type(given).__name__}")
    # A bound method would keep its object alive in the cache.
    is_lasting = inspect.isclass(given) or inspect.isfunction(given)
    definition = _from_python(given) if is_lasting else _from_python.__wrapped__(given)
    if examples := getattr(given, "examples", None) if inspect.isroutine(given) else None:
        return definition._replace(schema=definition.schema._replace(examples=_examples(examples)))
    return definition


def _as_json(value: Any) -> Any:
    return float(value) if isinstance(value, Decimal) else dict(value)


@contextmanager
def _naming(owner: str, field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"the field {field!r} of {owner} cannot be filled: {error}") from error


def unwrapped(given: Json) -> tuple[Json, Any]:
    """A form's or a tool's own JSON, and the JSON Schema of its fields."""
    given = given["function"] if isinstance(given.get("function"), dict) else given
    return given, next((given[key] for key in _PARAMETER_KEYS if given.get(key)), {} if _is_tool(given) else given)


def _is_tool(given: Json) -> bool:
    return "properties" not in given and "name" in given


@lru_cache(maxsize=512)
def _from_json(written: str) -> Definition:
    given, root = unwrapped(json.loads(written))
    is_tool = _is_tool(given)
    name = str(given.get("name") or given.get("title") or "")
    try:
        whole = plain(root, root)
    except InputError as error:
        raise InputError(f"{name or 'the form'} cannot be filled: {error}") from error
    properties, required = whole.get("properties") or {}, whole.get("required") or []
    if not isinstance(properties, dict) or not isinstance(required, list) or not (properties or is_tool):
        raise InputError(f'{name or "a schema"} must have an object as its "properties", and a list as any "required"')
    if absent := [field for field in map(str, required) if field not in properties]:
        raise InputError(f"{name or 'the form'} requires the field {absent[0]!r}, but does not describe it")
    fields, converters, defaults = [], {}, {}
    for field_name, described in _limited(name, properties).items():
        with _naming(name or "the form", field_name):
            own = plain(described, root)
            own.setdefault("description", own.get("title"))
            fields.append(read_field(field_name, own, field_name in required))
            converters[field_name] = _json_converter(fields[-1], own)
            defaults[field_name] = own.get("default")
    examples = _examples(given.get("examples") or ()) if is_tool else ()
    return Definition(Schema(name, str(given.get("description") or ""), tuple(fields), examples), converters, defaults)


def _limited(name: str, fields: dict[str, Any]) -> dict[str, Any]:
    if len(fields) > MOST_FIELDS:
        raise InputError(f"{name or 'the form'} has {len(fields)} fields, and the limit is {MOST_FIELDS}")
    return fields


def _examples(given: Any) -> tuple[str, ...]:
    if not isinstance(given, list | tuple) or not all(isinstance(example, str) for example in given):
        raise InputError("a tool's examples must be a list of phrasings")
    if len(given) > MOST_EXAMPLES:
        raise InputError(f"a tool has {len(given)} examples, and the limit is {MOST_EXAMPLES}")
    return tuple(given)


def _json_converter(field: Field, schema: Json) -> Convert:
    if options := options_of(schema):
        return partial(_as_option, {_option_key(field, option): option for option in options})
    if field.kind in ("boolean", "date", "time", "duration"):
        return lambda value: value
    is_number = field.kind in NUMBERS
    limits: dict[str, Any] = {
        name: Decimal(str(schema[key])) if is_number else schema[key]
        for key, name in _CONSTRAINTS.items()
        if type(schema.get(key)) in ((int, float) if is_number else (int,)) and key.endswith("Length") != is_number
    }
    limited: Any = Annotated[Decimal if is_number else str, pydantic.Field(**limits)]
    check: Convert = pydantic.TypeAdapter(limited).validate_python
    return (lambda value: _as_number(check(value))) if is_number else check


def _option_key(field: Field, option: Any) -> Any:
    return str(option) if field.kind == "enum" else option if field.kind == "boolean" else Decimal(str(option))


def _as_option(options: dict[Any, Any], value: Any) -> Any:
    if value not in options:
        raise ValueError(f"{value} is not an option")
    return options[value]


def _as_number(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


@lru_cache(maxsize=512)
def _from_python(given: Any) -> Definition:
    name = getattr(given, "__name__", None)
    if not isinstance(name, str) or name == "<lambda>":
        raise InputError(f"{given!r:.60} has no name; use a function that is made with def")
    # A dataclass with no docstring is given its signature as one.
    documented = docstring_parser.parse("" if (given.__doc__ or "").startswith(f"{name}(") else given.__doc__ or "")
    notes = {parameter.arg_name: parameter.description for parameter in documented.params}
    fields, converters, defaults = [], {}, {}
    for field_name, (annotation, default) in _limited(name, _members(given, name)).items():
        with _naming(name, field_name):
            model = _model_of(annotation, default)
            root = _json_schema(model)
            own = plain(root["properties"]["value"], root)
            remarks = (part for part in getattr(annotation, "__metadata__", ()) if isinstance(part, str))
            described = root["properties"]["value"].get("description") or next(remarks, notes.get(field_name))
            own["description"] = described or own.get("description")
            fields.append(read_field(field_name, own, model.model_fields["value"].is_required()))
            as_option = _json_converter(fields[-1], own) if options_of(own) else lambda value: value
            converters[field_name] = partial(_validated, model, as_option)
            defaults[field_name] = own.get("default")
    description = " ".join(filter(None, (documented.short_description, documented.long_description)))
    return Definition(Schema(name, description, tuple(fields)), converters, defaults, _builder(given))


def _members(given: Any, name: str) -> dict[str, tuple[Any, Any]]:
    """Each field's annotation, and its default or else `...`."""
    if inspect.isclass(given) and issubclass(given, pydantic.BaseModel):
        return {field: (info.annotation, info) for field, info in given.model_fields.items()}
    try:
        hints = get_type_hints(given, include_extras=True)
        parameters = () if is_typeddict(given) else inspect.signature(given).parameters.values()
    except (NameError, TypeError, ValueError) as error:
        raise InputError(f"the annotations of {name} cannot be read ({error})") from error
    if is_typeddict(given):
        return {field: _typed_dict_member(hint, field in given.__required_keys__) for field, hint in hints.items()}
    if inspect.isclass(given) and not dataclasses.is_dataclass(given) and not issubclass(given, tuple):
        raise InputError(f"the class {name} must be a dataclass, a TypedDict or a Pydantic model")
    named = (p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return {p.name: (hints.get(p.name, Any), ... if p.default is p.empty else p.default) for p in named}


def _typed_dict_member(hint: Any, is_required: bool) -> tuple[Any, Any]:
    if (origin := typing.get_origin(hint)) in (typing.Required, typing.NotRequired):
        return typing.get_args(hint)[0], ... if origin is typing.Required else None
    return hint, ... if is_required else None


def _model_of(annotation: Any, default: Any) -> type[pydantic.BaseModel]:
    """A model of one field, so that a value can be validated before the others are known."""
    try:
        return pydantic.create_model("Member", value=(annotation, default))
    except (pydantic.PydanticUserError, TypeError) as error:
        raise InputError(f"its type {annotation!r:.60} is not one that speech gives") from error


def _json_schema(model: type[pydantic.BaseModel]) -> dict[str, Any]:
    try:
        return model.model_json_schema(by_alias=False, schema_generator=_QuietGenerator)
    except pydantic.PydanticUserError as error:
        raise InputError("its type is not one that speech gives") from error


class _QuietGenerator(pydantic.json_schema.GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012


def _validated(model: type[Any], as_option: Convert, value: Any) -> Any:
    return model.model_validate({"value": as_option(value)}, strict=False, by_name=True).value


def _builder(given: Any) -> Callable[[dict[str, Any]], Any]:
    if inspect.isclass(given) and issubclass(given, pydantic.BaseModel):
        return partial(given.model_validate, by_name=True)
    return (lambda values: given(**values)) if inspect.isclass(given) else dict
