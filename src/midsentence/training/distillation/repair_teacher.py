"""The repair teacher: a pretrained encoder that labels the disfluencies of real talk.

It sees the interruption marks of a corpus that has them, so its labels are better than any that words alone give.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from midsentence.engine.context_features import CONTEXT_CUES
from midsentence.text.annotation import DISFLUENCIES, Labelled, Sentence
from midsentence.training.context import padded_cues
from midsentence.training.data.context_targets import joined_words, restyled
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage, batches_by_length
from midsentence.training.data.targets import IGNORE, Array
from midsentence.training.distillation.encoder import LONGEST_SENTENCE, PieceBatch, Pretrained, WordEncoder
from midsentence.training.loop import as_tensors
from midsentence.training.losses import choice_loss, yes_no_loss

_MARK_CUES = 3  # whether the corpus has marks; a mark after the word; a mark before it
_MARKS_HIDDEN, _LOWER_CASE = 0.3, 0.3  # shares of passages, since some corpora have no marks and some no capitals


class _Inputs(NamedTuple):
    pieces: PieceBatch
    cues: Array  # [B, N, CONTEXT_CUES + _MARK_CUES]


class _Batch(NamedTuple):
    inputs: _Inputs
    targets: Array  # [B, N, 2]: each word's disfluency, and whether it is a discourse marker


class RepairTeacher(nn.Module):
    def __init__(self, pretrained: Pretrained) -> None:
        super().__init__()
        self.encoder = WordEncoder(pretrained)
        self.cues = nn.Linear(CONTEXT_CUES + _MARK_CUES, self.encoder.width, bias=False)
        self.heads = nn.Linear(self.encoder.width, len(DISFLUENCIES) + 1)
        nn.init.zeros_(self.cues.weight)

    def inputs(self, passages: Sequence[Sequence[Labelled]]) -> _Inputs:
        cues = padded_cues(passages)
        marks = np.zeros((*cues.shape[:2], _MARK_CUES), np.int8)
        for row, words in enumerate(passages):
            marks[row, : len(words), :2] = [(w.interrupted is not None, bool(w.interrupted)) for w in words]
        marks[:, 1:, 2] = marks[:, :-1, 1]
        cutter = self.encoder.cutter
        pieces = cutter.batch([cutter.cut([_with_mark_written(word) for word in words]) for words in passages])
        return _Inputs(pieces=pieces, cues=np.concatenate([cues, marks], -1))

    def forward(self, inputs: _Inputs) -> tuple[Tensor, Tensor]:
        """The logits of each word's disfluency [B, N, 3], and of its being a discourse marker [B, N]."""
        logits = self.heads(self.encoder(inputs.pieces, self.cues(inputs.cues.float())))
        return logits[..., :-1], logits[..., -1]


def _with_mark_written(word: Labelled) -> Labelled:
    return word._replace(punctuation="--") if word.interrupted else word


class RepairTeachingObjective:
    def __init__(self, teacher: RepairTeacher, noise: Noise, batch_words: int) -> None:
        self.teacher, self.noise, self.batch_words = teacher, noise, batch_words

    def batches(self, passages: list[Passage], random: Random) -> list[_Batch]:
        shown = [self._shown(passage, random) for passage in passages]
        random.shuffle(shown)
        return [self._batch(group) for group in batches_by_length(shown, len, self.batch_words)]

    def losses(self, batch: _Batch) -> dict[str, Tensor]:
        disfluencies, markers = self.teacher(batch.inputs)
        return {
            "disfluency": choice_loss(disfluencies, batch.targets[..., 0]),
            "markers": yes_no_loss(markers, batch.targets[..., 1]),
        }

    def _shown(self, passage: Passage, random: Random) -> list[Labelled]:
        words = joined_words(passage, self.noise, random)[:LONGEST_SENTENCE]
        if random.random() < _MARKS_HIDDEN:
            words = [word._replace(interrupted=None) for word in words]
        if not passage.needs_punctuation and random.random() < _LOWER_CASE:
            words = restyled(words, "bare", random)
        return words

    def _batch(self, passages: Sequence[Sequence[Labelled]]) -> _Batch:
        targets = np.full((len(passages), max(map(len, passages)), 2), IGNORE)
        for row, words in enumerate(passages):
            for column, word in enumerate(words):
                disfluency = DISFLUENCIES.index(word.disfluency) if word.disfluency else IGNORE
                targets[row, column] = disfluency, IGNORE if word.marker is None else word.marker
        return _Batch(inputs=self.teacher.inputs(passages), targets=targets)


@torch.no_grad()
def label_repairs(teacher: RepairTeacher, sentences: Sequence[Sentence], batch_words: int) -> list[Sentence]:
    """Fill in the disfluencies and discourse markers of the words that have none. Each sentence is read alone."""
    labelled = list(sentences)
    unknown = [
        number
        for number, sentence in enumerate(sentences)
        if len(sentence.words) <= LONGEST_SENTENCE
        and any(word.disfluency is None or word.marker is None for word in sentence.words)
    ]
    for numbers in batches_by_length(unknown, lambda number: len(labelled[number].words), batch_words):
        disfluencies, markers = teacher(as_tensors(teacher.inputs([labelled[number].words for number in numbers])))
        for number, *columns in zip(numbers, disfluencies.argmax(-1).tolist(), (markers > 0).tolist(), strict=True):
            words = (
                word._replace(
                    disfluency=word.disfluency or DISFLUENCIES[disfluency],
                    marker=is_marker if word.marker is None else word.marker,
                )
                for word, disfluency, is_marker in zip(labelled[number].words, *columns, strict=False)
            )
            labelled[number] = labelled[number]._replace(words=tuple(words))
    return labelled
