"""Marks the words that are surely in no value.

Other corpora mark only the values that their task needs. Were the rest all unknown, they would teach that every word
is in a value; were it all outside, that a value which they left out is none.
"""

import re
from collections import Counter

from midsentence.text.annotation import NO_VALUE, Labelled, Sentence
from midsentence.values import describe, is_well_formed

_LEAST_COUNT = 5
_TIME_WORD = re.compile(
    r"(?:sec|second|min|minute|hour|night|morning|afternoon|evening|week|weekend|month|year|\w*day)s?"
    r"|noon|midnight"
)


def with_ordinary_words(sentences: list[Sentence]) -> list[Sentence]:
    """A word is ordinary if the corpus mostly has it in lower case outside values. Its neighbours must be known too."""
    words = [word for sentence in sentences for word in sentence.words[1:]]
    everywhere = Counter(word.text.lower() for word in words)
    outside = Counter(word.text for word in words if word.value in (None, NO_VALUE))
    ordinary = {text for text, count in everywhere.items() if outside[text] >= max(_LEAST_COUNT, count / 2)}
    ordinary = {text for text in ordinary if not _may_be_value(text)} | {"i"}
    return [sentence._replace(words=_marked(sentence.words, ordinary)) for sentence in sentences]


def _may_be_value(text: str) -> bool:
    is_word = text.replace("'", "").replace("’", "").isalpha()
    is_read = any(is_well_formed(kind, text) for kind in ("number", "ordinal", "date"))
    is_currency = describe("money", f"two {text}")[0] is not None
    return not is_word or is_read or is_currency or bool(_TIME_WORD.fullmatch(text))


def _marked(words: tuple[Labelled, ...], ordinary: set[str]) -> tuple[Labelled, ...]:
    # A capital within a sentence may open a name that is made of ordinary words.
    spellings = (word.text.lower() if not at or word.text == "I" else word.text for at, word in enumerate(words))
    is_clear = [word.value is not None or text in ordinary for word, text in zip(words, spellings, strict=True)]
    return tuple(
        word._replace(value=NO_VALUE) if word.value is None and all(is_clear[max(at - 1, 0) : at + 2]) else word
        for at, word in enumerate(words)
    )
