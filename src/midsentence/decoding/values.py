"""Builds values from the network's tags. `midsentence.values` reads them."""

import math
from operator import add, itemgetter
from typing import NamedTuple

from midsentence.decoding.arrays import Floats
from midsentence.decoding.layout import ClauseLayout
from midsentence.decoding.segment import Segment
from midsentence.decoding.thresholds import Thresholds
from midsentence.results import Value
from midsentence.text.annotation import BOUNDS, HINTS, NAME_KINDS, NONE, VALUE_KINDS, VALUE_TAGS
from midsentence.text.tokens import spell

_DATE_AND_TIME_TAGS = itemgetter(*(at for at, tag in enumerate(VALUE_TAGS) if tag[2:] in ("date", "time")))
# For each kind that takes a hint, the groups of hints that give the same readings.
_HINT_GROUPS = {"date": (("past", "birth"), ("future", "expiry")), "time": (("am",), ("pm",))}


class TaggedSpan(NamedTuple):
    """Words that may be one value. Their tags are lists: for so few numbers, NumPy's sums are the slower."""

    word_indices: list[int]
    tags: list[list[float]]
    p_whole: float = 1.0  # the least sure of the decisions that give it these edges


class ValueLabels(NamedTuple):
    """What the network says of a value, beside its span and its kind."""

    rejected: bool = False
    may_be_rejected: bool = False
    bound: str | None = None
    hint: str | None = None
    hint_is_sure: bool = True


def tagged_spans(segment: Segment, tags: Floats) -> list[TaggedSpan]:
    """tags [words, value tags] are probabilities: no value, then the first and a later word of each kind."""
    spans: list[TaggedSpan] = []
    outside = [1.0, *tags[:, 0].tolist(), 1.0]
    for index, no_value in enumerate(outside[1:-1]):
        if no_value >= 0.5:
            continue
        row, token_index = tags[index].tolist(), segment.token_indices[index]
        is_glued = segment.tokens[token_index].glued and segment.token_indices[index - 1] == token_index - 1
        begins = sum(row[1::2]) / (1 - no_value)
        follows_value = outside[index] < 0.5
        p_edge = max(begins, 1 - begins) if follows_value and not is_glued else 1.0
        p_whole = min(p_edge, *[max(p, 1 - p) for p in outside[index : index + 3]])
        if follows_value:  # whether they are one value or two, both are as much in doubt
            spans[-1] = spans[-1]._replace(p_whole=min(spans[-1].p_whole, p_edge))
        if not follows_value or (begins > 0.5 and not is_glued):
            spans.append(TaggedSpan([index], [row], p_whole))
        else:
            words, rows, so_far = spans[-1]
            spans[-1] = TaggedSpan([*words, index], [*rows, row], min(so_far, p_whole))
    return spans


def date_and_time_words(spans: list[TaggedSpan]) -> list[int]:
    """Their word indices."""
    return [
        index for span in spans for index, row in zip(*span[:2], strict=True) if sum(_DATE_AND_TIME_TAGS(row)) > 0.5
    ]


def find_values(
    segment: Segment,
    layout: ClauseLayout,
    spans: list[TaggedSpan],
    label_scores: Floats | None,
    thresholds: Thresholds,
    region: str | None,
) -> tuple[Value, ...]:
    """The likely values among the tagged spans, each read in its context. label_scores are [words, labels] logits."""
    if not spans:
        return ()
    from midsentence.values import Mention, interpret  # on use, so that start-up does not wait for the readers
    from midsentence.values.hints import guess_hint

    tree, prompt = layout.tree, segment.prompt.text
    mentions, places = [], []
    for words, rows, p_whole in spans:
        kind, probability = _likeliest_kind(rows)
        if probability <= thresholds.value:
            continue
        first, last = tree.spoken[words[0]], tree.spoken[words[-1]]
        start = tree.edges[first]
        end = start + len(tree.quote(first, last))
        if label_scores is None:
            clause = layout.owner(last) if kind == "date" else None
            is_past_tense = clause is not None and layout.predicates[clause].tense == "past"
            labels, p_whole = ValueLabels(hint=guess_hint(kind, tree.text, start, end, prompt, is_past_tense)), 1.0
        else:
            labels = _labels(kind, label_scores[words[0] : words[-1] + 1].tolist(), thresholds)
        rejected, may_be_rejected, bound, hint, hint_is_sure = labels
        mentions.append(
            Mention(
                kind=kind, start=start, end=end, rejected=rejected, bound=bound, hint=hint, hint_is_sure=hint_is_sure
            )
        )
        is_unsure = may_be_rejected or (p_whole < thresholds.whole_value and kind not in NAME_KINDS)
        places.append(((first, last + 1), probability, is_unsure))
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
            ambiguous=found.ambiguous or is_unsure,
            context=found.context,
            past=found.past,
            rejected=mention.rejected,
            bound=mention.bound,
            region=region,
        )
        for mention, (span, probability, is_unsure), found in zip(mentions, places, interpretations, strict=True)
    )


def _labels(kind: str, rows: list[list[float]], thresholds: Thresholds) -> ValueLabels:
    """From the mean of the logits of the value's words."""
    rejection, *others = [sum(column) / len(rows) for column in zip(*rows, strict=True)]
    bounds, p_rejected = others[: len(BOUNDS)], 0.5 + math.tanh(rejection / 2) / 2
    bound = BOUNDS[bounds.index(max(bounds))]
    labels = ValueLabels(
        rejected=p_rejected > 0.5,
        may_be_rejected=1 - thresholds.value_label < p_rejected <= 0.5,
        bound=None if bound == NONE else bound,
    )
    if kind not in _HINT_GROUPS:
        return labels
    scores = others[len(BOUNDS) :]
    odds = {hint: math.exp(score - max(scores)) for hint, score in zip(HINTS, scores, strict=True)}
    group = max(_HINT_GROUPS[kind], key=lambda hints: sum([odds[hint] for hint in hints]))
    probability = sum([odds[hint] for hint in group]) / sum(odds.values())
    return labels._replace(hint=max(group, key=odds.__getitem__), hint_is_sure=probability > thresholds.value_label)


def _likeliest_kind(rows: list[list[float]]) -> tuple[str, float]:
    totals = list(map(sum, zip(*rows, strict=True)))
    kinds = list(map(add, totals[1::2], totals[2::2]))
    best = kinds.index(max(kinds))
    return VALUE_KINDS[best], kinds[best] / len(rows)
