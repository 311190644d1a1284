"""The revising level: it re-reads the buffers of the open utterance at each word, with shared weights."""

import torch
from torch import Tensor, nn

from midsentence.engine.distances import DISTANCE_CLASSES, NEIGHBOURS
from midsentence.training.network.dropout import Dropout
from midsentence.training.network.operators import attend
from midsentence.training.network.precision import Linear

ECHO_WIDTH = 64  # how much of a word's fixed vector its buffer keeps, for noticing repeats
_HEAD_WIDTH = 32


class Reviser(nn.Module):
    """Attention, not a backward recurrence: all words are re-read in a few products, with no loop over them."""

    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.width = width
        self.echoes = nn.Parameter(torch.randn(2 * NEIGHBOURS, width) * 0.4)
        self.layers = nn.ModuleList(AttentionLayer(width) for _ in range(layers))
        self.norm = nn.LayerNorm(width)

    def forward(self, buffers: Tensor, distances: Tensor, neighbours: Tensor, padding: Tensor | None = None) -> Tensor:
        """buffers [B, N, width + ECHO_WIDTH], zero where padded; the result is [B, N, width]."""
        states, echo = buffers.split([self.width, ECHO_WIDTH], -1)
        # A repair is a rough copy of what it replaces, so each word is told how like its neighbours it is.
        likeness = nn.functional.pad(echo @ echo.transpose(1, 2), (0, 1))
        states = states + likeness.flatten(1)[:, neighbours] ** 3 @ self.echoes
        for layer in self.layers:
            states = layer(states, distances, padding)
        revised: Tensor = self.norm(states)
        return revised


class AttentionLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = width // _HEAD_WIDTH
        self.attention_norm, self.mixing_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query_key_value, self.attended = Linear(width, 3 * width), Linear(width, width)
        self.widen, self.narrow = Linear(width, 2 * width), Linear(2 * width, width)
        self.dropout = Dropout()
        # The forward layers have seen the left, so heads start by looking right: some sharply, some widely.
        steps = torch.arange(DISTANCE_CLASSES) - DISTANCE_CLASSES // 2
        leanings = [(1, 2.5), (2, 1.5), (3, 0.5), (-1, 0.7), (1, 0.2), (0, 0.1), (-2, 0.2), (0, 0.0)]
        bias = [-slope * (steps - centre).abs() for centre, slope in (leanings * self.heads)[: self.heads]]
        self.distance_bias = nn.Parameter(torch.stack(bias).clamp(min=-6) / 4)

    def forward(self, states: Tensor, distances: Tensor, padding: Tensor | None) -> Tensor:
        projected = self.query_key_value(self.attention_norm(states))
        bias = nn.functional.embedding(distances, 4 * self.distance_bias.T).permute(2, 0, 1)  # rows are gathered faster
        attended = attend(projected, bias if padding is None else bias + padding.unsqueeze(1), self.heads)
        states = states + self.dropout(self.attended(attended))
        mixed: Tensor = states + self.dropout(self.narrow(torch.relu(self.widen(self.mixing_norm(states)))))
        return mixed
