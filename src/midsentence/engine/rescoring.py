"""The parser's feedback to a recogniser: which of its alternatives was to be expected."""

import math
from collections.abc import Iterable

from midsentence.engine.protocol import Assessment, Model
from midsentence.errors import InputError

WEIGHT = 0.2  # against an end-to-end recogniser's log probability
_WORD_BONUS = 1.0  # every word costs probability, which would otherwise favour the alternative that drops some
_ANSWER_BONUS = 40.0  # for a well-formed value of the kind asked for: a whole code has many unlikely words to outweigh


def rescore(
    model: Model, alternatives: Iterable[tuple[str, float]], weight: float, prompt: str | None
) -> list[tuple[str, float]]:
    scores = _best_scores(alternatives)
    heard = list(scores.values())
    if all(0 <= score <= 1 for score in heard):
        heard = [math.log(max(score, 1e-300)) for score in heard]
    expected = plausibility(model, scores, prompt)
    totals = [own + weight * parser for own, parser in zip(heard, expected, strict=True)]
    return [pair for _, pair in sorted(zip(totals, scores.items(), strict=True), key=lambda entry: -entry[0])]


def plausibility(model: Model, texts: Iterable[str], prompt: str | None = None) -> list[float]:
    """On the scale of log probabilities: how expected the words are, that they could end so, and that they answer."""
    tokens = [model.tokens(text, 0, None, None) for text in texts]
    assessments = model.assess(tokens, prompt)
    answers = [_answers(assessment) for assessment in assessments]
    # Which digits a caller will say cannot be expected, so among answers the recogniser's own order stands.
    say = 1 - max(answers, default=0.0)
    scores = []
    for words, (utterances, log_probability, _), answer in zip(tokens, assessments, answers, strict=True):
        complete = utterances[-1].complete if utterances else None
        length = sum(not token.is_punctuation for token in words)
        expected = log_probability + _WORD_BONUS * length + math.log(0.01 + (complete or 0.0))
        scores.append(say * expected + _ANSWER_BONUS * answer)
    return scores


def _answers(assessment: Assessment) -> float:
    """The probability that the prompt asked for a kind of value that the text holds in good form."""
    from midsentence import values  # on use, so that start-up does not wait for the readers

    asked = [
        assessment.asks_for[value.kind]
        for utterance in assessment.utterances
        for value in utterance.values
        if value.kind in assessment.asks_for and values.is_well_formed(value.kind, value.text, value.context)
    ]
    return max(asked, default=0.0)


def _best_scores(alternatives: Iterable[tuple[str, float]]) -> dict[str, float]:
    scores: dict[str, float] = {}
    for entry in alternatives:
        match entry:
            case (str(text), score) if hasattr(score, "__float__") and not math.isnan(score):
                scores[text] = max(score, scores.get(text, score))
            case _:
                raise InputError(f"an alternative must be (text, score); got {entry!r:.60}")
    return scores
