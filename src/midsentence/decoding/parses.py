"""Reads the structure of utterances in which every word is meant."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midsentence.decoding.arrays import Floats
from midsentence.decoding.clauses import ClauseBuilder
from midsentence.decoding.labels import Labels
from midsentence.decoding.layout import ClauseLayout, Predicate
from midsentence.decoding.phrases import find_phrases
from midsentence.decoding.roles import Candidate, Chosen, candidates_above, choose_roles, sure_enough
from midsentence.decoding.scores import Decisions
from midsentence.decoding.segment import Segment
from midsentence.decoding.structure import Tree
from midsentence.decoding.thresholds import Thresholds
from midsentence.decoding.values import date_and_time_words, find_values, tagged_spans
from midsentence.decoding.verbs import Verbs
from midsentence.decoding.words import WordBuilder
from midsentence.results import Clause, Phrase, Value, Word
from midsentence.text.annotation import MOODS, NONE, REPARANDUM, STATUSES, TENSES, is_predicate
from midsentence.text.tokens import new_record

_REQUEST = STATUSES.index("request")
_TIME = "ARGM-TMP"


class Parse(NamedTuple):
    text: str
    mood: str | None
    words: tuple[Word, ...]
    phrases: tuple[Phrase, ...]
    clauses: tuple[Clause, ...]
    values: tuple[Value, ...]


class Stage(NamedTuple):
    """How far an utterance has got."""

    is_open: bool  # more words may come, so it has expectations
    is_final: bool  # it is read as if none will: it is finished, or looks complete


FINISHED = Stage(is_open=False, is_final=True)
LOOKS_COMPLETE = Stage(is_open=True, is_final=True)
INCOMPLETE = Stage(is_open=True, is_final=False)


class ParseBuilder:
    def __init__(
        self, labels: Labels, verbs: Verbs, senses: Floats, thresholds: Thresholds, region: str | None
    ) -> None:
        self._thresholds, self._region = thresholds, region
        self._learned, self._role_labels = set(labels.learned), labels.roles[1:]
        self.words = WordBuilder(labels)
        self._clauses = ClauseBuilder(verbs, senses, labels.learned)
        deps = (*labels.deps, "root", "punct", REPARANDUM)
        self._universal: dict[str | None, str] = {dep: dep.split(":")[0] for dep in deps}

    def build(self, segments: Sequence[Segment | None], decisions: Decisions, stage: Stage) -> Iterator[Parse]:
        """A parse for each row of the batch whose segment is not None."""
        verbs: list[list[tuple[int, int]]] = [[] for _ in segments]
        for number, (row, word_index) in enumerate(decisions.verbs.tolist()[1:], 1):
            verbs[row].append((number, word_index))
        least = self._thresholds.role if stage.is_final else min(self._thresholds.open_role)
        candidates = candidates_above(decisions.roles, least)
        tags = decisions.values if "values" in self._learned else None
        for row, segment in enumerate(segments):
            if segment is None:
                continue
            words = self.words.build(segment, decisions, row, stage.is_final)
            spans = [] if tags is None else tagged_spans(segment, tags[row])
            timely = date_and_time_words(spans) if spans and _TIME in self._role_labels else []
            predicates = []
            for number, word_index in verbs[row]:
                word = words[segment.token_indices[word_index]]
                if is_predicate(word.pos, word.dep):
                    own = candidates[number]
                    if timely:
                        own = own + self._backed_times(decisions.roles[number], timely, least)
                    predicates.append(self._predicate(segment, decisions, number, word_index, own, stage))
            if stage.is_open and not (stage.is_final and predicates):
                predicates += self._unheard_predicate(decisions, row)
            tree = Tree(segment, words, [self._universal[word.dep] for word in words])
            layout = ClauseLayout(tree, predicates)
            phrases, phrase_of = find_phrases(tree)
            labels = None if decisions.value_labels is None or not spans else decisions.value_labels[row]
            values = find_values(segment, layout, spans, labels, self._thresholds, self._region)
            animate = decisions.animate[row] if "animacy" in self._learned else None
            clauses = self._clauses.build(layout, animate, phrases, phrase_of, values) if predicates else ()
            mood = self._mood(decisions.mood[row], segment)
            yield new_record(Parse, (tree.text, mood, tuple(words), tuple(phrases), clauses, values))

    def _backed_times(self, roles: Floats, timely: list[int], least: float) -> list[Candidate]:
        """Some rolesets number their times, so the "friday" of "for friday" may be sure of a role but of no label."""
        label = self._role_labels.index(_TIME)
        found = [(roles.item(index, label + 1), index, label) for index in timely]
        return [candidate for candidate in found if self._thresholds.backed_time < candidate[0] <= least]

    def _predicate(
        self, segment: Segment, decisions: Decisions, number: int, verb: int, candidates: list[Candidate], stage: Stage
    ) -> Predicate:
        if not stage.is_final:
            candidates = sure_enough(candidates, verb, len(segment.token_indices), self._thresholds.open_role)
        roles = choose_roles(candidates, self._role_labels, verb)
        expects = self._expects(decisions.expects[number, 0], roles) if stage.is_open else []
        status = tense = negated = None
        if decisions.clauses is not None:
            status, tense, negated = self._function(decisions.clauses[number, 0].tolist())
        action, sense = segment.token_indices[verb], decisions.senses[number, 0]
        return new_record(Predicate, (action, roles, expects, sense, status, tense, negated))

    def _unheard_predicate(self, decisions: Decisions, row: int) -> list[Predicate]:
        (candidates,) = candidates_above(decisions.early_roles[row : row + 1], self._thresholds.early_role)
        if not candidates:
            return []
        roles = choose_roles(candidates, self._role_labels, None)
        return [Predicate(action=None, roles=roles, expects=self._expects(decisions.early_expects[row], roles))]

    def _function(self, logits: list[float]) -> tuple[str | None, str | None, bool | None]:
        """A clause's status, tense, and whether it is negated. Programs act on a request, so that must be surer."""
        statuses, tenses = logits[: len(STATUSES)], logits[len(STATUSES) : -1]
        best = max(statuses)
        if statuses[_REQUEST] == best and 1 / sum([math.exp(s - best) for s in statuses]) < self._thresholds.request:
            statuses[_REQUEST] = -math.inf
        tense = TENSES[tenses.index(max(tenses))]
        return (
            STATUSES[statuses.index(max(statuses))] if "status" in self._learned else None,
            tense if "tense" in self._learned and tense != NONE else None,
            logits[-1] > 0 if "negated" in self._learned else None,
        )

    def _mood(self, scores: Floats, segment: Segment) -> str | None:
        if "mood" not in self._learned:
            return None
        closing = segment.tokens[segment.token_indices[-1] + 1 :]
        return "question" if closing and any("?" in token.text for token in closing) else MOODS[scores.argmax()]

    def _expects(self, scores: Floats, roles: list[Chosen]) -> list[str]:
        logits = scores.tolist()[1:]
        if not logits or max(logits) <= 0:
            return []
        filled = {label for _, label, _ in roles}
        pairs = zip(self._role_labels, logits, strict=True)
        return [label for label, logit in pairs if logit > 0 and label not in filled]
