"""Turns a mix of corpora, and a budget of words, into a plan of training."""

from typing import NamedTuple

from torch import Tensor, nn

from midsentence.training.data.corpus import Corpus
from midsentence.training.data.plan import Plan, Source

_ROUND_BATCHES = 24
SENTENCES, TALK, ALONE = (1, 1, 1, 1, 2, 2, 2, 3, 3, 4), (1, 2, 3, 4, 5), (1, 1, 1, 2)


class Training(NamedTuple):
    """One network's share of the work."""

    words: int  # read in all; a mix says in what proportions
    batch_words: int
    rate: float
    floor: float = 0.0  # the share of it at which a teacher's run ends, where another is to follow


class Portion(NamedTuple):
    """How a corpus is read. `training.data.plan.Source` explains all but `weight`."""

    weight: float  # its share of the words, against the others'
    noise: float = 0.0
    sizes: tuple[int, ...] = SENTENCES
    in_order: bool = True
    needs_punctuation: bool = False


def unrelated(weight: float, noise: float = 0.0) -> Portion:
    """For a corpus whose sentences do not follow each other."""
    return Portion(weight, noise, sizes=ALONE, in_order=False)


def plan_of(corpora: dict[str, list[Corpus]], mix: dict[str, Portion], training: Training, seed: int) -> Plan:
    words_per_weight = training.words / sum(portion.weight for portion in mix.values())
    sources = []
    for name, portion in mix.items():
        corpus = Corpus.joined(corpora[name])
        source = Source(
            corpus=corpus,
            epochs=portion.weight * words_per_weight / max(corpus.word_count, 1),
            noise=portion.noise,
            in_order=portion.in_order,
            sizes=portion.sizes,
            needs_punctuation=portion.needs_punctuation,
        )
        sources.append(source)
    return Plan(sources, _ROUND_BATCHES * training.batch_words, seed)


def weights_of(network: nn.Module) -> dict[str, Tensor]:
    """In 16 bits, which halves what is kept between stages."""
    return {name: weight.half() for name, weight in network.state_dict().items()}
