"""How a paper network is trained: the schedule of each stage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from midsentence.papers.buffers import Buffers
from midsentence.papers.formalism import Episode, Schedule, train

Training = Literal["tuned", "papers"]
TRAININGS = get_args(Training)
PAPERS_WINDOW = 4  # "a few time steps", in section 3.2 of the 1989 paper


@dataclass(frozen=True)
class Regimen:
    """The schedules of one way of training.

    Attributes:
        forced_gates: For the gates, with the slots clamped to the right contents. None leaves this stage out.
        free_gates: For the gates, as they fill the slots themselves.
        structure: For the Structure level of 1989, or the Clause Structure and Interclause levels of 1990.
        roles: For the Clause Roles level of 1990. None gives it the schedule of `structure`.
    """

    forced_gates: Schedule | None
    free_gates: Schedule
    structure: Schedule
    roles: Schedule | None = None

    def train_gates(self, buffers: Buffers, episodes: Sequence[Episode], seed: int) -> Iterator[float]:
        """Train the gates as the result is iterated, yielding each epoch's error."""
        if self.forced_gates:
            forced = [buffers.forced(episode) for episode in episodes]
            yield from train(buffers.network, forced, self.forced_gates, seed=seed)
        yield from train(buffers.network, episodes, self.free_gates, seed=seed)


def papers_descent(epochs: int, rate: float) -> Schedule:
    """Return the papers' schedule: descent with momentum after each sentence, with a short gradient window."""
    return Schedule(epochs=epochs, rate=rate, method="momentum", window=PAPERS_WINDOW)
