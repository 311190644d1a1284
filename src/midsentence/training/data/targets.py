"""What the network should say of a sentence's first words: the final parse, with the rest "not heard yet"."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from midsentence.decoding.labels import Labels
from midsentence.editing.repairs import repairs_in
from midsentence.engine.cues import CLOSING_CUES, Cues
from midsentence.engine.distances import distance_classes
from midsentence.text.annotation import (
    ACTS,
    BOUNDS,
    DISFLUENCIES,
    FILLER,
    FLUENT,
    HINTS,
    MOODS,
    NEW,
    OLD,
    REPARANDUM,
    ROOT,
    STATUSES,
    TENSES,
    VALUE_TAGS,
    Labelled,
    Sentence,
)

IGNORE = -100
Array = Any  # a NumPy array when it is made, and a tensor by the time that it is used


def _numbered(names: Sequence[str]) -> dict[str | None, int]:
    return {name: number for number, name in enumerate(names)}


_DISFLUENCIES, _VALUE_TAGS, _MOODS = _numbered(DISFLUENCIES), _numbered(VALUE_TAGS), _numbered(MOODS)
_STATUSES, _TENSES, _ACTS = _numbered(STATUSES), _numbered(TENSES), _numbered(ACTS)
_BOUNDS, _HINTS = _numbered(BOUNDS), _numbered(HINTS)


def value_targets(word: Labelled) -> tuple[int, ...]:
    """A word's value tag, and whether that value is rejected, its bound and its hint."""
    rejected = IGNORE if word.rejected is None else int(word.rejected)
    return _VALUE_TAGS.get(word.value, IGNORE), rejected, _BOUNDS.get(word.bound, IGNORE), _HINTS.get(word.hint, IGNORE)


class Example(NamedTuple):
    """A sentence's first words, and what is true of them as a whole. A label of None is not known."""

    sentence: Sentence
    heard: int  # how many of its words
    final: bool  # whether the network is told that no more will come
    complete: float | None = None
    end_of_turn: float | None = None
    act: str | None = None
    closing: Cues = (0.0,) * CLOSING_CUES

    @property
    def words(self) -> tuple[Labelled, ...]:
        return self.sentence.words[: self.heard]


class Targets(NamedTuple):
    """For B examples of at most N words, with P labelled predicates among them and R role labels."""

    distances: Array  # [N, N]
    # [B, N, 12]: tag, head, relation, disfluency, animacy, early role, the four `value_targets`, and the two
    # suspicions. A word is its own head if it is the root, and has head N if its head has not been heard.
    words: Array
    utterances: Array  # [B, 4]: length, whether final, mood, act
    probabilities: Array  # [B, 2 + R]: complete, end of turn, and the roles not yet heard of the first verb to come
    closing: Array  # [B, CLOSING_CUES]
    predicates: Array  # [P, 5]: the example and the word; status, tense and whether negated
    roles: Array  # [P, N]
    expects: Array  # [P, R]: the roles not yet heard


class TargetBuilder:
    def __init__(self, labels: Labels) -> None:
        self._pos, self._roles = _numbered(labels.pos), _numbered(labels.roles)
        self._deps = _numbered(labels.deps)

    def build(self, examples: Sequence[Example]) -> tuple[Targets, list[Labelled]]:
        """The targets, and the P predicates themselves."""
        width, roles = max(example.heard for example in examples), len(self._roles)
        words = np.full((len(examples), width, 12), IGNORE, np.int16)
        probabilities = np.full((len(examples), 2 + roles), IGNORE, np.float32)
        verbs: list[tuple[int, int, Labelled, dict[int, int]]] = []
        for row, example in enumerate(examples):
            indices = {word.key: index for index, word in enumerate(example.sentence.words)}
            early = self._early_roles(example, indices, probabilities[row, 2:])
            words[row, : example.heard] = self._word_rows(example, indices, early, width)
            probabilities[row, :2] = _known(example.complete), _known(example.end_of_turn)
            verbs += [(row, at, word, indices) for at, word in enumerate(example.words) if _is_labelled_verb(word)]
        filled = np.full((len(verbs), width), IGNORE, np.int16)
        expects = np.full((len(verbs), roles), IGNORE, np.float32)
        for number, (row, _, verb, indices) in enumerate(verbs):
            if verb.roles is not None:
                filled[number, : examples[row].heard] = expects[number] = 0
                for index, role in self._known_roles(verb, indices):
                    if index < examples[row].heard:
                        filled[number, index] = role
                    else:
                        expects[number, role] = 1
        predicates = [
            (row, at, _STATUSES.get(verb.status, IGNORE), _TENSES.get(verb.tense, IGNORE), _known(verb.negated))
            for row, at, verb, _ in verbs
        ]
        whole = [(e.heard, e.final, _MOODS.get(e.sentence.mood, IGNORE), _ACTS.get(e.act, IGNORE)) for e in examples]
        targets = Targets(
            distances=distance_classes(width),
            words=words,
            utterances=np.array(whole, np.int64),
            probabilities=probabilities,
            closing=np.array([example.closing for example in examples], np.float32),
            predicates=np.array(predicates, np.int64).reshape(-1, 5),
            roles=filled,
            expects=expects,
        )
        return targets, [verb for _, _, verb, _ in verbs]

    def _word_rows(
        self, example: Example, indices: Mapping[int, int], early: list[int], width: int
    ) -> list[tuple[float, ...]]:
        rows: list[tuple[float, ...]] = []
        for index, (word, (disfluency, *suspicions)) in enumerate(
            zip(example.words, _disfluencies(example), strict=True)
        ):
            head = index if word.head == ROOT else IGNORE if word.head is None else indices.get(word.head, IGNORE)
            dep = self._deps.get(word.dep)
            rows.append(
                (
                    self._pos.get(word.pos, IGNORE),
                    width if head >= example.heard else head,
                    self._deps.get((word.dep or "").split(":")[0], IGNORE) if dep is None else dep,
                    disfluency,
                    _known(word.animate),
                    early[index],
                    *value_targets(word),
                    *suspicions,
                )
            )
        return rows

    def _known_roles(self, verb: Labelled, indices: Mapping[int, int]) -> list[tuple[int, int]]:
        roles = self._roles
        return [(indices[key], roles[label]) for key, label in verb.roles or () if key in indices and label in roles]

    def _early_roles(self, example: Example, indices: Mapping[int, int], expects: Array) -> list[int]:
        """Each heard word's role under the verbs still to come. Also fills `expects` for the first such verb."""
        words = example.sentence.words
        if any(word.roles is None and (word.pos == "VERB" or word.dep == "cop") for word in words[example.heard :]):
            return [IGNORE] * example.heard
        if all(word.roles is None for word in words):
            return [IGNORE] * example.heard
        early = [0] * example.heard
        for verb in reversed(words[example.heard :]):
            known = self._known_roles(verb, indices) if verb.roles else []
            if any(index < example.heard for index, _ in known):
                expects[:] = 0
                for index, role in known:
                    if index < example.heard:
                        early[index] = role
                    else:
                        expects[role] = 1
        return early


def _is_labelled_verb(word: Labelled) -> bool:
    return word.roles is not None or word.status is not None or word.tense is not None or word.negated is not None


def _known(label: float | None) -> float:
    return IGNORE if label is None else label


def _disfluencies(example: Example) -> list[tuple[int, int, int]]:
    """For each heard word: its disfluency, whether it is in a repair, and whether it corrects an earlier sentence."""
    words = example.sentence.words
    if not any(word.repair or word.disfluency == REPARANDUM for word in words):
        return [(IGNORE,) * 3 if w.disfluency is None else (_DISFLUENCIES[w.disfluency], 0, 0) for w in example.words]
    own = {number for word in words for number, part in word.repair if part == OLD}
    rows = [
        (_DISFLUENCIES.get(word.disfluency, IGNORE), int(word.disfluency == REPARANDUM), 0)
        if word.disfluency
        else (IGNORE,) * 3
        for word in words
    ]
    for index, word in enumerate(words):
        if any(number not in own for number, _ in word.repair):
            is_sure = example.heard == len(words) or any(part == NEW for w in example.words for _, part in w.repair)
            rows[index] = rows[index][0], IGNORE, 1 if is_sure else IGNORE
    for repair in repairs_in(words):
        for index in repair.term:
            rows[index] = _DISFLUENCIES[FILLER], 1, 0
        if repair.anchor >= example.heard:
            # Until the repair is made, nothing shows that the old words are any but meant.
            is_begun = repair.term.start < example.heard
            for index in (*repair.old, *repair.term):
                rows[index] = (IGNORE,) * 3 if is_begun else (_DISFLUENCIES[FLUENT], 0, 0)
    return rows[: example.heard]
