"""The parser's feedback to a recogniser: which of its alternatives was to be expected."""

import math
from collections.abc import Iterable

from midsentence.errors import InputError
from midsentence.model import Model

WEIGHT = 0.2  # against an end-to-end recogniser's log probability
_WORD_BONUS = 1.0  # every word costs probability, which would otherwise favour the alternative that drops some


def rescore(model: Model, alternatives: Iterable[tuple[str, float]], weight: float) -> list[tuple[str, float]]:
    scores = _best_scores(alternatives)
    heard = list(scores.values())
    if all(0 <= score <= 1 for score in heard):
        heard = [math.log(max(score, 1e-300)) for score in heard]
    totals = [own + weight * expected for own, expected in zip(heard, plausibility(model, scores), strict=True)]
    return [pair for _, pair in sorted(zip(totals, scores.items(), strict=True), key=lambda entry: -entry[0])]


def plausibility(model: Model, texts: Iterable[str]) -> list[float]:
    """On the scale of log probabilities: how expected the words are, and that the speaker could stop after them."""
    tokens = [model.tokens(text, 0, None, None) for text in texts]
    scores = []
    for words, expected, parse in zip(tokens, model.expectedness(tokens), model.parse(tokens, True), strict=True):
        complete = parse[-1].complete if parse else None
        length = sum(not token.is_punctuation for token in words)
        scores.append(expected + _WORD_BONUS * length + math.log(0.01 + (complete or 0.0)))
    return scores


def _best_scores(alternatives: Iterable[tuple[str, float]]) -> dict[str, float]:
    scores: dict[str, float] = {}
    for entry in alternatives:
        match entry:
            case (str(text), score) if hasattr(score, "__float__") and not math.isnan(score):
                scores[text] = max(score, scores.get(text, score))
            case _:
                raise InputError(f"an alternative must be (text, score); got {entry!r:.60}")
    return scores
