"""Whether a speaker who has paused now waits for an answer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from midsentence.results import Utterance

if TYPE_CHECKING:
    from midsentence.parser import Parser

THRESHOLD = 0.5
_MOST_WORDS = 100  # from the end of a turn, so that a pause in a monologue costs no more than any other


class TurnEnd(NamedTuple):
    probability: float
    asks_for_time: bool


def turn_end(utterances: Sequence[Utterance]) -> TurnEnd:
    """Judge a turn by its last utterances. With no words, or a model that cannot tell, the turn is over."""
    if not utterances:
        return TurnEnd(probability=1.0, asks_for_time=False)
    # An "um" by itself is complete and asks for nothing, so the words before it still count.
    meant = next((utterance for utterance in reversed(utterances) if _has_meant_words(utterance)), utterances[-1])
    probability = utterances[-1].end_of_turn
    if probability is None:
        probability = 1.0 if meant.complete is None else meant.complete
    return TurnEnd(probability=probability, asks_for_time=meant.act == "hold")


def turn_end_after(parser: "Parser", text: str, prompt: str | None) -> TurnEnd:
    """Judge a turn by its text so far and its prompt."""
    last_words = text.rsplit(maxsplit=_MOST_WORDS)[-_MOST_WORDS:]
    return turn_end(parser.stream(prompt).revise(last_words).open)


def _has_meant_words(utterance: Utterance) -> bool:
    return any(word.disfluency is None and word.pos != "PUNCT" for word in utterance.words)
