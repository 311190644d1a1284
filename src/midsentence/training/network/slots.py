"""The slot network: a small BERT that reads turns and descriptions apart, and a matcher that compares the two."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from midsentence.actions.labels import OPERATIONS
from midsentence.engine.slot_features import MOST_PROMPT_WORDS, MOST_TURN_WORDS, SLOT_CUES
from midsentence.engine.slot_reader import CONFIRMATIONS
from midsentence.text.annotation import VALUE_TAGS
from midsentence.training.network.dropout import dropout
from midsentence.training.network.encoder import Encoder, word_vectors
from midsentence.training.network.heads import BANNED, VALUE_LABEL_PARTS
from midsentence.training.network.matcher import Matcher
from midsentence.training.network.precision import Linear

_HEAD_SIZES = [len(VALUE_TAGS), sum(VALUE_LABEL_PARTS), len(OPERATIONS), 3, len(CONFIRMATIONS)]


class WordLogits(NamedTuple):
    """`engine.slot_reader.SlotScores` says what they mean."""

    values: Tensor
    value_labels: Tensor
    operations: Tensor
    requests: Tensor
    confirmation: Tensor


class SlotNetwork(Encoder):
    def __init__(self, vector_width: int, width: int, layers: int) -> None:
        super().__init__(vector_width, SLOT_CUES, width, layers, MOST_PROMPT_WORDS + MOST_TURN_WORDS)
        self.settings = {"slot_width": width, "slot_layers": layers}
        self.heads = Linear(width, sum(_HEAD_SIZES))
        self.matcher = Matcher(width)

    def word_logits(self, states: Tensor) -> WordLogits:
        return WordLogits(*self.heads(states).split(_HEAD_SIZES, -1))

    def encode_packed(self, pieces: Tensor, cues: Tensor, positions: Tensor, passages: Tensor) -> Tensor:
        """`encode` for rows that each hold several passages, which wastes no time on padding.

        Each passage has a place before it, at position 0, and one after it, whose position is negated. `passages`
        [B, N] numbers them. The states are [B * N, width], with those places among them.
        """
        states = self.vectors(word_vectors(pieces)) + self.cues(cues)
        steps = positions.unsqueeze(-1)
        states = torch.where(steps == 0, self.ends[0], torch.where(steps < 0, self.ends[1], states))
        states = dropout(self.norm(states + nn.functional.embedding(positions.abs(), self.positions)), self.training)
        apart = (passages.unsqueeze(1) != passages.unsqueeze(2)) * BANNED
        for layer in self.layers:
            states = layer(states, apart)
        return torch.flatten(states, 0, 1)
