"""The compiled learning rule: equations 7, 9 and 10 of Jain (1989)."""

import numpy as np
from numba import njit

from midsentence.papers.formalism.sparse import add_rows
from midsentence.papers.formalism.units import Floats
from midsentence.papers.formalism.wiring import Wiring


@njit(cache=True, fastmath=True, nogil=True, error_model="numpy")
def propagate(
    wiring: Wiring,
    learned: Floats,
    decay: Floats,
    outputs: Floats,
    activities: Floats,
    stimulations: Floats,
    taught: int,
    errors: Floats,
    last: int,
    oldest: int,
    by_stimulation: Floats,
    by_bias: Floats,
    by_decay: Floats,
) -> None:
    """Carry error back from step `last` to step `oldest`, adding to the `by_` derivatives.

    The last row of `errors` is eq. 8 at step `last`, for the units from `taught` on; earlier rows are earlier steps.
    """
    zero, one = outputs.dtype.type(0), outputs.dtype.type(1)
    inverse_limit_squared, gain = wiring.constants[0], wiring.constants[1]
    table = wiring.connections
    by_output, by_activity = np.zeros_like(decay), np.zeros_like(decay)
    next_step, step_after = np.zeros_like(decay), np.zeros_like(decay)  # dE/ds one and two steps later
    returned = np.empty(2 * len(decay), decay.dtype)

    for step in range(last, oldest - 1, -1):
        for i in wiring.learners:
            by_output[i] = zero
        error_row = len(errors) - 1 - (last - step)
        if error_row >= 0:
            for k in range(errors.shape[1]):
                by_output[taught + k] = errors[error_row, k]

        for row in range(len(table)):
            if not table[row, 7]:
                continue
            source, sources, target, targets = table[row, 0], table[row, 1], table[row, 2], table[row, 3]
            offset, width = table[row, 4], table[row, 5]
            weights = learned if table[row, 6] else wiring.fixed_weights
            for i in range(targets):
                returned[i] = next_step[target + i]
                # An output raises this step's velocity and lowers the next one's (eq. 2); the first is always 0.
                returned[targets + i] = (next_step[target + i] if step else zero) - step_after[target + i]
            for j in range(sources):
                first, total = offset + j * width, zero
                for i in range(width):
                    total += weights[first + i] * returned[i]
                by_output[source + j] += total  # eq. 10, the sum over the units that j feeds

        for i in wiring.learners:
            by_net = by_output[i] * gain * outputs[step, i] * (one - outputs[step, i])  # eqs. 1 and 6
            by_bias[i] += by_net
            if step == 0:
                continue
            blame = by_net + by_activity[i]  # eq. 9, and the first term of eq. 10: the unit's own future
            residue = activities[step - 1, i] * decay[i]
            damping = max(zero, one - residue * residue * inverse_limit_squared)  # eq. 4
            by_residue = blame
            if damping > 0:
                by_residue -= blame * (residue + residue) * inverse_limit_squared * stimulations[step, i]  # eqs. 3, 4
            by_activity[i] = by_residue * decay[i]
            by_decay[i] += by_residue * activities[step - 1, i]
            step_after[i] = next_step[i]
            next_step[i] = blame * damping  # eq. 3
            by_stimulation[step, i] += next_step[i]


@njit(cache=True, fastmath=True, nogil=True, error_model="numpy")
def accumulate(wiring: Wiring, outputs: Floats, by_stimulation: Floats, gradient: Floats) -> None:
    """Eq. 7: sum each weight's effect over the steps. Slaved connections add to the same weights.

    An output is the sum of its changes, so each change is paired with all later error and still units are skipped.
    """
    table = wiring.connections
    steps, units = len(outputs) - 1, outputs.shape[1]
    travel = np.zeros(units, outputs.dtype)
    for step in range(1, steps):
        for j in range(units):
            travel[j] += abs(outputs[step, j] - outputs[step - 1, j])
    starts, changes = np.empty(steps + 1, np.uint64), np.empty(steps + 1, outputs.dtype)
    for row in range(len(table)):
        if not table[row, 6] or steps == 0:
            continue
        source, sources, target, targets = table[row, 0], table[row, 1], table[row, 2], table[row, 3]
        offset, width = table[row, 4], table[row, 5]
        # Row t is what a change of output at step t is to blame for: by output weights, then by velocity weights.
        blame = np.zeros((steps + 1, np.int64(width)), outputs.dtype)
        for step in range(steps - 1, -1, -1):
            for i in range(targets):
                blame[step, i] = blame[step + 1, i] + by_stimulation[step + 1, target + i]
            for i in range(width - targets if step else np.uint64(0)):
                blame[step, targets + i] = by_stimulation[step + 1, target + i]
        flat_blame = blame.ravel()
        for j in range(sources):
            starts[0], changes[0] = 0, outputs[0, source + j]
            count = np.uint64(changes[0] != 0)
            for step in range(1, steps if travel[source + j] > 0 else 0):
                starts[count] = np.uint64(step) * width
                changes[count] = outputs[step, source + j] - outputs[step - 1, source + j]
                count += np.uint64(changes[count] != 0)
            add_rows(gradient, offset + j * width, width, flat_blame, starts, changes, count)  # eq. 7
