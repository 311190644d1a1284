"""The two phases of section 4.4: first the gates, then the Structure level on top of them."""

from collections.abc import Iterator, Sequence

from midsentence.papers.analysis import Analysis
from midsentence.papers.buffers import Contents, speak
from midsentence.papers.formalism import Schedule, train
from midsentence.papers.jain1989.corpus import LEXICON, read_sentences
from midsentence.papers.jain1989.network import BLOCK_SLOTS, NOUN_BLOCKS, SLOT_CLASSES, Network1989
from midsentence.papers.labeller import Label
from midsentence.papers.regimen import Regimen, papers_descent

PHRASE_SENTENCES = read_sentences("phrase")
STRUCTURE_SENTENCES = read_sentences("structure")

TUNED = Regimen(
    forced_gates=Schedule(epochs=600, rate=0.1, method="normalised", weight_decay=0.006, sparsity=0.004),
    free_gates=Schedule(epochs=20, rate=0.002),
    structure=Schedule(epochs=70, rate=0.005, weight_decay=0.1, sparsity=0.02),
)
PAPERS = Regimen(
    forced_gates=None,
    free_gates=papers_descent(epochs=400, rate=0.005),
    structure=papers_descent(epochs=100, rate=0.003),
)


def train_network(network: Network1989, regimen: Regimen = TUNED) -> Iterator[float]:
    """Train both levels as the result is iterated, yielding each epoch's error."""
    yield from train_phrase_level(network, regimen)
    yield from train_structure_level(network, regimen)


def train_phrase_level(
    network: Network1989, regimen: Regimen, sentences: Sequence[Analysis] = PHRASE_SENTENCES
) -> Iterator[float]:
    """Train the gates to fill the slots, which is the first phase."""
    episodes = [network.buffers.episode(sentence.words, wanted_contents(sentence)) for sentence in sentences]
    return regimen.train_gates(network.buffers, episodes, network.seed)


def train_structure_level(
    network: Network1989, regimen: Regimen, sentences: Sequence[Analysis] = STRUCTURE_SENTENCES
) -> Iterator[float]:
    """Train the label units on the slots as the trained gates fill them, which is the second phase."""
    buffers, episodes = network.buffers, []
    for sentence in sentences:
        inputs = buffers.network.run(buffers.stimulus(speak(sentence.words))).output(buffers.visible)
        episodes.append(network.structure.episode(inputs, _wanted_labels(sentence)))
    return train(network.structure.network, episodes, regimen.structure, seed=network.seed)


def wanted_contents(sentence: Analysis) -> list[Contents]:
    """List what the slots should hold after each word.

    "Was" goes to both the auxiliary and the verb slot. A verb then overwrites the verb slot, an adverb leaves
    the question open, and any other word empties the auxiliary slot.
    """
    contents: list[int | None] = [None] * len(SLOT_CLASSES)
    history: list[Contents] = []
    undecided = None
    for phrase, block in zip(sentence.blocks, _block_numbers(sentence), strict=True):
        for word in phrase.words:
            classes = [entry.word_class for entry in LEXICON.entries if entry.word == word]
            if undecided is not None and "adverb" not in classes:
                if "verb" not in classes:
                    contents[undecided] = None
                undecided = None
            for word_class in classes:
                slots = [slot for slot in BLOCK_SLOTS[block] if SLOT_CLASSES[slot] == word_class]
                slot = next((slot for slot in slots if contents[slot] is None), slots[-1])
                contents[slot] = len(history)
                if word_class == "auxiliary" and "verb" in classes:
                    undecided = slot
            history.append(tuple(contents))
    return history


def _block_numbers(sentence: Analysis) -> list[int]:
    noun_blocks, verb_blocks = iter(range(NOUN_BLOCKS)), iter(range(NOUN_BLOCKS, len(BLOCK_SLOTS)))
    return [next(verb_blocks if phrase.role == "action" else noun_blocks) for phrase in sentence.blocks]


def _wanted_labels(sentence: Analysis) -> list[Label]:
    numbers, active = _block_numbers(sentence), []
    for phrase, block in zip(sentence.blocks, numbers, strict=True):
        if phrase.modifies is not None:
            active.append(("modifies", block, numbers[phrase.modifies]))
        elif phrase.role and phrase.role != "action" and phrase.clause is not None:
            active.append((phrase.role, block, phrase.clause))
    for link in sentence.links:
        active.append((link.kind, link.clause, numbers[link.target] if link.kind == "relative" else link.target))
    return active
