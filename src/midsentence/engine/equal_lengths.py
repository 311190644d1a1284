"""Batches passages only with others of their length. With no padding, no result depends on its batch."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

_BATCH_WORDS = 256
Passage = TypeVar("Passage", bound=Hashable)
Result = TypeVar("Result")


def run_by_length(
    passages: Sequence[Passage], length: Callable[[Passage], int], run: Callable[[Sequence[Passage]], list[Result]]
) -> list[Result]:
    """The result of each passage. `run` takes a batch, and equal passages are run once."""
    by_length: defaultdict[int, list[Passage]] = defaultdict(list)
    for passage in dict.fromkeys(passages):
        by_length[length(passage)].append(passage)
    results: dict[Passage, Result] = {}
    for words, group in by_length.items():
        size = max(_BATCH_WORDS // words, 1)
        for first in range(0, len(group), size):
            batch = group[first : first + size]
            results |= zip(batch, run(batch), strict=True)
    return [results[passage] for passage in passages]
