"""The papers' picture of a parse: each role's activation through time."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from midsentence.docstrings import documented
from midsentence.errors import InputError, needs_extra
from midsentence.files import atomic_path
from midsentence.pictures.plot import WIDTH, Series, plot
from midsentence.stream import Stream

MOST_WORDS, MOST_CHARACTERS = 100, 5_000
_NOTABLE = 0.2  # a role that never gets this active is left out


@documented
class Trace(NamedTuple):
    """Each role's activation through time. It draws itself in a notebook.

    Attributes:
        words: The words heard, as they were written.
        series: For each word and role that ever reaches 0.2, its activation after each of `words`.
    """

    words: tuple[str, ...]
    series: tuple[Series, ...]

    def to_svg(self, width: int = WIDTH) -> str:
        """The plot as SVG.

        Args:
            width: In pixels. The plot is wider if its words need it.
        """
        return plot(self.words, self.series, width)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def save(self, path: str | Path) -> None:
        """Write the plot to a file.

        Args:
            path: Its name ends in .svg, or with the extra `web` in .png.
        """
        path = Path(path)
        picture = self.to_svg().encode()
        if path.suffix.lower() == ".png":
            with needs_extra("web"):
                from resvg_py import svg_to_bytes
            picture = bytes(svg_to_bytes(svg_string=self.to_svg(), zoom=2))
        elif path.suffix.lower() != ".svg":
            raise InputError(f"{path}: the name must end in .svg or .png")
        with atomic_path(path) as partial:
            partial.write_bytes(picture)


def trace(stream: Stream, text: str) -> Trace:
    words = text.split()
    if not 0 < len(words) <= MOST_WORDS:
        raise InputError(f"a trace takes from 1 to {MOST_WORDS} words, not {len(words)}")
    if sum(map(len, words)) > MOST_CHARACTERS:
        raise InputError(f"a trace takes at most {MOST_CHARACTERS:,} characters")
    return trace_words(stream, words)


def trace_words(stream: Stream, words: Sequence[str], offset: int = 0) -> Trace:
    """`words` follow what the stream has heard already, and begin at `offset`."""
    values: dict[tuple[int, str], list[float]] = {}
    spellings: dict[int, str] = {}
    names: dict[tuple[int, str], str] = {}
    for step in range(len(words)):
        stream.revise(words[: step + 1])
        for at, word, label, role, value in stream.activations():
            steps = values.setdefault((at, label), [0.0] * len(words))
            if value >= min(max(steps), 0.5):  # a label's name depends on its verb, and so on being believed
                names[at, label] = role
            steps[step], spellings[at] = value, word
    series = [
        Series(offset=at, word=spellings[at], role=names[at, label], values=tuple(steps))
        for (at, label), steps in values.items()
        if at >= offset and max(steps) >= _NOTABLE
    ]
    return Trace(words=tuple(words), series=tuple(sorted(series)))
