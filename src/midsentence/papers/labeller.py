"""A level that labels phrases: hidden units that read the slots, connected both ways to label units."""

from collections.abc import Mapping, Sequence

import numpy as np

from midsentence.papers.formalism import Episode, Floats, Network, Signal, Units

ACTIVE = 0.2  # the strongest of some rival units counts only if its output is above this threshold
LABEL_BIAS = -3.0

Label = tuple[str, int, int]  # a unit, by its group, row and column


class Labeller:
    """The level as a module of its own, which is trained on clamped inputs and then installed in the parser.

    `shapes` names the rectangular groups of label units.
    """

    def __init__(
        self, inputs: int, hidden: int, shapes: Mapping[str, tuple[int, int]], *, seed: int, velocity: bool = True
    ) -> None:
        self.shapes, self.velocity = shapes, velocity
        self.network = network = Network(seed=seed)
        self.inputs = network.inputs(inputs)
        self.hidden = network.group(hidden, learn_bias=True)
        label_count = sum(rows * columns for rows, columns in shapes.values())
        self.labels = network.group(label_count, bias=LABEL_BIAS, learn_bias=True)
        self.watching = network.learn(self.inputs, self.hidden, velocity=velocity)
        self.labelling = network.learn(self.hidden, self.labels, velocity=velocity)
        self.feedback = network.learn(self.labels, self.hidden, velocity=velocity)

    def install(self, network: Network, copies: Sequence[Sequence[Sequence[Units]]]) -> list[Units]:
        """Add slaved copies of the level to `network`, and return each copy's label units.

        A copy is given as the parts of its input, in order. A part is one span, or several that share their weights.
        The new parameters lie in the order of this module's own.
        """
        first_hidden = network.group(len(self.hidden), learn_bias=True)
        first_labels = network.group(len(self.labels), bias=LABEL_BIAS, learn_bias=True)
        watching = [network.learn(part[0], first_hidden, velocity=self.velocity) for part in copies[0]]
        labelling = network.learn(first_hidden, first_labels, velocity=self.velocity)
        feedback = network.learn(first_labels, first_hidden, velocity=self.velocity)
        for leader, part in zip(watching, copies[0], strict=True):
            for span in part[1:]:
                network.slave(span, first_hidden, leader)

        installed = [first_labels]
        for parts in copies[1:]:
            hidden, labels = network.group(len(self.hidden)), network.group(len(self.labels))
            network.slave_units(hidden, first_hidden)
            network.slave_units(labels, first_labels)
            for leader, part in zip(watching, parts, strict=True):
                for span in part:
                    network.slave(span, hidden, leader)
            network.slave(hidden, labels, labelling)
            network.slave(labels, hidden, feedback)
            installed.append(labels)
        return installed

    def discount(self, resting_input: float) -> None:
        """Lower the hidden biases to make up for inputs that rest at `resting_input`, and not at 0 as in training."""
        network, hidden = self.network, self.hidden.columns
        stimulation = resting_input * network.weights(self.watching)[0].sum(axis=0)
        network.parameters[network.units["bias_at"][hidden]] -= stimulation / (1 - network.decays()[hidden])  # eq. 3

    def groups(self, labels: Floats) -> dict[str, Floats]:
        """Split an array of (..., labels) into named views of (..., rows, columns)."""
        groups, start = {}, 0
        for name, (rows, columns) in self.shapes.items():
            groups[name] = labels[..., start : start + rows * columns].reshape(*labels.shape[:-1], rows, columns)
            start += rows * columns
        return groups

    def episode(self, inputs: Floats, active: Sequence[Label]) -> Episode:
        """Make an episode whose targets, at every step, are 1 for the units in `active` and 0 for the others."""
        wanted = np.zeros((len(inputs), len(self.labels)), np.float32)
        groups = self.groups(wanted)
        for name, row, column in active:
            groups[name][:, row, column] = 1
        return Episode(Signal(self.labels, wanted), clamp=Signal(self.inputs, np.ascontiguousarray(inputs, np.float32)))
