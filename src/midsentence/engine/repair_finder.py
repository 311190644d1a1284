"""Decides which words were not meant. A repair is decided as one thing, against the reading that keeps every word.

The parsing network only suspects. It removes what it is certain is a hesitation or an exact repeat, and all else goes
to the repair network, which is stronger, slower, and hears punctuation and the utterances before.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from midsentence.decoding.arrays import Floats
from midsentence.decoding.boundaries import logit
from midsentence.decoding.repair_candidates import is_distant, likely_fillers, likely_repairs, runs_of
from midsentence.decoding.scores import Decisions
from midsentence.decoding.segment import Segment
from midsentence.decoding.stakes import bar_for
from midsentence.decoding.thresholds import Thresholds
from midsentence.editing.repairs import Repair, repeated_length
from midsentence.engine.features import joined
from midsentence.engine.graphs import Graphs
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.repair_features import MOST_EARLIER_WORDS, repair_cues
from midsentence.engine.repair_scores import repair_scores
from midsentence.results import Correction, Excerpt, Hesitation
from midsentence.text.tokens import Token, end_of, normalise, spell

_READ_ON = 6  # words after the last suspect one that the repair network reads, until the utterance is finished


class Disfluencies(NamedTuple):
    hesitations: tuple[Hesitation, ...]
    corrections: tuple[Correction, ...] = ()
    retracted: tuple[Hesitation, ...] = ()  # those of `hesitations` that a model with no repair network calls reparanda


class _Passage:
    """An utterance's words, after some earlier ones."""

    def __init__(self, segment: Segment, earlier: Sequence[Segment] = ()) -> None:
        self.tokens: list[Token] = []
        indices: list[int] = []
        for part in (*earlier, segment):
            indices += [len(self.tokens) + index for index in part.token_indices]
            self.tokens += part.tokens
        self._indices = indices[-len(segment.token_indices) - MOST_EARLIER_WORDS :]
        self.first = len(self._indices) - len(segment.token_indices)  # the utterance's own first word
        self.words = [self.tokens[index] for index in self._indices]
        self.spellings = [normalise(word.text) for word in self.words]
        ends = pairwise([*self._indices, len(self.tokens)])
        self.punctuation = [joined(self.tokens[index + 1 : following]) for index, following in ends]
        self.glued = [bool(at and word.glued and not self.punctuation[at - 1]) for at, word in enumerate(self.words)]

    def is_whole(self, words: range) -> bool:
        """A written word stays or goes whole."""
        return not any(self.glued[edge] for edge in (words.start, words.stop) if edge < len(self.words))

    def excerpt(self, words: range) -> Excerpt:
        tokens = self.tokens[self._indices[words[0]] : self._indices[words[-1]] + 1]
        return Excerpt(start=tokens[0].offset, end=end_of(tokens[-1]), text=spell(tokens))

    def hesitation(self, words: range, probability: float) -> Hesitation:
        return Hesitation(*self.excerpt(words), p=round(probability, 3))

    def correction(self, repair: Repair) -> Correction:
        kind = repair.kind(self.spellings)
        new = repair.new
        if kind == "repeat" and not repair.term:
            length = repeated_length(self.spellings[repair.old.start : repair.old.stop], self.spellings[new.start :])
            new = range(new.start, new.start + length)
        return Correction(
            kind=kind,
            old=self.excerpt(repair.old),
            new=self.excerpt(new) if new else None,
            p=round(repair.p, 3),
            term=self.excerpt(repair.term) if repair.term else None,
        )


class RepairFinder:
    def __init__(self, graphs: Graphs, lexicon: Lexicon, thresholds: Thresholds) -> None:
        self._graphs, self._vocabulary, self._thresholds = graphs, lexicon.vocabulary, thresholds
        self._tags = lexicon.labels.pos
        self._has_disfluency = "disfluency" in lexicon.labels.learned
        self._has_repair_network = "corrections" in lexicon.labels.learned
        self._suspect_logit = logit(thresholds.suspect)

    def find(
        self,
        segments: Sequence[Segment],
        earlier: Sequence[Sequence[Segment]],
        decisions: Decisions,
        cancels: Sequence[bool],
        finished: bool,
    ) -> dict[int, Disfluencies]:
        """For the rows of a batch that have any. `earlier` are the utterances that each may reach back to.

        `cancels` says whose act is a cancellation. That often shows one that no single word is suspected of.
        """
        if not self._has_disfluency:
            return {}
        found = {}
        least_fluent = list(map(min, decisions.disfluency[:, :, 0].tolist()))
        if not self._has_repair_network or decisions.suspicion is None:
            rows = [row for row, fluent in enumerate(least_fluent) if fluent < 1 - self._thresholds.disfluent]
            found = {row: self._word_by_word(_Passage(segments[row]), decisions.disfluency[row]) for row in rows}
        else:
            for row, (repairs, reaches_back) in enumerate(decisions.suspicion.swapaxes(1, 2).tolist()):
                if cancels[row] or (earlier[row] and max(reaches_back) > self._suspect_logit):
                    found[row] = self._judged(segments[row], earlier[row], decisions, row, cancels[row], finished)
                elif max(repairs) > self._suspect_logit or 1 - least_fluent[row] > self._thresholds.suspect:
                    segment = segments[row]
                    certain = self._certain(_Passage(segment), decisions.disfluency[row], decisions.suspicion[row])
                    found[row] = certain or self._judged(segment, (), decisions, row, cancels[row], finished)
        return {row: result for row, result in found.items() if result.hesitations or result.corrections}

    def _suspects(self, decisions: Decisions, row: int) -> list[int]:
        assert decisions.suspicion is not None
        columns = zip(decisions.suspicion[row].tolist(), decisions.disfluency[row, :, 0].tolist(), strict=True)
        return [
            index
            for index, (logits, fluent) in enumerate(columns)
            if max(logits) > self._suspect_logit or 1 - fluent > self._thresholds.suspect
        ]

    def _suspect_part(self, segment: Segment, last_suspect: int) -> Segment:
        """Of an open utterance. Later words leave it as it was, so the repair network need not run again for them."""
        end = last_suspect + 1 + _READ_ON
        while end < len(segment.token_indices) and segment.tokens[segment.token_indices[end]].glued:
            end += 1
        return segment.divided(end)[0] if end < len(segment.token_indices) else segment

    def _word_by_word(self, passage: _Passage, disfluency: Floats) -> Disfluencies:
        kinds: list[str | None] = []
        for glued, (fluent, filler, reparandum) in zip(passage.glued, disfluency.tolist(), strict=True):
            own = None if fluent >= 1 - self._thresholds.disfluent else "filler" if filler > reparandum else "old"
            kinds.append(kinds[-1] if glued else own)
        runs = [(kind, words) for kind, words in runs_of(kinds) if kind]
        found = [passage.hesitation(words, 1 - disfluency[words, 0].mean().item()) for _, words in runs]
        retracted = [hesitation for hesitation, (kind, _) in zip(found, runs, strict=True) if kind == "old"]
        return Disfluencies(hesitations=tuple(found), retracted=tuple(retracted))

    def _certain(self, passage: _Passage, disfluency: Floats, suspicion: Floats) -> Disfluencies | None:
        """None if any word is in doubt. A capital puts it in doubt, since this network does not see one."""
        kinds, certain = [], self._thresholds.certain_stumble
        columns = zip(passage.words, disfluency.tolist(), suspicion[:, 0].tolist(), strict=True)
        for index, (word, (fluent, filler, reparandum), in_repair) in enumerate(columns):
            is_plain = word.text[index == 0 :] == word.text[index == 0 :].lower() or word.text == "I"
            if is_plain and reparandum > certain:
                kinds.append("old")
            elif (
                in_repair > self._suspect_logit
                or not (1 - fluent <= self._thresholds.suspect or filler > certain)
                or (filler > certain and not is_plain)
            ):
                return None
            else:
                kinds.append("filler" if filler > certain else "fluent")
        hesitations, corrections = [], []
        for kind, words in runs_of(kinds):
            if kind == "fluent":
                continue
            probability = disfluency[words, 1:].max(1).min().item()
            if not passage.is_whole(words):
                return None
            if kind == "filler":
                hesitations.append(passage.hesitation(words, probability))
                continue
            resumed = next((index for index in range(words.stop, len(kinds)) if kinds[index] != "filler"), len(kinds))
            repair = Repair(old=words, term=range(resumed, resumed), new=range(resumed, resumed), p=probability)
            if repair.kind(passage.spellings) != "repeat":
                return None
            corrections.append(passage.correction(repair))
        return Disfluencies(tuple(hesitations), tuple(corrections))

    def _judged(
        self,
        segment: Segment,
        earlier: Sequence[Segment],
        decisions: Decisions,
        row: int,
        cancels: bool,
        finished: bool,
    ) -> Disfluencies:
        suspects = self._suspects(decisions, row)
        if cancels:
            suspects.append(len(segment.token_indices) - 1)
        passage = _Passage(segment if finished else self._suspect_part(segment, suspects[-1]), earlier)
        texts = [word.text for word in passage.words]
        rows = np.array([self._vocabulary.rows(text) for text in texts], np.int64)
        cues = repair_cues(texts, passage.punctuation, passage.glued)
        # A repair is made at the word after its old words and its term, which need not be suspect itself.
        anchors = (passage.first + index + after for index in suspects for after in (0, 1))
        scores = repair_scores(lambda read: self._graphs.score_repairs(rows[read], cues[read]), len(texts), anchors)
        fillers = [
            (words, probability)
            for words, probability in likely_fillers(scores.hesitation.tolist())
            if probability > self._thresholds.hesitation and passage.is_whole(words)
        ]
        hesitant = {index for words, _ in fillers for index in words}
        tags = [*[None] * passage.first, *(self._tags[tag] for tag in decisions.pos[row].tolist())]
        repairs: list[Repair] = []
        for repair in likely_repairs(scores, passage.first, hesitant):
            parts = [repair.old, repair.term, *([repair.new] if is_distant(repair, hesitant) else [])]
            is_free = not repairs or repair.term.start > repairs[-1].anchor
            bar = bar_for(repair, passage.spellings, tags, hesitant, cancels, self._thresholds)
            if is_free and repair.p > bar and all(map(passage.is_whole, parts)):
                repairs.append(repair)
        removed = {at for r in repairs if r.old.start >= passage.first for at in (*r.old, *r.term)}
        own = [(words, p) for words, p in fillers if words.start >= passage.first and words.start not in removed]
        return Disfluencies(
            hesitations=tuple(passage.hesitation(words, probability) for words, probability in own),
            corrections=tuple(map(passage.correction, repairs)),
        )
