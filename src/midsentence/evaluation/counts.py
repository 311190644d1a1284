"""Running counts, and the percentages that they give. A count that saw nothing gives None."""

from collections.abc import Set
from dataclasses import dataclass, field

_BINS = 10


@dataclass
class Share:
    hits: float = 0
    total: int = 0

    def add(self, hit: float) -> None:
        self.hits += hit
        self.total += 1

    def figure(self) -> float | None:
        return 100 * self.hits / self.total if self.total else None


@dataclass
class F1:
    hits: int = 0
    wanted: int = 0
    found: int = 0

    def add(self, wanted: Set[object], found: Set[object]) -> None:
        self.hits += len(wanted & found)
        self.wanted += len(wanted)
        self.found += len(found)

    def figure(self) -> float | None:
        return 200 * self.hits / (self.wanted + self.found) if self.wanted else None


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
