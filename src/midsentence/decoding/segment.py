"""One utterance's tokens, as the decoder is given them."""

from collections.abc import Sequence
from typing import NamedTuple

from midsentence.decoding.arrays import Floats
from midsentence.text.tokens import Token

REACH = 2  # how many utterances back a correction may reach


class Prompt(NamedTuple):
    text: str | None
    context: Floats  # [1, width], added to each word that answers it
    asks_for: dict[str, float]  # the probability that the answer holds each kind of value


class Segment(NamedTuple):
    tokens: Sequence[Token]
    token_indices: Sequence[int]  # of its words
    closing: tuple[float, ...]  # the cues of how it stops
    prompt: Prompt

    def divided(self, word_index: int) -> tuple["Segment", "Segment"]:
        """All that comes before one of its words, and the rest."""
        first = self.token_indices[word_index]
        later = [index - first for index in self.token_indices[word_index:]]
        return (
            self._replace(tokens=self.tokens[:first], token_indices=self.token_indices[:word_index]),
            self._replace(tokens=self.tokens[first:], token_indices=later),
        )
