"""Where an utterance's clauses lie in its tree, and how they hang from each other."""

from typing import NamedTuple

from midsentence.decoding.arrays import Floats
from midsentence.decoding.roles import Chosen
from midsentence.decoding.structure import Tree
from midsentence.results import Link, Phrase

_LINKS = {"acl": "relative", "amod": "relative", "conj": "coordinate", "parataxis": "coordinate"}


class Predicate(NamedTuple):
    """What the network says of one clause. `action` is a token index, or None for a verb that has not been heard."""

    action: int | None
    roles: list[Chosen]  # by word index
    expects: list[str]
    sense: Floats | None = None
    status: str | None = None
    tense: str | None = None
    negated: bool | None = None


class ClauseLayout:
    """The main clause comes first, then the others in the order of their verbs."""

    __slots__ = ("clause_at", "predicates", "tops", "tree")

    def __init__(self, tree: Tree, predicates: list[Predicate]) -> None:
        words, relations = tree.words, tree.relations
        # A clause is the subtree under its top: the verb, or the word that a copula hangs from.
        tops = [
            p.action if p.action is None or relations[p.action] != "cop" else words[p.action].head for p in predicates
        ]
        self.clause_at: dict[int | None, int] = {}
        if len(tops) > 1:
            _merge_semi_modals(tree, predicates, tops)
            ranks = [1 if top is None else 0 if relations[top] == "root" else 2 for top in tops]
            main = ranks.index(min(ranks))
            predicates.insert(0, predicates.pop(main))
            tops.insert(0, tops.pop(main))
        for number, top in enumerate(tops):
            self.clause_at.setdefault(top, number)
            self.clause_at[predicates[number].action] = number
        self.tree, self.predicates, self.tops = tree, predicates, tops

    def owner(self, index: int | None) -> int | None:
        """The clause that a word is in, if it is in any."""
        while index not in self.clause_at:
            if index is None or self.tree.relations[index] == "root":
                return None
            index = self.tree.words[index].head
        return self.clause_at[index]

    def members(self, phrases: list[Phrase]) -> dict[int | None, list[int]]:
        """The indices of each clause's own phrases."""
        members: dict[int | None, list[int]] = {}
        for number, phrase in enumerate(phrases):
            members.setdefault(self.owner(phrase.head), []).append(number)
        return members

    def link(self, clause: int, phrase_of: list[int]) -> Link | None:
        top, words = self.tops[clause], self.tree.words
        if top is None or (above := words[top].head) is None or (parent := self.owner(above)) == clause:
            return None
        kind = "relative" if words[top].dep == "advcl:relcl" else _LINKS.get(self.tree.relations[top], "subordinate")
        return Link(kind=kind, clause=parent, phrase=phrase_of[above] if kind == "relative" else None)


def _merge_semi_modals(tree: Tree, predicates: list[Predicate], tops: list[int | None]) -> None:
    """A verb with no roles but a complement, as in "gonna leave", is part of that complement's clause."""
    for number in reversed(range(len(predicates))):
        action = predicates[number].action
        if action is None or predicates[number].roles or tops[number] != action:
            continue
        complements = [index for index in tree.children[action] if tree.relations[index] == "xcomp" and index in tops]
        if complements and predicates[inner := tops.index(complements[0])].roles:
            tops[inner] = action
            del predicates[number], tops[number]
