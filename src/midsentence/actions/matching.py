"""Runs the matcher on a turn and a schema. Descriptions are encoded once, and long lists are shortlisted."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from midsentence.actions.features import MOST_ITEMS, MOST_TOOLS, History, features_of
from midsentence.actions.fields import Field, Schema
from midsentence.actions.likeness import Likeness
from midsentence.actions.queries import Query, field_query, tool_query
from midsentence.actions.speech import Speech
from midsentence.decoding.arrays import Floats
from midsentence.engine.slot_reader import SlotReader


class FieldScores(NamedTuple):
    """Probabilities for one field and a turn of N words. `actions.labels` names their classes."""

    operations: Floats  # [N, OPERATIONS]
    effects: Floats
    hints: Floats
    implied: Floats
    options: dict[str, float]  # of those that were shortlisted; the rest of the probability is for none of them


class ToolScores(NamedTuple):
    """Probabilities for the N words of a turn, without those of its prompt."""

    tools: Sequence[Schema]  # that were shortlisted
    calls: Floats  # [N, 2 + tools]: of being in no request, in one that no tool serves, and in a call of each tool
    openings: Floats  # [N]: of being a call's first word, if it is in one


class _Encoded:
    def __init__(self, query: Query, reader: SlotReader, likeness: Likeness) -> None:
        self.query, self._likeness = query, likeness
        description, *items = reader.read([query.description, *query.items])
        self.keys = description.states.copy()
        self.summary = self.keys.mean(0)
        self.items = np.array([item.states.mean(0) for item in items], np.float32).reshape(-1, len(self.summary))

    @cached_property
    def directions(self) -> Floats:
        """[1 + items, width]: those of its summary and its items, at length 1."""
        return _unit(np.concatenate([self.summary[None], self.items]))

    @cached_property
    def _item_words(self) -> tuple[Floats, list[int], list[int]]:
        """The vectors of its items' distinct words, each word's row among them, and where each item's words start."""
        texts = [word.text for item in self.query.items for word in item.words]
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        starts = np.cumsum([0, *(len(item.words) for item in self.query.items)]).tolist()
        return self._likeness.vectors(list(rows)), [rows[text] for text in texts], starts

    def shortlist(self, speech: Speech) -> list[int]:
        """The indices of the items that are most like the words, in spelling and sound or in meaning."""
        if len(self.items) <= MOST_ITEMS:
            return list(range(len(self.items)))
        vectors, rows, starts = self._item_words
        spoken = self._likeness.vectors([word.text for word in speech.passage.whole])
        of_words = (vectors @ spoken.transpose(0, 2, 1)).mean(0).max(1)[rows]
        lengths = np.diff(starts)
        # A little for length, so that "New York" comes before "York" when both are wholly said.
        by_words = np.add.reduceat(of_words, starts[:-1]) / (lengths + 0.1)
        by_meaning = (self.directions[1:] @ _unit(speech.scores.states).T).max(1)
        ranked = [*_best(by_words, MOST_ITEMS * 2 // 3), *_best(by_meaning, MOST_ITEMS)]
        return list(dict.fromkeys(ranked))[:MOST_ITEMS]


class Described:
    """A form or a tool, as the network has read it. A tool's fields are not read until it is called."""

    def __init__(self, schema: Schema, matcher: "Matcher") -> None:
        self.schema, self._matcher = schema, matcher
        self.whole = matcher.encoded(tool_query(schema, matcher.reader.lexicon.splitter))

    @cached_property
    def fields(self) -> list[_Encoded]:
        return list(map(self._matcher.encoded_field, self.schema.fields))


class Matcher:
    """One for each parser. It keeps the schemas that it has read, so that a new form for each caller costs nothing."""

    def __init__(self, reader: SlotReader) -> None:
        self.reader, self._likeness = reader, Likeness(reader.lexicon)
        self.described = lru_cache(maxsize=512)(lambda schema: Described(schema, self))
        self.encoded_field = lru_cache(maxsize=1024)(self._encoded_field)

    def encoded(self, query: Query) -> _Encoded:
        return _Encoded(query, self.reader, self._likeness)

    def _encoded_field(self, field: Field) -> _Encoded:
        return self.encoded(field_query(field, self.reader.lexicon.splitter))

    def score_fields(
        self,
        speech: Speech,
        described: Described,
        histories: Sequence[History] = (),
        call: tuple[Sequence[int], Sequence[int]] | None = None,
    ) -> list[FieldScores]:
        """For each field. `features_of` explains the last two arguments."""
        if not described.fields:
            return []
        shortlists = [encoded.shortlist(speech) for encoded in described.fields]
        outputs = self._match(speech, described.whole.summary, described.fields, shortlists, histories, call)
        operations, _, effects, hints, implied, options = outputs
        return [
            FieldScores(
                operations=operations[row],
                effects=effects[row],
                hints=hints[row],
                implied=implied[row],
                options={field.options[at]: float(p) for at, p in zip(shortlist, options[row, 1:], strict=False)},
            )
            for row, (field, shortlist) in enumerate(zip(described.schema.fields, shortlists, strict=True))
        ]

    def score_tools(self, speech: Speech, tools: Sequence[Described]) -> ToolScores:
        if len(tools) > MOST_TOOLS:
            tools = [tools[at] for at in sorted(_best(_relevance(speech, tools), MOST_TOOLS))]
        encoded = [tool.whole for tool in tools]
        shortlists = [whole.shortlist(speech) for whole in encoded]
        _, of_tools, *_ = self._match(speech, np.zeros_like(encoded[0].summary), encoded, shortlists, (), None)
        requests = speech.scores.requests
        logits = np.concatenate([requests[:, :2], of_tools.T], 1)[speech.first :]
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return ToolScores(
            tools=[tool.schema for tool in tools],
            calls=odds / odds.sum(1, keepdims=True),
            openings=(1 + np.tanh(requests[speech.first :, 2] / 2)) / 2,
        )

    def _match(
        self,
        speech: Speech,
        owner: Floats,
        encoded: Sequence[_Encoded],
        shortlists: Sequence[list[int]],
        histories: Sequence[History],
        call: tuple[Sequence[int], Sequence[int]] | None,
    ) -> list[Floats]:
        pairs = list(zip(encoded, shortlists, strict=True))
        queries = [own.query._replace(items=tuple(own.query.items[at] for at in kept)) for own, kept in pairs]
        features = features_of(speech.passage, queries, self._likeness, histories, call)
        keys, key_mask = _padded([own.keys for own in encoded])
        items, item_mask = _padded([own.items[kept] for own, kept in pairs])
        inputs = {
            "states": speech.scores.states,
            "values": speech.scores.values,
            "value_labels": speech.scores.value_labels,
            "operations": speech.scores.operations,
            "owner": owner,
            "keys": keys,
            "key_mask": key_mask,
            "items": items,
            "item_mask": item_mask,
            "query_features": features.queries,
            "word_features": features.words,
            "item_features": features.items,
        }
        return [output[0] for output in self.reader.match({name: array[None] for name, array in inputs.items()})]


def _relevance(speech: Speech, tools: Sequence[Described]) -> Floats:
    """How near each tool's description or an example is to the turn, and to any one of its words."""
    states = speech.scores.states[speech.first :]
    spoken = _unit(np.concatenate([states.mean(0, keepdims=True), states]))
    starts = np.cumsum([0, *(len(tool.whole.directions) for tool in tools[:-1])])
    cosines = np.concatenate([tool.whole.directions for tool in tools]) @ spoken.T
    relevance: Floats = np.maximum.reduceat(cosines[:, 0] + cosines.max(1), starts)
    return relevance


def _best(scores: Floats, count: int) -> list[int]:
    best: list[int] = np.argsort(-scores, kind="stable")[:count].tolist()
    return best


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)
    return unit


def _padded(arrays: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Arrays [length, width] as one, and its mask."""
    mask = np.zeros((len(arrays), max(1, *map(len, arrays))), np.float32)
    padded = np.zeros((*mask.shape, arrays[0].shape[1]), np.float32)
    for row, array in enumerate(arrays):
        padded[row, : len(array)], mask[row, : len(array)] = array, 1
    return padded, mask
