"""Cuts text into UD words and punctuation marks.

Each run of non-space characters is cut with no look at the rest, unless it is hyphenated at a line's end.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from midsentence.text.hyphenation import HYPHENATION, IsWord, Rejoined, no_word, rejoined_runs, written

_PUNCTUATION = r""".,;:!?…"“”„«»'‘’`´()\[\]{}<>—–\-¿¡。，、！？"""
_EDGES = re.compile(rf"([{_PUNCTUATION}]*)(.*[^{_PUNCTUATION}])?(.*)", re.DOTALL)
_MARK = re.compile(r"[.!?…]+|-+|.", re.DOTALL)
# What parts words even with no space: but not the comma of 1,000 or the dot of example.com.
_INNER = re.compile(r"""(\.{2,}|-{2,}|[…—–;"“”()\[\]]|(?<!\d),|,(?!\d)|(?<![!?])[!?]++(?=[^\W\d]++$))""")
_FACE = re.compile(r"[:;=]-?[()DPp]+")
# Consonants before the word that they begin, "I" twice, or a word three times: "w-what", "I-I", "the-the-the". The
# network judges the pieces, since "T-test" is meant. A word said twice, as in "bye-bye", is left whole.
_STUTTER = re.compile(r"([b-df-hj-np-tv-z]+)-(?:\1-)*(?=\1[a-z]*[aeiouy])|(?:i-)+(?=i\b)|([a-z]{2,})-(?:\2-)+(?=\2$)")
_AMOUNT = re.compile(r"([$£€]?)(\d[\d.,]*)(%?)")
_PLAIN = str.maketrans("’‘`´ʼ", "'''''")
LONGEST_CACHED = 40  # characters; caching longer words would let memory grow with the input
new_record = tuple.__new__  # makes a named tuple without its constructor's Python frame, for lines run at every word


class Token(NamedTuple):
    """A word or mark, where it stands in the input, and when its written word was spoken."""

    text: str
    offset: int
    is_punctuation: bool
    glued: bool  # no space before it
    start: float | None = None
    end: float | None = None


TimedWord = tuple[str, float | None, float | None]  # text, and its start and end in seconds
Piece = tuple[str, int, bool]  # text, offset in its chunk, whether it is a mark


class _Located(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def offset(self) -> int: ...


def end_of(word: _Located) -> int:
    """The position in the input after a token's or word's last character."""
    return word.offset + len(written(word.text))


def normalise(word: str) -> str:
    """The spelling that models know a word by: lower case, with plain apostrophes and no invisible characters."""
    if word.isascii() and word.isprintable() and "`" not in word:
        return word.lower()
    visible = "".join(c for c in word.translate(_PLAIN) if unicodedata.category(c) not in ("Cf", "Cs", "Cc"))
    return unicodedata.normalize("NFKC", visible).lower()


@dataclass(frozen=True, eq=False)
class Splitter:
    """How a language's written words divide. Training learns all three tables from a treebank."""

    # The lengths of a form's words: "gonna" is (3, 2). A form such as "mr." is listed to keep its mark.
    forms: dict[str, list[int]] = field(default_factory=dict)
    prefixes: tuple[str, ...] = ()  # "l'"
    suffixes: tuple[str, ...] = ()  # "n't", "'s"

    def tokens(
        self,
        text: str,
        offset: int = 0,
        start: float | None = None,
        end: float | None = None,
        is_word: IsWord = no_word,
    ) -> list[Token]:
        """Cut text that begins at `offset`. `is_word` helps to rejoin the words that are hyphenated at a line's end."""
        if ("\n" in text or "\r" in text) and HYPHENATION.search(text):
            return [
                Token(text=piece, offset=offset + at, is_punctuation=is_punctuation, glued=glued, start=start, end=end)
                for piece, at, is_punctuation, glued in self._rejoined(text, is_word)
            ]
        found, at = [], 0
        for chunk in text.split():
            at = text.find(chunk, at)
            for piece, inset, is_punctuation in self.split(chunk):
                found.append(new_record(Token, (piece, offset + at + inset, is_punctuation, inset > 0, start, end)))
            at += len(chunk)
        return found

    def _rejoined(self, text: str, is_word: IsWord) -> Iterator[tuple[str, int, bool, bool]]:
        for chunk, positions in rejoined_runs(text, is_word):
            for piece, inset, is_punctuation in self.split(chunk):
                first, stop = positions[inset], positions[inset + len(piece)]
                spelling = piece if stop - first == len(piece) else Rejoined.of(piece, text[first:stop])
                yield spelling, first, is_punctuation, inset > 0

    def split(self, chunk: str) -> tuple[Piece, ...]:
        """The pieces of a run of non-space characters. Joined, they spell it exactly."""
        if chunk.isalpha() and chunk.lower() not in self.forms and "ʼ" not in chunk:
            return ((chunk, 0, False),)
        return _cached_split(self, chunk) if len(chunk) <= LONGEST_CACHED else _split(self, chunk)

    def _pieces(self, chunk: str) -> Iterator[tuple[str, bool]]:
        if _FACE.fullmatch(chunk):
            yield chunk, False
            return
        is_address = "://" in chunk or chunk.startswith("www.")
        for part in [chunk] if is_address else filter(None, _INNER.split(chunk)):
            edges = _EDGES.fullmatch(part)
            assert edges is not None
            before, word, after = edges[1], edges[2] or "", edges[3]
            if word:
                if before and self._owns_first_mark(before[-1] + word):
                    before, word = before[:-1], before[-1] + word
                if after and self._owns_last_mark(word + after[0], quoted=bool(before)):
                    word, after = word + after[0], after[1:]
            yield from ((mark, True) for mark in _MARK.findall(before))
            yield from ((piece, False) for piece in self._words(word) if piece)
            yield from ((mark, True) for mark in _MARK.findall(after))

    def _owns_first_mark(self, word: str) -> bool:
        form = normalise(word)
        return form in self.forms or form in self.suffixes or (word[0] in ".-" and word[1].isdigit())

    def _owns_last_mark(self, word: str, *, quoted: bool) -> bool:
        form = normalise(word)
        is_possessive = form.endswith("s'") and "'" in self.suffixes and not quoted
        return form in self.forms or form in self.prefixes or form.endswith("-") or is_possessive

    def _words(self, word: str) -> list[str]:
        if amount := _AMOUNT.fullmatch(word):
            return list(amount.groups())
        form = word.translate(_PLAIN).lower()
        if len(form) != len(word) or len(word) > LONGEST_CACHED:
            return [word]
        if stutter := "-" in form and _STUTTER.match(form):
            return [*re.findall(".+?-", word[: stutter.end()]), *self._words(word[stutter.end() :])]
        if form in self.forms:
            cuts = [sum(self.forms[form][:n]) for n in range(len(self.forms[form]) + 1)]
            return [word[first:last] for first, last in pairwise(cuts)]
        for prefix in self.prefixes:
            if form.startswith(prefix) and form != prefix:
                return [word[: len(prefix)], *self._words(word[len(prefix) :])]
        for suffix in self.suffixes:
            if form.endswith(suffix) and form != suffix:
                return [*self._words(word[: -len(suffix)]), word[-len(suffix) :]]
        return [word]


def _split(splitter: Splitter, chunk: str) -> tuple[Piece, ...]:
    pieces, at = [], 0
    for text, is_punctuation in splitter._pieces(chunk):
        pieces.append((text, at, is_punctuation))
        at += len(text)
    return tuple(pieces)


_cached_split = lru_cache(maxsize=5000)(_split)


def spell(tokens: Sequence[Token]) -> str:
    """The tokens as they were written, with one space wherever the input had any."""
    pieces, end = [], -1
    for token in tokens:
        pieces.append(token.text if token.offset == end or end < 0 else " " + token.text)
        end = end_of(token)
    return "".join(pieces)


def joined(tokens: Sequence[Token]) -> str:
    return "".join([token.text for token in tokens])
