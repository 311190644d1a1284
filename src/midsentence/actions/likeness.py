"""How alike two words are in meaning, spelling and sound. None of it is learned, so it holds for any schema."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from midsentence.decoding.arrays import Floats
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.vocabulary import PIECES
from midsentence.text.tokens import LONGEST_CACHED, normalise

MEANING, SPELLING, SOUND = range(LIKENESSES := 3)
# Rough rules from English spelling to classes of sounds that recognisers confuse. They are applied in order.
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"^[kgp](?=n)|^w(?=r)|(?<=[aeiou])gh|(?<=m)b$|(?<=\w\w[^aeiou])e$|\W", ""),
        (r"t?ch|sh|[ts]i(?=on)|d?g(?=[eiy])|j", "J"),
        (r"ph|th|v", "f"),
        (r"c(?=[eiy])|z", "s"),
        (r"x", "ks"),
        (r"qu", "kw"),
        (r"[cgq]", "k"),
        (r"b", "p"),
        (r"d", "t"),
        (r"m", "n"),
        (r"(?<=.)h", ""),
        (r"[aeiouy]+(?:w(?![aeiou]))?", "a"),
        (r"(.)\1+", r"\1"),
    )
]


class Likeness:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._width = lexicon.vectors.shape[1]
        self._cached_vectors = lru_cache(maxsize=8192)(self._vectors)

    def vectors(self, words: Sequence[str]) -> Floats:
        """[LIKENESSES, words, width]: vectors of length 1, whose products are the likenesses."""
        return np.stack([self._cached_vectors(word[:LONGEST_CACHED].lower()) for word in words], 1)

    def _vectors(self, word: str) -> Floats:
        vectors = np.zeros((LIKENESSES, self._width), np.float32)
        vectors[MEANING] = self._lexicon.vectors.take(self._lexicon.vocabulary.rows(word)[:PIECES], 0).sum(0)
        spelling = normalise(word)
        for row, letters in ((SPELLING, f"<{spelling}>"), (SOUND, f"<{sound_of(spelling)}>")):
            for size in (1, 2, 3):
                for at in range(size == 1, len(letters) - max(size - 1, 1)):
                    hashed = zlib.crc32(letters[at : at + size].encode())
                    vectors[row, hashed % self._width] += 1 if hashed >> 20 & 1 else -1
        unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
        return unit


def sound_of(spelling: str) -> str:
    """A key that lower-case words share if they sound alike: "skim" and "skin", "Stephen" and "Steven"."""
    for pattern, sound in _SOUNDS:
        spelling = pattern.sub(sound, spelling)
    return spelling
