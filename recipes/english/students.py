"""The stages that make the lexicon, train the two networks that ship, and export them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor

from midsentence.annotation import HESITATIONS
from midsentence.runtime.model_file import Lexicon, ModelFile
from midsentence.runtime.vocabulary import Vocabulary
from midsentence.training.calibration import calibrate
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.lexicon import frequent_words
from midsentence.training.data.noise import Noise
from midsentence.training.data.numbers import DIGITS, TEENS, TENS
from midsentence.training.data.plan import Passage, Plan, Source
from midsentence.training.data.verbs import learn_verbs
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.pretrained import fixed_vectors, pretrained_repair_network
from midsentence.training.export import export, with_repair_network
from midsentence.training.loop import Run, Schedule
from midsentence.training.network.parser import ParsingNetwork, Settings
from midsentence.training.parsing import ParsingObjective, train_parsing
from midsentence.training.repairing import RepairObjective, fine_tune
from midsentence.training.restoring import restore_parsing_network
from recipes.english.budgets import Training
from recipes.english.corpora.frames import Frames
from recipes.english.generators import lookalikes, structures
from recipes.english.generators.stock import DATIVE_CLASSES, Stock
from recipes.english.mixing import Portion, plan_of, weights_of
from recipes.english.reading import Conventions

Weights = dict[str, Tensor]
DIRECTIONS = {"from": "source", "to": "destination", "into": "destination", "onto": "destination"}
_SAMPLE_SENTENCES = 12_000  # of each corpus, for counting words


def make_lexicon(
    run: Run, data: Path, conventions: Conventions, vectors: Pretrained, trees: list[Corpus], others: list[Corpus]
) -> Lexicon:
    worded = list(Corpus.joined(trees))
    sample = [*worded, *(s for corpus in others for s in corpus[:: len(corpus) // _SAMPLE_SENTENCES + 1])]
    pieces, table = fixed_vectors(vectors)
    return Lexicon(
        labels=replace(conventions.labels, learned=collect_labels(sample).learned),
        splitter=conventions.splitter,
        vocabulary=Vocabulary(pieces, frequent_words(sample), code_lengths()),
        verbs=replace(learn_verbs(worded, Frames(data).verbs()), directions=DIRECTIONS),
        vectors=table,
    )


def generate_structures(
    run: Run, data: Path, vectors: Pretrained, trees: list[Corpus], count: int, seed: int
) -> Corpus:
    """Constructions that treebanks have too few of, labelled by rule."""
    sentences, frames = list(Corpus.joined(trees)), Frames(data)
    attested = {*fixed_vectors(vectors)[0], *(word.text.lower() for sentence in sentences for word in sentence.words)}
    stock = Stock(sentences, frames.verbs(), frames.in_classes(DATIVE_CLASSES), attested)
    return Corpus([*structures.generate(stock, count, seed), *lookalikes.generate(stock, count // 20, seed)])


def train_parsing_network(
    run: Run,
    lexicon: Lexicon,
    corpora: dict[str, list[Corpus]],
    mix: dict[str, Portion],
    training: Training,
    seed: int,
    start: ModelFile | None = None,
) -> Weights:
    torch.manual_seed(seed)
    network = restore_parsing_network(start, lexicon) if start else ParsingNetwork(lexicon, Settings())
    network.to(run.machine.device)
    trees = [sentence for name in ("ewt", "gum-spoken", "slurp") for sentence in Corpus.joined(corpora[name])]
    prompts = {sentence.prompt: None for sentence in Corpus.joined(corpora["turns"]) if sentence.prompt}
    objective = ParsingObjective(network, lexicon, Hearing(Noise(trees), trees, prompts), training.batch_words)
    plan = plan_of(corpora, mix, training, seed)
    train_parsing(objective, plan, training.rate, Schedule(warm_up=0.02, hold=0.3), run)
    return weights_of(network)


def train_repair_network(
    run: Run,
    lexicon: Lexicon,
    pretrained: Pretrained,
    corpora: dict[str, list[Corpus]],
    mix: dict[str, Portion],
    training: Training,
    seed: int,
) -> Weights:
    torch.manual_seed(seed)
    network = pretrained_repair_network(pretrained, lexicon).to(run.machine.device)
    objective = RepairObjective(network, lexicon, Noise(Corpus.joined(corpora["ewt"])), training.batch_words)
    plan, new = plan_of(corpora, mix, training, seed), [network.heads, network.cues]
    fine_tune(network, new, objective, plan, training.rate, Schedule(warm_up=0.06), run)
    return weights_of(network)


def export_networks(
    run: Run,
    lexicon: Lexicon,
    parsing: Weights,
    pretrained: Pretrained,
    repairs: Weights,
    sample: list[Corpus],
    held_out: dict[str, list[Corpus]],
    most_words: int,
) -> ModelFile:
    """`held_out` has the corpora on which the temperature of each of the parsing network's losses is chosen."""
    network, repair_network = ParsingNetwork(lexicon, Settings()), pretrained_repair_network(pretrained, lexicon)
    network.load_state_dict(parsing)
    repair_network.load_state_dict(repairs)
    temperatures: dict[str, Any] = {}
    for loss, corpora in held_out.items():
        temperatures |= calibrate(network, lexicon, _passages(corpora, most_words), [loss])
    passages = _passages(sample, most_words // 4)
    model = export(network, lexicon, passages, {"temperatures": temperatures})
    return with_repair_network(model, repair_network, passages)


def _passages(corpora: Sequence[Corpus], most_words: int) -> list[Passage]:
    sources = [Source(corpus, min(most_words / max(corpus.word_count, 1), 1.0)) for corpus in corpora]
    return Plan(sources, round_words=10**9, seed=0).passages(0, Random(0))


def code_lengths() -> dict[str, int]:
    """How many characters each word adds to a code that is read out."""
    lengths = dict.fromkeys((*DIGITS, "oh", "nought", "double", *"abcdefghijklmnopqrstuvwxyz"), 1)
    lengths |= dict.fromkeys((*TEENS, *TENS, "triple", "treble", "hundred"), 2)
    lengths |= dict.fromkeys((*HESITATIONS, "dash", "hyphen", "space", "slash"), 0)
    return lengths | {f"{tens} {digit}": 0 for tens in TENS for digit in DIGITS[1:]}
