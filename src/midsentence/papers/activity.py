"""The record of a paper network's run, and the interface that the two networks share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from midsentence.papers.analysis import Analysis
from midsentence.papers.buffers import CLOSING_STEPS, Buffers, Spoken
from midsentence.papers.formalism import Floats, Network, State, Trace
from midsentence.papers.lexicon import FeatureLexicon


@dataclass(frozen=True)
class Activity:
    """The result of a run, from which another run can continue.

    `words` and `openness` cover the sentence so far. `labels`, each (steps, ...), cover only the latest run.
    """

    words: tuple[str, ...]
    openness: Floats  # (words, slots)
    state: State
    labels: dict[str, Floats]


@dataclass(frozen=True)
class RoleTraces:
    """The role units' outputs after every step of a sentence and of the silence that ends it.

    Attributes:
        words: The words heard, in lower case.
        onsets: The step at which each word starts.
        roles: For each role, an array of (steps, clauses, places). A place is a noun block in 1989, and a phrase of
            that clause in 1990.
    """

    words: tuple[str, ...]
    onsets: tuple[int, ...]
    roles: dict[str, Floats]


class PaperNetwork(Protocol):
    """What the two papers' networks have in common."""

    lexicon: FeatureLexicon
    buffers: Buffers
    assembled: Network  # the whole parser, which shares its parameters with the modules

    def modules(self) -> dict[str, Network]:
        """Return the modules that are trained separately, by name."""

    def with_lexicon(self, lexicon: FeatureLexicon) -> "PaperNetwork":
        """Return a network with the same learned weights and another lexicon."""

    def run(self, speech: Sequence[Spoken], silence: int = CLOSING_STEPS, after: Activity | None = None) -> Activity:
        """Present words and then silence, from rest or from where `after` left off."""

    def read(self, activity: Activity) -> Analysis:
        """Read the parse that the units show at the last step."""

    def role_outputs(self, activity: Activity) -> dict[str, Floats]:
        """Return each role's outputs as (steps, clauses, places), laid out as in `RoleTraces`."""

    def check_capacity(self, activity: Activity, analysis: Analysis) -> None:
        """Raise CapacityError if the sentence does not fit."""


def share_parameters(assembled: Network, modules: Iterable[Network]) -> None:
    """Make each module's parameters a view of the assembled network's, so that training a module trains both."""
    start = 0
    for module in modules:
        part = assembled.parameters[start : start + len(module.parameters)]
        part[:] = module.parameters
        module.parameters = part
        start += len(part)


def present(
    network: PaperNetwork,
    speech: Sequence[Spoken],
    silence: int,
    after: Activity | None,
    labels_of: Callable[[Trace], dict[str, Floats]],
) -> Activity:
    """Stimulate the word units, run the assembled network, and keep what `labels_of` takes from the trace."""
    trace = network.assembled.run(network.buffers.stimulus(speech, silence), state=after.state if after else None)
    words = tuple(spoken.word for spoken in speech)
    openness = network.buffers.openness(trace, speech)
    if after:
        words = after.words + words
        openness = np.vstack([after.openness, openness])
    return Activity(words=words, openness=openness, state=trace.state, labels=labels_of(trace))
