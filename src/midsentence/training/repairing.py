"""Trains a repair network."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from midsentence.engine.lexicon import Lexicon
from midsentence.engine.repair_features import REPAIR_CUES, repair_cues
from midsentence.engine.vocabulary import PIECES
from midsentence.text.annotation import Labelled
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage, Plan, batches_by_length
from midsentence.training.data.repair_targets import RepairExample, RepairTargets, repair_example, repair_targets
from midsentence.training.data.targets import Array
from midsentence.training.loop import Objective, Run, Schedule, fit
from midsentence.training.losses import choice_loss, yes_no_loss
from midsentence.training.network.repair import RepairLogits, RepairNetwork

_NEW_WEIGHTS_RATE = 1.2e-3


class RepairBatch(NamedTuple):
    rows: Array  # [B, N, PIECES]
    cues: Array  # [B, N, REPAIR_CUES]
    targets: RepairTargets


class RepairObjective:
    def __init__(self, network: RepairNetwork, lexicon: Lexicon, noise: Noise | None, batch_words: int) -> None:
        self.network, self.noise, self.batch_words = network, noise, batch_words
        self._vocabulary = lexicon.vocabulary
        self._vectors = torch.from_numpy(lexicon.vectors.copy())

    def batches(self, passages: list[Passage], random: Random) -> list[RepairBatch]:
        examples = [repair_example(passage, self.noise, random) for passage in passages]
        random.shuffle(examples)
        return [self._batch(group) for group in batches_by_length(examples, lambda e: len(e.words), self.batch_words)]

    def losses(self, batch: RepairBatch) -> dict[str, Tensor]:
        targets = batch.targets
        logits = self.network(self._vectors[batch.rows], batch.cues.float(), targets.distances, targets.lengths)
        return repair_losses(logits, targets)

    def _batch(self, examples: Sequence[RepairExample]) -> RepairBatch:
        targets = repair_targets(examples)
        rows = np.zeros((*targets.words.shape[:2], PIECES), np.int64)
        for row, example in enumerate(examples):
            rows[row, : len(example.words)] = [self._vocabulary.rows(word.text)[:PIECES] for word in example.words]
        return RepairBatch(rows=rows, cues=padded_cues([example.words for example in examples]), targets=targets)


def padded_cues(passages: Sequence[Sequence[Labelled]]) -> Array:
    cues = np.zeros((len(passages), max(map(len, passages)), REPAIR_CUES), np.int8)
    for row, words in enumerate(passages):
        texts, punctuation, glued = zip(*((word.text, word.punctuation, word.glued) for word in words), strict=True)
        cues[row, : len(words)] = repair_cues(texts, punctuation, glued)
    return cues


def repair_losses(logits: RepairLogits, targets: RepairTargets) -> dict[str, Tensor]:
    passage, anchor = targets.repairs[:, :2].unbind(1)
    return {
        "anchors": 2.0 * choice_loss(logits.anchors, targets.words[..., 0]),
        "edges": choice_loss(logits.pointers[passage, anchor], targets.repairs[:, 2:]),
        "hesitation": yes_no_loss(logits.hesitation, targets.words[..., 1]),
        "parts": 0.5 * yes_no_loss(logits.parts, targets.words[..., 2:]),
    }


def fine_tune(
    network: nn.Module,
    new: Sequence[nn.Module],
    objective: Objective,
    plan: Plan,
    rate: float,
    schedule: Schedule,
    run: Run,
) -> None:
    """Train a pretrained encoder. Its `new` parts learn faster."""
    fresh = [weight for module in new for weight in module.parameters()]
    known = {id(weight) for weight in fresh}
    pretrained = [weight for weight in network.parameters() if weight.requires_grad and id(weight) not in known]
    groups = [{"params": pretrained, "lr": rate}, {"params": fresh, "lr": _NEW_WEIGHTS_RATE}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    fit(network, optimiser, objective, plan, schedule, run)
