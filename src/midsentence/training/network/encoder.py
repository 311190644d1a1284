"""A BERT encoder over whole words. It reads the model's fixed vectors, so that the file holds one table of them."""

import torch
from torch import Tensor, nn

from midsentence.training.network.dropout import Dropout, dropout
from midsentence.training.network.heads import BANNED
from midsentence.training.network.operators import attend
from midsentence.training.network.precision import Linear

_HEAD_WIDTH = 32


class Encoder(nn.Module):
    def __init__(self, vector_width: int, cues: int, width: int, layers: int, longest: int) -> None:
        """`cues` is how many numbers come with each word, and `longest` is the most words in a passage."""
        super().__init__()
        self.vectors, self.cues = Linear(vector_width, width), Linear(cues, width)
        self.positions = nn.Parameter(torch.randn(longest + 2, width) * 0.02)
        self.ends = nn.Parameter(torch.randn(2, width) * 0.05)  # BERT's [CLS] and [SEP]
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.layers = nn.ModuleList(_EncoderLayer(width) for _ in range(layers))
        with torch.no_grad():
            self.vectors.weight.mul_(0.1)
            self.cues.weight.zero_()
            self.cues.bias.zero_()

    def encode(self, pieces: Tensor, cues: Tensor, lengths: Tensor | None = None) -> Tensor:
        """[B, N, width], from pieces [B, N, 4, vector width], cues [B, N, cues], and the lengths if they differ."""
        states = nn.functional.pad(self.vectors(word_vectors(pieces)) + self.cues(cues), (0, 0, 1, 1))
        steps = torch.arange(states.shape[1])[None, :, None]
        last = states.shape[1] - 1 if lengths is None else lengths[:, None, None] + 1
        states = torch.where(steps == 0, self.ends[0], torch.where(steps == last, self.ends[1], states))
        states = dropout(self.norm(states + self.positions[: states.shape[1]]), self.training)
        padding = None if lengths is None else ((steps > last) * BANNED).transpose(1, 2)
        for layer in self.layers:
            states = layer(states, padding)
        return states[:, 1:-1]


def word_vectors(pieces: Tensor) -> Tensor:
    """The sum of a word's pieces, at a fixed scale whatever their number."""
    total = pieces.float().sum(-2)
    return nn.functional.layer_norm(total, [int(total.shape[-1])])


class _EncoderLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = width // _HEAD_WIDTH
        self.query_key_value, self.attended = Linear(width, 3 * width), Linear(width, width)
        self.widen, self.narrow = Linear(width, 4 * width), Linear(4 * width, width)
        self.attention_norm, self.mixing_norm = nn.LayerNorm(width, eps=1e-12), nn.LayerNorm(width, eps=1e-12)
        self.dropout = Dropout()

    def forward(self, states: Tensor, padding: Tensor | None) -> Tensor:
        attended = attend(self.query_key_value(states), None if padding is None else padding.unsqueeze(1), self.heads)
        states = self.attention_norm(states + self.dropout(self.attended(attended)))
        mixed: Tensor = self.mixing_norm(states + self.dropout(self.narrow(nn.functional.gelu(self.widen(states)))))
        return mixed
