"""What the context network is told of each word, beside its vector."""

from collections.abc import Sequence

import numpy as np

from midsentence.decoding.arrays import Floats
from midsentence.engine.cues import PUNCTUATION_CUES, punctuation_cues
from midsentence.text.tokens import normalise

_COPY_REACH, _FRAGMENT_REACH = 10, 3
_CAPITAL = 2 * PUNCTUATION_CUES
_COPIES = _CAPITAL + 3
_FRAGMENTS = _COPIES + 2 * _COPY_REACH
CONTEXT_CUES = _FRAGMENTS + 2 * _FRAGMENT_REACH


def context_cues(texts: Sequence[str], punctuation: Sequence[str], glued: Sequence[bool]) -> Floats:
    """[words, CONTEXT_CUES]: the punctuation on either side, capitals, and which near words it copies or begins."""
    spellings = [normalise(text) for text in texts]
    cues = np.zeros((len(texts), CONTEXT_CUES), np.float32)
    cues[:, :PUNCTUATION_CUES] = [punctuation_cues(after[:8]) for after in punctuation]
    cues[1:, PUNCTUATION_CUES:_CAPITAL] = cues[:-1, :PUNCTUATION_CUES]
    cues[:, _CAPITAL] = [text[0].isupper() for text in texts]
    cues[:, _CAPITAL + 1] = [len(text) > 1 and text.isupper() for text in texts]
    cues[:, _CAPITAL + 2] = glued
    for index, spelling in enumerate(spellings):
        fragment = spelling.rstrip("-")
        for gap, later in enumerate(spellings[index + 1 : index + 1 + _COPY_REACH]):
            if later == spelling:
                cues[index, _COPIES + gap] = cues[index + 1 + gap, _COPIES + _COPY_REACH + gap] = 1
            elif gap < _FRAGMENT_REACH and later.startswith(fragment):
                cues[index, _FRAGMENTS + gap] = cues[index + 1 + gap, _FRAGMENTS + _FRAGMENT_REACH + gap] = 1
    return cues
