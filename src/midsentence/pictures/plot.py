"""Activation through time as SVG: a panel for each word that fills a role, with the words heard on the axis."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import NamedTuple

from midsentence.docstrings import documented
from midsentence.pictures.colours import colour_of
from midsentence.pictures.text import inert, shortened, width_in_ems

WIDTH = 760  # pixels; a plot is wider only if its words need it
NOTABLE = 0.2  # an activation under this is not worth naming
CHOSEN, GUESSED, WITHDRAWN = "chosen", "guessed", "withdrawn"
_UNDECIDED = "undecided"
_LEFT, _TITLE, _PANEL, _AXIS = 22, 30, 44, 34
_FONT_SIZE, _WORD_GAP = 13, 10
_DOT = 5  # how far a dot reaches below its panel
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
        states: After each word heard, "chosen" if the parse has this role, "withdrawn" if the speaker has taken the
            word back, and otherwise "guessed".
    """

    offset: int
    word: str
    role: str
    values: tuple[float, ...]
    states: tuple[str, ...]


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
    layers = _layers(words, series, width, len(words) - 1)
    width, height = layers.width, layers.height + _AXIS
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'{_INK} {layers.description}><rect width="{width}" height="{height}" fill="#fff"/>{layers.curves}'
        f'{layers.names}<g transform="translate(0 {layers.height})">{layers.axis}</g></svg>'
    )


def scrolling_plot(words: Sequence[str], series: Sequence[Series], width: int, now: int) -> str:
    """The same as three pictures, so that a style sheet can hold the names and the axis still as the curves scroll.

    Each panel's title says how its word stands at the step `now`.
    """
    width, height, curves, names, axis, description = _layers(words, series, width, now)
    return (
        f'<svg class="curves" width="{width}" height="{height}" {description}>{curves}</svg>'
        f'<svg class="names" width="{_LEFT}" height="{height}" {_INK} aria-hidden="true">{names}</svg>'
        f'<svg class="axis" width="{width}" height="{_AXIS}" {_INK} aria-hidden="true">{axis}</svg>'
    )


def undecided(series: Sequence[Series], now: int) -> Iterator[list[Series]]:
    """For each word that has guesses at the step `now` but no role in the parse, those guesses, likeliest first."""
    for lines in _panels(series):
        if _verdict(lines, now) == _UNDECIDED:
            yield sorted((line for line in lines if line.values[now] >= NOTABLE), key=lambda line: -line.values[now])


def _panels(series: Sequence[Series]) -> list[list[Series]]:
    return [list(group) for _, group in groupby(series, lambda line: line.offset)]


def _verdict(lines: list[Series], now: int) -> str | None:
    """Why the parse gives the word no role: it was taken back, or it probably has one but no guess is sure enough."""
    states = {line.states[now] for line in lines}
    if WITHDRAWN in states:
        return WITHDRAWN
    guesses = [line.values[now] for line in lines if line.values[now] >= NOTABLE]
    return _UNDECIDED if CHOSEN not in states and sum(guesses) >= 0.5 else None


def _layers(words: Sequence[str], series: Sequence[Series], width: int, now: int) -> _Layers:
    labels = [shortened(word, _LONGEST_LABEL) for word in words]
    needed = [_WORD_GAP + ceil(_FONT_SIZE * width_in_ems(label)) for label in labels]
    spare = max(width - _LEFT - sum(needed), 0) // len(words)
    columns = list(pairwise(accumulate((column + spare for column in needed), initial=_LEFT)))
    xs = [(left + right) // 2 for left, right in columns]
    panels = _panels(series)
    width, height = columns[-1][1], max(len(panels), 1) * (_TITLE + _PANEL) + 6
    curves = [
        f'<rect class="step" x="{left}" width="{right - left}" height="{height}" rx="8" fill="none"/>'
        for left, right in columns
    ]
    names: list[str] = []
    for number, lines in enumerate(panels):
        top = _TITLE + number * (_TITLE + _PANEL)
        curves += _curves(lines, xs, top, width)
        names += _names(lines, top, now)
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


def _names(lines: list[Series], top: int, now: int) -> Iterator[str]:
    word = shortened(lines[0].word, _LONGEST_LABEL)
    word_end = _LEFT + ceil(_FONT_SIZE * width_in_ems(word))
    verdict = _verdict(lines, now)
    roles = "".join(_role_name(line, now) for line in lines)
    if verdict:
        roles = f'<tspan class="verdict" dx="12" font-weight="400" font-style="italic">{verdict}</tspan>{roles}'
    struck = ' text-decoration="line-through"' if verdict == WITHDRAWN else ""
    onset = min(next((step for step, value in enumerate(line.values) if value), 0) for line in lines)
    extent = f'data-top="{top - _TITLE + _DOT}" data-bottom="{top + _PANEL}"'
    yield f'<g class="name" data-onset="{onset}" {extent} font-weight="600">'
    # In one element with the roles, a joined emoji would come apart in a PNG.
    yield f'<text x="{_LEFT}" y="{top - 9}"{struck}>{inert(word)}</text>'
    yield f'<text x="{word_end}" y="{top - 9}">{roles}</text></g>'
    for level, y in (("1", top), ("0", top + _PANEL)):
        yield f'<text x="{_LEFT - 12}" y="{y + 3}" font-size="10" fill="#6b7482">{level}</text>'


def _role_name(line: Series, now: int) -> str:
    state, colour = line.states[now], colour_of(line.role)
    weight = 700 if state == CHOSEN else 400
    return f'<tspan class="{state}" dx="12" fill="{colour}" font-weight="{weight}">{inert(line.role)}</tspan>'


def _curves(lines: list[Series], xs: list[int], top: int, right: int) -> Iterator[str]:
    for y, shade in ((top, "#e6e9ee"), (top + _PANEL, "#b9c0ca")):
        yield f'<path d="M{_LEFT} {y}H{right}" stroke="{shade}"/>'
    for line in sorted(lines, key=lambda line: line.values[-1]):
        colour = colour_of(line.role)
        points = [(x, round(top + _PANEL * (1 - value), 1)) for x, value in zip(xs, line.values, strict=True)]
        path = " ".join(f"{x},{y}" for x, y in points)
        yield f'<polygon points="{xs[0]},{top + _PANEL} {path} {xs[-1]},{top + _PANEL}" fill="{colour}" opacity=".08"/>'
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.2" stroke-linejoin="round"/>'
        for (cx, cy), state in zip(points, line.states, strict=True):
            radius, fill = (3.2, colour) if state == CHOSEN else (2.4, "#fff")
            yield f'<circle cx="{cx}" cy="{cy}" r="{radius}" fill="{fill}" stroke="{colour}" stroke-width="1.2"/>'
