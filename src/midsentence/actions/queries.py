"""Puts fields and tools into the words that the slot network reads."""

import re
from typing import NamedTuple

from midsentence.actions.fields import FIELD_KINDS, Field, Schema
from midsentence.engine.slot_features import SlotPassage, Written, written_words
from midsentence.text.tokens import Splitter

QUERY_KINDS = (*FIELD_KINDS, "tool")
_MOST_WORDS, _MOST_ITEM_WORDS = 40, 20  # that are read of a description, and of an option or an example
_MOST_CHARACTERS = 600
_LISTED_OPTIONS = 5
_NAME_BREAK = re.compile(r"_+|(?<=[a-z])(?=[A-Z][a-z]|[A-Z]+\b)|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{2})[.-](?=[a-z])")


class Query(NamedTuple):
    """A field or a tool that the matcher looks for in a turn."""

    kind: str
    description: SlotPassage  # which opens with its name
    name_length: int  # in words
    items: tuple[SlotPassage, ...] = ()  # an enum's options; or a list of a tool's fields, and its examples
    fields: tuple[Field, ...] = ()  # the field itself, or the tool's


def field_query(field: Field, splitter: Splitter) -> Query:
    query = _described(field.kind, field.name, field.description, splitter)
    options = tuple(_item(spaced(option), splitter) for option in field.options)
    return query._replace(items=options, fields=(field,))


def tool_query(schema: Schema, splitter: Splitter) -> Query:
    """For a form too, whose description is context for its fields."""
    listed = (" ".join(map(spaced, (field.name, *field.options[:_LISTED_OPTIONS]))) for field in schema.fields)
    items = tuple(_item(text, splitter) for text in (", ".join(listed), *schema.examples) if text)
    return _described("tool", schema.name, schema.description, splitter)._replace(items=items, fields=schema.fields)


def spaced(name: str) -> str:
    """An identifier as lower-case words: "pickUpTime" and "pick_up_time" are "pick up time"."""
    return _NAME_BREAK.sub(" ", name).lower().strip()


def _described(kind: str, name: str, description: str, splitter: Splitter) -> Query:
    *opening, last = _item(spaced(name), splitter).words
    words = (*opening, last._replace(punctuation=":"), *_words(description, splitter))
    passage = SlotPassage(prompt=(), words=words[:_MOST_WORDS], is_description=True)
    return Query(kind=kind, description=passage, name_length=len(opening) + 1)


def _item(text: str, splitter: Splitter) -> SlotPassage:
    words = _words(text, splitter)[:_MOST_ITEM_WORDS] or (Written(text=text or "none"),)
    return SlotPassage(prompt=(), words=words, is_description=True)


def _words(text: str, splitter: Splitter) -> tuple[Written, ...]:
    return written_words(splitter.tokens(text[:_MOST_CHARACTERS].lower()))
