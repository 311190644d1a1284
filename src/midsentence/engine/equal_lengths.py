"""Batches passages only with others of their length. With no padding, no result depends on its batch."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

_BATCH_WORDS = 256  # larger batches fall out of the processor's cache
Item = TypeVar("Item")
Passage = TypeVar("Passage", bound=Hashable)
Result = TypeVar("Result")


def equal_length_batches(items: Iterable[Item], length: Callable[[Item], int]) -> Iterator[list[Item]]:
    """`length` gives an item's number of words."""
    by_length: defaultdict[int, list[Item]] = defaultdict(list)
    for item in items:
        by_length[length(item)].append(item)
    for words, group in by_length.items():
        size = max(_BATCH_WORDS // words, 1)
        for first in range(0, len(group), size):
            yield group[first : first + size]


def run_by_length(
    passages: Sequence[Passage], length: Callable[[Passage], int], run: Callable[[Sequence[Passage]], list[Result]]
) -> list[Result]:
    """The result of each passage. `run` takes a batch, and equal passages are run once."""
    results: dict[Passage, Result] = {}
    for batch in equal_length_batches(dict.fromkeys(passages), length):
        results |= zip(batch, run(batch), strict=True)
    return [results[passage] for passage in passages]
