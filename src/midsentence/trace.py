"""The papers' picture of a parse: each role's activation through time."""

from pathlib import Path
from typing import NamedTuple

from midsentence.errors import InputError, needs_extra
from midsentence.files import atomic_path
from midsentence.pictures.plot import WIDTH, Series, plot
from midsentence.stream import Stream

MOST_WORDS = 100
_NOTABLE = 0.2  # a role that never gets this active is left out


class Trace(NamedTuple):
    """`series` has a (word, role, activation after each of `words`) for every role that was ever notable."""

    words: tuple[str, ...]
    series: tuple[Series, ...]

    def to_svg(self, width: int = WIDTH) -> str:
        return plot(self.words, self.series, width)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def save(self, path: str | Path) -> None:
        """As .svg or .png."""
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
    values: dict[tuple[int, str], list[float]] = {}
    spellings: dict[int, str] = {}
    names: dict[tuple[int, str], str] = {}
    for step in range(len(words)):
        stream.revise(words[: step + 1])
        for offset, word, label, role, value in stream.activations():
            steps = values.setdefault((offset, label), [0.0] * len(words))
            if value >= min(max(steps), 0.6):  # a label's name depends on its verb, and so on being believed
                names[offset, label] = role
            steps[step], spellings[offset] = value, word
    notable = {key: tuple(steps) for key, steps in values.items() if max(steps) >= _NOTABLE}
    series = [Series(key[0], spellings[key[0]], names[key], steps) for key, steps in notable.items()]
    return Trace(tuple(words), tuple(sorted(series)))
