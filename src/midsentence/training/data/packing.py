"""Packs passages of any lengths into rows of one length, for `SlotNetwork.encode_packed`."""

from typing import NamedTuple

import numpy as np

from midsentence.engine.slot_features import SLOT_CUES, SlotPassage, slot_cues
from midsentence.engine.vocabulary import PIECES, Vocabulary
from midsentence.training.data.targets import Array

_SHORTEST_ROW, _ROW_STEP = 48, 16


class Packed(NamedTuple):
    """R rows of W places, which hold P passages."""

    rows: Array  # [R, W, PIECES]
    cues: Array  # [R, W, SLOT_CUES]
    positions: Array  # [R, W]
    passages: Array  # [R, W]: P where there is none
    starts: Array  # [P]: the place of each passage's first word, counted through the rows
    lengths: Array  # [P]


class Packer:
    """Numbers each distinct passage that it is given."""

    def __init__(self) -> None:
        self._numbers: dict[SlotPassage, int] = {}

    def add(self, passage: SlotPassage) -> int:
        return self._numbers.setdefault(passage, len(self._numbers))

    def pack(self, vocabulary: Vocabulary) -> Packed:
        lengths = np.array([len(passage.whole) for passage in self._numbers])
        width = max(_SHORTEST_ROW, -(-(lengths.max() + 2) // _ROW_STEP) * _ROW_STEP)
        used: list[int] = []
        starts = np.zeros(len(lengths), np.int64)
        for number in np.argsort(-lengths, kind="stable").tolist():
            size = int(lengths[number]) + 2
            row = next((row for row, taken in enumerate(used) if taken + size <= width), len(used))
            used += [0] * (row == len(used))
            starts[number] = row * width + used[row] + 1
            used[row] += size
        places = len(used) * width
        rows, cues = np.zeros((places, PIECES), np.int64), np.zeros((places, SLOT_CUES), np.int8)
        positions, passages = np.zeros(places, np.int64), np.full(places, len(lengths))
        for (passage, number), start, end in zip(self._numbers.items(), starts, starts + lengths, strict=True):
            rows[start:end] = [vocabulary.rows(word.text)[:PIECES] for word in passage.whole]
            cues[start:end] = slot_cues(passage)
            positions[start:end], positions[end] = np.arange(1, end - start + 1), start - end - 1
            passages[start - 1 : end + 1] = number
        by_row = (array.reshape(len(used), width, *array.shape[1:]) for array in (rows, cues, positions, passages))
        return Packed(*by_row, starts=starts, lengths=lengths)  # type: ignore[misc]
