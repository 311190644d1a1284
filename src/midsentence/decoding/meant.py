"""Goes from a disfluent utterance to the words that were meant, and from their parse back to the words as said."""

from collections.abc import Container, Sequence

import numpy as np

from midsentence.decoding.parses import Parse
from midsentence.decoding.scores import Decisions
from midsentence.editing.draft import Draft
from midsentence.results import Phrase, Role, Span, Word
from midsentence.text.tokens import Token, new_record


def meant_tokens(draft: Draft, spaced: Sequence[tuple[int, bool]]) -> list[Token]:
    """`spaced` is all or part of `draft.spaced()`."""
    tokens: list[Token] = []
    for index, is_spaced in spaced:
        word, glued = draft.words[index], bool(tokens) and not is_spaced
        tokens.append(new_record(Token, (word.text, word.offset, word.pos == "PUNCT", glued, word.start, word.end)))
    return tokens


def decisions_for(decisions: Decisions, row: int, kept: list[int]) -> Decisions:
    """One row's decisions, as if the utterance had only the words at `kept`."""
    new_index = {old: new for new, old in enumerate(kept)}
    verbs = [
        (number, new_index[word_index])
        for number, (verb_row, word_index) in enumerate(decisions.verbs.tolist())
        if number and verb_row == row and word_index in new_index
    ]
    numbers = np.array([0, *(number for number, _ in verbs)])
    own = slice(row, row + 1)
    words = np.array(kept)
    arcs = decisions.arcs[own].take(words, 1).take([*kept, -1], 2)
    return decisions._replace(
        pos=decisions.pos[own].take(words, 1),
        heads=arcs.argmax(-1),
        deps=decisions.deps[own].take(words, 1),
        animate=decisions.animate[own].take(words, 1),
        arcs=arcs,
        early_roles=decisions.early_roles[own].take(words, 1),
        verbs=np.array([(0, 0), *((0, word_index) for _, word_index in verbs)]),
        roles=decisions.roles.take(numbers, 0).take(words, 1),
        expects=decisions.expects.take(numbers, 0),
        senses=decisions.senses.take(numbers, 0),
        mood=decisions.mood[own],
        early_expects=decisions.early_expects[own],
        values=None if decisions.values is None else decisions.values[own].take(words, 1),
        value_labels=None if decisions.value_labels is None else decisions.value_labels[own].take(words, 1),
        clauses=None if decisions.clauses is None else decisions.clauses.take(numbers, 0),
    )


def reindexed(parse: Parse, origins: Sequence[int], moved: Container[int]) -> Parse:
    """The parse with each token index `i` turned into `origins[i]`. Its words stay in the order that they were meant.

    A span cannot cover words that lie apart, so it keeps those on the side of its head: `moved`, or not.
    """

    def span(meant: Span, head: int) -> Span:
        is_moved = head in moved
        indices = [origins[index] for index in range(*meant) if (index in moved) == is_moved]
        return min(indices), max(indices) + 1

    def role(meant: Role) -> Role:
        name, label, head, meant_span, text, p, _, meant_values = meant
        own = tuple(map(values.__getitem__, meant_values))
        return new_record(Role, (name, label, origins[head], span(meant_span, head), text, p, words[head], own))

    words = [
        new_record(Word, (text, offset, start, end, pos, None if head is None else origins[head], dep, disfluency))
        for text, offset, start, end, pos, head, dep, disfluency in parse.words
    ]
    values = {
        value: value._replace(span=span(value.span, max(range(*value.span), key=moved.__contains__)))
        for value in parse.values
    }
    phrases = [
        new_record(Phrase, (kind, tuple(map(origins.__getitem__, members)), origins[head], modifies, text))
        for kind, members, head, modifies, text in parse.phrases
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
