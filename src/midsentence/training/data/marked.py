"""Turns that are marked with what they do to a form, or with the calls that they make."""

from collections.abc import Mapping
from typing import NamedTuple

from midsentence.actions.fields import Schema
from midsentence.engine.slot_features import Written

UNKNOWN = "unknown"  # an operation: nothing is known of what the turn does to the field
OTHER = "other"  # in place of a tool's name: a request that no tool serves


class Mark(NamedTuple):
    """What some words do to a field."""

    field: str
    operation: str = "set"
    call: int = 0  # the index of the call that it serves
    meant: str | None = None  # the option, truth value or number, where the words need not spell it
    hint: str | None = None  # one of FIELD_HINTS, if it is known


class Stretch(NamedTuple):
    """Words with the same marks. A stretch with no words has marks whose place in the turn is not known."""

    words: tuple[Written, ...]
    marks: tuple[Mark, ...] = ()
    call: int | None = None  # the index of the call that it is in


class Earlier(NamedTuple):
    """The last change that a dialogue made to a field."""

    words: frozenset[str]
    meant: str | None
    is_filled: bool
    turns_ago: int


class MarkedTurn(NamedTuple):
    prompt: tuple[Stretch, ...]
    said: tuple[Stretch, ...]
    calls: tuple[str, ...] = ()  # the tools' names
    earlier: Mapping[str, Earlier] | None = None  # None for the first turn of a dialogue
    confirmation: str | None = None  # one of CONFIRMATIONS, if it is known

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        return self.prompt + self.said

    @property
    def marks(self) -> list[Mark]:
        return [mark for stretch in self.stretches for mark in stretch.marks]


class Domain(NamedTuple):
    """A form or a set of tools, with turns that were said to it."""

    schemas: tuple[Schema, ...]
    turns: tuple[MarkedTurn, ...]
    is_form: bool


def words_in(stretches: tuple[Stretch, ...]) -> tuple[Written, ...]:
    return tuple(word for stretch in stretches for word in stretch.words)


def as_dialogue(turns: list[MarkedTurn]) -> list[MarkedTurn]:
    """The turns of one dialogue, each with what those before it did."""
    earlier: dict[str, Earlier] = {}
    dialogue: list[MarkedTurn] = []
    for turn in turns:
        dialogue.append(turn._replace(earlier=earlier if dialogue else None))
        earlier = {name: change._replace(turns_ago=change.turns_ago + 1) for name, change in earlier.items()}
        for stretch in turn.stretches:
            words = frozenset(word.text.lower() for word in stretch.words)
            for mark in stretch.marks:
                is_filled = mark.operation not in ("clear", "unsure")
                kept = earlier[mark.field].words if mark.field in earlier and mark.operation != "set" else frozenset()
                own = frozenset() if mark.operation in ("swap", "clear") else words | kept
                earlier[mark.field] = Earlier(words=own, meant=mark.meant, is_filled=is_filled, turns_ago=1)
    return dialogue
