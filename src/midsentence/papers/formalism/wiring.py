"""A network flattened into arrays for the compiled loops."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midsentence.papers.formalism.units import Connection, Floats

Indices = NDArray[np.unsignedinteger[Any]]  # unsigned, so that compiled loops need no test for negative indices
FIXED = -1  # in place of a learned value's position among the parameters
UNIT_SETTINGS = np.dtype(
    [("bias", "f8"), ("decay", "f8"), ("tolerance", "f8"), ("bias_at", "i8"), ("decay_at", "i8"), ("input", "?")]
)


class GatedBundle(NamedTuple):
    """Parallel wires with equal weights, from neighbouring units to neighbouring units, under one gate."""

    source: int
    target: int
    gate: int
    size: int
    output_weight: float
    velocity_weight: float


class Wiring(NamedTuple):
    """All that the compiled loops need of a network, apart from what it learns."""

    connections: Indices  # rows of (source, sources, target, targets, offset, row width, learned, passes error)
    fixed_weights: Floats
    gated_bundles: Indices  # rows of (source, target, gate, size)
    gated_weights: Floats  # rows of (output weight, velocity weight)
    resting_openness: Floats  # 0 for a unit with gated input, else 1
    tolerance: Floats
    learners: Indices  # the units that error is propagated through
    constants: Floats  # 1 / M², the gain of eq. 6, and the output below which a gate is shut to within rounding


def flatten(
    units: NDArray[np.void],
    connections: Sequence[Connection],
    fixed_weights: Floats,
    bundles: Sequence[GatedBundle],
    constants: Floats,
) -> Wiring:
    """Pack a network into arrays. Raises ValueError if a unit with gated input would have to learn."""
    precision, is_gated = constants.dtype, np.zeros(len(units), bool)
    for bundle in bundles:
        is_gated[bundle.target : bundle.target + bundle.size] = True
    learns = _find_learners(units, connections, is_gated)
    rows = []
    for each in connections:
        spans = each.source.start, len(each.source), each.target.start, len(each.target)
        passes_error = learns[each.source.columns].any() and learns[each.target.columns].any()
        rows.append((*spans, each.offset, each.row_width, each.learned, passes_error))
    return Wiring(
        np.array(rows, np.uint64).reshape(-1, 8),
        fixed_weights,
        np.array([bundle[:4] for bundle in bundles], np.uint64).reshape(-1, 4),
        np.array([bundle[4:] for bundle in bundles], precision).reshape(-1, 2),
        (~is_gated).astype(precision),
        units["tolerance"].astype(precision),
        np.flatnonzero(learns).astype(np.uint64),
        constants,
    )


def _find_learners(
    units: NDArray[np.void], connections: Sequence[Connection], is_gated: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Mark the units that a learned value can affect without passing through a gate."""
    learns: NDArray[np.bool_] = (units["bias_at"] != FIXED) | (units["decay_at"] != FIXED)
    for connection in connections:
        learns[connection.target.columns] |= connection.learned
    if (learns & is_gated).any():
        raise ValueError("a unit with gated input is a buffer, and cannot also learn")
    while True:
        count = learns.sum()
        for connection in connections:
            if learns[connection.source.columns].any():
                learns[connection.target.columns] = ~is_gated[connection.target.columns]
        if learns.sum() == count:
            return learns
