"""The compiled forward loop against equations 1 to 6, written out plainly."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from midsentence.papers.formalism import Network, Signal, Units


def logistic(x):
    return 1 / (1 + np.exp(-x))


def steady(units, value, steps):
    return Signal(units, np.full((steps, len(units)), value, float))


@given(seed=st.integers(0, 10_000), decay=st.floats(0, 0.95), gain=st.floats(0.5, 2), limit=st.floats(6, 20))
def test_a_fully_recurrent_group_follows_the_equations(seed, decay, gain, limit):
    random = np.random.default_rng(seed)
    by_output, by_velocity = random.uniform(-1, 1, (2, 4, 4))
    stimulus = random.uniform(-2, 2, (12, 4))
    network = Network(limit=limit, gain=gain, precision=np.float64)
    units = network.group(4, bias=-0.5, decay=decay)
    network.connect(units, units, by_output, velocity_weights=by_velocity)

    trace = network.run(Signal(units, stimulus))

    activity, velocity, output = np.zeros(4), np.zeros(4), np.full(4, logistic(gain * -0.5))
    for step, outside in enumerate(stimulus):
        stimulation = output @ by_output + velocity @ by_velocity + outside
        damping = np.maximum(0, 1 - (activity * decay / limit) ** 2)
        activity = activity * decay + damping * stimulation
        before, output = output, logistic(gain * (activity - 0.5))
        velocity = output - before
        assert trace.activity(units)[step] == pytest.approx(activity, abs=1e-8)
        assert trace.output(units)[step] == pytest.approx(output, abs=1e-8)
        assert trace.velocity(units)[step] == pytest.approx(velocity, abs=1e-8)


def test_strong_input_does_not_make_a_unit_diverge():
    network = Network()
    unit = network.group(1, decay=0.8)
    activity = network.run(steady(unit, 30, 200)).activity(unit)
    assert 0 < activity.min() <= activity.max() < 40


@given(first=st.floats(0, 1), second=st.floats(0, 1))
def test_gates_scale_their_input_and_the_largest_sets_the_decay(first, second):
    network = Network(limit=np.inf, precision=np.float64)
    inputs = network.inputs(3)
    source, slot = inputs[0], network.group(1, decay=0.6)
    network.connect(source, slot, 2, gate=inputs[1])
    network.connect(source, slot, 3, gate=inputs[2])

    activity = network.run(clamp=Signal(inputs, np.array([[1, first, second]] * 3))).activity(slot)[:, 0]

    flow, decay = 2 * first + 3 * second, 1 - max(first, second) * (1 - 0.6)
    assert activity == pytest.approx([0, flow, flow * decay + flow])


def test_a_buffer_takes_holds_overwrites_and_empties():
    network = Network()
    inputs = network.inputs(4)
    slot = network.buffer(inputs[:3], gate=inputs[3])

    def hold(pattern, gate, state):
        rows = [[*pattern, gate]] * 12 + [[*pattern, 0]]
        trace = network.run(clamp=Signal(inputs, np.array(rows, float)), state=state)
        return (trace.output(slot)[-1] > 0.5).tolist(), trace.state

    state = None
    for pattern, gate, wanted in [
        ((1, 0, 1), 1, [True, False, True]),
        ((0, 1, 0), 0, [True, False, True]),
        ((0, 1, 0), 1, [False, True, False]),
        ((0, 0, 0), 1, [False, False, False]),
    ]:
        contents, state = hold(pattern, gate, state)
        assert contents == wanted


@given(cut=st.integers(0, 10))
def test_a_run_can_go_on_from_the_state_of_another(cut):
    network = Network(seed=1)
    units = network.group(5)
    network.learn(units, units, scale=2)
    stimulus = np.random.default_rng(0).normal(size=(10, 5))

    state = network.run(Signal(units, stimulus[:cut])).state
    for _ in range(2):  # the second time shows that the state was left alone
        rest = network.run(Signal(units, stimulus[cut:]), state=state)
        assert np.array_equal(rest.output(units), network.run(Signal(units, stimulus)).output(units)[cut:])


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda network, units: network.learn(units, Units(2, 9)), "another network"),
        (lambda network, units: network.connect(units, units, 1, gate=Units(7, 8)), "another network"),
        (lambda network, units: network.run(steady(Units(2, 9), 0, 1)), "another network"),
        (lambda network, units: network.connect(units, units, np.ones((2, 3))), "shape"),
        (lambda network, units: network.connect(units, units, 1, gate=units), "one unit"),
        (lambda network, units: network.slave(units[:1], units, network.learn(units, units)), "shape of its leader"),
        (lambda network, units: network.group(1, decay=1, learn_decay=True), "decay"),
        (lambda network, units: network.run(), "stimulus"),
    ],
)
def test_misuse_is_named(misuse, message):
    network = Network()
    with pytest.raises(ValueError, match=message):
        misuse(network, network.group(3))
