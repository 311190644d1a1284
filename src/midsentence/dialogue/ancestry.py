"""Walks up an utterance's dependency tree."""

from collections.abc import Sequence

from midsentence.results import Clause, Word


def path_to_root(words: Sequence[Word], index: int) -> list[int]:
    """The index of a word, then of its head, and so on."""
    path = [index]
    while (head := words[path[-1]].head) is not None and head not in path:
        path.append(head)
    return path


def top_of(clause: Clause, words: Sequence[Word]) -> int:
    """The index of the word that heads a clause in the tree: its verb, or the predicate of a copula."""
    assert clause.action is not None
    verb = words[clause.action]
    return verb.head if verb.dep == "cop" and verb.head is not None else clause.action


def has_subject(words: Sequence[Word], index: int) -> bool:
    return any(word.head == index and "subj" in (word.dep or "") for word in words)
