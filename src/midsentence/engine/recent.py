"""Remembers the last few results of a computation."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Recent(Generic[Result]):
    """Several threads may use one. Unlike `functools.lru_cache`, it holds only its keys, and no other arguments."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: dict[Hashable, Result] = {}

    def get(self, key: Hashable) -> Result | None:
        return self._results.get(key)

    def keep(self, key: Hashable, result: Result) -> Result:
        results = self._results | {key: result}
        if len(results) > self._size:
            del results[next(iter(results))]
        self._results = results
        return result
