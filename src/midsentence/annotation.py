"""Labelled sentences, for training and evaluation. A label of None means "not known", and teaches nothing."""

from collections.abc import Iterable
from typing import NamedTuple

ROOT = -1
FLUENT, FILLER, REPARANDUM = "fluent", "filler", "reparandum"
DISFLUENCIES = (FLUENT, FILLER, REPARANDUM)
MOODS = ("statement", "question", "command", "fragment")


class Labelled(NamedTuple):
    """A word. Heads and arguments name words by key, so that words can be inserted or dropped around them."""

    key: int
    text: str
    glued: bool = False  # no space before it, as in "n't"
    marks: str = ""  # the punctuation after it
    pause: float | None = None  # seconds of silence before it
    lemma: str | None = None
    pos: str | None = None
    head: int | None = None
    dep: str | None = None
    frame: str | None = None
    roles: tuple[tuple[int, str], ...] | None = None  # of a predicate: (argument's key, PropBank label)
    disfluency: str | None = None
    animate: bool | None = None


class Sentence(NamedTuple):
    """Words without their punctuation, and what is known of the whole."""

    words: tuple[Labelled, ...]
    mood: str | None = None
    complete: bool | None = True


def is_predicate(pos: str | None, dep: str | None) -> bool:
    """Whether a word has a clause: every verb, a copula, and an auxiliary that stands in for its verb."""
    return pos == "VERB" or dep == "cop" or (pos == "AUX" and not (dep or "").startswith("aux"))


def count_words(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def subtree(words: Iterable[Labelled], tops: Iterable[int]) -> set[int]:
    """The keys in `tops` and of every word under them."""
    children: dict[int | None, list[int]] = {}
    for word in words:
        children.setdefault(word.head, []).append(word.key)
    found, waiting = set(), list(tops)
    while waiting:
        key = waiting.pop()
        if key not in found:
            found.add(key)
            waiting += children.get(key, ())
    return found
