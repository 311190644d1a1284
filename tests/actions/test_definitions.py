import dataclasses
import datetime
import enum
import re
from decimal import Decimal
from typing import Annotated, Literal, NotRequired, TypedDict

import pydantic
import pytest

from midsentence import InputError
from midsentence.actions.definitions import read_definition


class Size(enum.Enum):
    SMALL = "small"
    LARGE = "large"


Count = Annotated[int, pydantic.Field(ge=1, le=9, description="How many")]


@dataclasses.dataclass
class AsDataclass:
    """Order boxes."""

    count: Count
    size: Size
    day: datetime.date | None = None


class AsTypedDict(TypedDict):
    """Order boxes."""

    count: Count
    size: Size
    day: NotRequired[datetime.date]


class AsModel(pydantic.BaseModel):
    """Order boxes."""

    count: int = pydantic.Field(ge=1, le=9, description="How many", alias="n")
    size: Size
    day: datetime.date | None = None


def as_function(count: Annotated[int, pydantic.Field(ge=1, le=9)], size: Size, day: datetime.date | None = None, **_):
    """Order boxes.

    Args:
        count: How many
    """
    raise AssertionError("it must never be called")


AS_JSON = {
    "type": "object",
    "properties": {
        "count": {"type": "integer", "minimum": 1, "maximum": 9, "description": "How many"},
        "size": {"$ref": "#/$defs/size"},
        "day": {"type": ["string", "null"], "format": "date"},
    },
    "required": ["count", "size"],
    "$defs": {"size": {"oneOf": [{"const": "small"}, {"const": "large"}]}},
}
NAMED = {"name": "order", "description": "Order boxes."}
WRITINGS = {
    "dataclass": AsDataclass,
    "TypedDict": AsTypedDict,
    "Pydantic": AsModel,
    "function": as_function,
    "JSON Schema": AS_JSON | {"description": "Order boxes."},
    "OpenAI chat": {"type": "function", "function": NAMED | {"parameters": AS_JSON}},
    "OpenAI responses": NAMED | {"type": "function", "parameters": AS_JSON},
    "Anthropic": NAMED | {"input_schema": AS_JSON},
    "MCP": NAMED | {"inputSchema": AS_JSON},
}


@pytest.mark.parametrize("writing", WRITINGS)
def test_every_way_to_write_a_schema_gives_the_same_fields(writing):
    schema = read_definition(WRITINGS[writing]).schema
    assert schema.description == "Order boxes."
    assert [(f.name, f.kind, f.is_required, f.options, f.minimum, f.maximum) for f in schema.fields] == [
        ("count", "integer", True, (), 1, 9),
        ("size", "enum", True, ("small", "large"), None, None),
        ("day", "date", False, (), None, None),
    ]
    assert [field.description for field in schema.fields] == ["How many", "", ""]


def test_values_come_back_in_the_users_types():
    def pay(amount: Decimal, tip: float, size: Size, stars: Literal[1, 3, 5]): ...

    convert = read_definition(pay).converters
    assert repr(convert["amount"](60)) == "Decimal('60')"
    assert repr(convert["tip"](Decimal("2.5"))) == "2.5"
    assert convert["size"]("large") is Size.LARGE
    assert convert["stars"](3) == 3
    with pytest.raises(ValueError, match="not an option"):
        convert["stars"](2)


@pytest.mark.parametrize(
    ("constraints", "allowed", "forbidden"),
    [
        ({"type": "number", "exclusiveMinimum": 0}, Decimal("0.5"), 0),
        ({"type": "integer", "multipleOf": 5}, 15, 12),
        ({"type": "string", "maxLength": 3}, "Ann", "Anna"),
        ({"enum": [2, 4]}, 4, 3),
    ],
)
def test_the_constraints_of_json_schema_are_kept(constraints, allowed, forbidden):
    convert = read_definition({"properties": {"x": constraints}}).converters["x"]
    assert convert(allowed) == allowed
    with pytest.raises(ValueError):
        convert(forbidden)


@pytest.mark.parametrize("given", [AsDataclass, AsModel])
def test_the_result_is_the_users_class(given):
    result = read_definition(given).build({"count": 2, "size": Size.SMALL})
    assert (type(result), result.count, result.day) == (given, 2, None)


@pytest.mark.parametrize(
    ("described", "cause"),
    [
        ({"type": "object", "properties": {}}, "nested"),
        ({"type": "array", "items": {"type": "string"}}, "list"),
        ({"type": "string", "format": "date-time"}, "a date with a time"),
        ({"type": "string", "format": "uuid"}, "format 'uuid'"),
        ({"type": "string", "pattern": "("}, "pattern"),
        ({"type": "integer", "minimum": 3, "maximum": 1}, "minimum is above"),
        ({"type": "integer", "minimum": "3"}, "not a number"),
        ({"type": ["string", "boolean"]}, "several types"),
        ({"enum": []}, "no options"),
        ({"enum": [str(number) for number in range(5001)]}, "limit is 5,000"),
        ({"$ref": "#/properties/where"}, "refers to itself"),
        ({"$ref": "other.json"}, "not in the schema"),
        ({}, "no type"),
        (True, "not an object"),
    ],
)
def test_a_field_that_speech_cannot_fill_is_refused_by_name(described, cause):
    with pytest.raises(InputError, match=f"'where' of trip .*{re.escape(cause)}"):
        read_definition({"title": "trip", "properties": {"when": {"type": "string"}, "where": described}})


class Socket: ...


@pytest.mark.parametrize("annotation", [list[str], AsModel, dict, Socket, datetime.datetime, None])
def test_a_parameter_that_speech_cannot_fill_is_refused_by_name(annotation):
    def send(where): ...

    send.__annotations__ = {"where": annotation} if annotation else {}
    with pytest.raises(InputError, match="'where' of send"):
        read_definition(send)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ('{"properties": {}}', "not str"),
        ({}, "properties"),
        ({"properties": {"a": {"type": "string"}}, "required": ["b"]}, "requires the field 'b'"),
        ({"properties": {f"f{number}": {"type": "string"} for number in range(101)}}, "limit is 100"),
        ({"name": "stop", "examples": "stop it"}, "list of phrasings"),
        (lambda count: None, "no name"),
        (Socket, "must be a dataclass"),
    ],
)
def test_what_is_no_schema_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        read_definition(given)


def test_a_method_is_a_tool_and_a_function_may_have_examples():
    class Lamp:
        def dim(self, level: Annotated[int, "Percent of full brightness"]): ...

    def stop(): ...

    stop.examples = ["that's enough"]
    assert [(f.name, f.description) for f in read_definition(Lamp().dim).schema.fields] == [
        ("level", "Percent of full brightness")
    ]
    assert read_definition(stop).schema.examples == ("that's enough",)
