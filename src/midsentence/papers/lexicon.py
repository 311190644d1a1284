"""Words as fixed patterns: a feature part that learning units see, and an ID part that they never do."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from midsentence.papers.errors import LexiconError, UnknownWordError
from midsentence.papers.formalism import Floats

ID_UNITS = 6


@dataclass(frozen=True)
class Entry:
    """A word's meaning in one class. `identity` tells it from others with the same features."""

    word: str
    word_class: str
    features: frozenset[str]
    identity: int


@dataclass(frozen=True)
class FeatureLexicon:
    """The words of the Word level, with their features. A word in two classes has two entries."""

    entries: tuple[Entry, ...]

    @classmethod
    def from_text(cls, text: str) -> "FeatureLexicon":
        """Read `[class]` headings, each followed by lines of `word word ...: feature feature ...`."""
        entries: list[Entry] = []
        word_class = ""
        for line in text.splitlines():
            if line.startswith("["):
                word_class = line.strip("[]")
            elif line and not line.startswith("#"):
                words, features = line.split(":")
                for word in words.split():
                    entries.append(_new_entry(entries, word, word_class, frozenset(features.split())))
        return cls(tuple(entries))

    @cached_property
    def words(self) -> dict[str, int]:
        """Each word, with the number of its word unit."""
        return {word: unit for unit, word in enumerate(dict.fromkeys(entry.word for entry in self.entries))}

    @cached_property
    def features(self) -> dict[str, list[str]]:
        """Each class, with the names of its feature units."""
        classes = dict.fromkeys(entry.word_class for entry in self.entries)
        return {name: sorted({f for e in self.entries if e.word_class == name for f in e.features}) for name in classes}

    @cached_property
    def _features_by_word(self) -> dict[str, frozenset[str]]:
        return {word: frozenset(f for e in self.entries if e.word == word for f in e.features) for word in self.words}

    def features_of(self, word: str) -> frozenset[str]:
        """Return a word's features, which are all that the learning units see of it."""
        self.require(word)
        return self._features_by_word[word]

    def words_with(self, features: Iterable[str], without: Iterable[str] = ()) -> list[str]:
        """List the words that have all of `features` and none of `without`."""
        key = frozenset(features), frozenset(without)
        if key not in self._searches:
            by_word = self._features_by_word
            self._searches[key] = [word for word, own in by_word.items() if key[0] <= own and not key[1] & own]
        return self._searches[key]

    @cached_property
    def _searches(self) -> dict[tuple[frozenset[str], frozenset[str]], list[str]]:
        return {}

    def without_ids(self, words: Iterable[str]) -> tuple[frozenset[str], ...]:
        """Return each word's features. A sentence is novel if these differ from those of every training sentence."""
        return tuple(self.features_of(word) for word in words)

    def require(self, word: str) -> None:
        """Raise UnknownWordError unless the word is known."""
        if word not in self.words:
            raise UnknownWordError(word, len(self.words))

    def patterns(self, word_class: str) -> tuple[Floats, Floats]:
        """Return every word's feature part and ID part as (words, units). Words of other classes get zeros."""
        names = self.features[word_class]
        features, identities = np.zeros((len(self.words), len(names))), np.zeros((len(self.words), ID_UNITS))
        for entry in self.entries:
            if entry.word_class == word_class:
                features[self.words[entry.word]] = [name in entry.features for name in names]
                identities[self.words[entry.word]] = [entry.identity >> bit & 1 for bit in range(ID_UNITS)]
        return features, identities

    def without_features(self, features: Iterable[str]) -> "FeatureLexicon":
        """Return a lexicon without these features. Words that differed only in them then differ only in ID."""
        lost = frozenset(features)
        entries: list[Entry] = []
        for entry in self.entries:
            entries.append(_new_entry(entries, entry.word, entry.word_class, entry.features - lost))
        return FeatureLexicon(tuple(entries))

    def with_word(self, word: str, *, like: str) -> "FeatureLexicon":
        """Return a lexicon in which `word` has the features of `like`, and an ID of its own."""
        self.require(like)
        if word in self.words:
            raise LexiconError(f"{word!r} is already in the lexicon")
        added = [_new_entry(self.entries, word, e.word_class, e.features) for e in self.entries if e.word == like]
        return FeatureLexicon((*self.entries, *added))


def _new_entry(entries: Iterable[Entry], word: str, word_class: str, features: frozenset[str]) -> Entry:
    identity = sum((entry.word_class, entry.features) == (word_class, features) for entry in entries)
    if identity >= 2**ID_UNITS:
        raise LexiconError(f"no ID is left for {word!r}: {identity} words have its features already")
    return Entry(word, word_class, features, identity)
