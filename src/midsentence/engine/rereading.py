"""Runs the forward layers over words in the order that they were meant, which is not the order that they were heard."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from midsentence.decoding.arrays import Floats
from midsentence.decoding.segment import Prompt
from midsentence.engine.cues import Cues
from midsentence.engine.features import Features
from midsentence.engine.graphs import Graphs
from midsentence.engine.vocabulary import Rows

_Inputs = tuple[tuple[Rows, Cues], ...]
_REMEMBERED = 256  # prefixes, of about 12 KB each


class Rereader:
    """An open utterance is read again at every word, so it remembers prefixes, and steps only through what is new."""

    def __init__(self, graphs: Graphs) -> None:
        self._graphs = graphs
        self._cached_after = lru_cache(maxsize=_REMEMBERED)(self._after)

    def buffers(self, words: Sequence[Features], prompt: Prompt) -> Floats:
        """[1, words, width], from rest."""
        _, buffers = self._cached_after(tuple([(word.rows, word.cues) for word in words]), prompt.context.tobytes())
        return np.concatenate(buffers)[None]

    def _after(self, words: _Inputs, context: bytes) -> tuple[Floats, tuple[Floats, ...]]:
        """The state after the last word, and each word's buffer."""
        if not words:
            return self._graphs.rest(1), ()
        state, buffers = self._cached_after(words[:-1], context)
        state, buffer, _ = self._graphs.step_one(*words[-1], np.frombuffer(context, np.float32)[None], state)
        return state, (*buffers, buffer)
