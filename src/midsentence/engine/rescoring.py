"""The parser's feedback to a recogniser: which of its alternatives was to be expected."""

import math
from collections.abc import Iterable, Sequence

from midsentence.engine.protocol import Assessment, Model
from midsentence.errors import InputError
from midsentence.text.tokens import normalise

WEIGHT = 0.2  # against an end-to-end recogniser's log probability
_WORD_BONUS = 1.0  # every word costs probability, which would otherwise favour the alternative that drops some
_SPELLING_DIFFERENCE = 2  # letters, by which two spellings of the same sounds may differ
_ANSWER_BONUS = 40.0  # for a well-formed value of the kind asked for: a whole code has many unlikely words to outweigh


def rescore(
    model: Model, alternatives: Iterable[tuple[str, float]], weight: float, prompt: str | None
) -> list[tuple[str, float]]:
    """Each text once with its best score, in order of that score plus `weight` times the parser's."""
    ranked = sorted(_best_scores(alternatives).items(), key=lambda pair: -pair[1])
    heard = [score for _, score in ranked]
    if all(0 <= score <= 1 for score in heard):
        heard = [math.log(max(score, 1e-300)) for score in heard]
    expected = _plausibility(model, [text for text, _ in ranked], prompt)
    totals = [own + weight * parser for own, parser in zip(heard, expected, strict=True)]
    return [pair for _, pair in sorted(zip(totals, ranked, strict=True), key=lambda entry: -entry[0])]


def _plausibility(model: Model, texts: Iterable[str], prompt: str | None) -> list[float]:
    """The parser's score for each text, on the scale of log probabilities. The recogniser's own choice is first."""
    tokens = [model.tokens(text, 0, None, None) for text in texts]
    words = [[normalise(token.text) for token in own if not token.is_punctuation] for own in tokens]
    assessments = model.assess(tokens, prompt)
    answers = [_answers(assessment) for assessment in assessments]
    expectations = [_expectation(assessment, len(own)) for assessment, own in zip(assessments, words, strict=True)]
    # Which digits a caller will say cannot be expected, so among answers the recogniser's own order stands.
    share = 1 - max(answers, default=0.0)
    scores = []
    for own, expectation, answer in zip(words, expectations, answers, strict=True):
        # A word that is left out costs no probability, so a text would be more expected for saying less.
        earned = min(expectation, expectations[0]) if _says_less(own, words[0]) else expectation
        scores.append(share * earned + _ANSWER_BONUS * answer)
    return scores


def _expectation(assessment: Assessment, length: int) -> float:
    """How expected a text's words are, and that it could end where it does."""
    complete = assessment.utterances[-1].complete if assessment.utterances else None
    return assessment.log_probability + _WORD_BONUS * length + math.log(0.01 + (complete or 0.0))


def _says_less(words: Sequence[str], other: Sequence[str]) -> bool:
    """Whether `words` leave out some of `other`. To divide the same sounds otherwise, as "to day" does, is not to."""
    if len(words) >= len(other):
        return False
    rest = iter(other)
    only_omits = all(word in rest for word in words)
    return only_omits or sum(map(len, other)) - sum(map(len, words)) > _SPELLING_DIFFERENCE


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
