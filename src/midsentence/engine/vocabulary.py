"""Finds a word's rows in the model's tables. Any word has some, so new words need no training."""

import re
import unicodedata
import zlib
from functools import lru_cache

from midsentence.text.tokens import LONGEST_CACHED, normalise

PIECES = 4  # of a longer word, the first three and the last
ENDINGS = 2048
UNKNOWN = 0  # the row of words with no learned row of their own, and the empty piece

MOST_DIGITS = 20  # longer runs are not told apart

Rows = tuple[int, ...]  # PIECES rows of the fixed table, then a word's and an ending's learned row


class Vocabulary:
    def __init__(self, pieces: list[str], words: list[str], digits: dict[str, int] | None = None) -> None:
        """`pieces` name the rows of the fixed table; `words` those of the learned one, after UNKNOWN.

        `digits` says how many characters a word adds to a code that is read out; "twenty five" is for "five" there.
        """
        self.pieces, self.words, self.digits = pieces, words, digits or {}
        self._piece_rows = dict(zip(pieces, range(len(pieces)), strict=True))
        self._word_rows = {word: row for row, word in enumerate(words, 1)}
        self._cached_rows = lru_cache(maxsize=50_000)(self._rows)

    def __reduce__(self) -> tuple[type["Vocabulary"], tuple[object, ...]]:
        return Vocabulary, (self.pieces, self.words, self.digits)  # without the cache, which cannot be pickled

    def rows(self, text: str) -> Rows:
        return self._cached_rows(text if len(text) <= LONGEST_CACHED else text[: LONGEST_CACHED - 8] + text[-8:])

    def is_word(self, spelling: str) -> bool:
        """Whether either table has this lower-case word whole."""
        return spelling in self._word_rows or spelling in self._piece_rows

    def count_digits(self, so_far: int, previous: str, text: str) -> int:
        """The length of the code that ends with this word. Recurrent units count poorly, so they are told."""
        word = text.lower()
        count = self.digits.get(word)
        if count is None:
            if word.isalpha() or not any(map(str.isdigit, word[:LONGEST_CACHED])):
                return 0
            count = sum(map(str.isalnum, word[:LONGEST_CACHED]))
        elif so_far:
            count = self.digits.get(f"{previous.lower()} {word}", count)
        return min(so_far + count, MOST_DIGITS)

    def _rows(self, text: str) -> Rows:
        word = normalise(text)
        if word.isascii() and word.isalpha():
            ids, letters = self._cut(word), word[-3:]
        else:  # the pretrained table has no accents, and takes each mark as a word
            bare = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
            ids = [row for part in re.findall(r"[^\W_]+|\S", bare) for row in self._cut(part)]
            letters = re.sub(r"\d", "0", word[-3:])
        if len(ids) > PIECES:
            del ids[PIECES - 1 : -1]
        ending = 1 + len(self.words) + zlib.crc32(letters.encode()) % ENDINGS
        return (*ids, *[UNKNOWN] * (PIECES - len(ids)), self._word_rows.get(word, UNKNOWN), ending)

    def _cut(self, word: str) -> list[int]:
        """WordPiece: the longest piece that fits, again and again. A library for it would double the install."""
        rows, mark = [], ""
        while word:
            size = len(word)
            while (row := self._piece_rows.get(mark + word[:size])) is None:
                size -= 1
                if not size:
                    return [self._piece_rows["[UNK]"]]
            rows.append(row)
            word, mark = word[size:], "##"
        return rows
