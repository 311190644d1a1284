"""The API's turns, forms and tools. Each function is a job that answers one request, with JSON text."""

import json
from typing import Any

from pydantic_core import to_jsonable_python

from midsentence.actions.speech import MOST_CHARACTERS
from midsentence.actions.tools import Tools
from midsentence.errors import InputError
from midsentence.parser import Parser
from midsentence.web.messages import Record, calendar, field, optional_text
from midsentence.web.schemas import checked_schemas
from midsentence.web.workers import Job

MOST_TURNS = 100


def turn(parser: Parser, request: Record) -> Job[str]:
    said = _said(request)
    yield
    return json.dumps(parser.turn(*said).to_dict())


def form(parser: Parser, request: Record) -> Job[str]:
    """The server keeps no form, so a client sends the earlier turns again."""
    earlier = field(request, "earlier", list, [])
    if len(earlier) > MOST_TURNS or not all(isinstance(each, dict) for each in earlier):
        raise InputError(f"earlier must have at most {MOST_TURNS} turns, each an object with text and any prompt")
    turns, schema = [_said(each) for each in (*earlier, request)], field(request, "schema", dict)
    checked_schemas([schema])
    filled = parser.form(schema, *calendar(request))
    for text, prompt in turns:
        yield
        changed = filled.hear(text, prompt)
    return _as_json({"values": filled.values, "doubts": filled.doubts, "missing": filled.missing, "changed": changed})


def match(parser: Parser, request: Record) -> Job[str]:
    said, tools = _said(request), _tools(parser, request)
    yield
    return _as_json({"calls": [call._asdict() for call in tools.match(*said)]})


def check(parser: Parser, request: Record) -> Job[str]:
    name, arguments = field(request, "name", str), request.get("arguments")
    if not isinstance(arguments, dict | str):
        raise InputError("arguments must be an object, or JSON text that holds one")
    said, tools = _said(request), _tools(parser, request)
    yield
    return _as_json({"objections": [objection._asdict() for objection in tools.check(name, arguments, *said)]})


def _said(record: Record) -> tuple[str, str | None]:
    text = field(record, "text", str)
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"a turn may have at most {MOST_CHARACTERS:,} characters")
    return text, optional_text(record, "prompt")


def _tools(parser: Parser, request: Record) -> Tools:
    given = field(request, "tools", list)
    checked_schemas(given)
    return parser.tools(given, *calendar(request))


def _as_json(answer: dict[str, Any]) -> str:
    """Dates, times and durations are written in ISO 8601, as JSON Schema's formats are."""
    return json.dumps(answer, default=to_jsonable_python)
