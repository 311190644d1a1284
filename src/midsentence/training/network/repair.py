"""The repair network: a BERT encoder over whole words, under heads that point to a repair's edges."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from midsentence.decoding.boundaries import LONGEST_UTTERANCE
from midsentence.engine.distances import DISTANCE_CLASSES
from midsentence.engine.repair_features import MOST_EARLIER_WORDS, REPAIR_CUES
from midsentence.training.network.dropout import Dropout, dropout
from midsentence.training.network.heads import BANNED
from midsentence.training.network.operators import attend
from midsentence.training.network.precision import Linear

LONGEST_PASSAGE = LONGEST_UTTERANCE + MOST_EARLIER_WORDS
POINTERS = 4  # the first and last old word, the term's first word, and the last new word
_POINTER_WIDTH, _HEAD_WIDTH = 64, 32
_MOVED_SHARE = 0.3


class RepairLogits(NamedTuple):
    """For B passages of N words. `runtime.graphs.RepairScores` says what they mean."""

    hesitation: Tensor  # [B, N]
    anchors: Tensor  # [B, N, 3]
    pointers: Tensor  # [B, N, POINTERS, N]
    parts: Tensor  # [B, N, 3]: of being old, in a term, and new. They are only for training, which they speed


class RepairHeads(nn.Module):
    """The repair network and its teacher share this definition."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.sizes = [1, 3, 3, POINTERS * _POINTER_WIDTH, POINTERS * _POINTER_WIDTH, POINTERS * DISTANCE_CLASSES]
        self.scores = Linear(width, sum(self.sizes))
        steps = torch.arange(DISTANCE_CLASSES) - DISTANCE_CLASSES // 2
        self.banned = nn.Buffer(torch.stack([steps >= 0, steps >= 0, steps > 0, steps < -1]) * BANNED, persistent=False)
        with torch.no_grad():  # at most words there is no hesitation, and no repair is made
            self.scores.bias[:7] = torch.tensor([-3.0, 4.0, 0.0, -2.0, -3.0, -3.0, -3.0])

    def forward(self, states: Tensor, distances: Tensor, padding: Tensor | None = None) -> RepairLogits:
        """states [B, N, width]; distances [N, N]; padding [B, 1, N] is BANNED or 0."""
        hesitation, anchors, parts, queries, keys, reach = self.scores(states).split(self.sizes, -1)
        queries, keys, reach = (_by_pointer(part).transpose(1, 2) for part in (queries, keys, reach))
        pointers = queries @ keys.transpose(2, 3) * _POINTER_WIDTH**-0.5
        pointers = pointers + (reach + self.banned.unsqueeze(1)).gather(3, distances.expand_as(pointers))
        if padding is not None:
            pointers = pointers + padding.unsqueeze(1)
        return RepairLogits(
            hesitation=hesitation[..., 0], anchors=anchors, pointers=pointers.transpose(1, 2), parts=parts
        )


def _by_pointer(scores: Tensor) -> Tensor:
    return scores.reshape(scores.shape[0], scores.shape[1], POINTERS, -1)


@dataclass(frozen=True)
class RepairSettings:
    """The defaults are MiniLM-L6's, from whose weights the bundled network starts."""

    repair_width: int = 384
    repair_layers: int = 6


class RepairNetwork(nn.Module):
    """It reads the parsing network's fixed vectors, so that the model holds one table of them."""

    def __init__(self, vector_width: int, settings: RepairSettings) -> None:
        super().__init__()
        self.settings, width = settings, settings.repair_width
        self.vectors, self.cues = Linear(vector_width, width), Linear(REPAIR_CUES, width)
        self.positions = nn.Parameter(torch.randn(LONGEST_PASSAGE + 2, width) * 0.02)
        self.ends = nn.Parameter(torch.randn(2, width) * 0.05)  # BERT's [CLS] and [SEP]
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.layers = nn.ModuleList(_EncoderLayer(width) for _ in range(settings.repair_layers))
        self.heads = RepairHeads(width)
        with torch.no_grad():
            self.vectors.weight.mul_(0.1)
            self.cues.weight.zero_()
            self.cues.bias.zero_()

    def forward(self, pieces: Tensor, cues: Tensor, distances: Tensor, lengths: Tensor | None = None) -> RepairLogits:
        """pieces [B, N, 4, vector width], cues [B, N, REPAIR_CUES], and the passages' lengths if they are padded."""
        states = nn.functional.pad(self.vectors(word_vectors(pieces)) + self.cues(cues), (0, 0, 1, 1))
        steps = torch.arange(states.shape[1])[None, :, None]
        last = states.shape[1] - 1 if lengths is None else lengths[:, None, None] + 1
        states = torch.where(steps == 0, self.ends[0], torch.where(steps == last, self.ends[1], states))
        states = dropout(self.norm(states + self._positions(*states.shape[:2])), self.training)
        padding = None if lengths is None else ((steps > last) * BANNED).transpose(1, 2)
        for layer in self.layers:
            states = layer(states, padding)
        logits: RepairLogits = self.heads(states[:, 1:-1], distances, None if padding is None else padding[..., 2:])
        return logits

    def _positions(self, passages: int, steps: int) -> Tensor:
        """Training's passages are mostly short, so some are moved on, to teach the later positions too."""
        if not self.training:
            return self.positions[:steps]
        shifts = torch.randint(len(self.positions) - steps + 1, (passages, 1)) * (
            torch.rand(passages, 1) < _MOVED_SHARE
        )
        indices = torch.arange(steps)
        return nn.functional.embedding(indices + shifts // 2 * (indices > 0), self.positions)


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
