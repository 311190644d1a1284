"""One utterance's tokens, as the decoder is given them."""

from collections.abc import Sequence
from typing import NamedTuple

from midsentence.decoding.arrays import Floats
from midsentence.text.tokens import Token

REACH = 2  # how many utterances back a correction may reach
MOST_EARLIER_WORDS = 48  # of those utterances


class Prompt(NamedTuple):
    text: str | None
    context: Floats  # [1, width], added to each word that answers it
    asks_for: dict[str, float]  # the probability that the answer holds each kind of value


class Segment(NamedTuple):
    tokens: Sequence[Token]
    token_indices: Sequence[int]  # of its words
    closing: tuple[float, ...]  # the cues of how it stops
    prompt: Prompt
    earlier: Sequence[Token] = ()  # what else the speaker has said in this turn, which may complete its values

    def after(self, segments: Sequence["Segment"]) -> "Segment":
        """With the tokens of those earlier utterances that answer the same prompt."""
        own = [token for other in segments if other.prompt.text == self.prompt.text for token in other.tokens]
        return self._replace(earlier=own) if own else self

    def divided(self, word_index: int) -> tuple["Segment", "Segment"]:
        """All that comes before one of its words, and the rest."""
        first = self.token_indices[word_index]
        later = [index - first for index in self.token_indices[word_index:]]
        return (
            self._replace(tokens=self.tokens[:first], token_indices=self.token_indices[:word_index]),
            self._replace(tokens=self.tokens[first:], token_indices=later),
        )
