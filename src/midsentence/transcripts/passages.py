"""What every transcript format is read into."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from midsentence.errors import InputError
from midsentence.tokens import TimedWord

Item = TypeVar("Item")
_SAMPLE = 200  # lines or cues from which a file's conventions are told


class Line(NamedTuple):
    number: int
    text: str
    continues: bool = False  # it is a piece of a line that is too long to hold, and not the last


class Passage(NamedTuple):
    """Some of one speaker's words. Unless it `closes`, what that speaker says next may go on with its sentence."""

    line: int
    speaker: str | None
    pieces: Sequence[TimedWord]  # each is a word or more, with its times
    closes: bool = False
    whole: bool = False  # the transcript says that it is one utterance


class LineError(InputError):
    """A fault in a transcript. The file's name is added by whoever opened it."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def sampled(items: Iterable[Item]) -> tuple[list[Item], Iterator[Item]]:
    """The first items, and then all of them."""
    rest = iter(items)
    sample = list(islice(rest, _SAMPLE))
    return sample, chain(sample, rest)


def whole_lines(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if line.continues:
            raise LineError(line.number, "the line is far too long for this format")
        yield line
