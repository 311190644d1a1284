"""The order in which training reads its sentences. Any round can be drawn alone, so a run can resume."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

from midsentence.text.annotation import Labelled, Sentence
from midsentence.training.data.corpus import Corpus

Item = TypeVar("Item")
_BLOCK = 12  # sentences that are read in a row, from a corpus whose sentences follow each other


@dataclass(frozen=True)
class Source:
    """A corpus, how many times to read it (0.5 is a random half), and how often to make a sentence disfluent."""

    corpus: Corpus
    epochs: float
    noise: float = 0.0
    in_order: bool = True  # whether each sentence followed the one before; if not, neighbours are drawn at random
    sizes: Sequence[int] = (1, 1, 1, 1, 2, 2, 2, 3, 3, 4)  # of its passages, in sentences. A turn is always one passage
    needs_punctuation: bool = False  # whether its labels cannot be told without it
    is_well_written: bool = False  # whether its punctuation and capitals are good enough to learn from
    keeps_labels: bool = True  # if not, it teaches only boundaries and next words, and is read at half the cost


class Passage(NamedTuple):
    """Sentences that are heard one after another."""

    sentences: Sequence[Sentence]
    noise: float = 0.0
    needs_punctuation: bool = False
    is_well_written: bool = False


class Plan:
    def __init__(self, sources: Sequence[Source], round_words: int, seed: int) -> None:
        self.sources = [source for source in sources if source.epochs and len(source.corpus)]
        self.words = int(sum(source.epochs * source.corpus.word_count for source in self.sources))
        self.rounds, self.seed = max(math.ceil(self.words / round_words), 1), seed
        self._blocks = [source.corpus.blocks(_BLOCK if source.in_order else 1) for source in self.sources]
        for blocks in self._blocks:
            Random(seed).shuffle(blocks)

    def passages(self, number: int, random: Random) -> list[Passage]:
        """One round's share of every source."""
        passages = []
        for source, blocks in zip(self.sources, self._blocks, strict=True):
            first, end = (int(len(blocks) * source.epochs * edge / self.rounds) for edge in (number, number + 1))
            runs = [source.corpus[block.start : block.stop] for block in _cycled(blocks, first, end)]
            if not source.keeps_labels:
                runs = [list(map(_unlabelled, run)) for run in runs]
            if not source.corpus.turn_starts:
                unrelated = [] if source.in_order else random.sample([run[0] for run in runs], len(runs))
                runs = [
                    part for run in ([unrelated] if unrelated else runs) for part in _cut(run, source.sizes, random)
                ]
            passages += [Passage(run, source.noise, source.needs_punctuation, source.is_well_written) for run in runs]
        return passages

    def identity(self) -> object:
        """Tells one run from another."""
        return self.seed, self.rounds, [(s.epochs, s.corpus.word_count, s.corpus[:50]) for s in self.sources]


def _unlabelled(sentence: Sentence) -> Sentence:
    words = [Labelled(word.key, word.text, word.glued, word.punctuation, word.pause) for word in sentence.words]
    return Sentence(tuple(words), complete=sentence.complete)


def _cycled(blocks: list[range], first: int, end: int) -> Iterator[range]:
    return (blocks[index % len(blocks)] for index in range(first, end))


def _cut(sentences: list[Sentence], sizes: Sequence[int], random: Random) -> Iterator[list[Sentence]]:
    first = 0
    while first < len(sentences):
        size = random.choice(sizes)
        yield sentences[first : first + size]
        first += size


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
