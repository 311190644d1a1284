"""Chooses where a long utterance can be divided with least harm to its reading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midsentence.results import Phrase, Utterance, Word
from midsentence.text.tokens import end_of

_TORN_ROLE, _TORN_ARC, _WAITING_WORD = 2, 1, 4  # what each costs a split point


class SplitPoint(NamedTuple):
    """Where a window starts. Its indices count from the start of the utterance."""

    word_index: int
    token_index: int
    reading: Utterance  # of the utterance, when the split point was chosen
    phrases: tuple[Phrase, ...]  # the reading's, before the split point
    fluent: str  # likewise


def best_split_point(reading: Utterance, token_indices: Sequence[int], choices: range) -> SplitPoint | None:
    """Before one of the words at `choices`, and never within a phrase, a value, a correction or a written word."""
    words = reading.words
    opened = {phrase.words[0]: number for number, phrase in enumerate(reading.phrases)}
    allowed = [at for at in choices if token_indices[at] in opened and _tears_nothing(reading, token_indices[at])]
    if not allowed:
        return None
    ties = [tie for tie in _ties(reading) if tie[1] >= token_indices[allowed[0]]]
    costs = {at: sum([cost for first, last, cost in ties if first < token_indices[at] <= last]) for at in allowed}
    word_index = min(reversed(allowed), key=costs.__getitem__)
    token_index = token_indices[word_index]
    count = opened[token_index]
    phrases = [p._replace(modifies=None) if (p.modifies or 0) >= count else p for p in reading.phrases[:count]]
    return SplitPoint(
        word_index=word_index,
        token_index=token_index,
        reading=reading,
        phrases=tuple(phrases),
        fluent=reading.fluent[: places_in(reading.fluent, reading.phrases, words)[token_index]],
    )


def places_in(fluent: str, phrases: Sequence[Phrase], words: Sequence[Word]) -> dict[int, int]:
    """Where each word that is meant starts in the fluent text."""
    places, end = {}, 0
    for phrase in phrases:
        for index in phrase.words:
            places[index] = start = fluent.find(text := words[index].text, end)
            end = start + len(text)
    return places


def _tears_nothing(reading: Utterance, token_index: int) -> bool:
    words = reading.words
    last, word = words[token_index - 1], words[token_index]
    last_spoken = next(word for word in reversed(words[:token_index]) if word.pos != "PUNCT" or word is words[0])
    return (
        end_of(last) < word.offset
        and not last_spoken.disfluency  # the punctuation around it is mended from both sides
        and not any(value.span[0] < token_index < value.span[1] for value in reading.values)
        and not any(c.old.start < word.offset < c.end for c in reading.corrections)
    )


def _ties(reading: Utterance) -> Iterator[tuple[int, int, int]]:
    """Two token indices, and what it costs to part them."""
    for index, word in enumerate(reading.words):
        if word.pos == "PUNCT" or word.disfluency or word.dep == "root":
            continue
        if word.head is None:
            yield index, len(reading.words), _WAITING_WORD
        elif word.head > index:
            yield index, word.head, _WAITING_WORD
        else:
            yield word.head, index, _TORN_ARC
    for clause in reading.clauses:
        if clause.action is not None:
            for role in clause.roles:
                yield min(role.span[0], clause.action), max(role.span[1] - 1, clause.action), _TORN_ROLE
