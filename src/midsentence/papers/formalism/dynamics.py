"""The compiled forward loop: equations 1 to 6 of Jain (1989), and gates."""

import numpy as np
from numba import njit

from midsentence.papers.formalism.sparse import add_rows, list_nonzero
from midsentence.papers.formalism.units import Floats, State
from midsentence.papers.formalism.wiring import Wiring


@njit(cache=True, fastmath=True, nogil=True, error_model="numpy")
def spread(wiring: Wiring, learned: Floats, change: Floats, steady: Floats, passing: Floats, total: Floats) -> None:
    """Add the effect of a change in the outputs on both halves of eq. 5. `total` is scratch space.

    The sum over output weights moves by velocity times weight, so a unit that stands still costs nothing.
    """
    table = wiring.connections
    movers, starts = np.empty(len(change) + 1, np.uint64), np.empty(len(change), np.uint64)
    factors = np.empty_like(change)
    moving = list_nonzero(change, np.uint64(0), np.uint64(len(change)), movers)
    for row in range(len(table)):
        source, sources, target, targets = table[row, 0], table[row, 1], table[row, 2], table[row, 3]
        offset, width = table[row, 4], table[row, 5]
        first, stop = np.uint64(0), moving
        while first < stop:  # a binary search for the connection's first mover
            middle = (first + stop) >> np.uint64(1)
            if movers[middle] < source:
                first = middle + np.uint64(1)
            else:
                stop = middle
        count = np.uint64(0)
        while first + count < moving and movers[first + count] < source + sources:
            factors[count] = change[movers[first + count]]
            starts[count] = offset + (movers[first + count] - source) * width
            count += np.uint64(1)
        if count == 0:
            continue
        for i in range(width):
            total[i] = 0
        if table[row, 6]:
            add_rows(total, np.uint64(0), width, learned, starts, factors, count)
        else:
            add_rows(total, np.uint64(0), width, wiring.fixed_weights, starts, factors, count)
        for i in range(targets):
            steady[target + i] += total[i]  # eq. 5, output weights
        if width > targets:
            for i in range(targets):
                passing[target + i] += total[targets + i]  # eq. 5, velocity weights


@njit(cache=True, fastmath=True, nogil=True, error_model="numpy")
def advance(
    wiring: Wiring,
    learned: Floats,
    bias: Floats,
    decay: Floats,
    state: State,
    stimulated: int,
    stimulus: Floats,
    clamped: int,
    clamp: Floats,
    history: Floats,
) -> None:
    """Update `state` in place for each row of `stimulus`, and record (outputs, activities, stimulations)."""
    activity, output, velocity, steady, squashed = state
    size = np.uint64(len(activity))
    zero, one = activity.dtype.type(0), activity.dtype.type(1)
    inverse_limit_squared, gain, negligible = wiring.constants[0], wiring.constants[1], wiring.constants[2]
    bundles, bundle_weights, tolerance = wiring.gated_bundles, wiring.gated_weights, wiring.tolerance
    resting_openness = wiring.resting_openness
    total = np.empty(2 * len(activity), activity.dtype)
    openness, is_stale = np.empty_like(activity), np.empty_like(activity)
    stale = np.empty(len(activity) + 1, np.uint64)
    clamp_start, clamp_size = np.uint64(clamped), np.uint64(clamp.shape[1])
    free_spans = ((np.uint64(0), clamp_start), (clamp_start + clamp_size, size))

    for step in range(len(stimulus)):
        stimulation = history[2, step + 1]
        for i in range(size):
            stimulation[i] = zero
        for i in range(size):
            openness[i] = resting_openness[i]
        spread(wiring, learned, velocity, steady, stimulation, total)
        for k in range(stimulus.shape[1]):
            stimulation[stimulated + k] += stimulus[step, k]
        for bundle in range(len(bundles)):
            source, target, gate = bundles[bundle, 0], bundles[bundle, 1], output[bundles[bundle, 2]]
            if gate < negligible:
                continue
            by_output, by_velocity = gate * bundle_weights[bundle, 0], gate * bundle_weights[bundle, 1]
            for i in range(bundles[bundle, 3]):
                stimulation[target + i] += output[source + i] * by_output + velocity[source + i] * by_velocity  # eq. 5
                openness[target + i] = max(openness[target + i], gate)  # the largest gate sets the decay

        for start, stop in free_spans:
            for i in range(start, stop):
                stimulation[i] += steady[i]  # eq. 5
            for i in range(start, stop):
                residue = activity[i] * (one - openness[i] * (one - decay[i]))  # a closed gate stops the decay
                # Floored, because a negative factor makes a strongly driven unit diverge.
                damping = max(zero, one - residue * residue * inverse_limit_squared)  # eq. 4
                activity[i] = residue + damping * stimulation[i]  # eq. 3
            # Listed first: with a test inside the last loop, the compiler computes every unit's exponential anyway.
            for i in range(start, stop):
                slope = gain * output[i] * (one - output[i])
                drift = abs(activity[i] - squashed[i]) * (slope + tolerance[i])
                is_stale[i] = one if drift >= tolerance[i] else zero  # always so without a tolerance
            for i in range(start, stop):
                velocity[i] = zero
            for k in range(list_nonzero(is_stale, start, stop, stale)):
                i = stale[k]
                before, squashed[i] = output[i], activity[i]
                exponent = min(-gain * (activity[i] + bias[i]), activity.dtype.type(60))
                output[i] = one / (one + np.exp(exponent))  # eqs. 1 and 6
                velocity[i] = output[i] - before  # eq. 2
        for k in range(clamp_size):
            velocity[clamp_start + k] = clamp[step, k] - output[clamp_start + k]  # eq. 2
            output[clamp_start + k] = clamp[step, k]
        for i in range(size):
            history[0, step + 1, i] = output[i]
        for i in range(size):
            history[1, step + 1, i] = activity[i]
