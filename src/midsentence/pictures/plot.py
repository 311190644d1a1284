"""Activation through time as SVG: a panel for each word that fills a role, with the words heard on the axis."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from midsentence.pictures.colours import colour_of

WIDTH = 760  # pixels; a plot is wider only if its words need it
_LEFT, _TITLE, _PANEL, _AXIS = 22, 32, 56, 36
_LONGEST_LABEL = 13
_FONT = "Inter, system-ui, Segoe UI, Helvetica Neue, Arial, DejaVu Sans, Liberation Sans, sans-serif"


class Series(NamedTuple):
    offset: int  # of the word
    word: str
    role: str
    values: tuple[float, ...]


def plot(words: Sequence[str], series: Sequence[Series], width: int = WIDTH) -> str:
    """Each word's column is a `rect` of class `step`, which a page may highlight."""
    panels = [list(group) for _, group in groupby(series, lambda line: line.offset)]
    needed = [6 + 7 * len(_short(word)) for word in words]
    spare = max(width - _LEFT - sum(needed), 0) // len(words)
    edges = list(accumulate((column + spare for column in needed), initial=_LEFT))
    xs = [(left + right) // 2 for left, right in pairwise(edges)]
    width, height = edges[-1], max(len(panels), 1) * (_TITLE + _PANEL) + _AXIS
    parts = [f'<rect width="{width}" height="{height}" fill="#fff"/>']
    for word, left, right, x in zip(words, edges, edges[1:], xs, strict=False):
        parts.append(f'<rect class="step" x="{left}" width="{right - left}" height="{height}" rx="8" fill="none"/>')
        parts.append(f'<text x="{x}" y="{height - 12}" text-anchor="middle">{_inert(_short(word))}</text>')
    for number, lines in enumerate(panels):
        parts += _panel(lines, xs, _TITLE + number * (_TITLE + _PANEL), width)
    summary = "; ".join(f"{line.word} as {line.role} ends at {line.values[-1]:.2f}" for line in series)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{_FONT}" font-size="13" fill="#1c2430" role="img" aria-label="Activations. {_inert(summary)}">'
        f"{''.join(parts)}</svg>"
    )


def _panel(lines: list[Series], xs: list[int], top: int, right: int) -> Iterator[str]:
    names = "".join(f'<tspan dx="12" fill="{colour_of(line.role)}">{_inert(line.role)}</tspan>' for line in lines)
    yield f'<text x="{_LEFT}" y="{top - 9}" font-weight="600">{_inert(_short(lines[0].word))}{names}</text>'
    for level, y, shade in (("1", top, "#e6e9ee"), ("0", top + _PANEL, "#b9c0ca")):
        yield f'<path d="M{_LEFT} {y}H{right}" stroke="{shade}"/>'
        yield f'<text x="{_LEFT - 12}" y="{y + 3}" font-size="10" fill="#6b7482">{level}</text>'
    for line in sorted(lines, key=lambda line: line.values[-1]):
        colour = colour_of(line.role)
        points = [(x, round(top + _PANEL * (1 - value), 1)) for x, value in zip(xs, line.values, strict=True)]
        path = " ".join(f"{x},{y}" for x, y in points)
        yield f'<polygon points="{xs[0]},{top + _PANEL} {path} {xs[-1]},{top + _PANEL}" fill="{colour}" opacity=".08"/>'
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.2" stroke-linejoin="round"/>'
        yield from (f'<circle cx="{x}" cy="{y}" r="2.8" fill="{colour}"/>' for x, y in points)


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _inert(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return escape("".join(c if c.isprintable() else "\ufffd" for c in text))
