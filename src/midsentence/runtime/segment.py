"""One utterance's tokens, as the decoder is given them."""

from collections.abc import Sequence
from typing import NamedTuple

from midsentence.runtime.cues import Cues, closing_cues
from midsentence.runtime.features import Features, joined
from midsentence.runtime.prompts import Prompt
from midsentence.tokens import Token, new_record

REACH = 2  # how many utterances back a correction may reach


class Segment(NamedTuple):
    tokens: Sequence[Token]
    token_indices: Sequence[int]  # of its words
    closing: Cues
    prompt: Prompt

    def divided(self, word_index: int) -> tuple["Segment", "Segment"]:
        """All that comes before one of its words, and the rest."""
        first = self.token_indices[word_index]
        later = [index - first for index in self.token_indices[word_index:]]
        return (
            self._replace(tokens=self.tokens[:first], token_indices=self.token_indices[:word_index]),
            self._replace(tokens=self.tokens[first:], token_indices=later),
        )


def segment_of(tokens: Sequence[Token], first_token: int, words: Sequence[Features], prompt: Prompt) -> Segment:
    """`tokens` are the utterance's own, and `first_token` is the index that `words` give to the first of them."""
    token_indices = [word.token_index - first_token for word in words]
    closing = closing_cues(joined(tokens[token_indices[-1] + 1 :]), words[-1].cues) if words else ()
    return new_record(Segment, (tokens, token_indices, closing, prompt))
