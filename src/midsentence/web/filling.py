"""Fills the form, or finds the calls, of a schema that was pasted into the page."""

from midsentence.parser import Parser
from midsentence.pictures import fields
from midsentence.web.messages import Record, json_value
from midsentence.web.schemas import checked_schemas

_TOOL_KEYS = {"function", "name"}  # a form has "properties" instead


def filling(parser: Parser, written: str, text: str, prompt: str | None) -> Record:
    """`written` is the JSON text of a form, a tool, a list of tools, or an object that has those as its "tools"."""
    given = json_value(written)
    if isinstance(given, dict) and "properties" not in given:
        given = given.get("tools", [given] if given.keys() & _TOOL_KEYS else given)
    if isinstance(given, list):
        schemas = checked_schemas(given)
        return {"title": "Calls", "html": fields.draw_calls(schemas, parser.tools(given).match(text, prompt))}
    (schema,) = checked_schemas([given])
    return {"title": "Form", "html": fields.draw_form(schema, parser.form(given).peek(text, prompt))}
