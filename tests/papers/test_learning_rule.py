"""Equations 7 to 10 against finite differences and against ordinary back-propagation."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from midsentence.papers.formalism import Episode, Network, Schedule, Signal, gradient, train

STEPS = 9


def tangle(seed):
    """Every kind of path: loops, velocity, fixed and slaved weights, learned and slaved decay, and a buffer."""
    network = Network(limit=4, gain=1.3, seed=seed, precision=np.float64)
    inputs = network.inputs(3)
    slot = network.buffer(inputs[:2], gate=inputs[2])
    hidden = network.group(3, learn_bias=True, learn_decay=True)
    twin, relay = network.group(3), network.group(3, decay=0.3)
    outputs = network.group(2, bias=-1, learn_bias=True)
    network.slave(slot, twin, network.learn(inputs[:2], hidden, scale=1))
    network.slave_units(twin, hidden)
    network.connect(twin, relay, 1.5, velocity_weights=-0.7)
    for source, target in ((hidden, hidden), (hidden, outputs), (outputs, twin)):
        network.learn(source, target, scale=1)
    network.learn(relay, outputs, velocity=False, scale=1)

    random = np.random.default_rng(seed)
    wanted = random.random((STEPS, 2))
    wanted[random.random(wanted.shape) < 0.2] = np.nan
    return network, Episode(Signal(outputs, wanted), clamp=Signal(inputs, random.random((STEPS, 3))))


def error_of(network, episode):
    outputs = network.run(clamp=episode.clamp).output(episode.targets.units)
    return np.nansum((episode.targets.values - outputs) ** 2) / 2


@settings(max_examples=15)
@given(seed=st.integers(0, 10_000))
def test_the_gradient_agrees_with_finite_differences(seed):
    network, episode = tangle(seed)
    error, derivatives = gradient(network, episode)

    differences = []
    for index, value in enumerate(network.parameters.copy()):
        errors = []
        for nudged in (value + 1e-6, value - 1e-6, value):
            network.parameters[index] = nudged
            errors.append(error_of(network, episode))
        differences.append((errors[0] - errors[1]) / 2e-6)
    assert error == pytest.approx(error_of(network, episode))
    assert derivatives == pytest.approx(differences, abs=1e-7)
    assert np.all(derivatives != 0)


def test_a_longer_window_comes_nearer_to_the_full_gradient():
    network, episode = tangle(0)
    full = gradient(network, episode)[1]
    gaps = [np.linalg.norm(gradient(network, episode, window=window)[1] - full) for window in (1, 3, 6, STEPS + 1)]
    assert gaps[0] > gaps[1] > gaps[2] > 1e-6
    assert gaps[3] < 1e-12


@pytest.mark.parametrize("window", [1, 2, 4])
def test_the_window_counts_that_many_steps(window):
    network = Network(limit=np.inf, precision=np.float64)
    source, unit = network.inputs(1), network.group(1, decay=0.5)
    network.learn(source, unit, velocity=False, scale=0)
    wanted = np.array([[np.nan]] * 7 + [[1]])
    episode = Episode(Signal(unit, wanted), clamp=Signal(source, np.ones((8, 1))))

    at_last_step = -(1 - 0.5) * 0.5 * (1 - 0.5)  # the output is 0.5 throughout
    wanted_derivative = at_last_step * sum(0.5**age for age in range(window))
    assert gradient(network, episode, window=window)[1] == pytest.approx([wanted_derivative])


@given(seed=st.integers(0, 10_000))
def test_without_decay_damping_and_velocity_it_is_ordinary_back_propagation(seed):
    network = Network(limit=np.inf, seed=seed, precision=np.float64)
    inputs, hidden, outputs = network.inputs(4), network.group(3, bias=0.2, decay=0), network.group(2, decay=0)
    layers = [network.learn(*pair, velocity=False, scale=2) for pair in ((inputs, hidden), (hidden, outputs))]
    random = np.random.default_rng(seed)
    x, target = random.random(4), random.random(2)
    wanted = np.vstack([np.full((2, 2), np.nan), target])  # the pattern takes a step to cross each layer
    episode = Episode(Signal(outputs, wanted), clamp=Signal(inputs, np.tile(x, (3, 1))))

    lower, upper = (network.weights(layer)[0] for layer in layers)
    h = 1 / (1 + np.exp(-(x @ lower + 0.2)))
    y = 1 / (1 + np.exp(-(h @ upper)))
    output_delta = (y - target) * y * (1 - y)
    hidden_delta = upper @ output_delta * h * (1 - h)
    textbook = np.concatenate([np.outer(x, hidden_delta).ravel(), np.outer(h, output_delta).ravel()])

    assert network.run(clamp=episode.clamp).output(outputs)[-1] == pytest.approx(y)
    assert gradient(network, episode)[1] == pytest.approx(textbook)


@pytest.mark.parametrize(
    "schedule",
    [
        Schedule(600, 0.05),
        Schedule(600, 0.1, "momentum"),
        Schedule(600, 0.03, "normalised"),
        Schedule(600, 0.05, window=3),
    ],
    ids=["adam", "momentum", "normalised", "window"],
)
def test_descent_recovers_a_decay(schedule):
    def leaky_unit(decay, learn):
        network = Network()
        return network, network.group(1, decay=decay, learn_decay=learn)

    (teacher, unit), (pupil, _) = leaky_unit(0.8, learn=False), leaky_unit(0.3, learn=True)
    pulses = Signal(unit, np.random.default_rng(0).normal(size=(30, 1)))
    episode = Episode(Signal(unit, teacher.run(pulses).output(unit)), pulses)

    errors = list(train(pupil, [episode], schedule))

    assert errors[-1] < errors[0] / 1000
    assert pupil.decays() == pytest.approx([0.8], abs=0.01)


def test_training_moves_learned_weights_keeps_slaves_equal_and_leaves_fixed_ones():
    network = Network()
    inputs, outputs = network.inputs(2), network.group(2)
    leader = network.learn(inputs[0], outputs[0])
    follower = network.slave(inputs[1], outputs[1], leader)
    network.connect(inputs, outputs, 0.25)
    before = network.weights(leader)[0].copy()
    only_second = np.tile([np.nan, 1], (5, 1))
    episode = Episode(Signal(outputs, only_second), clamp=Signal(inputs, np.ones((5, 2))))

    list(train(network, [episode], Schedule(epochs=50, rate=0.05)))

    assert network.weights(leader)[0] == network.weights(follower)[0] > before + 0.5
    assert network.weights(network.connections[-1])[0].tolist() == [[0.25, 0], [0, 0.25]]


def test_a_buffer_cannot_learn():
    network = Network()
    inputs = network.inputs(2)
    network.learn(inputs, network.buffer(inputs[0], gate=inputs[1]))
    with pytest.raises(ValueError, match="cannot also learn"):
        network.rest()
