"""Running counts, and the percentages that they give. A count that saw nothing gives None."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import accumulate

Figures = dict[str, float | None]
_BINS = 10


@dataclass
class Share:
    """How often something holds."""

    hits: float = 0
    total: int = 0

    def add(self, hit: float) -> None:
        self.hits += hit
        self.total += 1

    def figure(self) -> float | None:
        return 100 * self.hits / self.total if self.total else None


@dataclass
class F1:
    """The harmonic mean of precision and recall, over the members of sets."""

    hits: int = 0
    wanted: int = 0
    found: int = 0

    def add(self, wanted: Set[object], found: Set[object]) -> None:
        self.hits += len(wanted & found)
        self.wanted += len(wanted)
        self.found += len(found)

    def figure(self) -> float | None:
        return 200 * self.hits / (self.wanted + self.found) if self.wanted else None


class BoundaryF1(F1):
    """Over the boundaries within texts."""

    def add_lengths(self, wanted: Iterable[int], found: Iterable[int]) -> None:
        """The lengths of one text's sentences and of its utterances, in words or in characters."""
        self.add(*(set(list(accumulate(lengths))[:-1]) for lengths in (wanted, found)))


@dataclass
class Edits:
    """The share of additions and withdrawals, on the way to a stream's last answer, that were not needed."""

    made: int = 0
    needed: int = 0

    def add(self, answers: Iterable[Set[object]]) -> None:
        before: Set[object] = set()
        for answer in answers:
            self.made += len(answer ^ before)
            before = answer
        self.needed += len(before)

    def figure(self) -> float | None:
        return 100 * (1 - self.needed / self.made) if self.made else None


@dataclass
class Calibration:
    """Expected calibration error: how far probabilities are from how often they come true, over ten equal bins."""

    surplus: list[float] = field(default_factory=lambda: [0.0] * _BINS)
    total: int = 0

    def add(self, probability: float, came_true: bool) -> None:
        self.surplus[min(int(probability * _BINS), _BINS - 1)] += probability - came_true
        self.total += 1

    def figure(self) -> float | None:
        return 100 * sum(map(abs, self.surplus)) / self.total if self.total else None
