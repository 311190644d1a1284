"""Turns the network's decisions into utterances."""

from collections.abc import Sequence

import numpy as np

from midsentence.annotation import DISFLUENCIES, MOODS, REPARANDUM, is_predicate
from midsentence.english.clauses import ClauseBuilder, Predicate
from midsentence.english.model_file import Lexicon
from midsentence.english.network import Decisions, Floats
from midsentence.english.phrases import find_phrases
from midsentence.english.structure import Tree
from midsentence.english.tree import ROOT, UNHEARD, best_tree, is_well_formed
from midsentence.results import Utterance, Word
from midsentence.tokens import Token, spell

Stretch = tuple[Sequence[Token], Sequence[int]]  # an utterance's tokens, and the places of those that are not marks

# How sure the network must be. An open utterance asks more of a role, since taking one back costs a listener more
# than waiting a word for it; and dropping a meant word is worse than keeping a slip.
_FINAL_ROLE, _OPEN_ROLE, _DISFLUENT = 0.4, 0.55, 0.55
_PENALTY = 1000.0


class Decoder:
    def __init__(self, lexicon: Lexicon, senses: Floats) -> None:
        labels = self._labels = lexicon.labels
        self._clauses = ClauseBuilder(lexicon.verbs, senses, labels.learned)
        self._universal = {dep: dep.split(":")[0] for dep in (*labels.deps, "root", "punct", REPARANDUM)}
        self._numbered = {label for label in labels.roles if label[3:].isdigit()}
        self._has_roles, self._has_disfluency = "roles" in labels.learned, "disfluency" in labels.learned

    def decode(self, stretches: Sequence[Stretch], decisions: Decisions, final: bool) -> list[Utterance]:
        size = decisions.tags.shape[1]
        tags, states = decisions.tags.tolist(), decisions.disfluency.tolist()
        animate = decisions.animate.tolist()
        verb_rows = {place: row for row, place in enumerate(decisions.verbs.tolist())}
        chosen: list[list[tuple[float, int, int]]] = [[] for _ in decisions.verbs]
        if self._has_roles:
            rows, columns = (decisions.role_chances > (_FINAL_ROLE if final else _OPEN_ROLE)).nonzero()
            chances, labels = decisions.role_chances[rows, columns].tolist(), decisions.roles[rows, columns].tolist()
            for row, *role in zip(rows.tolist(), chances, columns.tolist(), labels, strict=True):
                chosen[row].append(tuple(role))
        utterances = []
        for number, (tokens, places) in enumerate(stretches):
            disfluencies = self._disfluencies(states[number], tokens, places)
            words = self._words(tokens, places, tags[number], disfluencies, decisions.arcs[number], final)
            meant = [place for place, disfluency in zip(places, disfluencies, strict=True) if not disfluency]
            tree, relations = Tree(tokens, words, meant), [self._universal[word.dep or ""] for word in words]
            predicates = []
            for at, place in enumerate(places):
                word = words[place]
                if word.pos in ("VERB", "AUX") and not word.disfluency and is_predicate(word.pos, word.dep):
                    row = verb_rows[number * size + at]
                    roles = self._roles([role for role in chosen[row] if role[1] != at], places, disfluencies)
                    expects = [] if final else self._expects(decisions.expects[row], roles)
                    predicates.append(Predicate(place, roles, expects, decisions.senses[row]))
            if not final and self._has_roles and (early := self._early(decisions, number, places, disfluencies)):
                predicates.append(early)
            phrases, phrase_of = find_phrases(tree, relations)
            receives = [False] * len(words)
            for place, (score,) in zip(places, animate[number], strict=True):
                receives[place] = score > 0 and "animacy" in self._labels.learned
            clauses = self._clauses.build(tree, relations, receives, predicates, phrases, phrase_of)
            mood = MOODS[decisions.mood[number]] if "mood" in self._labels.learned else None
            if mood and tokens[-1].is_mark and any("?" in token.text for token in tokens[places[-1] + 1 :]):
                mood = "question"
            complete = round(decisions.complete.item(number), 3) if "complete" in self._labels.learned else None
            text = tree.text if len(meant) == len(places) else spell(tokens)
            start, end = tokens[0].start, tokens[-1].end
            utterances.append(
                Utterance(text, tree.text, None, start, end, complete, mood, tuple(words), tuple(phrases), clauses)
            )
        return utterances

    def only_marks(self, tokens: Sequence[Token]) -> Utterance:
        """Punctuation with no word, which the network never sees."""
        words = tuple(
            Word(t.text, t.offset, t.start, t.end, "PUNCT", 0 if at else None, "punct" if at else "root")
            for at, t in enumerate(tokens)
        )
        text = spell(tokens)
        return Utterance(text, text, None, tokens[0].start, tokens[-1].end, None, None, words, (), ())

    def _disfluencies(
        self, chances: list[list[float]], tokens: Sequence[Token], places: Sequence[int]
    ) -> list[str | None]:
        found: list[str | None] = [None] * len(places)
        if self._has_disfluency:
            for at, (fluent, filler, reparandum) in enumerate(chances):
                if at and tokens[places[at]].glued and places[at] == places[at - 1] + 1:
                    found[at] = found[at - 1]  # a written word stays or goes whole
                elif 1 - fluent > _DISFLUENT:
                    found[at] = DISFLUENCIES[1 if filler > reparandum else 2]
        return found

    def _words(
        self,
        tokens: Sequence[Token],
        places: Sequence[int],
        tags: list[list[int]],
        disfluencies: list[str | None],
        arcs: Floats,
        final: bool,
    ) -> list[Word]:
        size, pos_names, dep_names = len(places), self._labels.pos, self._labels.deps
        heads = [ROOT if head == at else UNHEARD if head == size else head for at, (_, head, _) in enumerate(tags)]
        if any(disfluencies):
            heads = best_tree(_shunning(arcs, disfluencies), final)
        elif not is_well_formed(heads, final):
            heads = best_tree(arcs, final)
        words = []
        for place, (pos, _, dep), head, disfluency in zip(places, tags, heads, disfluencies, strict=True):
            text, offset, _, _, start, end = tokens[place]
            relation = "root" if head == ROOT else REPARANDUM if disfluency == REPARANDUM else dep_names[dep]
            if relation == REPARANDUM and not disfluency and self._has_disfluency:
                relation = "dep"
            above = places[head] if head >= 0 else None
            words.append(Word(text, offset, start, end, pos_names[pos], above, relation, disfluency))
        return words if size == len(tokens) else _with_marks(tokens, places, words, heads)

    def _roles(
        self, chosen: list[tuple[float, int, int]], places: Sequence[int], disfluencies: list[str | None]
    ) -> list[tuple[int, str, float]]:
        """Disfluent words fill no role, and a numbered role goes to its likeliest word alone."""
        roles, taken = [], set()
        for chance, at, role in sorted(chosen, reverse=True):
            label = self._labels.roles[role]
            if not disfluencies[at] and label not in taken:
                roles.append((places[at], label, round(chance, 3)))
                if label in self._numbered:
                    taken.add(label)
        return sorted(roles)

    def _expects(self, scores: Floats, roles: list[tuple[int, str, float]]) -> list[str]:
        likely = [label for label, score in zip(self._labels.roles, scores.tolist(), strict=True) if score > 0]
        return [label for label in likely[likely[:1] == [self._labels.roles[0]] :] if all(label != r[1] for r in roles)]

    def _early(
        self, decisions: Decisions, number: int, places: Sequence[int], disfluencies: list[str | None]
    ) -> Predicate | None:
        """The clause whose verb has not been heard, if any word is likely to have a role in it."""
        scores = decisions.early_roles[number]
        chosen = []
        for at, role in enumerate(scores.argmax(1).tolist()):
            if role:
                chosen.append((1 / float(np.exp(scores[at] - scores[at, role]).sum()), at, role))
        roles = self._roles(chosen, places, disfluencies)
        return Predicate(None, roles, self._expects(decisions.early_expects[number], roles), None) if roles else None


def _shunning(arcs: Floats, disfluencies: list[str | None]) -> Floats:
    """Scores by which meant words hang from meant words, and a reparandum from the first word of its repair."""
    rank = np.array([DISFLUENCIES.index(disfluency) if disfluency else 0 for disfluency in disfluencies])
    scores = arcs.copy()
    scores[:, :-1] -= _PENALTY * (rank[None, :] > rank[:, None]).astype(np.float32)
    scores[np.diag_indices(len(rank))] -= _PENALTY * (rank > rank.min()).astype(np.float32)
    repair = None
    for at in reversed(range(len(rank))):
        if not disfluencies[at]:
            repair = at
        elif disfluencies[at] == REPARANDUM and repair is not None:
            scores[at, repair] += _PENALTY
    return scores


def _with_marks(tokens: Sequence[Token], places: Sequence[int], spoken: list[Word], heads: list[int]) -> list[Word]:
    """Closing marks hang from the root, and the others from the word that they are written with."""
    by_place, words = dict(zip(places, spoken, strict=True)), []
    root = places[heads.index(ROOT)] if ROOT in heads else places[-1]
    before, opening = 0, False
    for at, token in enumerate(tokens):
        if at in by_place:
            words.append(by_place[at])
            before, opening = before + 1, False
            continue
        opening = opening or not token.glued or not before
        head = root if before == len(places) else places[before if opening else before - 1]
        words.append(Word(token.text, token.offset, token.start, token.end, "PUNCT", head, "punct"))
    return words
