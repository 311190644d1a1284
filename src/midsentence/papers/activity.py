"""What a paper network did with some speech, and what it needs in order to go on from there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from midsentence.papers.analysis import Analysis
from midsentence.papers.buffers import CLOSING_STEPS, Buffers, Spoken
from midsentence.papers.formalism import Floats, Network, State
from midsentence.papers.lexicon import Lexicon


@dataclass(frozen=True)
class Activity:
    """`words` and `openness` cover the sentence so far; the traces, (steps, ...), cover only the latest run."""

    words: tuple[str, ...]
    openness: Floats  # (words, slots)
    states: tuple[State, ...]  # the Phrase level's first
    gates: Floats
    labels: dict[str, Floats]


@dataclass(frozen=True)
class RoleTraces:
    """The role units' outputs after every step of a sentence and of the silence that ends it."""

    words: tuple[str, ...]
    onsets: tuple[int, ...]  # the step at which each word starts
    roles: dict[str, Floats]  # as `PaperNetwork.role_outputs` gives them


class PaperNetwork(Protocol):
    lexicon: Lexicon
    buffers: Buffers

    def modules(self) -> dict[str, Network]:
        """The parts that are trained apart."""

    def with_lexicon(self, lexicon: Lexicon) -> "PaperNetwork":
        """The same learned weights under another Word level."""

    def run(self, speech: Sequence[Spoken], silence: int = CLOSING_STEPS, after: Activity | None = None) -> Activity:
        """Present words and then silence, from rest or from where `after` left off."""

    def read(self, activity: Activity) -> Analysis:
        """The parse that the units show at the last step."""

    def role_outputs(self, activity: Activity) -> dict[str, Floats]:
        """Each role's units as (steps, clauses, places). A place is a noun block in 1989, a clause's phrase in 1990."""

    def check_capacity(self, activity: Activity, analysis: Analysis) -> None:
        """Raise CapacityError if the sentence does not fit."""
