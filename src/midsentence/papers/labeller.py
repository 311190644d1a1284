"""A level that labels phrases: hidden units that watch the slots, in a loop with units that stand for hypotheses."""

from collections.abc import Mapping

import numpy as np

from midsentence.papers.formalism import Episode, Floats, Network, Signal, State, Trace

ACTIVE = 0.2  # the least output with which the strongest of some rival units is still believed


class Labeller:
    """`shapes` names the rectangular groups of label units."""

    def __init__(
        self, inputs: int, hidden: int, shapes: Mapping[str, tuple[int, int]], *, seed: int, velocity: bool = True
    ) -> None:
        self.network = network = Network(seed=seed)
        self.inputs = network.inputs(inputs)
        self.hidden = network.group(hidden, learn_bias=True)
        self.labels = network.group(sum(rows * columns for rows, columns in shapes.values()), bias=-3, learn_bias=True)
        self.watching = network.learn(self.inputs, self.hidden, velocity=velocity)
        self.labelling = network.learn(self.hidden, self.labels, velocity=velocity)
        self.feedback = network.learn(self.labels, self.hidden, velocity=velocity)
        self.shapes = shapes

    def groups(self, labels: Floats) -> dict[str, Floats]:
        """Views of an array over the label units, (..., labels), as named groups of (..., rows, columns)."""
        groups, start = {}, 0
        for name, (rows, columns) in self.shapes.items():
            groups[name] = labels[..., start : start + rows * columns].reshape(*labels.shape[:-1], rows, columns)
            start += rows * columns
        return groups

    def run(self, inputs: Floats, state: State | None = None) -> Trace:
        return self.network.run(clamp=Signal(self.inputs, inputs), state=state)

    def episode(self, inputs: Floats, active: list[tuple[str, int, int]]) -> Episode:
        """Ask for the (group, row, column) units in `active`, and no others, from the first step to the last."""
        wanted = np.zeros(len(self.labels), np.float32)
        groups = self.groups(wanted)
        for name, row, column in active:
            groups[name][row, column] = 1
        targets = Signal(self.labels, np.broadcast_to(wanted, (len(inputs), len(wanted))))
        return Episode(targets, clamp=Signal(self.inputs, np.ascontiguousarray(inputs, np.float32)))
