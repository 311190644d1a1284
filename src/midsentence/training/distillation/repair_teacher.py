"""The repair teacher: a pretrained encoder that learns nothing but repairs, and labels them in real talk."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from midsentence.decoding.repair_candidates import likely_repairs
from midsentence.decoding.scores import RepairScores
from midsentence.engine.distances import distance_classes
from midsentence.engine.repair_features import REPAIR_CUES
from midsentence.text.annotation import FILLER, FLUENT, NEW, OLD, REPARANDUM, TERM, Labelled, Sentence
from midsentence.training.data.plan import Passage, batches_by_length
from midsentence.training.data.repair_targets import RepairTargets, repair_example, repair_targets
from midsentence.training.data.targets import Array
from midsentence.training.distillation.encoder import LONGEST_SENTENCE, PieceBatch, Pretrained, WordEncoder
from midsentence.training.loop import as_tensors
from midsentence.training.network.heads import padding_scores
from midsentence.training.network.repair import RepairHeads, RepairLogits
from midsentence.training.repairing import padded_cues, repair_losses

_LIKELY = 0.4  # a repair's probability is that of all its edges together, so this is about even odds of there being one


class _Inputs(NamedTuple):
    pieces: PieceBatch
    cues: Array
    distances: Array
    lengths: Array


class _Batch(NamedTuple):
    inputs: _Inputs
    targets: RepairTargets


class RepairTeacher(nn.Module):
    def __init__(self, pretrained: Pretrained) -> None:
        super().__init__()
        self.encoder = WordEncoder(pretrained)
        self.cues, self.heads = nn.Linear(REPAIR_CUES, self.encoder.width, bias=False), RepairHeads(self.encoder.width)
        nn.init.zeros_(self.cues.weight)

    def inputs(self, passages: Sequence[Sequence[Labelled]]) -> _Inputs:
        cutter, lengths = self.encoder.cutter, np.array([len(words) for words in passages])
        pieces = cutter.batch([cutter.cut(words) for words in passages])
        return _Inputs(
            pieces=pieces, cues=padded_cues(passages), distances=distance_classes(lengths.max()), lengths=lengths
        )

    def forward(self, inputs: _Inputs) -> RepairLogits:
        states = self.encoder(inputs.pieces, self.cues(inputs.cues.float()))
        logits: RepairLogits = self.heads(states, inputs.distances, padding_scores(inputs.lengths, states.shape[1]))
        return logits


class RepairTeachingObjective:
    def __init__(self, teacher: RepairTeacher, batch_words: int) -> None:
        self.teacher, self.batch_words = teacher, batch_words

    def batches(self, passages: list[Passage], random: Random) -> list[_Batch]:
        examples = [repair_example(passage, None, random) for passage in passages]
        random.shuffle(examples)
        groups = batches_by_length(examples, lambda example: len(example.words), self.batch_words)
        return [_Batch(self.teacher.inputs([e.words for e in group]), repair_targets(group)) for group in groups]

    def losses(self, batch: _Batch) -> dict[str, Tensor]:
        return repair_losses(self.teacher(batch.inputs), batch.targets)


@torch.no_grad()
def label_repairs(teacher: RepairTeacher, sentences: Sequence[Sentence], batch_words: int) -> list[Sentence]:
    """Fill in the disfluency of the words that have none. Each sentence is read alone."""
    labelled = list(sentences)
    unknown = [
        number
        for number, sentence in enumerate(sentences)
        if len(sentence.words) <= LONGEST_SENTENCE and any(word.disfluency is None for word in sentence.words)
    ]
    for numbers in batches_by_length(unknown, lambda number: len(labelled[number].words), batch_words):
        inputs = teacher.inputs([labelled[number].words for number in numbers])
        logits = teacher(as_tensors(inputs))
        outputs = logits.hesitation.sigmoid(), logits.anchors.softmax(-1), logits.pointers.softmax(-1)
        for number, *scores in zip(numbers, *(output.numpy() for output in outputs), strict=True):
            words = labelled[number].words
            own = RepairScores._make(part[: len(words)] for part in scores)
            labelled[number] = labelled[number]._replace(words=_with_repairs(words, own))
    return labelled


def _with_repairs(words: Sequence[Labelled], scores: RepairScores) -> tuple[Labelled, ...]:
    found = [FILLER if probability > 0.5 else FLUENT for probability in scores.hesitation.tolist()]
    hesitant = {index for index, word in enumerate(words) if FILLER in (word.disfluency, found[index])}
    parts: list[tuple[tuple[int, str], ...]] = [()] * len(words)
    free = 0
    for number, repair in enumerate(likely_repairs(scores, 0, hesitant), 1):
        is_adjacent = hesitant.issuperset(range(repair.old.stop, repair.term.start))
        if repair.p > _LIKELY and is_adjacent and not repair.cancels and repair.old.start >= free:
            for name, indices, disfluency in (
                (OLD, repair.old, REPARANDUM),
                (TERM, repair.term, FILLER),
                (NEW, repair.new, None),
            ):
                for index in indices:
                    parts[index] += ((number, name),)
                    found[index] = found[index] if index in hesitant else disfluency or found[index]
            free = repair.anchor
    return tuple(
        word._replace(disfluency=word.disfluency or disfluency, repair=repair)
        for word, disfluency, repair in zip(words, found, parts, strict=True)
    )
