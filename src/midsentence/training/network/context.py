"""The context network: a small BERT, under heads that point to a repair's edges and restore punctuation."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from midsentence.decoding.boundaries import LONGEST_UTTERANCE
from midsentence.decoding.segment import MOST_EARLIER_WORDS
from midsentence.engine.context_features import CONTEXT_CUES
from midsentence.engine.distances import DISTANCE_CLASSES
from midsentence.text.annotation import CASES, PUNCTUATION_MARKS
from midsentence.training.network.encoder import Encoder
from midsentence.training.network.heads import BANNED, padding_scores
from midsentence.training.network.precision import Linear

LONGEST_PASSAGE = LONGEST_UTTERANCE + MOST_EARLIER_WORDS
POINTERS = 4  # the first and last old word, the term's first word, and the last new word
FORMATTING_PARTS = [len(PUNCTUATION_MARKS), len(CASES), 1]  # the last is whether it is a discourse marker
_POINTER_WIDTH = 64


class RepairLogits(NamedTuple):
    """For B passages of N words. `decoding.scores.ContextScores` says what they mean."""

    hesitation: Tensor  # [B, N]
    anchors: Tensor  # [B, N, 3]
    pointers: Tensor  # [B, N, POINTERS, N]
    parts: Tensor  # [B, N, 3]: of being old, in a term, and new. They are only for training, which they speed


class RepairHeads(nn.Module):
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


class ContextNetwork(Encoder):
    def __init__(self, vector_width: int, width: int, layers: int) -> None:
        super().__init__(vector_width, CONTEXT_CUES, width, layers, LONGEST_PASSAGE)
        self.settings = {"context_width": width, "context_layers": layers}
        self.heads = RepairHeads(width)
        self.formatting = Linear(width, sum(FORMATTING_PARTS))

    def forward(
        self, pieces: Tensor, cues: Tensor, distances: Tensor, lengths: Tensor | None = None
    ) -> tuple[RepairLogits, Tensor]:
        """See `Encoder.encode`. Gives the logits of repairs, and those of formatting [B, N, sum(FORMATTING_PARTS)]."""
        states = self.encode(pieces, cues, lengths)
        padding = None if lengths is None else padding_scores(lengths, states.shape[1])
        return self.heads(states, distances, padding), self.formatting(states)
