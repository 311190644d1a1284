"""Builds values from the network's tags. `midsentence.values` reads them."""

from operator import add, itemgetter
from typing import NamedTuple

from midsentence.decoding.arrays import Floats
from midsentence.decoding.layout import ClauseLayout
from midsentence.decoding.segment import Segment
from midsentence.results import Value
from midsentence.text.annotation import VALUE_KINDS, VALUE_TAGS
from midsentence.text.tokens import spell

_DATE_AND_TIME_TAGS = itemgetter(*(at for at, tag in enumerate(VALUE_TAGS) if tag[2:] in ("date", "time")))


class TaggedSpan(NamedTuple):
    """Words that may be one value. Their tags are lists: for so few numbers, NumPy's sums are the slower."""

    word_indices: list[int]
    tags: list[list[float]]


def tagged_spans(segment: Segment, tags: Floats) -> list[TaggedSpan]:
    """tags [words, value tags] are probabilities: no value, then the first and a later word of each kind."""
    spans: list[TaggedSpan] = []
    for index, no_value in enumerate(tags[:, 0].tolist()):
        if no_value >= 0.5:
            continue
        row, token_index = tags[index].tolist(), segment.token_indices[index]
        is_glued = segment.tokens[token_index].glued and segment.token_indices[index - 1] == token_index - 1
        begin = sum(row[1::2])
        if not spans or spans[-1].word_indices[-1] != index - 1 or (begin > 1 - no_value - begin and not is_glued):
            spans.append(TaggedSpan([], []))
        spans[-1].word_indices.append(index)
        spans[-1].tags.append(row)
    return spans


def date_and_time_words(spans: list[TaggedSpan]) -> list[int]:
    """Their word indices."""
    return [index for span in spans for index, row in zip(*span, strict=True) if sum(_DATE_AND_TIME_TAGS(row)) > 0.5]


def find_values(
    segment: Segment, layout: ClauseLayout, spans: list[TaggedSpan], least: float, region: str | None
) -> tuple[Value, ...]:
    """The values among the tagged spans whose probability is above `least`, each read in its context."""
    if not spans:
        return ()
    from midsentence.values import Mention, interpret  # on use, so that start-up does not wait for the readers
    from midsentence.values.hints import guess_hint

    tree, prompt = layout.tree, segment.prompt.text
    mentions, places = [], []
    for words, rows in spans:
        kind, probability = _likeliest_kind(rows)
        if probability <= least:
            continue
        first, last = tree.spoken[words[0]], tree.spoken[words[-1]]
        start = tree.edges[first]
        end = start + len(tree.quote(first, last))
        clause = layout.owner(last) if kind == "date" else None
        is_past_tense = clause is not None and layout.predicates[clause].tense == "past"
        hint = guess_hint(kind, tree.text, start, end, prompt, is_past_tense)
        mentions.append(Mention(kind=kind, start=start, end=end, hint=hint))
        places.append(((first, last + 1), probability))
    first_offset = segment.tokens[segment.token_indices[spans[0].word_indices[0]]].offset
    earlier_text = spell([token for token in segment.earlier if token.offset < first_offset])
    interpretations = interpret(tree.text, mentions, prompt, earlier_text, region)
    return tuple(
        Value(
            kind=mention.kind,
            span=span,
            text=tree.text[mention.start : mention.end],
            p=round(1000 * probability) / 1000,
            unit=found.unit,
            ambiguous=found.ambiguous,
            context=found.context,
            past=found.past,
            rejected=mention.rejected,
            bound=mention.bound,
            region=region,
        )
        for mention, (span, probability), found in zip(mentions, places, interpretations, strict=True)
    )


def _likeliest_kind(rows: list[list[float]]) -> tuple[str, float]:
    totals = list(map(sum, zip(*rows, strict=True)))
    kinds = list(map(add, totals[1::2], totals[2::2]))
    best = kinds.index(max(kinds))
    return VALUE_KINDS[best], kinds[best] / len(rows)
