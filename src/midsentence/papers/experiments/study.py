"""The shape of a paper's experiments: what to train, what to measure, and what the paper says should come out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from midsentence.papers.activity import PaperNetwork
from midsentence.papers.analysis import Analysis
from midsentence.papers.experiments.scoring import Case, Column, Scorer, clean, is_refused

NetworkT = TypeVar("NetworkT", bound=PaperNetwork)
Figure = Callable[["Subject[Any]"], float]
LEAST_DIFFERENCE = 0.02  # a difference of under two points counts as none
MOST_SEEDS = 0.51
TITLES = {"tuned": "with this project's training", "papers": "with the papers' own training"}
UNTRAINED = "untrained"
UNTRAINED_CASES = 25  # an untrained network gets none right, and is slow because all its units keep changing


class Control(NamedTuple):
    """A network or an input that lacks what the paper credits, and so should miss the threshold."""

    name: str
    figure: Figure


class Outcome(NamedTuple):
    """A claim's figure for one seed, and its control's."""

    figure: float
    control: float


@dataclass(frozen=True)
class Claim:
    """A paper's statement, paraphrased, and its test. With no `threshold`, the figure is true or false of each network.

    `control` may name one of the study's variants, which is then put to the same test.
    """

    section: str
    statement: str
    test: str
    figure: Figure
    control: Control | str
    threshold: float = MOST_SEEDS
    unit: Literal["seeds", "share", "points", "number"] = "seeds"
    at_most: bool = False

    @property
    def control_name(self) -> str:
        """What the report calls the control."""
        return self.control if isinstance(self.control, str) else self.control.name

    def measure(self, subject: "Subject[Any]") -> Outcome:
        """Put one seed's network to the test."""
        if isinstance(self.control, str):
            control = self.figure(subject.variant(self.control))
        else:
            control = self.control.figure(subject)
        return Outcome(figure=float(self.figure(subject)), control=float(control))

    def holds(self, outcomes: Sequence[Outcome]) -> bool:
        """Whether the mean over the seeds meets the threshold, while the control's does not."""
        figures, controls = zip(*outcomes, strict=True)
        return self._meets(mean(figures)) and not self._meets(mean(controls))

    def _meets(self, figure: float) -> bool:
        return round(figure, 9) <= self.threshold if self.at_most else round(figure, 9) >= self.threshold


@dataclass(frozen=True)
class Study(Generic[NetworkT]):
    """One paper's experiments, under one way of training."""

    title: str
    build: Callable[[int], NetworkT]  # an untrained network, from a seed
    train: Callable[[NetworkT], Iterator[float]]
    variants: Mapping[str, Callable[[NetworkT], NetworkT]]  # each is made from the trained network
    trained_on: Sequence[Analysis]
    conditions: Mapping[str, Sequence[Case]]
    compared: Mapping[str, Sequence[str]]  # the conditions on which each variant's accuracy is reported
    quoted: Mapping[str, Case]
    claims: Sequence[Claim]
    not_claims: Sequence[str]
    caveats: Sequence[str]
    draw: Callable[[NetworkT, Path], list[tuple[str, str]]]  # writes pictures; gives their files and captions
    near_capacity: Mapping[str, Sequence[Analysis]] = field(default_factory=dict)  # whose refusals are counted


class Subject(Generic[NetworkT]):
    """One network of a study. Its scores and its variants are worked out when they are first asked for."""

    def __init__(self, study: Study[NetworkT], network: NetworkT, seed: int, most_cases: int | None = None) -> None:
        self.study, self.network, self.seed = study, network, seed
        self._most_cases = most_cases
        self._scorer = Scorer(network)
        self._variants: dict[str, Subject[NetworkT]] = {}

    def right(self, condition: str, column: Column = "whole") -> float:
        """The share of a condition's cases that are right."""
        return self._scorer.share(self.study.conditions[condition][: self._most_cases], column)

    def fall(self, condition: str, column: Column = "whole") -> float:
        """Return the accuracy on the original sentences less the accuracy on a condition's changed ones."""
        originals = [case.original or case.answer for case in self.study.conditions[condition][: self._most_cases]]
        return self._scorer.share(clean(originals), column) - self.right(condition, column)

    def parses(self, quoted: str) -> bool:
        """Whether one of the paper's sentences gets the whole of the paper's parse."""
        return self._scorer.share([self.study.quoted[quoted]], "whole") == 1

    def refused(self, name: str) -> float:
        """The share of some sentences near the network's capacity that it refuses."""
        return mean(is_refused(self.network, sentence) for sentence in self.study.near_capacity[name])

    def variant(self, name: str) -> "Subject[NetworkT]":
        """Return one of the study's variants of this network, or the network before training."""
        if name not in self._variants:
            if name == UNTRAINED:
                self._variants[name] = Subject(self.study, self.study.build(self.seed), self.seed, UNTRAINED_CASES)
            else:
                self._variants[name] = Subject(self.study, self.study.variants[name](self.network), self.seed)
        return self._variants[name]


def by_skeleton(test: Sequence[Analysis], training: Sequence[Analysis]) -> dict[str, list[Case]]:
    """Return the test set, and its split by whether a sentence's order of clauses and roles was trained."""
    trained = {sentence.skeleton for sentence in training}
    return {
        "test": clean(test),
        "test, trained skeleton": clean(sentence for sentence in test if sentence.skeleton in trained),
        "test, new skeleton": clean(sentence for sentence in test if sentence.skeleton not in trained),
    }


def finish(epochs: Iterator[float]) -> None:
    """Run a training to its end."""
    for _ in epochs:
        pass


CAVEATS = (
    "The lexicons, features, constants and sentences are this project's, since the papers give none. "
    "The sentences are model-written or drawn from a grammar, and are model-labelled or labelled by rule.",
    "Each test set was written from a list of structures before any tuning, and no choice rests on its sentences or "
    "its errors. The list was known, and one model wrote both it and the training material.",
    "Every other figure was in view during tuning: the development set, the noise, the papers' sentences and the "
    "dynamics. They show that a network can behave as the paper says, not that any such network will.",
    "Noise is applied to training sentences, as in the 1990 paper. Counts are of distinct cases.",
    "The papers give a number only for determiner deletion. The other thresholds are this project's reading of their "
    "words, so judge by the figure.",
)
