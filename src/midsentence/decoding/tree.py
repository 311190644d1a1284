"""Finds the best dependency tree for a table of head scores."""

import numpy as np
from numpy.typing import NDArray

ROOT = -1
UNHEARD = -2


def is_well_formed(heads: list[int], final: bool) -> bool:
    """No cycle and at most one root. A final tree has exactly one, and no head that is still unheard."""
    roots = heads.count(ROOT)
    if roots > 1 or (final and (roots == 0 or UNHEARD in heads)):
        return False
    return _cycle(heads) is None


def best_tree(scores: NDArray[np.float32], final: bool) -> list[int]:
    """The heads with the highest total score that are well formed.

    scores[word, head] is [N, N + 1]: the diagonal scores a word as the root, and the last column as waiting for its
    head. An open tree may have many waiting words, beside its one root.
    """
    size = len(scores)
    as_root = scores.diagonal().astype(np.float64)
    waiting = np.full(size, -np.inf) if final else scores[:, size]
    if not final:
        as_root[np.arange(size) != (as_root - scores.max(1)).argmax()] = -np.inf
    table = np.full((size + 1, size + 1), -np.inf)
    table[:size, :size] = scores[:, :size]
    np.fill_diagonal(table, -np.inf)
    table[:size, size] = np.maximum(as_root, waiting)
    heads = _spanning(table, one_on_top=final)
    return [head if head < size else ROOT if as_root[at] >= waiting[at] else UNHEARD for at, head in enumerate(heads)]


def _cycle(heads: list[int]) -> list[int] | None:
    size = len(heads)
    reached_from = [-1] * size
    for first in range(size):
        word = first
        while 0 <= word < size and reached_from[word] < 0:
            reached_from[word] = first
            word = heads[word]
        if 0 <= word < size and reached_from[word] == first:
            cycle = [word]
            while heads[cycle[-1]] != word:
                cycle.append(heads[cycle[-1]])
            return cycle
    return None


def _spanning(table: NDArray[np.float64], one_on_top: bool) -> list[int]:
    """Chu-Liu-Edmonds, with the last node on top. A cycle is merged, in place, into its first member."""
    heads: list[int] = table[:-1].argmax(1).tolist()
    merges = []
    top = len(heads)
    while (cycle := _cycle(heads)) or (one_on_top and heads.count(top) > 1):
        if not cycle:
            # Make hanging from the top dearer for all, until the node that gains least by it goes elsewhere.
            on_top = [node for node, head in enumerate(heads) if head == top]
            gains = table[on_top, top] - table[on_top, :top].max(1)
            leaver = on_top[gains.argmin()]
            table[:, top] -= gains.min()
            heads[leaver] = int(table[leaver, :top].argmax())
            continue
        kept = cycle[0]
        inner = [heads[member] for member in cycle]
        leaving = table[cycle] - table[cycle, inner][:, None]
        entering = table[:, cycle]
        merges.append((cycle, inner, leaving.argmax(0).tolist(), entering.argmax(1).tolist()))
        table[kept], table[:, kept] = leaving.max(0), entering.max(1)
        table[:, cycle[1:]] = table[kept, kept] = -np.inf
        heads = [kept if head in cycle else head for head in heads]
        for member in cycle:
            heads[member] = ROOT
        heads[kept] = int(table[kept].argmax())
    for cycle, inner, leaves_by, enters_at in reversed(merges):
        outside = heads[cycle[0]]
        heads = [cycle[enters_at[word]] if head == cycle[0] else head for word, head in enumerate(heads)]
        for member, head in zip(cycle, inner, strict=True):
            heads[member] = head
        heads[cycle[leaves_by[outside]]] = outside
    return heads
