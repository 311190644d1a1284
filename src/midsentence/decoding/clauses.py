"""Builds clauses from the tree and the network's choice of roles: their verbs, and their roles' names and spans."""

from collections.abc import Sequence

from midsentence.decoding.arrays import Floats
from midsentence.decoding.layout import ClauseLayout
from midsentence.decoding.spans import role_span
from midsentence.decoding.structure import Tree
from midsentence.decoding.verbs import FRAME_LABELS, GOALS, UNNAMED, Verbs
from midsentence.results import Clause, Phrase, Role, Value
from midsentence.text.tokens import new_record, normalise

_RECEIVING = ("iobj", "nsubj:pass")
_VAGUE = ("direction", "path", UNNAMED)


class ClauseBuilder:
    def __init__(self, verbs: Verbs, senses: Floats, learned: Sequence[str]) -> None:
        self._verbs, self._senses = verbs, senses
        self._has_frames, self._has_roles = "frames" in learned, "roles" in learned
        self._choices: dict[str, tuple[Floats, Floats]] = {}  # for each verb met, its rolesets' vectors and biases

    def build(
        self,
        layout: ClauseLayout,
        animate: Floats | None,
        phrases: list[Phrase],
        phrase_of: list[int],
        values: Sequence[Value],
    ) -> tuple[Clause, ...]:
        tree, members, clauses = layout.tree, layout.members(phrases), []
        for number, (action, chosen, expected, sense, status, tense, negated) in enumerate(layout.predicates):
            verb, roleset = (None, None) if action is None else self._verb(tree, action, sense)
            if negated is None and self._has_roles:
                negated = any(label == "ARGM-NEG" for _, label, _ in chosen)
            expects = dict.fromkeys([self._verbs.role_name(label, roleset) for label in expected]) if expected else ()
            clause = Clause(
                action=action,
                verb=verb,
                frame=None if roleset is None else self._verbs.rolesets[roleset],
                negated=negated,
                phrases=tuple(members.get(number, ())),
                link=layout.link(number, phrase_of),
                expects=tuple(expects),
                roles=self._roles(layout, number, roleset, animate, values),
                word=None if action is None else tree.words[action],
                status=status,
                tense=tense,
            )
            clauses.append(clause)
        return tuple(clauses)

    def _roles(
        self, layout: ClauseLayout, clause: int, roleset: int | None, animate: Floats | None, values: Sequence[Value]
    ) -> tuple[Role, ...]:
        tree, predicate, roles = layout.tree, layout.predicates[clause], []
        taken = [tree.spoken[word_index] for word_index, _, _ in predicate.roles]
        if predicate.action is not None:
            taken.append(predicate.action)
        for word_index, label, probability in predicate.roles:
            first = last = head = tree.spoken[word_index]
            if tree.children[head]:
                others = [index for index in taken if index != head]
                first, last = role_span(tree, head, layout.tops[clause], others, layout.clause_at)
            own: tuple[Value, ...] = ()
            if values:
                first, last = _with_whole_values(first, last, values, taken, head)
                own = tuple([value for value in values if first <= value.span[0] and value.span[1] <= last + 1])
            name, word = self._verbs.role_name(label, roleset), tree.words[head]
            if name in _VAGUE and first < head:
                name = self._verbs.directions.get(normalise(tree.words[first].text), name)
            if name in GOALS:
                if word.dep in _RECEIVING or (animate is not None and animate.item(word_index) > 0):
                    name = "recipient"
            elif word.dep == "iobj" and label in FRAME_LABELS and name != "source":
                name = "recipient"  # whichever number the roleset gives it
            text = tree.quote(first, last)
            if name == "modal":
                text = self._verbs.modals.get(normalise(text), text)
            fields = name, label, head, (first, last + 1), text, probability, word, own
            roles.append(new_record(Role, fields))
        return tuple(roles)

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


def _with_whole_values(first: int, last: int, values: Sequence[Value], taken: list[int], head: int) -> tuple[int, int]:
    """A role never holds half of a value, unless the other half has a part of its own in the clause."""
    for value in values:
        start, stop = value.span
        if start <= last and first < stop and not any(start <= index < stop and index != head for index in taken):
            first, last = min(first, start), max(last, stop - 1)
    return first, last
