"""The error of an episode, its gradient, and descent on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numba import njit

from midsentence.papers.formalism.backward import accumulate, propagate
from midsentence.papers.formalism.network import Network
from midsentence.papers.formalism.units import Floats, Signal
from midsentence.papers.formalism.wiring import FIXED


@dataclass(frozen=True)
class Episode:
    """One training example, which is run from the resting state.

    Attributes:
        targets: The outputs wanted at each step. NaN adds no error.
        stimulus: What is added to some units' stimulation.
        clamp: Outputs that are set, and not computed.
    """

    targets: Signal
    stimulus: Signal | None = None
    clamp: Signal | None = None


def gradient(
    network: Network, episode: Episode, *, window: int | None = None, into: Floats | None = None
) -> tuple[float, Floats]:
    """Return the summed squared error and its derivative by `network.parameters`.

    No error passes through a gate, a buffer or a clamped unit.

    Args:
        network: It is not changed.
        episode: The input and the targets.
        window: Each step's error goes back only this many steps, as in the paper. None sets no limit.
        into: An array to which the derivative is added, and which is then returned.
    """
    if window is not None and window < 1:
        raise ValueError(f"the window must be at least one step, not {window}")
    if into is not None and into.shape != network.parameters.shape:
        raise ValueError(f"`into` must have the shape of the parameters, {network.parameters.shape}")
    network.require(episode.targets.units)
    trace = network.run(episode.stimulus, clamp=episode.clamp)
    taught, wanted = episode.targets.units, episode.targets.values
    steps = len(trace.outputs) - 1
    if len(wanted) != steps:
        raise ValueError(f"targets are needed at each of the {steps} steps, not at {len(wanted)}")
    errors = np.where(np.isnan(wanted), 0, trace.output(taught) - wanted).astype(trace.outputs.dtype)  # eq. 8

    wiring, decays = network.wiring, network.decays()
    if episode.clamp is not None:
        clamped = episode.clamp.units
        wiring = wiring._replace(
            learners=wiring.learners[(wiring.learners < clamped.start) | (wiring.learners >= clamped.stop)]
        )
    by_stimulation = np.zeros_like(trace.outputs)
    by_bias, by_decay = np.zeros_like(decays), np.zeros_like(decays)
    run = (wiring, network.parameters, decays, trace.outputs, trace.activities, trace.stimulations, taught.start)
    if window is None:
        propagate(*run, errors, steps, 0, by_stimulation, by_bias, by_decay)
    else:
        for step in (np.flatnonzero(errors.any(axis=1)) + 1).tolist():
            oldest = max(0, step - window + 1)
            propagate(*run, errors[step - 1 : step], step, oldest, by_stimulation, by_bias, by_decay)

    total = np.zeros_like(network.parameters) if into is None else into
    accumulate(wiring, trace.outputs, by_stimulation, total)
    by_logit = by_decay * decays * (1 - decays)
    for at, derivative in ((network.units["bias_at"], by_bias), (network.units["decay_at"], by_logit)):
        np.add.at(total, at[at != FIXED], derivative[at != FIXED])
    return float(np.square(errors).sum() / 2), total


@dataclass(frozen=True)
class Schedule:
    """The settings of gradient descent. The rate falls linearly to 0 over the second half of training.

    Attributes:
        epochs: Passes over the episodes, each in a new order.
        rate: The learning rate.
        method: "adam"; "momentum", of 0.9; or "normalised", which is momentum on the gradient divided by its recent
            length. Like Adam, that keeps pushing when errors are small; unlike Adam, it does not inflate the weights
            of rare inputs.
        batch: The number of episodes in each update.
        weight_decay: Each update takes this share, times the rate, off every weight.
        sparsity: Each update then moves every weight this far, times the rate, towards 0.
        window: As for `gradient`.
    """

    epochs: int
    rate: float = 0.01
    method: Literal["adam", "momentum", "normalised"] = "adam"
    batch: int = 1
    weight_decay: float = 0.0
    sparsity: float = 0.0
    window: int | None = None

    def __post_init__(self) -> None:
        if self.method not in ("adam", "momentum", "normalised"):
            raise ValueError(f"the method must be 'adam', 'momentum' or 'normalised', not {self.method!r}")
        if self.batch < 1:
            raise ValueError(f"a batch needs at least one episode, not {self.batch}")


def train(network: Network, episodes: Sequence[Episode], schedule: Schedule, *, seed: int = 0) -> Iterator[float]:
    """Train in place as the result is iterated, yielding each epoch's mean error.

    Args:
        network: Its `parameters` change.
        episodes: What it is to learn.
        schedule: The settings of the descent.
        seed: Draws the order of the episodes.

    Example:
        >>> errors = list(train(network, episodes, Schedule(epochs=300, rate=0.1)))
    """
    if not episodes:
        raise ValueError("there are no episodes to train on")
    random = np.random.default_rng(seed)
    total, mean, square, is_weight = np.zeros((4, len(network.parameters)), network.parameters.dtype)
    for connection in network.connections:
        if connection.learned:
            is_weight[connection.offset :][: len(connection.source) * connection.row_width] = 1
    starts = range(0, len(episodes), schedule.batch)
    updates, energy = 0, 0.0
    for _ in range(schedule.epochs):
        order, error = random.permutation(len(episodes)), 0.0
        for start in starts:
            for index in order[start : start + schedule.batch]:
                error += gradient(network, episodes[index], window=schedule.window, into=total)[0]
            rate = schedule.rate * min(1, 2 - 2 * updates / (schedule.epochs * len(starts)))
            updates += 1
            if schedule.method == "normalised":
                energy += (float(total @ total) - energy) / min(updates, 100)
                total /= energy**0.5 + 1e-9
            adaptive = schedule.method == "adam"
            step = rate * (1 - 0.99**updates) ** 0.5 / (1 - 0.9**updates) if adaptive else rate
            sizes = np.array([step, rate * schedule.weight_decay, rate * schedule.sparsity], total.dtype)
            _descend(network.parameters, total, mean, square, is_weight, sizes, adaptive)
        yield error / len(episodes)


@njit(cache=True, fastmath=True, nogil=True, error_model="numpy")
def _descend(
    parameters: Floats, total: Floats, mean: Floats, square: Floats, is_weight: Floats, sizes: Floats, adaptive: bool
) -> None:
    """Make one update by Adam or by descent with momentum, and clear `total`."""
    real = parameters.dtype.type
    step, shrink, pull = sizes[0], sizes[1], sizes[2]
    for i in range(len(parameters)):
        # The tiny terms keep idle weights' averages from becoming subnormal numbers, which are slow.
        mean[i] = real(0.9) * mean[i] + total[i] + real(1e-20)
        square[i] = real(0.99) * square[i] + real(0.01) * total[i] * total[i] + real(1e-30)
        scale = real(0.1) / (np.sqrt(square[i]) + real(1e-6)) if adaptive else real(1)
        moved = parameters[i] - step * scale * mean[i]
        parameters[i] = moved - is_weight[i] * (shrink * moved + min(pull, max(-pull, moved)))
        total[i] = 0
