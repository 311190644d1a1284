"""The stages that make models of trained networks."""

from collections.abc import Sequence
from random import Random
from typing import Any

from midsentence.engine.lexicon import Lexicon
from midsentence.engine.model_file import ModelFile
from midsentence.training.calibration import calibrate
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.plan import Passage, Plan, Source
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.pretrained import pretrained_repair_network
from midsentence.training.export import export, with_repair_network
from midsentence.training.loop import Run
from midsentence.training.network.parser import ParsingNetwork, Settings
from recipes.english.students import Weights


def export_parsing_network(run: Run, lexicon: Lexicon, weights: Weights) -> ModelFile:
    """Only so that it can be trained further, as a released model is."""
    return export(_parsing_network(lexicon, weights), lexicon, (), {}, eight_bit=False)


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
    network = _parsing_network(lexicon, parsing)
    repair_network = pretrained_repair_network(pretrained, lexicon)
    repair_network.load_state_dict(repairs)
    temperatures: dict[str, Any] = {}
    for loss, corpora in held_out.items():
        temperatures |= calibrate(network, lexicon, _passages(corpora, most_words), [loss])
    passages = _passages(sample, most_words // 4)
    model = export(network, lexicon, passages, {"temperatures": temperatures})
    return with_repair_network(model, repair_network, passages)


def _parsing_network(lexicon: Lexicon, weights: Weights) -> ParsingNetwork:
    network = ParsingNetwork(lexicon, Settings())
    network.load_state_dict(weights)
    return network


def _passages(corpora: Sequence[Corpus], most_words: int) -> list[Passage]:
    sources = [Source(corpus, min(most_words / max(corpus.word_count, 1), 1.0)) for corpus in corpora]
    return Plan(sources, round_words=10**9, seed=0).passages(0, Random(0))
