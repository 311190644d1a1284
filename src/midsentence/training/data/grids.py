"""Turns marked turns into the matcher's grids, and into what it should say of them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from midsentence import values
from midsentence.actions.features import MOST_ITEMS, Features, History, features_of
from midsentence.actions.fields import NUMBERS, Field, Schema
from midsentence.actions.labels import EFFECTS, FIELD_HINTS, IMPLIED, OPERATIONS
from midsentence.actions.likeness import Likeness
from midsentence.actions.queries import Query, field_query, tool_query
from midsentence.engine.slot_features import MOST_PROMPT_WORDS, MOST_TURN_WORDS, SlotPassage, Written
from midsentence.text.tokens import Splitter
from midsentence.training.data.marked import OTHER, UNKNOWN, Domain, Earlier, Mark, MarkedTurn, words_in
from midsentence.training.data.packing import Packer
from midsentence.training.data.targets import IGNORE, Array

NO_CALL, UNSERVED, FIRST_TOOL = range(3)  # the classes of a word, in a grid of tools
_STYLES = {"bare": 50, "written": 40, "lower": 5, "names": 5}
_PROMPT_STYLES = {"written": 85, "bare": 15}
_FIELD_DROPPED, _OPTION_DROPPED, _TOOL_DROPPED = 0.08, 0.05, 0.08


class GridExample(NamedTuple):
    """A turn against Q fields or tools."""

    passage: SlotPassage
    owner: SlotPassage
    queries: Sequence[Query]
    features: Features
    operations: Array  # [Q, N]
    fields: Array  # [Q, 3]: the effect, the hint, and the implied value
    options: Array  # [Q, 1 + M]: 1 for each that is right
    calls: Array  # [N, 3]: the word's class, whether it opens a call, and what it does to any field
    confirmation: str | None = None


class Grids(NamedTuple):
    """B examples, padded. Passages are given by their numbers in the packer, and -1 stands for none."""

    turns: Array  # [B]
    owners: Array  # [B]
    descriptions: Array  # [B, Q]
    items: Array  # [B, Q, M]
    query_features: Array
    word_features: Array
    item_features: Array
    operations: Array
    fields: Array
    options: Array
    calls: Array


def styled(prompt: Sequence[Written], words: Sequence[Written], random: Random) -> SlotPassage:
    """As a recogniser might write the turn."""
    said = _in_style(words, _STYLES, random)
    if random.random() < 0.2:
        said = (*said[:-1], said[-1]._replace(punctuation=""))
    return SlotPassage(prompt=_in_style(prompt, _PROMPT_STYLES, random), words=said)


def _in_style(words: Sequence[Written], styles: dict[str, int], random: Random) -> tuple[Written, ...]:
    (style,) = random.choices(list(styles), list(styles.values()))
    if style == "written":
        return tuple(words)
    return tuple(
        Written(w.text if style == "names" else w.text.lower(), w.punctuation if style == "lower" else "", w.glued)
        for w in words
    )


class GridMaker:
    def __init__(self, splitter: Splitter, likeness: Likeness) -> None:
        self._likeness = likeness
        self._field_query = lru_cache(maxsize=4096)(lambda field: field_query(field, splitter))
        self._tool_query = lru_cache(maxsize=1024)(lambda schema: tool_query(schema, splitter))

    def examples(self, domain: Domain, strangers: Sequence[Schema], random: Random) -> Iterator[GridExample]:
        """`strangers` are tools from other sets."""
        for turn in domain.turns:
            prompt, said = words_in(turn.prompt), words_in(turn.said)
            if len(prompt) > MOST_PROMPT_WORDS or len(said) > MOST_TURN_WORDS:
                continue
            passage = styled(prompt, said, random)
            if domain.is_form:
                yield self._of_fields(passage, turn, domain.schemas[0], None, random)._replace(
                    confirmation=turn.confirmation
                )
                continue
            tools = [schema for schema in domain.schemas if random.random() > _TOOL_DROPPED] or domain.schemas
            yield self._of_tools(passage, turn, [*tools, *strangers[: random.randint(0, 2 * len(strangers))]])
            for call, name in enumerate(turn.calls):
                for schema in domain.schemas:
                    if schema.name == name and schema.fields:
                        yield self._of_fields(passage, turn, schema, call, random)

    def _of_tools(self, passage: SlotPassage, turn: MarkedTurn, tools: Sequence[Schema]) -> GridExample:
        queries = list(map(self._tool_query, tools))
        example = _blank(passage, passage, queries, features_of(passage, queries, self._likeness))
        names = [schema.name for schema in tools]
        classes = [
            FIRST_TOOL + names.index(name) if name in names and name != OTHER else UNSERVED for name in turn.calls
        ]
        calls = [stretch.call for stretch in turn.said for _ in stretch.words]
        for at, (previous, call) in enumerate(zip([None, *calls], calls, strict=False), len(passage.prompt)):
            example.calls[at, :2] = (NO_CALL, IGNORE) if call is None else (classes[call], call != previous)
        return example

    def _of_fields(
        self, passage: SlotPassage, turn: MarkedTurn, schema: Schema, call: int | None, random: Random
    ) -> GridExample:
        places: dict[str, list[tuple[Mark, range]]] = {field.name: [] for field in schema.fields}
        at = 0
        for stretch in turn.stretches:
            for mark in stretch.marks:
                if mark.call == (call or 0):
                    places[mark.field].append((mark, range(at, at + len(stretch.words))))
            at += len(stretch.words)
        swaps = any(mark.operation == "swap" for mark in turn.marks)
        kept = [field for field in schema.fields if swaps or random.random() > _FIELD_DROPPED] or schema.fields
        fields = [_with_fewer_options(field, [mark.meant for mark, _ in places[field.name]], random) for field in kept]
        queries = list(map(self._field_query, fields))
        earlier = [(turn.earlier or {}).get(field.name) for field in fields]
        histories = list(map(_history, earlier, fields, queries))
        features = features_of(passage, queries, self._likeness, histories, _call_words(turn, call))
        example = _blank(passage, self._tool_query(schema).description, queries, features)
        for row, field in enumerate(fields):
            _label(example, row, field, places[field.name])
        if not call and all(
            stretch.words and UNKNOWN not in (m.operation for m in stretch.marks)
            for stretch in turn.stretches
            if stretch.marks
        ):
            operations = [
                stretch.marks[0].operation if stretch.marks else "none"
                for stretch in turn.stretches
                for _ in stretch.words
            ]
            example.calls[:, 2] = list(map(OPERATIONS.index, operations))
        return example


def _blank(passage: SlotPassage, owner: SlotPassage, queries: Sequence[Query], features: Features) -> GridExample:
    count, words, items, _ = features.items.shape
    return GridExample(
        passage=passage,
        owner=owner,
        queries=queries,
        features=features,
        operations=np.full((count, words), IGNORE),
        fields=np.full((count, 3), IGNORE),
        options=np.zeros((count, 1 + items), np.float32),
        calls=np.full((words, 3), IGNORE),
    )


def _with_fewer_options(field: Field, meant: list[str | None], random: Random) -> Field:
    """No more than the matcher is ever shown, and now and then without the right one."""
    options = field.options
    if len(options) > MOST_ITEMS:
        options = tuple(sorted(options, key=lambda option: (option not in meant, random.random()))[:MOST_ITEMS])
    has_catch_all = any("other" in option.lower() for option in options)
    if len(options) > 2 and not has_catch_all and random.random() < _OPTION_DROPPED:
        options = tuple(option for option in options if option not in meant[-1:])
    return field._replace(options=options)


def _history(earlier: Earlier | None, field: Field, query: Query) -> History:
    if earlier is None:
        return History()
    option = dict(zip(field.options, query.items, strict=True)).get(earlier.meant or "")
    return History(is_filled=earlier.is_filled, just_changed=earlier.turns_ago == 1, words=earlier.words, option=option)


def _call_words(turn: MarkedTurn, call: int | None) -> tuple[list[int], list[int]] | None:
    if call is None:
        return None
    calls = [stretch.call for stretch in turn.stretches for _ in stretch.words]
    own = [at for at, number in enumerate(calls) if number == call]
    return own, [at for at, number in enumerate(calls) if number not in (None, call)]


def _label(example: GridExample, row: int, field: Field, places: list[tuple[Mark, range]]) -> None:
    if any(mark.operation == UNKNOWN for mark, _ in places):
        return
    example.operations[row] = 0 if all(span for _, span in places) else IGNORE
    for mark, span in places:
        example.operations[row, span.start : span.stop] = OPERATIONS.index(mark.operation)
    if not places:
        example.fields[row, 0] = EFFECTS.index("none")
        return
    last, span = places[-1]
    example.fields[row, 0] = EFFECTS.index(last.operation if last.operation in EFFECTS else "change")
    if last.operation in ("clear", "swap"):
        return
    text = " ".join(word.text for word in example.passage.whole[span.start : span.stop])
    if last.hint is not None:
        example.fields[row, 1] = FIELD_HINTS.index(last.hint)
    elif field.kind == "time" and last.operation == "set" and len(values.readings("time", text)) > 1:
        example.fields[row, 1] = FIELD_HINTS.index("none")
    if field.kind in (*NUMBERS, "boolean"):
        example.fields[row, 2] = _implied(field, last.meant, text)
    for mark, _ in places if last.operation == "unsure" else places[-1:]:
        if field.kind == "enum" and mark.meant is not None:
            example.options[row, 1 + field.options.index(mark.meant) if mark.meant in field.options else 0] = 1


def _implied(field: Field, meant: str | None, text: str) -> int:
    if meant is None:
        return IGNORE if field.kind == "boolean" else IMPLIED.index("said")
    if field.kind != "boolean" and str(values.resolve("number", text)) == meant:
        return IMPLIED.index("said")
    return IMPLIED.index(meant if meant in IMPLIED else "other")


def padded(examples: Sequence[GridExample], packer: Packer) -> Grids:
    def numbers(example: GridExample) -> Array:
        found = np.full((len(example.queries), example.options.shape[1] - 1), -1)
        for row, query in enumerate(example.queries):
            found[row, : len(query.items)] = list(map(packer.add, query.items))
        return found

    return Grids(
        turns=np.array([packer.add(example.passage) for example in examples]),
        owners=np.array([-1 if e.owner is e.passage else packer.add(e.owner) for e in examples]),
        descriptions=_stacked([np.array([packer.add(q.description) for q in e.queries]) for e in examples], -1),
        items=_stacked(list(map(numbers, examples)), -1),
        query_features=_stacked([example.features.queries for example in examples], 0),
        word_features=_stacked([example.features.words for example in examples], 0),
        item_features=_stacked([example.features.items for example in examples], 0),
        operations=_stacked([example.operations for example in examples], IGNORE),
        fields=_stacked([example.fields for example in examples], IGNORE),
        options=_stacked([example.options for example in examples], 0),
        calls=_stacked([example.calls for example in examples], IGNORE),
    )


def _stacked(arrays: Sequence[Array], fill: int) -> Array:
    shape = np.max([array.shape for array in arrays], 0)
    stacked = np.full((len(arrays), *shape), fill, arrays[0].dtype)
    for row, array in enumerate(arrays):
        stacked[row][tuple(slice(size) for size in array.shape)] = array
    return stacked
