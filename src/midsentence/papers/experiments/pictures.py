"""Activation traces through time, with the words on the axis."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from midsentence.papers.experiments.dynamics import WORD_STEPS
from midsentence.papers.formalism import Floats

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#666666")
_DOTS_PER_INCH = 80


def draw_role_grid(roles: Mapping[str, Floats], text: str, path: Path, column: str = "Noun block") -> None:
    """Draw a plot for each unit, as in the papers. Each role has a row, and its traces are (steps, columns)."""
    columns = next(iter(roles.values())).shape[1]
    figure = Figure(figsize=(3.2 * columns + 0.6, 1.05 * len(roles) + 1.3), layout="constrained")
    grid = figure.subplots(len(roles), columns, sharex=True, sharey=True, squeeze=False)
    for row, (role, traces), colour in zip(grid, roles.items(), _COLOURS, strict=False):
        row[0].set_ylabel(role.capitalize())
        for axes, trace in zip(row, traces.T, strict=True):
            axes.fill_between(np.arange(len(trace)) + 1, trace, color=colour, linewidth=0.8)
            _mark_words(axes, text, len(trace))
    for number, axes in enumerate(grid[0], 1):
        axes.set_title(f"{column} {number}", fontsize="medium")
    figure.suptitle(f'"{text}"')
    figure.savefig(path, dpi=_DOTS_PER_INCH)


def draw_clause_mapping(mapping: Floats, text: str, path: Path) -> None:
    """Draw each block's mapping units through time. `mapping` is (steps, blocks, clauses)."""
    steps, blocks, clauses = mapping.shape
    figure = Figure(figsize=(8, 0.75 * blocks + 1.4), layout="constrained")
    rows = figure.subplots(blocks, sharex=True, squeeze=False)[:, 0]
    for block, axes in enumerate(rows):
        for clause in range(clauses):
            axes.plot(
                np.arange(steps) + 1, mapping[:, block, clause], color=_COLOURS[clause], label=f"clause {clause + 1}"
            )
        axes.set_ylabel(f"Block {block + 1}")
        _mark_words(axes, text, steps)
    figure.legend(*rows[0].get_legend_handles_labels(), loc="outside lower center", ncols=clauses, frameon=False)
    figure.suptitle(f'"{text}"')
    figure.savefig(path, dpi=_DOTS_PER_INCH)


def _mark_words(axes: Axes, text: str, steps: int) -> None:
    """Write each word under the steps at which it is presented."""
    words = text.split()
    edges = np.arange(len(words) + 1) * WORD_STEPS
    axes.set_xticks(edges[:-1] + WORD_STEPS / 2, words, rotation=90 if len(words) > 5 else 0)
    axes.set_xticks(edges, minor=True)
    axes.tick_params(axis="x", which="both", length=0)
    axes.grid(axis="x", which="minor", color="#dddddd")
    axes.set(xlim=(0, steps), ylim=(-0.03, 1.05), yticks=(0, 1), axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
