"""The records of the formalism: spans of units, signals on them, and the results of a run."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midsentence.docstrings import documented

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Units:
    """Neighbouring units of one network. Indexing or slicing gives a narrower span.

    Attributes:
        start: The number of the first unit.
        stop: One past the number of the last.
    """

    start: int
    stop: int

    def __len__(self) -> int:
        return self.stop - self.start

    def __getitem__(self, index: int | slice) -> "Units":
        chosen = range(self.start, self.stop)[index]
        if isinstance(chosen, int):
            return Units(chosen, chosen + 1)
        if chosen.step != 1:
            raise ValueError("units must be neighbours, so a slice cannot have a step")
        return Units(chosen.start, max(chosen.start, chosen.stop))

    def split(self, parts: int) -> list["Units"]:
        """Cut into `parts` spans of equal size."""
        size, left_over = divmod(len(self), parts)
        if left_over:
            raise ValueError(f"{len(self)} units do not split into {parts} equal parts")
        return [self[part * size : (part + 1) * size] for part in range(parts)]

    @property
    def columns(self) -> slice:
        """Where these units are in an array over the whole network."""
        return slice(self.start, self.stop)


@dataclass(frozen=True)
class Signal:
    """A value for each of some units at each step.

    Attributes:
        units: The units.
        values: An array of (steps, units).
    """

    units: Units
    values: Floats

    def __post_init__(self) -> None:
        if self.values.ndim != 2 or self.values.shape[1] != len(self.units):
            raise ValueError(f"a signal on {len(self.units)} units cannot have the shape {self.values.shape}")


@dataclass(frozen=True)
class Connection:
    """Full connectivity between two spans. `Network.weights` shows its weights.

    Attributes:
        source: The units that send.
        target: The units that receive.
        offset: Where its weights start. A source unit's row holds its output weights, then its velocity weights.
        learned: Whether they lie in `Network.parameters`, or are fixed.
        velocity: Whether there are velocity weights.
    """

    source: Units
    target: Units
    offset: int
    learned: bool
    velocity: bool

    @property
    def row_width(self) -> int:
        """How many weights each source unit has."""
        return len(self.target) * (2 if self.velocity else 1)


@documented
class State(NamedTuple):
    """All that a network carries from one step to the next. A run never changes the state it starts from.

    Attributes:
        activity: Each unit's activity (eq. 3).
        output: Each unit's output (eq. 1).
        velocity: Each unit's velocity (eq. 2).
        steady_input: The output-weight half of eq. 5, as last summed.
        squashed_activity: The activity from which `output` was computed.
    """

    activity: Floats
    output: Floats
    velocity: Floats
    steady_input: Floats
    squashed_activity: Floats


@dataclass(frozen=True)
class Trace:
    """A run. The arrays are (steps + 1, units), and row 0 is the state that the run began in.

    Attributes:
        outputs: Every unit's output (eq. 1).
        activities: Every unit's activity (eq. 3).
        stimulations: Every unit's stimulation (eq. 5).
        state: The state after the last step, from which another run can go on.
    """

    outputs: Floats
    activities: Floats
    stimulations: Floats
    state: State

    def output(self, units: Units) -> Floats:
        """The units' outputs after each step, as (steps, units)."""
        return self.outputs[1:, units.columns]

    def velocity(self, units: Units) -> Floats:
        """The units' velocities after each step, as (steps, units)."""
        return np.diff(self.outputs[:, units.columns], axis=0)

    def activity(self, units: Units) -> Floats:
        """The units' activities after each step, as (steps, units)."""
        return self.activities[1:, units.columns]
