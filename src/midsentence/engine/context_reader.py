"""Runs the context network. Windows are batched only with others of their length, so no result depends on a batch."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from midsentence.decoding.context_window import ContextWindow
from midsentence.decoding.scores import ContextScores
from midsentence.engine.context_features import context_cues
from midsentence.engine.equal_lengths import run_by_length
from midsentence.engine.graphs import Graphs
from midsentence.engine.vocabulary import PIECES, Vocabulary

_Written = tuple[tuple[str, ...], tuple[str, ...], tuple[bool, ...]]  # words, the punctuation after each, and glue


class ContextReader:
    def __init__(self, graphs: Graphs, vocabulary: Vocabulary) -> None:
        self._graphs, self._vocabulary = graphs, vocabulary
        self._cached_one = lru_cache(maxsize=32)(lambda written: self._run([written]))  # a stream asks at each word

    def read(self, windows: Sequence[ContextWindow]) -> list[ContextScores]:
        """The scores of each window."""
        written = [(tuple(window.texts), tuple(window.punctuation), tuple(window.glued)) for window in windows]
        if len(written) == 1:
            return self._cached_one(written[0])
        return run_by_length(written, lambda entry: len(entry[0]), self._run)

    def _run(self, batch: Sequence[_Written]) -> list[ContextScores]:
        rows = np.array([[self._vocabulary.rows(text)[:PIECES] for text in texts] for texts, _, _ in batch])
        outputs = self._graphs.read_context(rows, np.stack([context_cues(*written) for written in batch]))
        return [ContextScores(*scores) for scores in zip(*outputs, strict=True)]
