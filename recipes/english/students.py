"""The stages that train the two networks that ship."""

import torch
from torch import Tensor

from midsentence.engine.lexicon import Lexicon
from midsentence.engine.model_file import ModelFile
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.noise import Noise
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.pretrained import pretrained_repair_network
from midsentence.training.loop import Run, Schedule
from midsentence.training.network.parser import ParsingNetwork, Settings
from midsentence.training.parsing import ParsingObjective, train_parsing
from midsentence.training.repairing import RepairObjective, fine_tune
from midsentence.training.restoring import restore_parsing_network
from recipes.english.mixing import Portion, Training, plan_of, weights_of

Weights = dict[str, Tensor]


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
    trees = [sentence for name in ("ewt", "gum-spoken", "slurp") for sentence in Corpus.joined(corpora[name])]
    prompts = {sentence.prompt: None for sentence in Corpus.joined(corpora["turns"]) if sentence.prompt}
    objective = ParsingObjective(network, lexicon, Hearing(Noise(trees), trees, prompts), training.batch_words)
    plan = plan_of(corpora, mix, training, seed)
    train_parsing(objective, plan, training.rate, Schedule(warm_up=0.02, hold=0.25), run)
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
    network = pretrained_repair_network(pretrained, lexicon)
    objective = RepairObjective(network, lexicon, Noise(Corpus.joined(corpora["ewt"])), training.batch_words)
    plan, new = plan_of(corpora, mix, training, seed), [network.heads, network.cues]
    fine_tune(network, new, objective, plan, training.rate, Schedule(warm_up=0.06), run)
    return weights_of(network)
