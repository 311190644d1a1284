"""Building a network out of groups, connections and gates, and running it."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from midsentence.papers.formalism.dynamics import advance, spread
from midsentence.papers.formalism.units import Connection, Floats, Signal, State, Trace, Units
from midsentence.papers.formalism.wiring import FIXED, UNIT_SETTINGS, GatedBundle, Wiring, flatten

# The units' fixed values, the units that learn theirs, and where those lie among the parameters.
_Setting = tuple[Floats, NDArray[np.intp], NDArray[np.intp]]


class Network:
    """Units that are connected freely and updated together. All that is learned lies in `parameters`.

    Args:
        limit: M in eq. 4, about the largest that an activity can grow.
        gain: The alpha of eq. 6.
        seed: Draws the first weights.
        precision: The type of every number.

    Attributes:
        parameters: The learned weights, biases and decays, in one array.
        connections: Those that are not gated.
        units: Each unit's settings.

    Example:
        >>> network = Network()
        >>> level, rising = network.inputs(1), network.group(1, learn_bias=True)
        >>> link = network.learn(level, rising)
    """

    def __init__(
        self, *, limit: float = 10.0, gain: float = 1.0, seed: int = 0, precision: type[np.floating[Any]] = np.float32
    ) -> None:
        self.parameters: Floats = np.zeros(0, precision)
        self.connections: list[Connection] = []
        self.units: NDArray[np.void] = np.zeros(0, UNIT_SETTINGS)
        self._constants: Floats = np.array([limit**-2, gain, np.finfo(precision).eps], precision)
        self._random = np.random.default_rng(seed)
        self._fixed_weights: Floats = np.zeros(0, precision)
        self._gated: list[GatedBundle] = []

    def group(
        self,
        size: int,
        *,
        bias: float = 0.0,
        decay: float = 0.5,
        learn_bias: bool = False,
        learn_decay: bool = False,
        tolerance: float = 0.0,
    ) -> Units:
        """Add units.

        Args:
            size: How many.
            bias: Their resting level, before squashing.
            decay: The share of its activity that a unit keeps at each step.
            learn_bias: Whether training may change the bias.
            learn_decay: Whether training may change the decay.
            tolerance: An output is recomputed only once it would change by about this much, which saves work.
        """
        if not (0 < decay < 1 if learn_decay else 0 <= decay <= 1):
            raise ValueError(f"decay must lie between 0 and 1, and strictly so to be learned, not {decay}")
        added = np.array([(bias, decay, tolerance, FIXED, FIXED, False)] * size, UNIT_SETTINGS)
        if learn_bias:
            added["bias_at"] = self._add_parameters(np.full(size, bias)) + np.arange(size)
        if learn_decay:  # stored as a logit, so that no update can push it out of range
            added["decay_at"] = self._add_parameters(np.full(size, np.log(decay / (1 - decay)))) + np.arange(size)
        self.units = np.concatenate([self.units, added])
        self._rewire()
        return Units(len(self.units) - size, len(self.units))

    def inputs(self, size: int) -> Units:
        """Add `size` units that rest at 0, for a run to clamp."""
        added = self.group(size, bias=-np.inf)
        self.units["input"][added.columns] = True
        return added

    def connect(
        self,
        source: Units,
        target: Units,
        weights: ArrayLike,
        *,
        velocity_weights: ArrayLike = 0.0,
        gate: Units | None = None,
    ) -> None:
        """Add fixed weights.

        Args:
            source: The units that send.
            target: The units that receive.
            weights: On outputs: a (sources, targets) matrix, or one number that links the spans unit to unit.
            velocity_weights: On velocities, in the same form.
            gate: One unit, whose output scales this stimulation and the targets' loss of activity.
        """
        self.require(source, target, gate or target)
        steady, passing = _matrix(weights, source, target), _matrix(velocity_weights, source, target)
        if gate is None:
            self.connections.append(Connection(source, target, len(self._fixed_weights), False, bool(passing.any())))
            rows = np.hstack([steady, passing]) if passing.any() else steady
            self._fixed_weights = np.concatenate([self._fixed_weights, rows.ravel()], dtype=self.parameters.dtype)
        elif len(gate) != 1:
            raise ValueError(f"a gate is one unit, not {len(gate)}")
        elif np.ndim(weights) == np.ndim(velocity_weights) == 0 and len(source) == len(target):
            self._gated.append(
                GatedBundle(source.start, target.start, gate.start, len(source), steady[0, 0], passing[0, 0])
            )
        else:
            for j, i in np.argwhere((steady != 0) | (passing != 0)):
                self._gated.append(
                    GatedBundle(source.start + j, target.start + i, gate.start, 1, steady[j, i], passing[j, i])
                )
        self._rewire()

    def buffer(
        self, source: Units, gate: Units, *, weight: float = 4.0, bias: float = -4.0, decay: float = 0.8
    ) -> Units:
        """Add a symbol buffer.

        Args:
            source: The units that it copies.
            gate: One unit. The buffer copies while that is on, and holds its pattern while it is off.
            weight: From each source to its copy.
            bias: Of the buffer's units.
            decay: Of the buffer's units, while the gate is open.
        """
        slot = self.group(len(source), bias=bias, decay=decay)
        self.connect(source, slot, weight, gate=gate)
        return slot

    def learn(self, source: Units, target: Units, *, velocity: bool = True, scale: float = 0.1) -> Connection:
        """Add learned weights from every source to every target.

        Args:
            source: The units that send.
            target: The units that receive.
            velocity: Whether to add velocity weights too.
            scale: The weights start within this of 0.
        """
        self.require(source, target)
        count = len(source) * len(target) * (2 if velocity else 1)
        offset = self._add_parameters(self._random.uniform(-scale, scale, count))
        self.connections.append(Connection(source, target, offset, True, velocity))
        self._rewire()
        return self.connections[-1]

    def slave(self, source: Units, target: Units, leader: Connection) -> Connection:
        """Connect `source` to `target` with the shared weights of `leader`, which then learn from both places."""
        self.require(source, target)
        if leader not in self.connections:
            raise ValueError("the leader belongs to another network")
        if (len(source), len(target)) != (len(leader.source), len(leader.target)):
            raise ValueError("a slaved connection must have the shape of its leader")
        self.connections.append(Connection(source, target, leader.offset, leader.learned, leader.velocity))
        self._rewire()
        return self.connections[-1]

    def slave_units(self, followers: Units, leaders: Units) -> None:
        """Give `followers` the biases and decays of `leaders`, learned or not."""
        self.require(followers, leaders)
        if len(followers) != len(leaders):
            raise ValueError(f"{len(followers)} units cannot follow {len(leaders)}")
        self.units[followers.columns] = self.units[leaders.columns]
        self._rewire()

    def weights(self, connection: Connection) -> tuple[Floats, Floats]:
        """Return views of a connection's output and velocity weights as (sources, targets). The second may be empty."""
        store = self.parameters if connection.learned else self._fixed_weights
        rows = store[connection.offset :][: len(connection.source) * connection.row_width]
        rows = rows.reshape(len(connection.source), connection.row_width)
        return rows[:, : len(connection.target)], rows[:, len(connection.target) :]

    def biases(self) -> Floats:
        """Every unit's bias, learned or not."""
        fixed, learners, indices = self._biases
        biases = fixed.copy()
        biases[learners] = self.parameters[indices]
        return biases

    def decays(self) -> Floats:
        """Every unit's decay, learned or not."""
        fixed, learners, indices = self._decays
        decays = fixed.copy()
        decays[learners] = 1 / (1 + np.exp(-self.parameters[indices]))
        return decays

    def rest(self) -> State:
        """Return the state at t = 0: no activity, no velocity, and each output set by its bias alone."""
        activity, output, velocity, steady, squashed = np.zeros((5, len(self.units)), self.parameters.dtype)
        output[:] = 1 / (1 + np.exp(np.minimum(-self._constants[1] * self.biases(), 60)))  # eqs. 1 and 6
        output[self.units["input"]] = 0
        scratch = np.zeros(2 * len(output), output.dtype)
        spread(self.wiring, self.parameters, output, steady, np.zeros_like(output), scratch)
        return State(activity, output, velocity, steady, squashed)

    def run(self, stimulus: Signal | None = None, *, clamp: Signal | None = None, state: State | None = None) -> Trace:
        """Take a step for each row of the signals.

        Args:
            stimulus: Is added to eq. 5.
            clamp: Sets the outputs of some units.
            state: Where to start from, such as an earlier `Trace.state`. None starts from rest.
        """
        given = [signal for signal in (stimulus, clamp) if signal is not None]
        if len({len(signal.values) for signal in given}) != 1:
            raise ValueError("a run needs a stimulus, a clamp, or both with the same number of steps")
        self.require(*(signal.units for signal in given))
        if state is not None and len(state.output) != len(self.units):
            raise ValueError("the state belongs to another network")
        steps, precision = len(given[0].values), self.parameters.dtype
        nothing = Signal(Units(0, 0), np.zeros((steps, 0), precision))
        stimulus, clamp = stimulus or nothing, clamp or nothing
        state = self.rest() if state is None else State(*(values.copy() for values in state))
        history = np.empty((3, steps + 1, len(self.units)), precision)
        history[0, 0], history[1, 0], history[2, 0] = state.output, state.activity, 0
        advance(
            self.wiring,
            self.parameters,
            self.biases(),
            self.decays(),
            state,
            stimulus.units.start,
            np.ascontiguousarray(stimulus.values, precision),
            clamp.units.start,
            np.ascontiguousarray(clamp.values, precision),
            history,
        )
        return Trace(history[0], history[1], history[2], state)

    def require(self, *spans: Units) -> None:
        """Raise ValueError if a span lies outside this network. The compiled loops check no bounds themselves."""
        for span in spans:
            if not 0 <= span.start <= span.stop <= len(self.units):
                raise ValueError(f"{span} belongs to another network: this one has {len(self.units)} units")

    @cached_property
    def wiring(self) -> Wiring:
        """The network as the compiled loops take it."""
        return flatten(self.units, self.connections, self._fixed_weights, self._gated, self._constants)

    @cached_property
    def _biases(self) -> _Setting:
        return self._setting("bias")

    @cached_property
    def _decays(self) -> _Setting:
        return self._setting("decay")

    def _setting(self, name: str) -> _Setting:
        learners = np.flatnonzero(self.units[f"{name}_at"] != FIXED)
        fixed = np.maximum(self.units[name], -1e4).astype(self.parameters.dtype)  # an input's bias is minus infinity
        return fixed, learners, self.units[f"{name}_at"][learners]

    def _add_parameters(self, values: Floats) -> int:
        self.parameters = np.concatenate([self.parameters, values], dtype=self.parameters.dtype)
        return len(self.parameters) - len(values)

    def _rewire(self) -> None:
        for cached in ("wiring", "_biases", "_decays"):
            self.__dict__.pop(cached, None)


def _matrix(weights: ArrayLike, source: Units, target: Units) -> Floats:
    matrix = np.asarray(weights, float)
    if matrix.ndim == 0 and (len(source) == len(target) or matrix == 0):
        matrix = matrix * np.eye(len(source), len(target))
    if matrix.shape != (len(source), len(target)):
        raise ValueError(f"weights from {len(source)} to {len(target)} units cannot have the shape {matrix.shape}")
    return matrix
