"""The papers' picture of a parse: each role's activation through time."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from midsentence.docstrings import documented
from midsentence.errors import InputError, needs_extra
from midsentence.files import atomic_path
from midsentence.pictures.plot import CHOSEN, GUESSED, NOTABLE, WIDTH, WITHDRAWN, Series, plot
from midsentence.results import Activation, Utterance
from midsentence.stream import Stream

MOST_WORDS, MOST_CHARACTERS = 100, 5_000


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


def trace_words(stream: Stream, words: Sequence[str], offset: int = 0, now: int | None = None) -> Trace:
    """Traces `words`, which follow what the stream has heard already, and begin at `offset`.

    A role's name may change with its verb. It has the name that the parse gives it at the step `now`, or at the last.
    """
    now = len(words) - 1 if now is None else now
    values: dict[tuple[int, str], list[float]] = {}
    states: dict[tuple[int, str], list[str]] = {}
    spellings: dict[int, str] = {}
    names: dict[tuple[int, str], str] = {}
    names_now: dict[tuple[int, str], str] = {}
    for step in range(len(words)):
        utterances = stream.revise(words[: step + 1]).open
        chosen = set(_chosen(utterances))
        for activation in stream.activations():
            at, word, label, role, value = activation
            steps = values.setdefault((at, label), [0.0] * len(words))
            states.setdefault((at, label), [GUESSED] * len(words))
            if value >= min(max(steps), 0.5):  # a label's name depends on its verb, and so on being believed
                names[at, label] = role
            if _identity(activation) in chosen:
                states[at, label][step] = CHOSEN
                if step == now:
                    names_now[at, label] = role
            steps[step], spellings[at] = value, word
        retracted = list(_retracted(utterances))
        for at, label in values:
            if any(at in extent for extent in retracted):
                values[at, label][step], states[at, label][step] = 0.0, WITHDRAWN
    names |= names_now
    series = [
        Series(
            offset=at, word=spellings[at], role=names[at, label], values=tuple(steps), states=tuple(states[at, label])
        )
        for (at, label), steps in values.items()
        if at >= offset and (max(steps) >= NOTABLE or CHOSEN in states[at, label])
    ]
    return Trace(words=tuple(words), series=tuple(_merged_by_name(series)))


def _merged_by_name(series: list[Series]) -> Iterator[Series]:
    """Two labels may share a plain name. One curve then follows the label in the parse, or else the more active."""
    for _, group in groupby(sorted(series), lambda line: (line.offset, line.role)):
        lines = list(group)
        steps = zip(*(zip(line.values, line.states, strict=True) for line in lines), strict=True)
        best = [max(step, key=lambda point: (point[1] == CHOSEN, point[0])) for step in steps]
        yield lines[0]._replace(values=tuple(value for value, _ in best), states=tuple(state for _, state in best))


def _identity(activation: Activation) -> tuple[int, str, str]:
    return activation.offset, activation.word, activation.label


def _chosen(utterances: Sequence[Utterance]) -> Iterator[tuple[int, str, str]]:
    """The `_identity` of each role in the parse. A paper network has no labels, and places a role by its first word."""
    for utterance in utterances:
        for role in (role for clause in utterance.clauses for role in clause.roles):
            placed_by = role.word if role.label else utterance.words[role.span[0]]
            yield placed_by.offset, role.word.text, role.label or role.role


def _retracted(utterances: Sequence[Utterance]) -> Iterator[range]:
    """The offsets of the words that were taken back, and of the terms that took them back, such as "never mind"."""
    for correction in (correction for utterance in utterances for correction in utterance.corrections):
        yield from (range(each.start, each.end) for each in (correction.old, correction.term) if each)
