"""The order in which training reads its sentences. It is fixed by a seed, so that a killed run can go on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

from midsentence.annotation import Sentence, count_words

Item = TypeVar("Item")


@dataclass(frozen=True)
class Source:
    """A corpus, how many times to read it (0.5 is a random half), and how often to make a sentence disfluent."""

    sentences: Sequence[Sentence]
    epochs: float
    noise: float = 0.0
    in_order: bool = True  # whether each sentence followed the one before; if not, neighbours are drawn at random
    sizes: Sequence[int] | None = None  # how many sentences its passages have, if not the usual


class Passage(NamedTuple):
    """Sentences that are heard one after another."""

    sentences: Sequence[Sentence]
    noise: float


def plan_rounds(sources: Sequence[Source], sizes: Sequence[int], round_words: int, seed: int) -> list[list[Passage]]:
    """All passages, shuffled into rounds of about `round_words`. Each has a number of sentences drawn from `sizes`."""
    random, passages = Random(seed), []
    for source in sources:
        for epoch in range(int(source.epochs) + 1):
            sentences = source.sentences if source.in_order else random.sample(source.sentences, len(source.sentences))
            at = 0
            while at < len(sentences) and epoch < source.epochs:
                size = random.choice(source.sizes or sizes)
                if random.random() < source.epochs - epoch:
                    passages.append(Passage(sentences[at : at + size], source.noise))
                at += size
    random.shuffle(passages)
    rounds: list[list[Passage]] = []
    room = 0
    for passage in passages:
        if room <= 0:
            rounds.append([])
            room = round_words
        rounds[-1].append(passage)
        room -= count_words(passage.sentences)
    return rounds


def batches_by_length(items: Sequence[Item], length: Callable[[Item], int], budget: int) -> Iterator[list[Item]]:
    """Batches of similar lengths, each within `budget` words once padded."""
    batch: list[Item] = []
    for item in sorted(items, key=length):
        if batch and (len(batch) + 1) * length(item) > budget:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch
