"""Compiled routines that skip the units whose output has not changed, in the forward and backward passes."""

import numpy as np
from numba import njit

from midsentence.papers.formalism.units import Floats
from midsentence.papers.formalism.wiring import Indices

_ONE, _TWO, _THREE, _FOUR = np.uint64(1), np.uint64(2), np.uint64(3), np.uint64(4)  # a signed one would make sums float
_CHUNK = np.uint64(32)


@njit(cache=True, fastmath=True, nogil=True, error_model="numpy", inline="always")
def list_nonzero(values: Floats, start: np.uint64, stop: np.uint64, found: Indices) -> np.uint64:
    """Write to `found` the indices from `start` to `stop` whose values are not 0, and return how many there are."""
    count = np.uint64(0)
    while start < stop:
        end = min(start + _CHUNK, stop)
        is_worth_listing = True
        if end - start == _CHUNK:
            size = values.dtype.type(0)
            for i in range(_CHUNK):
                size += abs(values[start + i])
            is_worth_listing = bool(size > 0)
        if is_worth_listing:
            for index in range(start, end):
                found[count] = index
                count += np.uint64(values[index] != 0)
        start = end
    return count


@njit(cache=True, fastmath=True, nogil=True, error_model="numpy", inline="always")
def add_rows(
    total: Floats, at: np.uint64, width: np.uint64, rows: Floats, starts: Indices, factors: Floats, count: np.uint64
) -> None:
    """Add to `total`, from `at` on, `count` rows of the flat array `rows`, each times its factor. Four go at once."""
    row = np.uint64(0)
    while row + _FOUR <= count:
        a, b, c, d = starts[row], starts[row + _ONE], starts[row + _TWO], starts[row + _THREE]
        by_a, by_b, by_c, by_d = factors[row], factors[row + _ONE], factors[row + _TWO], factors[row + _THREE]
        for i in range(width):
            total[at + i] += by_a * rows[a + i] + by_b * rows[b + i] + by_c * rows[c + i] + by_d * rows[d + i]
        row += _FOUR
    for last in range(row, count):
        a, by_a = starts[last], factors[last]
        for i in range(width):
            total[at + i] += by_a * rows[a + i]
