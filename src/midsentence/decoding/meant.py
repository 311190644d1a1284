"""Goes from a disfluent utterance to the words that were meant, and from their parse back to the words as said."""

from collections.abc import Container, Sequence

import numpy as np

from midsentence.decoding.parses import Parse
from midsentence.editing import Draft
from midsentence.results import Role, Span, Word
from midsentence.runtime.graphs import Decisions
from midsentence.tokens import Token


def meant_tokens(draft: Draft, spaced: Sequence[tuple[int, bool]]) -> list[Token]:
    """`spaced` is all or part of `draft.spaced()`."""
    words = [(draft.words[index], is_spaced) for index, is_spaced in spaced]
    return [
        Token(
            word.text,
            word.offset,
            word.pos == "PUNCT",
            glued=bool(at) and not is_spaced,
            start=word.start,
            end=word.end,
        )
        for at, (word, is_spaced) in enumerate(words)
    ]


def decisions_for(decisions: Decisions, row: int, kept: list[int]) -> Decisions:
    """One row's decisions, as if the utterance had only the words at `kept`."""
    new_index = {old: new for new, old in enumerate(kept)}
    verbs = [
        (number, new_index[word_index])
        for number, (verb_row, word_index) in enumerate(decisions.verbs.tolist())
        if number and verb_row == row and word_index in new_index
    ]
    numbers = [0, *(number for number, _ in verbs)]
    own = slice(row, row + 1)
    arcs = decisions.arcs[own, kept][:, :, [*kept, -1]]
    return decisions._replace(
        pos=decisions.pos[own, kept],
        heads=arcs.argmax(-1),
        deps=decisions.deps[own, kept],
        animate=decisions.animate[own, kept],
        arcs=arcs,
        early_roles=decisions.early_roles[own, kept],
        verbs=np.array([(0, 0), *((0, word_index) for _, word_index in verbs)]),
        roles=decisions.roles[numbers][:, kept],
        expects=decisions.expects[numbers],
        senses=decisions.senses[numbers],
        mood=decisions.mood[own],
        early_expects=decisions.early_expects[own],
        values=None if decisions.values is None else decisions.values[own, kept],
        clauses=None if decisions.clauses is None else decisions.clauses[numbers],
    )


def reindexed(parse: Parse, origins: Sequence[int], moved: Container[int]) -> Parse:
    """The parse with each token index `i` turned into `origins[i]`. Its words stay in the order that they were meant.

    A span cannot cover words that lie apart, so it keeps those on the side of its head: `moved`, or not.
    """

    def span(meant: Span, head: int) -> Span:
        indices = [origins[index] for index in range(*meant) if (index in moved) == (head in moved)]
        return min(indices), max(indices) + 1

    def role(meant: Role) -> Role:
        own = tuple(values[value] for value in meant.values)
        head = meant.head
        return meant._replace(head=origins[head], span=span(meant.span, head), word=words[head], values=own)

    words: list[Word] = [word if word.head is None else word._replace(head=origins[word.head]) for word in parse.words]
    values = {
        value: value._replace(span=span(value.span, max(range(*value.span), key=moved.__contains__)))
        for value in parse.values
    }
    phrases = [
        phrase._replace(words=tuple(origins[index] for index in phrase.words), head=origins[phrase.head])
        for phrase in parse.phrases
    ]
    clauses = [
        clause._replace(
            action=None if clause.action is None else origins[clause.action],
            word=None if clause.action is None else words[clause.action],
            roles=tuple(map(role, clause.roles)),
        )
        for clause in parse.clauses
    ]
    return parse._replace(
        words=tuple(words), phrases=tuple(phrases), clauses=tuple(clauses), values=tuple(values.values())
    )
