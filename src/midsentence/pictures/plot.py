"""Activation through time as SVG: a panel for each word that fills a role, with the words heard on the axis."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import NamedTuple

from midsentence.docstrings import documented
from midsentence.pictures.colours import colour_of
from midsentence.pictures.text import inert, shortened, width_in_ems

WIDTH = 760  # pixels; a plot is wider only if its words need it
_LEFT, _TITLE, _PANEL, _AXIS = 22, 30, 44, 34
_FONT_SIZE, _WORD_GAP = 13, 10
_LONGEST_LABEL = 13
_FONT = "Inter, system-ui, Segoe UI, Helvetica Neue, Arial, DejaVu Sans, Liberation Sans, sans-serif"
_INK = f'font-family="{_FONT}" font-size="{_FONT_SIZE}" fill="#1c2430"'


@documented
class Series(NamedTuple):
    """One word's activation in one role.

    Attributes:
        offset: The word's offset.
        word: Its spelling.
        role: The role's plain name.
        values: The activation after each word heard, from 0 to 1.
    """

    offset: int
    word: str
    role: str
    values: tuple[float, ...]


class _Layers(NamedTuple):
    """SVG elements. The axis belongs under the other two, which share `height`."""

    width: int
    height: int
    curves: str
    names: str
    axis: str
    description: str


def plot(words: Sequence[str], series: Sequence[Series], width: int = WIDTH) -> str:
    """One picture. Each word's column is a `rect` of class `step`, which a page may highlight."""
    layers = _layers(words, series, width)
    width, height = layers.width, layers.height + _AXIS
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'{_INK} {layers.description}><rect width="{width}" height="{height}" fill="#fff"/>{layers.curves}'
        f'{layers.names}<g transform="translate(0 {layers.height})">{layers.axis}</g></svg>'
    )


def scrolling_plot(words: Sequence[str], series: Sequence[Series], width: int = WIDTH) -> str:
    """The same as three pictures, so that a style sheet can hold the names and the axis still as the curves scroll."""
    width, height, curves, names, axis, description = _layers(words, series, width)
    return (
        f'<svg class="curves" width="{width}" height="{height}" {description}>{curves}</svg>'
        f'<svg class="names" width="{_LEFT}" height="{height}" {_INK} aria-hidden="true">{names}</svg>'
        f'<svg class="axis" width="{width}" height="{_AXIS}" {_INK} aria-hidden="true">{axis}</svg>'
    )


def _layers(words: Sequence[str], series: Sequence[Series], width: int) -> _Layers:
    labels = [shortened(word, _LONGEST_LABEL) for word in words]
    needed = [_WORD_GAP + ceil(_FONT_SIZE * width_in_ems(label)) for label in labels]
    spare = max(width - _LEFT - sum(needed), 0) // len(words)
    columns = list(pairwise(accumulate((column + spare for column in needed), initial=_LEFT)))
    xs = [(left + right) // 2 for left, right in columns]
    panels = [list(group) for _, group in groupby(series, lambda line: line.offset)]
    width, height = columns[-1][1], max(len(panels), 1) * (_TITLE + _PANEL) + 6
    curves = [
        f'<rect class="step" x="{left}" width="{right - left}" height="{height}" rx="8" fill="none"/>'
        for left, right in columns
    ]
    names: list[str] = []
    for number, lines in enumerate(panels):
        top = _TITLE + number * (_TITLE + _PANEL)
        curves += _curves(lines, xs, top, width)
        names += _names(lines, top)
    axis = [
        f'<text x="{x}" y="20" text-anchor="middle">{inert(word)}</text>' for x, word in zip(xs, labels, strict=True)
    ]
    summary = "; ".join(f"{line.word} as {line.role} ends at {line.values[-1]:.2f}" for line in series)
    return _Layers(
        width=width,
        height=height,
        curves="".join(curves),
        names="".join(names),
        axis="".join(axis),
        description=f'role="img" aria-label="Activations. {inert(summary)}"',
    )


def _names(lines: list[Series], top: int) -> Iterator[str]:
    word = shortened(lines[0].word, _LONGEST_LABEL)
    word_end = _LEFT + ceil(_FONT_SIZE * width_in_ems(word))
    roles = "".join(f'<tspan dx="12" fill="{colour_of(line.role)}">{inert(line.role)}</tspan>' for line in lines)
    onset = min(next((step for step, value in enumerate(line.values) if value), 0) for line in lines)
    yield f'<g class="name" data-onset="{onset}" data-top="{top - _TITLE}" font-weight="600">'
    # In one element with the roles, a joined emoji would come apart in a PNG.
    yield f'<text x="{_LEFT}" y="{top - 9}">{inert(word)}</text><text x="{word_end}" y="{top - 9}">{roles}</text></g>'
    for level, y in (("1", top), ("0", top + _PANEL)):
        yield f'<text x="{_LEFT - 12}" y="{y + 3}" font-size="10" fill="#6b7482">{level}</text>'


def _curves(lines: list[Series], xs: list[int], top: int, right: int) -> Iterator[str]:
    for y, shade in ((top, "#e6e9ee"), (top + _PANEL, "#b9c0ca")):
        yield f'<path d="M{_LEFT} {y}H{right}" stroke="{shade}"/>'
    for line in sorted(lines, key=lambda line: line.values[-1]):
        colour = colour_of(line.role)
        points = [(x, round(top + _PANEL * (1 - value), 1)) for x, value in zip(xs, line.values, strict=True)]
        path = " ".join(f"{x},{y}" for x, y in points)
        yield f'<polygon points="{xs[0]},{top + _PANEL} {path} {xs[-1]},{top + _PANEL}" fill="{colour}" opacity=".08"/>'
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.2" stroke-linejoin="round"/>'
        yield from (f'<circle cx="{x}" cy="{y}" r="2.8" fill="{colour}"/>' for x, y in points)
