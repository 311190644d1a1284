"""Builds what a model knows besides its weights, from training sentences and a table of pretrained vectors."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import torch
from numpy.typing import NDArray

from midsentence.engine.vocabulary import UNKNOWN
from midsentence.text.annotation import Sentence
from midsentence.text.tokens import normalise

_WIDTH = 240
_MOST_WORDS = 8000


def frequent_words(sentences: Iterable[Sentence]) -> list[str]:
    """The words that get a learned row, and that `next_words` chooses from."""
    counts = Counter(normalise(word.text) for sentence in sentences for word in sentence.words)
    return [word for word, count in counts.most_common(_MOST_WORDS) if count > 1 and word]


def compress_table(pieces: list[str], table: torch.Tensor) -> tuple[list[str], NDArray[np.int8]]:
    """An encoder's word-piece table, cut to its principal components and stored in 8 bits, less its unused rows."""
    kept = [row for row, piece in enumerate(pieces) if not piece.startswith("[unused")]
    centred = table[kept].float() - table[kept].float().mean(0)
    variances, directions = torch.linalg.eigh(centred.T @ centred)
    # Half whitened: a few directions that mostly tell frequency would otherwise drown the rest.
    vectors = centred @ (directions * variances.abs() ** -0.25).flip(1)[:, :_WIDTH]
    vectors[UNKNOWN] = 0
    quantised = (vectors * (24 / vectors.std())).round().clamp(-127, 127).to(torch.int8)
    return [pieces[row] for row in kept], quantised.numpy()
