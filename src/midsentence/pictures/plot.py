"""Activation through time as SVG: a panel for each word that fills a role, with the words heard on the axis."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from midsentence.pictures.colours import colour_of

_LEFT, _RIGHT, _TOP, _PANEL, _GAP, _AXIS = 104, 92, 14, 58, 20, 24
_LONGEST_LABEL = 13
_FONT = "system-ui, Segoe UI, Helvetica Neue, Arial, DejaVu Sans, Liberation Sans, sans-serif"


class Series(NamedTuple):
    offset: int  # of the word
    word: str
    role: str
    values: tuple[float, ...]


def plot(words: Sequence[str], series: Sequence[Series]) -> str:
    """Each word's column is a `rect` of class `step`, which a page may highlight."""
    panels = [list(group) for _, group in groupby(series, lambda line: line.offset)]
    least = max(54, min(96, 620 // len(words)))
    edges = list(accumulate((max(least, 16 + 8 * len(_short(word))) for word in words), initial=_LEFT))
    xs = [(left + right) // 2 for left, right in pairwise(edges)]
    width, height = edges[-1] + _RIGHT, _TOP + max(len(panels), 1) * (_PANEL + _GAP) + _AXIS
    parts = [f'<rect width="{width}" height="{height}" fill="#fff"/>']
    for word, left, right, x in zip(words, edges, edges[1:], xs, strict=False):
        parts.append(f'<rect class="step" x="{left}" width="{right - left}" height="{height}" rx="8" fill="none"/>')
        parts.append(_text(x, height - 12, word, "middle", "#1c2430"))
    for number, lines in enumerate(panels):
        parts += _panel(lines, xs, _TOP + number * (_PANEL + _GAP), edges[-1])
    summary = "; ".join(f"{line.word} as {line.role} ends at {line.values[-1]:.2f}" for line in series)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{_FONT}" font-size="13" role="img" aria-label="Activations. {_inert(summary)}">'
        f"{''.join(parts)}</svg>"
    )


def _panel(lines: list[Series], xs: list[int], top: int, right: int) -> Iterator[str]:
    yield _text(_LEFT - 24, top + _PANEL // 2 + 4, lines[0].word, "end", "#1c2430", 'font-weight="700"')
    for level, y, shade in (("1", top, "#e6e9ee"), ("0", top + _PANEL, "#b9c0ca")):
        yield f'<path d="M{_LEFT} {y}H{right}" stroke="{shade}"/>'
        yield _text(_LEFT - 6, y + 3, level, "end", "#6b7482", 'font-size="10"')
    lowest = top + _PANEL + 18
    for line in sorted(lines, key=lambda line: line.values[-1]):
        colour = colour_of(line.role)
        points = [(x, round(top + _PANEL * (1 - value), 1)) for x, value in zip(xs, line.values, strict=True)]
        path = " ".join(f"{x},{y}" for x, y in points)
        yield f'<polygon points="{xs[0]},{top + _PANEL} {path} {xs[-1]},{top + _PANEL}" fill="{colour}" opacity=".08"/>'
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.2" stroke-linejoin="round"/>'
        yield from (f'<circle cx="{x}" cy="{y}" r="2.8" fill="{colour}"/>' for x, y in points)
        lowest = min(round(points[-1][1]) + 4, lowest - 14)  # so that the names do not overlap
        yield _text(right + 6, lowest, line.role, "start", colour, 'font-weight="600"')


def _text(x: int, y: int, text: str, anchor: str, colour: str, more: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}" {more}>{_inert(_short(text))}</text>'


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _inert(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return escape("".join(c if c.isprintable() else "\ufffd" for c in text))
