"""What the slot network reads: a prompt and a turn in one sequence, or a description from a schema."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from midsentence.decoding.arrays import Floats
from midsentence.engine.cues import PUNCTUATION_CUES, punctuation_cues
from midsentence.text.tokens import LONGEST_CACHED, Token

MOST_PROMPT_WORDS = 64  # from its end, where the question is
MOST_TURN_WORDS = 160
_SHAPE_CUES = 11
_SHAPE = 2 * PUNCTUATION_CUES
_GLUED, _IN_PROMPT, _IN_DESCRIPTION, _OPENS_TURN, _ECHOED, SLOT_CUES = range(
    _SHAPE + _SHAPE_CUES, _SHAPE + _SHAPE_CUES + 6
)


class Written(NamedTuple):
    """A word, with the punctuation that follows it."""

    text: str
    punctuation: str = ""
    glued: bool = False  # no space before it


class SlotPassage(NamedTuple):
    """At most MOST_PROMPT_WORDS of prompt, and from one to MOST_TURN_WORDS other words."""

    prompt: tuple[Written, ...]
    words: tuple[Written, ...]
    is_description: bool = False

    @property
    def whole(self) -> tuple[Written, ...]:
        return self.prompt + self.words


def written_words(tokens: Iterable[Token]) -> tuple[Written, ...]:
    """One for each token that is not punctuation."""
    words: list[Written] = []
    for token in tokens:
        if not token.is_punctuation:
            words.append(Written(text=token.text, glued=token.glued and bool(words) and not words[-1].punctuation))
        elif words and len(words[-1].punctuation) < 8:
            words[-1] = words[-1]._replace(punctuation=words[-1].punctuation + token.text[:8])
    return tuple(words)


def slot_cues(passage: SlotPassage) -> Floats:
    """[words, SLOT_CUES]: the punctuation on either side, the word's shape, and whose word it is."""
    words, first = passage.whole, len(passage.prompt)
    cues = np.zeros((len(words), SLOT_CUES), np.float32)
    cues[:, :PUNCTUATION_CUES] = [punctuation_cues(word.punctuation) for word in words]
    cues[1:, PUNCTUATION_CUES:_SHAPE] = cues[:-1, :PUNCTUATION_CUES]
    cues[:, _SHAPE:_GLUED] = [_shape(word.text[:LONGEST_CACHED]) for word in words]
    cues[:, _GLUED] = [word.glued for word in words]
    cues[:first, _IN_PROMPT] = 1
    cues[:, _IN_DESCRIPTION] = passage.is_description
    cues[first, _OPENS_TURN] = not passage.is_description
    if first:
        echoed = _spellings(passage.prompt) & _spellings(passage.words)
        cues[:, _ECHOED] = [word.text.lower() in echoed for word in words]
    return cues


def _spellings(words: Sequence[Written]) -> set[str]:
    return {word.text.lower() for word in words}


@lru_cache(maxsize=8192)
def _shape(text: str) -> tuple[bool, ...]:
    digits = sum(map(str.isdigit, text))
    capitals = text[0].isupper(), len(text) > 1 and text.isupper()
    lengths = digits == 1, digits == 2, digits == 3, digits == 4, 4 < digits < 9, digits >= 9
    return *capitals, *lengths, bool(digits) and any(map(str.isalpha, text)), ":" in text, "@" in text
