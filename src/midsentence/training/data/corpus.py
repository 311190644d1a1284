"""Labelled sentences in a compact form: millions of words as Python objects would take gigabytes, and long to load."""

import marshal
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, islice, pairwise
from random import Random
from typing import overload

from midsentence.text.annotation import Labelled, Sentence
from midsentence.text.tokens import new_record

_RUN = 12
_MARSHAL_VERSION = 2  # later ones may write equal sentences as different bytes, which would change their hash


class Corpus(Sequence[Sentence]):
    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self._packed: list[bytes] = []
        self.word_count = 0
        self.turn_starts: list[int] = []  # empty, if it is not a corpus of turns
        for sentence in sentences:
            if sentence.opens_turn:
                self.turn_starts.append(len(self._packed))
            self._packed.append(
                marshal.dumps(([tuple(word) for word in sentence.words], *sentence[1:]), _MARSHAL_VERSION)
            )
            self.word_count += len(sentence.words)

    def __getstate__(self) -> bytes:
        """One string of bytes is quick to store and to hash."""
        return marshal.dumps((self._packed, self.word_count, self.turn_starts), _MARSHAL_VERSION)

    def __setstate__(self, state: bytes) -> None:
        self._packed, self.word_count, self.turn_starts = marshal.loads(state)

    @classmethod
    def joined(cls, parts: Sequence["Corpus"]) -> "Corpus":
        whole = cls()
        for part in parts:
            whole.turn_starts += [len(whole) + start for start in part.turn_starts]
            whole._packed += part._packed
            whole.word_count += part.word_count
        return whole

    def taken(self, blocks: Iterable[range]) -> "Corpus":
        return Corpus(sentence for block in blocks for sentence in self[block.start : block.stop])

    def runs(self) -> list[range]:
        """A dozen turns at a time, or if it has none, a dozen sentences."""
        units = self.blocks(1)
        return [range(units[at].start, units[at : at + _RUN][-1].stop) for at in range(0, len(units), _RUN)]

    def sampled(self, most_words: int) -> "Corpus":
        """Runs from all through it, in their order, up to about `most_words`."""
        if self.word_count <= most_words:
            return self
        runs = self.runs()
        chosen = Random(0).sample(runs, len(runs) * most_words // self.word_count + 1)
        return self.taken(sorted(chosen, key=lambda run: run.start))

    def drawn(self, words: int, random: Random) -> Iterator[list[Sentence]]:
        """About `words` of its turns, or else of its sentences, in a random order and as often as it takes."""
        blocks = self.blocks(1)
        random.shuffle(blocks)
        for block in islice(cycle(blocks), len(blocks) * words // max(self.word_count, 1)):
            yield self[block.start : block.stop]

    def parts(self, words: int) -> list["Corpus"]:
        """Consecutive parts of about `words`, between which no turn is divided."""
        count = self.word_count // words + 1
        starts = [*(self.turn_starts or range(len(self))), len(self)]
        edges = [starts[(len(starts) - 1) * number // count] for number in range(count + 1)]
        return [self.taken([range(first, end)]) for first, end in pairwise(edges)]

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | list[Sentence]:
        return list(map(_unpacked, self._packed[index])) if isinstance(index, slice) else _unpacked(self._packed[index])

    def blocks(self, size: int) -> list[range]:
        """Its turns, or if it has none, runs of `size` sentences."""
        starts = self.turn_starts or range(0, len(self), size)
        return list(map(range, starts, chain(starts[1:], [len(self)])))


def _unpacked(packed: bytes) -> Sentence:
    words, *rest = marshal.loads(packed)
    return Sentence(tuple([new_record(Labelled, word) for word in words]), *rest)
