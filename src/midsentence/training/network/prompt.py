"""Reads what the other side has just said into one vector, which is added to each word of the answer.

Were the prompt heard by the forward layers like any speech, a long answer would wear it away.
"""

import torch
from torch import Tensor, nn

from midsentence.text.annotation import VALUE_KINDS
from midsentence.training.network.precision import Linear
from midsentence.training.network.reviser import AttentionLayer

_WIDTH, _LAYERS = 160, 2


class PromptEncoder(nn.Module):
    def __init__(self, word_width: int) -> None:
        super().__init__()
        self.narrow = Linear(word_width, _WIDTH)
        self.layers = nn.ModuleList(AttentionLayer(_WIDTH) for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.widen = Linear(_WIDTH, 2 * _WIDTH)
        self.context, self.asks_for = Linear(2 * _WIDTH, word_width), Linear(2 * _WIDTH, len(VALUE_KINDS))
        with torch.no_grad():  # so that a model that has not learned prompts is not disturbed by them
            self.context.weight.zero_()
            self.context.bias.zero_()

    def forward(self, words: Tensor, distances: Tensor, padding: Tensor | None) -> tuple[Tensor, Tensor]:
        """words [B, N, word width]. Gives the context [B, word width], and a logit for each kind of value asked for."""
        states = self.narrow(words)
        for layer in self.layers:
            states = layer(states, distances, padding)
        features = self.widen(self.norm(states))
        pooled = torch.relu((features if padding is None else features + padding.transpose(1, 2)).amax(1))
        return self.context(pooled), self.asks_for(pooled)
