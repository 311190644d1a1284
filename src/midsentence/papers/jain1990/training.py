"""Training the three modules apart, the upper two on a simulated Phrase level."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files

import numpy as np

from midsentence.papers.analysis import Analysis, Block, read_corpus
from midsentence.papers.buffers import Contents
from midsentence.papers.formalism import Floats, Schedule, train
from midsentence.papers.jain1990.network import CLAUSE_BLOCKS, ROLES, Network1990
from midsentence.papers.jain1990.phrase_level import BLOCKS, SLOTS
from midsentence.papers.lexicon import Lexicon

_DATA = files("midsentence.papers.jain1990")
LEXICON = Lexicon.from_text((_DATA / "lexicon.txt").read_text("utf-8"))
SENTENCES = read_corpus((_DATA / "sentences.txt").read_text("utf-8"))
_FEATURES = LEXICON.patterns("word")[0]
_WORD_CLASSES = frozenset(
    [
        "determiner",
        "adjective",
        "noun",
        "be",
        "have",
        "adverb",
        "verb",
        "particle",
        "preposition",
        "relative",
        "conjunction",
    ]
)
ENOUGH_EXAMPLES = 5

GUIDED_SCHEDULE = Schedule(epochs=8, rate=0.16, method="normalised")
FREE_SCHEDULE = Schedule(epochs=3, rate=0.007)
STRUCTURE_SCHEDULE = Schedule(epochs=20, rate=0.006, batch=4, weight_decay=0.05, sparsity=0.04)
ROLE_SCHEDULE = Schedule(epochs=12, rate=0.007, batch=2, weight_decay=0.02, sparsity=0.01)

# The simulation hurries: between words the slots stand still, and those steps would teach little.
SIMULATED_WORD_STEPS, SIMULATED_CLOSING_STEPS = 5, 15
SIMULATED_OUTPUT = 0.9


def train_network(network: Network1990) -> Iterator[float]:
    """Train as the result is iterated, yielding each epoch's error."""
    yield from train_phrase_level(network)
    yield from train_clause_structure(network)
    yield from train_clause_roles(network)


def train_phrase_level(network: Network1990, guided_schedule: Schedule = GUIDED_SCHEDULE) -> Iterator[float]:
    sentences = phrase_sentences()
    episodes = [network.buffers.episode(sentence.words, wanted_contents(sentence)) for sentence in sentences]
    guided = [network.buffers.guided(episode) for episode in episodes]
    yield from train(network.buffers.network, guided, guided_schedule, seed=network.seed)
    yield from train(network.buffers.network, episodes, FREE_SCHEDULE, seed=network.seed)


def train_clause_structure(network: Network1990) -> Iterator[float]:
    episodes = []
    for sentence in SENTENCES:
        active = [("mapping", number, block.clause or 0) for number, block in enumerate(sentence.blocks)]
        active += [(link.kind, link.clause, link.target) for link in sentence.links]
        episodes.append(network.structure.episode(simulate(sentence.blocks, BLOCKS), active))
    return train(network.structure.network, episodes, STRUCTURE_SCHEDULE, seed=network.seed)


def train_clause_roles(network: Network1990) -> Iterator[float]:
    episodes = []
    for sentence in SENTENCES:
        for clause in range(sentence.clause_count):
            members = [number for number, block in enumerate(sentence.blocks) if block.clause == clause]
            blocks, active = [sentence.blocks[number] for number in members], []
            for place, block in enumerate(blocks):
                if block.role is not None:
                    active.append(("roles", place, ROLES.index(block.role)))
                if block.modifies is not None:
                    active.append(("modifies", place, members.index(block.modifies)))
            episodes.append(network.roles.episode(simulate(blocks, CLAUSE_BLOCKS), active))
    return train(network.roles.network, episodes, ROLE_SCHEDULE, seed=network.seed)


def wanted_contents(sentence: Analysis) -> list[Contents]:
    """What the slots should hold after each word: a phrase fills its block from the left."""
    contents: list[int | None] = [None] * (BLOCKS * SLOTS)
    history: list[Contents] = []
    for slot in _slots(sentence.blocks):
        contents[slot] = len(history)
        history.append(tuple(contents))
    return history


def simulate(blocks: Sequence[Block], capacity: int) -> Floats:
    """The outputs of `capacity` faultless blocks as these phrases are heard: (steps, units)."""
    words = [word for block in blocks for word in block.words]
    steps = np.arange((len(words) + 1) * SIMULATED_WORD_STEPS + SIMULATED_CLOSING_STEPS)
    outputs = np.zeros((len(steps), capacity * SLOTS, _FEATURES.shape[1]), np.float32)
    for place, (word, slot) in enumerate(zip(words, _slots(blocks), strict=True)):
        rise = np.clip((steps - (place + 1) * SIMULATED_WORD_STEPS) / 2, 0, 1) * SIMULATED_OUTPUT
        outputs[:, slot] = np.outer(rise, _FEATURES[LEXICON.words[word]])
    return outputs.reshape(len(steps), -1)


def phrase_sentences() -> list[Analysis]:
    """The sentences less those that only repeat common pairs of word classes, which drown the rare fourth slot."""
    seen: Counter[object] = Counter()
    kept = []
    for sentence in SENTENCES:
        classes = [features & _WORD_CLASSES for features in LEXICON.without_ids(sentence.words)]
        places = [slot % SLOTS for slot in _slots(sentence.blocks)]
        situations = list(zip([None, *classes], [None, *places], classes, strict=False))
        if any(seen[situation] < ENOUGH_EXAMPLES for situation in situations):
            seen.update(situations)
            kept.append(sentence)
    return kept


def _slots(blocks: Sequence[Block]) -> list[int]:
    return [number * SLOTS + place for number, block in enumerate(blocks) for place in range(len(block.words))]
