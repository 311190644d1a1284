"""Training the three modules separately, the upper two on a simulated Phrase level."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from midsentence.papers.analysis import Analysis, Block
from midsentence.papers.buffers import SLOT_BIAS, Contents
from midsentence.papers.formalism import Episode, Floats, Schedule, train
from midsentence.papers.jain1990.corpus import LEXICON, structure_sentences, training_sentences
from midsentence.papers.jain1990.network import ROLES, Network1990
from midsentence.papers.jain1990.phrase_level import BLOCKS, SLOTS
from midsentence.papers.jain1990.routing import PLACES
from midsentence.papers.labeller import Label, Labeller
from midsentence.papers.regimen import Regimen, papers_descent

_FEATURES = LEXICON.patterns("word")[0]
_WORD_CLASSES = frozenset(
    {"determiner", "adjective", "noun", "relative", "conjunction", "goal", "agency", "locative"}
    | {"be", "have", "adverb", "verb", "particle"}
)

# With a longer window the gates learn the rhythm of training, and open for the next word even if a pause comes first.
GATE_WINDOW = 2

TUNED = Regimen(
    forced_gates=Schedule(epochs=3, rate=0.015, weight_decay=0.02, window=GATE_WINDOW),
    free_gates=Schedule(epochs=2, rate=0.006, weight_decay=0.02, window=GATE_WINDOW),
    structure=Schedule(epochs=10, rate=0.006, batch=8, weight_decay=0.05),
    roles=Schedule(epochs=5, rate=0.015, batch=3, weight_decay=0.03),
)
PAPERS = Regimen(
    forced_gates=None,
    free_gates=papers_descent(epochs=6, rate=0.012),
    structure=papers_descent(epochs=2, rate=0.002),
    roles=papers_descent(epochs=2, rate=0.002),
)

# Simulated words are shorter than real ones, because the slots do not change between words.
SIMULATED_WORD_STEPS, SIMULATED_CLOSING_STEPS = 4, 12
SIMULATED_OUTPUT = 0.9
# While words arrive, one step in this many has targets. Every closing step has, so the final parse counts most.
JUDGED_EVERY = 8


class _Example(NamedTuple):
    blocks: Sequence[Block]
    labels: list[Label]


class _SimulatedEpisodes(Sequence[Episode]):
    """Episodes that are made as they are asked for, since all of them together would take gigabytes."""

    def __init__(self, level: Labeller, capacity: int, examples: list[_Example]) -> None:
        self._level, self._capacity, self._examples = level, capacity, examples
        self._slots = len(level.inputs) // capacity // _FEATURES.shape[1]

    def __len__(self) -> int:
        return len(self._examples)

    def __getitem__(self, index: Any) -> Any:
        blocks, labels = self._examples[index]
        inputs = simulate(blocks, self._capacity, self._slots)
        episode = self._level.episode(inputs, labels)
        during_words = episode.targets.values[:-SIMULATED_CLOSING_STEPS]
        # The steps vary by episode. Otherwise the units would learn to pulse at the steps that have targets.
        during_words[(np.arange(len(during_words)) + index) % JUDGED_EVERY != 0] = np.nan
        return episode


def train_network(network: Network1990, regimen: Regimen = TUNED) -> Iterator[float]:
    """Train all three modules as the result is iterated, yielding each epoch's error."""
    yield from train_phrase_level(network, regimen)
    yield from train_clause_structure(network, regimen)
    yield from train_clause_roles(network, regimen)


def train_phrase_level(network: Network1990, regimen: Regimen) -> Iterator[float]:
    """Train the gates to fill the slots."""
    episodes = [network.buffers.episode(sentence.words, wanted_contents(sentence)) for sentence in phrase_sentences()]
    return regimen.train_gates(network.buffers, episodes, network.seed)


def train_clause_structure(
    network: Network1990, regimen: Regimen, sentences: Sequence[Analysis] | None = None
) -> Iterator[float]:
    """Train the mapping and link units on whole sentences."""
    examples = []
    for sentence in sentences or structure_sentences():
        labels = [("mapping", number, block.clause or 0) for number, block in enumerate(sentence.blocks)]
        labels += [(link.kind, link.clause, link.target) for link in sentence.links]
        examples.append(_Example(sentence.blocks, labels))
    episodes = _SimulatedEpisodes(network.structure, BLOCKS, examples)
    yield from train(network.structure.network, episodes, regimen.structure, seed=network.seed)
    # Simulated slots rest at 0, which is fast. Real ones rest a little above, and this level sums thousands of them.
    network.structure.discount(resting_input=1 / (1 + math.exp(-SLOT_BIAS)))


def train_clause_roles(
    network: Network1990, regimen: Regimen, sentences: Sequence[Analysis] | None = None
) -> Iterator[float]:
    """Train the role and attachment units on one clause at a time."""
    examples = [
        _clause_example(sentence, clause)
        for sentence in sentences or training_sentences()
        for clause in range(sentence.clause_count)
    ]
    episodes = _SimulatedEpisodes(network.roles, PLACES, examples)
    return train(network.roles.network, episodes, regimen.roles or regimen.structure, seed=network.seed)


def _clause_example(sentence: Analysis, clause: int) -> _Example:
    members = [number for number, block in enumerate(sentence.blocks) if block.clause == clause]
    blocks = [sentence.blocks[number] for number in members]
    labels = []
    for place, block in enumerate(blocks):
        if block.role is not None:
            labels.append(("roles", place, ROLES.index(block.role)))
        if block.modifies is not None:
            labels.append(("modifies", place, members.index(block.modifies)))
    return _Example(blocks, labels)


def wanted_contents(sentence: Analysis) -> list[Contents]:
    """List what the slots should hold after each word. A phrase fills its block from the left."""
    contents: list[int | None] = [None] * (BLOCKS * SLOTS)
    history: list[Contents] = []
    for slot in _slots(sentence.blocks):
        contents[slot] = len(history)
        history.append(tuple(contents))
    return history


def simulate(blocks: Sequence[Block], capacity: int, slots: int) -> Floats:
    """Simulate the outputs of `capacity` faultless blocks as these phrases are heard, as (steps, units).

    A level that shares its weights among a block's slots hears only their sum, so for it `slots` is 1.
    """
    words = [LEXICON.words[word] for block in blocks for word in block.words]
    homes = np.array(_slots(blocks)) * slots // SLOTS
    patterns = np.zeros((len(words), capacity * slots, _FEATURES.shape[1]), np.float32)
    patterns[np.arange(len(words)), homes] = _FEATURES[words]
    return _rises(len(words)) @ patterns.reshape(len(words), -1)


@cache
def _rises(words: int) -> Floats:
    """Return how far each word has entered its slot, as (steps, words)."""
    steps = np.arange((words + 1) * SIMULATED_WORD_STEPS + SIMULATED_CLOSING_STEPS)
    arrivals = np.arange(1, words + 1) * SIMULATED_WORD_STEPS
    rises: Floats = np.clip((steps[:, None] - arrivals) / 2, 0, 1) * SIMULATED_OUTPUT
    return rises.astype(np.float32)


@cache
def phrase_sentences() -> list[Analysis]:
    """Select the sentences that each show the gates a new situation, so that common ones do not swamp the rare."""
    seen: set[object] = set()
    kept = []
    for sentence in training_sentences():
        situations = _situations(sentence)
        if not seen.issuperset(situations):
            seen.update(situations)
            kept.append(sentence)
    return kept


def _situations(sentence: Analysis) -> list[object]:
    """List what the gates must tell apart: a word's features, its slot, and the class of a neighbouring word."""
    features = LEXICON.without_ids(sentence.words)
    classes = [own & _WORD_CLASSES for own in features]
    slots = [slot % SLOTS for slot in _slots(sentence.blocks)]
    return [*zip(features, slots, classes[1:], strict=False), *zip(classes, slots, features[1:], strict=False)]


def _slots(blocks: Sequence[Block]) -> list[int]:
    return [number * SLOTS + place for number, block in enumerate(blocks) for place in range(len(block.words))]
