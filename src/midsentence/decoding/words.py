"""Builds an utterance's words from the network's decisions: tags, disfluencies, and a well-formed tree."""

from collections.abc import Sequence

import numpy as np

from midsentence.annotation import DISFLUENCIES, FILLER, REPARANDUM
from midsentence.decoding.tree import ROOT, UNHEARD, best_tree, is_well_formed
from midsentence.results import Word
from midsentence.runtime.graphs import Decisions, Floats
from midsentence.runtime.labels import Labels
from midsentence.tokens import Token, new_record

_FLUENT = 0.45  # a word is kept unless it is less likely than this to be meant: dropping one is the worse fault
_PENALTY = 1000.0


class WordBuilder:
    def __init__(self, labels: Labels) -> None:
        self._pos, self._has_disfluency = labels.pos, "disfluency" in labels.learned
        # Only a word that is marked as a reparandum gets that relation.
        self._deps = ["dep" if dep == REPARANDUM and self._has_disfluency else dep for dep in labels.deps]

    def build(
        self, stretches: Sequence[tuple[Sequence[Token], Sequence[int]]], decisions: Decisions, final: bool
    ) -> list[list[Word]]:
        size, pos_names, dep_names = decisions.pos.shape[1], self._pos, self._deps
        fluency = decisions.disfluency[:, :, 0].tolist()
        columns = zip(stretches, decisions.pos.tolist(), decisions.heads.tolist(), decisions.deps.tolist(), strict=True)
        built = []
        for number, ((tokens, places), tags, best, deps) in enumerate(columns):
            disfluencies: list[str | None] = [None] * size
            heads = [ROOT if head == at else UNHEARD if head == size else head for at, head in enumerate(best)]
            if self._has_disfluency and min(fluency[number]) < _FLUENT:
                disfluencies = _disfluencies(decisions.disfluency[number].tolist(), tokens, places)
                heads = best_tree(_shunning(decisions.arcs[number], disfluencies), final)
            elif not is_well_formed(heads, final):
                heads = best_tree(decisions.arcs[number], final)
            words = []
            for place, tag, head, dep, disfluency in zip(places, tags, heads, deps, disfluencies, strict=True):
                text, offset, _, _, start, end = tokens[place]
                relation = "root" if head == ROOT else REPARANDUM if disfluency == REPARANDUM else dep_names[dep]
                above = places[head] if head >= 0 else None
                words.append(new_record(Word, (text, offset, start, end, pos_names[tag], above, relation, disfluency)))
            built.append(words if size == len(tokens) else _with_marks(tokens, places, words, heads))
        return built


def _disfluencies(chances: list[list[float]], tokens: Sequence[Token], places: Sequence[int]) -> list[str | None]:
    found: list[str | None] = []
    for at, (fluent, filler, reparandum) in enumerate(chances):
        if at and tokens[places[at]].glued and places[at] == places[at - 1] + 1:
            found.append(found[-1])  # a written word stays or goes whole
        else:
            found.append(None if fluent >= _FLUENT else FILLER if filler > reparandum else REPARANDUM)
    return found


def _shunning(arcs: Floats, disfluencies: list[str | None]) -> Floats:
    """Scores by which meant words hang from meant words, and a reparandum from the first word of its repair."""
    rank = np.array([DISFLUENCIES.index(disfluency) if disfluency else 0 for disfluency in disfluencies])
    scores, least, repair = arcs.copy(), rank.min(), None
    scores[:, :-1][rank > rank[:, None]] -= _PENALTY
    for at in reversed(range(len(rank))):
        if not disfluencies[at]:
            repair = at
        elif rank[at] > least:
            scores[at, at] -= _PENALTY
        if disfluencies[at] == REPARANDUM and repair is not None:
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
