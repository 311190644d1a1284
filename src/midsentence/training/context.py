"""Trains a context network."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from midsentence.engine.context_features import CONTEXT_CUES, context_cues
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.vocabulary import PIECES
from midsentence.text.annotation import Labelled
from midsentence.training.data.context_targets import ContextExample, ContextTargets, context_example, context_targets
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage, batches_by_length
from midsentence.training.data.targets import Array
from midsentence.training.losses import choice_loss, yes_no_loss
from midsentence.training.network.context import FORMATTING_PARTS, ContextNetwork


class ContextBatch(NamedTuple):
    rows: Array  # [B, N, PIECES]
    cues: Array  # [B, N, CONTEXT_CUES]
    targets: ContextTargets


class ContextObjective:
    def __init__(self, network: ContextNetwork, lexicon: Lexicon, noise: Noise | None, batch_words: int) -> None:
        self.network, self.noise, self.batch_words = network, noise, batch_words
        self._vocabulary = lexicon.vocabulary
        self._vectors = torch.from_numpy(lexicon.vectors.copy())

    def batches(self, passages: list[Passage], random: Random) -> list[ContextBatch]:
        examples = [context_example(passage, self.noise, random) for passage in passages]
        random.shuffle(examples)
        return [self._batch(group) for group in batches_by_length(examples, lambda e: len(e.words), self.batch_words)]

    def losses(self, batch: ContextBatch) -> dict[str, Tensor]:
        targets = batch.targets
        repairs, formatting = self.network(
            self._vectors[batch.rows], batch.cues.float(), targets.distances, targets.lengths
        )
        marks, cases, markers = formatting.split(FORMATTING_PARTS, -1)
        passage, anchor = targets.repairs[:, :2].unbind(1)
        return {
            "anchors": 2.0 * choice_loss(repairs.anchors, targets.words[..., 0]),
            "edges": choice_loss(repairs.pointers[passage, anchor], targets.repairs[:, 2:]),
            "hesitation": yes_no_loss(repairs.hesitation, targets.words[..., 1]),
            "parts": 0.5 * yes_no_loss(repairs.parts, targets.words[..., 2:]),
            "punctuation": choice_loss(marks, targets.formatting[..., 0]),
            "capitals": 0.5 * choice_loss(cases, targets.formatting[..., 1]),
            "markers": yes_no_loss(markers, targets.formatting[..., 2]),
        }

    def _batch(self, examples: Sequence[ContextExample]) -> ContextBatch:
        targets = context_targets(examples)
        rows = np.zeros((*targets.words.shape[:2], PIECES), np.int64)
        for row, example in enumerate(examples):
            rows[row, : len(example.words)] = [self._vocabulary.rows(word.text)[:PIECES] for word in example.words]
        return ContextBatch(rows=rows, cues=padded_cues([example.words for example in examples]), targets=targets)


def padded_cues(passages: Sequence[Sequence[Labelled]]) -> Array:
    cues = np.zeros((len(passages), max(map(len, passages)), CONTEXT_CUES), np.int8)
    for row, words in enumerate(passages):
        texts, punctuation, glued = zip(*((word.text, word.punctuation, word.glued) for word in words), strict=True)
        cues[row, : len(words)] = context_cues(texts, punctuation, glued)
    return cues
