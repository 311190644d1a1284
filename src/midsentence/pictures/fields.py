"""A form or a turn's calls as HTML: each field with its value, its candidates, or an empty slot."""

from collections.abc import Mapping, Sequence
from typing import Any

from midsentence.actions.fields import Field, Schema
from midsentence.actions.forms import Form
from midsentence.actions.tools import Call
from midsentence.pictures.readings import for_people
from midsentence.pictures.text import inert


def draw_form(schema: Schema, form: Form) -> str:
    """It needs `blocks.style()`, as `draw_calls` does."""
    return f'<div class="ms-utterance">{_fields(schema, form.values, form.doubts)}</div>'


def draw_calls(schemas: Sequence[Schema], calls: Sequence[Call]) -> str:
    named = {schema.name: schema for schema in schemas}
    drawn = "".join(_call(named[call.name], call) for call in calls)
    waiting = f'<span class="ms-unheard">No call of {inert(", ".join(named))}</span>'
    return f'<div class="ms-utterance">{drawn or waiting}</div>'


def _call(schema: Schema, call: Call) -> str:
    verdict = '<span class="ms-sure">safe to run</span>' if call.sure else '<span class="ms-doubt">ask first</span>'
    heading = f'<span class="ms-action">{inert(call.name)}</span> <span class="ms-note">{call.p:.2f}</span> {verdict}'
    return f'<div class="ms-call"><div>{heading}</div>{_fields(schema, call.arguments, call.doubts)}</div>'


def _fields(schema: Schema, values: Mapping[str, Any], doubts: Mapping[str, Sequence[Any]]) -> str:
    slots = "".join(_slot(field, values, doubts) for field in schema.fields)
    return slots and f'<dl class="ms-fields">{slots}</dl>'


def _slot(field: Field, values: Mapping[str, Any], doubts: Mapping[str, Sequence[Any]]) -> str:
    if field.name in values:
        state, text = "settled", for_people(values[field.name])
    elif field.name in doubts:
        state, text = "doubted", f"{' or '.join(map(for_people, doubts[field.name])) or 'unclear'}?"
    else:
        state, text = "empty", "missing" if field.is_required else "optional"
    return f'<div class="ms-field ms-{state}"><dt class="ms-name">{inert(field.name)}</dt><dd>{inert(text)}</dd></div>'
