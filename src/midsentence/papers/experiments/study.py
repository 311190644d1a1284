"""The shape of a paper's experiments: what to train, what to measure, and what the paper says should come out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Generic, Literal, TypeVar

from midsentence.papers.activity import PaperNetwork
from midsentence.papers.experiments.scoring import Case

Measures = dict[str, float]  # of one trained network
NetworkT = TypeVar("NetworkT", bound=PaperNetwork)
NO_LOSS, A_LOSS = -0.02, 0.02  # bars: a difference of under two points counts as none


@dataclass(frozen=True)
class Claim:
    """A paper's statement, paraphrased. It holds if the mean of `figure` over the seeds is at least `bar`."""

    section: str
    statement: str
    test: str
    figure: Callable[[Measures], float]
    bar: float
    unit: Literal["share", "points", "number", "seeds"] = "share"

    def holds(self, runs: Sequence[Measures]) -> bool:
        return round(mean(map(self.figure, runs)), 9) >= self.bar


def in_most_seeds(section: str, statement: str, test: str, measure: str) -> Claim:
    """A claim that is true or false of each network."""
    return Claim(section, statement, test, lambda measures: measures[measure], 0.51, "seeds")


def share(section: str, statement: str, test: str, measure: str, bar: float) -> Claim:
    return Claim(section, statement, test, lambda measures: measures[measure], bar)


def difference(section: str, statement: str, test: str, first: str, second: str, bar: float) -> Claim:
    return Claim(section, statement, test, lambda measures: measures[first] - measures[second], bar, "points")


@dataclass(frozen=True)
class Study(Generic[NetworkT]):
    """A condition or quoted sentence called "x" gives the measures "x: roles", "x: whole" and so on."""

    name: str
    title: str
    build: Callable[[int], NetworkT]
    train: Callable[[NetworkT], Iterator[float]]
    ablations: Mapping[str, Callable[[NetworkT], tuple[NetworkT, Iterator[float]]]]  # a variant, and its training
    conditions: Mapping[str, Sequence[Case]]
    ablation_conditions: Sequence[str]
    quoted: Mapping[str, Case]
    measure: Callable[[NetworkT], Measures]
    claims: Sequence[Claim]
    draw: Callable[[NetworkT, Path], list[tuple[str, str]]]  # writes pictures; gives their files and captions
