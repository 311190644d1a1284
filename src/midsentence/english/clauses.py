"""Builds clauses from the tree and the network's choice of roles: their spans, names, phrases and links."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from midsentence.english.network import Floats
from midsentence.english.structure import Tree
from midsentence.english.verbs import GOALS, UNNAMED, Verbs
from midsentence.results import Clause, Link, Phrase, Role
from midsentence.tokens import normalise

# Under the predicate of a copula, these belong to the clause and not to the attribute.
_OF_THE_CLAUSE = {"nsubj", "csubj", "cop", "aux", "mark", "expl", "cc", "discourse", "vocative", "parataxis", "advcl"}
_RECEIVING = ("iobj", "nsubj:pass")
_EARLY_NAMES = {"ARG2": "recipient"}  # before the verb, an ARG2 is nearly always a passive's subject


class Predicate(NamedTuple):
    """The network's word on one clause. `action` is None for the verb that has not been heard."""

    action: int | None
    roles: list[tuple[int, str, float]]  # head, label, probability; in the order of their heads
    expects: list[str]
    sense: Floats | None


class ClauseBuilder:
    def __init__(self, verbs: Verbs, senses: Floats, learned: Sequence[str]) -> None:
        self._verbs, self._sense_vectors, self._sense_biases = verbs, senses[:, :-1].copy(), senses[:, -1].copy()
        self._has_frames, self._has_roles = "frames" in learned, "roles" in learned

    def build(
        self,
        tree: Tree,
        relations: list[str],
        animate: Sequence[bool],
        predicates: list[Predicate],
        phrases: list[Phrase],
        phrase_of: list[int],
    ) -> tuple[Clause, ...]:
        """The main clause first, then the others in the order of their verbs."""
        if not predicates:
            return ()
        words = tree.words
        # A clause is the subtree under its top: the verb, or the word that a copula hangs from.
        tops = [
            p.action if p.action is None or relations[p.action] != "cop" else words[p.action].head for p in predicates
        ]
        main = next((n for n, top in enumerate(tops) if top is not None and relations[top] == "root"), None)
        if main is None and predicates[-1].action is None:
            main = len(tops) - 1
        if main:
            predicates.insert(0, predicates.pop(main))
            tops.insert(0, tops.pop(main))
        clause_at = {p.action: number for number, p in enumerate(predicates)}
        clause_at |= {top: number for number, top in reversed(list(enumerate(tops))) if top is not None}
        waiting = clause_at.get(None, tops.index(None) if None in tops else None)

        def owner(at: int | None) -> int | None:
            while at is not None and at not in clause_at:
                if relations[at] == "root":
                    return None
                at = words[at].head
            return waiting if at is None else clause_at[at]

        members: dict[int | None, list[int]] = {}
        for number, phrase in enumerate(phrases):
            members.setdefault(owner(phrase.head), []).append(number)

        clauses = []
        for number, (predicate, top) in enumerate(zip(predicates, tops, strict=True)):
            action, link = predicate.action, None
            if top is not None and (above := words[top].head) is not None:
                is_relative = relations[top] in ("acl", "amod") or words[top].dep == "advcl:relcl"
                kind = "relative" if is_relative else "coordinate" if relations[top] in ("conj", "parataxis") else ""
                link = Link(kind or "subordinate", owner(above), phrase_of[above] if is_relative else None)
            verb, roleset = (None, None) if action is None else self._verb(tree, action, predicate.sense)
            roles = []
            for head, label, chance in predicate.roles:
                name = self._name(label, roleset, action is None)
                if ((name in GOALS or name == UNNAMED) and words[head].dep in _RECEIVING[: 1 + (name != UNNAMED)]) or (name in GOALS and animate[head]):
                    name = "recipient"
                first, last = _span(tree, relations, head, predicate, top, clause_at)
                roles.append(Role(name, label, head, (first, last + 1), tree.quote(first, last), chance, words[head]))
            clauses.append(
                Clause(
                    action,
                    verb,
                    None if roleset is None else self._verbs.rolesets[roleset],
                    any(role.label == "ARGM-NEG" for role in roles) if self._has_roles else None,
                    tuple(members.get(number, ())),
                    link,
                    tuple(dict.fromkeys(self._name(label, roleset, action is None) for label in predicate.expects)),
                    tuple(roles),
                    None if action is None else words[action],
                )
            )
        return tuple(clauses)

    def _name(self, label: str, roleset: int | None, early: bool) -> str:
        return (early and _EARLY_NAMES.get(label)) or self._verbs.role_name(label, roleset)

    def _verb(self, tree: Tree, action: int, sense: Floats | None) -> tuple[str | None, int | None]:
        """The lemma with its particle, and the likeliest of its rolesets."""
        verbs, words = self._verbs, tree.words
        if not verbs.lemmas:
            return None, None
        lemma = verbs.lemma(normalise(words[action].text))
        verb = lemma
        for at in tree.children[action]:
            if words[at].dep == "compound:prt":
                verb += " " + normalise(words[at].text)
        choices = verbs.senses.get(verb) or verbs.senses.get(lemma)
        if not choices or sense is None or not self._has_frames:
            return verb, None
        if len(choices) == 1:
            return verb, choices[0]
        scores = np.dot(self._sense_vectors.take(choices, 0), sense) + self._sense_biases.take(choices)
        return verb, choices[scores.argmax()]


def _span(
    tree: Tree, relations: list[str], head: int, predicate: Predicate, top: int | None, clause_at: dict[int | None, int]
) -> tuple[int, int]:
    """A role's first and last word: its subtree, short of the branch that holds the verb or another of its roles."""
    children = tree.children[head]
    if not children:
        return head, head
    first = last = head
    others = [at for at, _, _ in predicate.roles if at != head]
    if predicate.action is not None:
        others.append(predicate.action)
    outer: list[int] = []  # "to the man who left": the preposition is not part of who left
    if top not in (head, None) and tree.words[head].head != top and _is_above(tree, head, top):
        outer = [at for at in children if relations[at] == "case" or relations[at] in _OF_THE_CLAUSE]
    for side in ([at for at in reversed(children) if at < head], [at for at in children if at > head]):
        for child in side:
            left, right = tree.extent(child)
            is_clausal = relations[child] in _OF_THE_CLAUSE or (relations[child] == "conj" and child in clause_at)
            if (head == top and is_clausal) or child in outer or any(left <= at <= right for at in others):
                break
            first, last = min(first, left), max(last, right)
    return first, last


def _is_above(tree: Tree, word: int, other: int | None) -> bool:
    while other is not None and other != word:
        other = tree.words[other].head
    return other == word
