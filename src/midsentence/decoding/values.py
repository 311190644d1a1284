"""Builds values from the network's tags. `midsentence.values` reads them."""

from collections.abc import Iterator

from midsentence import values
from midsentence.annotation import VALUE_KINDS
from midsentence.decoding.layout import ClauseLayout
from midsentence.results import Value
from midsentence.runtime.graphs import Floats
from midsentence.runtime.segment import Segment

_CONTEXT = 80  # characters on either side


def find_values(segment: Segment, layout: ClauseLayout, tags: Floats, least: float) -> tuple[Value, ...]:
    """tags [words, value tags] are probabilities: no value, then the first and a later word of each kind."""
    tree, found = layout.tree, []
    for words in _spans(segment, tags):
        span_tags = tags[words.start : words.stop]
        kinds = span_tags[:, 1::2] + span_tags[:, 2::2]
        best = int(kinds.sum(0).argmax())
        probability = kinds[:, best].mean().item()
        if probability <= least:
            continue
        first, last = tree.spoken[words[0]], tree.spoken[words[-1]]
        kind, text, start = VALUE_KINDS[best], tree.quote(first, last), tree.edges[first]
        before, after = tree.text[max(start - _CONTEXT, 0) : start], tree.text[start + len(text) :][:_CONTEXT]
        context = values.context(kind, text, before, after, segment.prompt.text)
        unit, ambiguous = values.describe(kind, text, context)
        clause = layout.owner(last) if kind == "date" else None
        value = Value(
            kind=kind,
            span=(first, last + 1),
            text=text,
            p=round(probability, 3),
            unit=unit,
            ambiguous=ambiguous,
            context=context,
            past=clause is not None and layout.predicates[clause].tense == "past",
        )
        found.append(value)
    return tuple(found)


def _spans(segment: Segment, tags: Floats) -> Iterator[range]:
    outside, begins = tags[:, 0].tolist(), tags[:, 1::2].sum(1).tolist()
    first = None
    for index, (no_value, begin) in enumerate(zip(outside, begins, strict=True)):
        token_index = segment.token_indices[index]
        is_glued = segment.tokens[token_index].glued and index and segment.token_indices[index - 1] == token_index - 1
        starts_another = begin > 1 - no_value - begin and not is_glued
        if first is not None and (no_value >= 0.5 or starts_another):
            yield range(first, index)
            first = None
        if first is None and no_value < 0.5:
            first = index
    if first is not None:
        yield range(first, len(outside))
