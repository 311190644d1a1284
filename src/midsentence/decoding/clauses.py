"""Builds clauses from the tree and the network's choice of roles: their verbs, role names, phrases and links."""

from collections.abc import Sequence
from typing import NamedTuple

from midsentence.decoding.spans import role_span
from midsentence.decoding.structure import Tree
from midsentence.results import Clause, Link, Phrase, Role
from midsentence.runtime.graphs import Floats
from midsentence.runtime.verbs import GOALS, UNNAMED, Verbs
from midsentence.tokens import normalise

_RECEIVING = ("iobj", "nsubj:pass")
_LINKS = {"acl": "relative", "amod": "relative", "conj": "coordinate", "parataxis": "coordinate"}


class Predicate(NamedTuple):
    """The network's word on one clause. `action` is None for the verb that has not been heard."""

    action: int | None
    roles: list[tuple[int, str, float]]  # head, label, probability; in the order of their heads
    expects: list[str]
    sense: Floats | None


class ClauseBuilder:
    def __init__(self, verbs: Verbs, senses: Floats, learned: Sequence[str]) -> None:
        self._verbs, self._senses = verbs, senses
        self._has_frames, self._has_roles = "frames" in learned, "roles" in learned
        self._choices: dict[str, tuple[Floats, Floats]] = {}  # for each verb met, its rolesets' vectors and biases

    def build(
        self,
        tree: Tree,
        animate: Floats | None,
        predicates: list[Predicate],
        phrases: list[Phrase],
        phrase_of: list[int],
    ) -> tuple[Clause, ...]:
        """The main clause first, then the others in the order of their verbs."""
        words, relations = tree.words, tree.relations
        # A clause is the subtree under its top: the verb, or the word that a copula hangs from.
        tops = [at if at is None or relations[at] != "cop" else words[at].head for at, _, _, _ in predicates]
        if len(tops) > 1:
            ranks = [0 if top is not None and relations[top] == "root" else 1 if top is None else 2 for top in tops]
            main = ranks.index(min(ranks))
            predicates.insert(0, predicates.pop(main))
            tops.insert(0, tops.pop(main))
        clause_at: dict[int | None, int] = {}
        for number, top in enumerate(tops):
            clause_at.setdefault(top, number)
            clause_at[predicates[number].action] = number

        def owner(at: int | None) -> int | None:
            while at not in clause_at:
                if at is None or relations[at] == "root":
                    return None
                at = words[at].head
            return clause_at[at]

        members: dict[int | None, list[int]] = {}
        for number, phrase in enumerate(phrases):
            members.setdefault(owner(phrase.head), []).append(number)

        clauses = []
        for number, (action, found, expected, sense) in enumerate(predicates):
            top, link, roles, negated = tops[number], None, [], False if self._has_roles else None
            if top is not None and (above := words[top].head) is not None and (parent := owner(above)) != number:
                kind = "relative" if words[top].dep == "advcl:relcl" else _LINKS.get(relations[top], "subordinate")
                link = Link(kind, parent, phrase_of[above] if kind == "relative" else None)
            verb, roleset = (None, None) if action is None else self._verb(tree, action, sense)
            for head, label, chance in found:
                name, word = self._verbs.role_name(label, roleset), words[head]
                if name in GOALS:
                    if word.dep in _RECEIVING or (animate is not None and animate.item(tree.places.index(head)) > 0):
                        name = "recipient"
                elif name == UNNAMED and word.dep == "iobj":
                    name = "recipient"
                elif label == "ARGM-NEG":
                    negated = True
                first = last = head
                if tree.children[head]:
                    others = [at for at, _, _ in found if at != head] + ([] if action is None else [action])
                    first, last = role_span(tree, head, top, others, clause_at)
                roles.append(Role(name, label, head, (first, last + 1), tree.quote(first, last), chance, word))
            frame = None if roleset is None else self._verbs.rolesets[roleset]
            expects = (
                tuple(dict.fromkeys(self._verbs.role_name(label, roleset) for label in expected)) if expected else ()
            )
            own_phrases, action_word = tuple(members.get(number, ())), None if action is None else words[action]
            clauses.append(Clause(action, verb, frame, negated, own_phrases, link, expects, tuple(roles), action_word))
        return tuple(clauses)

    def _verb(self, tree: Tree, action: int, sense: Floats | None) -> tuple[str | None, int | None]:
        """The lemma with its particle, and the likeliest of its rolesets."""
        verbs, words = self._verbs, tree.words
        if not verbs.lemmas:
            return None, None
        verb = lemma = verbs.lemma(normalise(words[action].text))
        for at in tree.children[action]:
            if words[at].dep == "compound:prt":
                verb += " " + normalise(words[at].text)
        listed = verb if verb in verbs.senses else lemma
        choices = verbs.senses.get(listed)
        if not choices or sense is None or not self._has_frames:
            return verb, None
        if len(choices) == 1:
            return verb, choices[0]
        if listed not in self._choices:
            self._choices[listed] = self._senses[choices, :-1], self._senses[choices, -1]
        vectors, biases = self._choices[listed]
        return verb, choices[(vectors.dot(sense) + biases).argmax()]
