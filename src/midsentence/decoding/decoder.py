"""Turns the network's decisions into utterances."""

import math
from collections.abc import Sequence

import numpy as np

from midsentence.annotation import MOODS, REPARANDUM, is_predicate
from midsentence.decoding.clauses import ClauseBuilder, Predicate
from midsentence.decoding.phrases import find_phrases
from midsentence.decoding.structure import Tree
from midsentence.decoding.words import WordBuilder
from midsentence.results import Activation, Utterance, Word
from midsentence.runtime.graphs import Decisions, Floats
from midsentence.runtime.model_file import Lexicon
from midsentence.tokens import Token, spell

Stretch = tuple[Sequence[Token], Sequence[int]]  # an utterance's tokens, and the places of those that are not marks
_Candidate = tuple[float, int, int]  # a role's probability, its word, and its label's number less one

# How sure the network must be of a role. A guess made before the verb is known to be only a guess.
_FINAL_ROLE, _EARLY_ROLE, _EXPECTED = 0.4, 0.3, 0.0  # the last is a logit
# In an open utterance, by how many words have come since the role could first be seen. Taking one back costs a listener
# more than waiting a word for it, so a new role needs more than one that has stood.
_OPEN_ROLE = (0.8, 0.6, 0.4)
_FAINT = 0.005


class Decoder:
    def __init__(self, lexicon: Lexicon, senses: Floats) -> None:
        labels, self._verbs = lexicon.labels, lexicon.verbs
        self._learned, self._role_labels = set(labels.learned), labels.roles[1:]
        self._words, self._clauses = WordBuilder(labels), ClauseBuilder(lexicon.verbs, senses, labels.learned)
        deps = (*labels.deps, "root", "punct", REPARANDUM)
        self._universal: dict[str | None, str] = {dep: dep.split(":")[0] for dep in deps}
        self._numbered = {label for label in labels.roles if label[3:].isdigit()}

    def decode(self, stretches: Sequence[Stretch], decisions: Decisions, final: bool) -> list[Utterance]:
        verbs: list[list[tuple[int, int]]] = [[] for _ in stretches]
        for row, (number, at) in enumerate(decisions.verbs[1:].tolist(), 1):
            verbs[number].append((row, at))
        candidates = _candidates(decisions.roles, _FINAL_ROLE if final else _OPEN_ROLE[-1])
        early = None if final else _candidates(decisions.early_roles, _EARLY_ROLE)
        all_words = self._words.build(stretches, decisions, final)
        utterances = []
        for number, ((tokens, places), words) in enumerate(zip(stretches, all_words, strict=True)):
            predicates = []
            for row, at in verbs[number]:
                word = words[places[at]]
                if not word.disfluency and is_predicate(word.pos, word.dep):
                    found = candidates[row] if final else _standing(candidates[row], at, len(places))
                    roles = self._roles(found, places, words, at)
                    expects = [] if final else self._expects(decisions.expects[row, 0], roles)
                    predicates.append(Predicate(places[at], roles, expects, decisions.senses[row, 0]))
            if early and early[number] and (roles := self._roles(early[number], places, words, None)):
                predicates.append(Predicate(None, roles, self._expects(decisions.early_expects[number], roles), None))
            tree = Tree(tokens, places, words, [self._universal[word.dep] for word in words])
            phrases, phrase_of = find_phrases(tree)
            animate = decisions.animate[number] if "animacy" in self._learned else None
            utterances.append(
                Utterance(
                    tree.text if len(tree.meant) == len(places) else spell(tokens),
                    tree.text,
                    None,
                    tokens[0].start,
                    tokens[-1].end,
                    round(0.5 + math.tanh(decisions.complete.item(number) / 2) / 2, 3),  # the logistic function
                    self._mood(decisions.mood[number], tokens[places[-1] + 1 :]),
                    tuple(words),
                    tuple(phrases),
                    self._clauses.build(tree, animate, predicates, phrases, phrase_of) if predicates else (),
                )
            )
        return utterances

    def activations(self, stretch: Stretch, decisions: Decisions, final: bool) -> list[Activation]:
        """For each word and label, the highest probability under any verb, heard or still to come."""
        (tokens, places), (utterance,) = stretch, self.decode([stretch], decisions, final)
        actions = {clause.action for clause in utterance.clauses}
        rows = [row for row, (_, at) in enumerate(decisions.verbs.tolist()) if row and places[at] in actions]
        chances = np.concatenate([decisions.roles[rows], decisions.early_roles * (not final)]).max(0, keepdims=True)
        names = {(role.head, role.label): role.role for clause in utterance.clauses for role in clause.roles}
        found = []
        for chance, at, number in _candidates(chances, _FAINT)[0]:
            token, label = tokens[places[at]], self._role_labels[number]
            name = names.get((places[at], label)) or self._verbs.role_name(label, None)
            found.append(Activation(token.offset, token.text, label, name, round(chance, 3)))
        return found

    def only_marks(self, tokens: Sequence[Token]) -> Utterance:
        """Punctuation with no word, which the network never sees."""
        words = tuple(
            Word(t.text, t.offset, t.start, t.end, "PUNCT", 0 if at else None, "punct" if at else "root")
            for at, t in enumerate(tokens)
        )
        text = spell(tokens)
        return Utterance(text, text, None, tokens[0].start, tokens[-1].end, None, None, words, (), ())

    def _mood(self, scores: Floats, closing: Sequence[Token]) -> str | None:
        if "mood" not in self._learned:
            return None
        return "question" if closing and any("?" in mark.text for mark in closing) else MOODS[int(scores.argmax())]

    def _roles(
        self, candidates: list[_Candidate], places: Sequence[int], words: list[Word], verb: int | None
    ) -> list[tuple[int, str, float]]:
        """Disfluent words fill no role, a word fills at most one, and a numbered role goes to one word."""
        roles = []
        taken: set[object] = {verb}
        for chance, at, number in sorted(candidates, reverse=True):
            label = self._role_labels[number]
            if at not in taken and label not in taken and not words[places[at]].disfluency:
                roles.append((places[at], label, int(chance * 1000 + 0.5) / 1000))
                taken.add(at)
                if label in self._numbered:
                    taken.add(label)
        roles.sort()
        return roles

    def _expects(self, scores: Floats, roles: list[tuple[int, str, float]]) -> list[str]:
        logits = scores.tolist()[1:]
        if not logits or max(logits) <= _EXPECTED:
            return []
        filled = {label for _, label, _ in roles}
        pairs = zip(self._role_labels, logits, strict=True)
        return [label for label, logit in pairs if logit > _EXPECTED and label not in filled]


def _standing(candidates: list[_Candidate], verb: int, heard: int) -> list[_Candidate]:
    oldest = len(_OPEN_ROLE) - 1
    return [role for role in candidates if role[0] > _OPEN_ROLE[min(heard - 1 - max(role[1], verb), oldest)]]


def _candidates(chances: Floats, least: float) -> list[list[_Candidate]]:
    """For each row of [rows, N, R], the roles whose probability is above `least`."""
    found: list[list[_Candidate]] = [[] for _ in range(len(chances))]
    chances = chances[:, :, 1:]
    rows, words, labels = likely = (chances > least).nonzero()
    candidates = zip(chances[likely].tolist(), words.tolist(), labels.tolist(), strict=True)
    for row, candidate in zip(rows.tolist(), candidates, strict=True):
        found[row].append(candidate)
    return found
