"""Reads a file's lines in bounded memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import IO, NamedTuple, TypeVar

from midsentence.transcripts.passages import LineError
from midsentence.transcripts.text import COLOUR, LONGEST_WORD

_PIECE = 20_000  # characters read at a time
LONGEST_LINE = 200_000  # characters, in a format whose lines are records
_SAMPLE_ITEMS, _SAMPLE_CHARACTERS = 10_000, 1_000_000  # from which a file's layout is told
Item = TypeVar("Item")


class Line(NamedTuple):
    number: int
    text: str
    continues: bool = False  # it is a piece of a line that is too long to hold, and not the last


def read_pieces(file: IO[str]) -> Iterator[Line]:
    """Lines, with the very long ones in pieces that end between words."""
    line, carried, continues = 1, "", False
    while piece := file.readline(_PIECE):
        if "\0" in piece:
            raise LineError(line, "not UTF-8 text (it holds a NUL byte); save it as UTF-8")
        continues = len(piece) == _PIECE and not piece.endswith("\n")
        text, carried = carried + piece, ""
        if continues and not text[-1].isspace():
            carried = text.rsplit(None, 1)[-1]
            if len(carried) > LONGEST_WORD:
                raise LineError(line, f"more than {LONGEST_WORD:,} characters with no space")
        text = text[: len(text) - len(carried)].replace("\xa0", " ")
        yield Line(line, COLOUR.sub("", text), continues)
        line += not continues
    if continues:
        yield Line(line, carried)


def whole_lines(lines: Iterable[Line]) -> Iterator[Line]:
    begun = ""
    for line in lines:
        if len(begun) + len(line.text) > LONGEST_LINE:
            raise LineError(line.number, f"the line has more than {LONGEST_LINE:,} characters")
        if line.continues:
            begun += line.text
        else:
            yield Line(line.number, begun + line.text) if begun else line
            begun = ""


def sampled(items: Iterable[Item], size: Callable[[Item], int]) -> tuple[list[Item], Iterator[Item]]:
    """The first items, which are the whole of most files, and then all of them. `size` counts characters."""
    rest, sample, characters = iter(items), [], 0
    for item in rest:
        sample.append(item)
        characters += size(item)
        if len(sample) == _SAMPLE_ITEMS or characters >= _SAMPLE_CHARACTERS:
            break
    return sample, chain(sample, rest)


def sampled_lines(lines: Iterable[Line]) -> tuple[list[Line], Iterator[Line]]:
    return sampled(lines, lambda line: len(line.text))


def texts_of(lines: Sequence[Line]) -> list[str]:
    """Stripped, without the empty ones, and with only the first piece of a very long one."""
    pairs = pairwise([Line(0, ""), *lines])
    return [text for before, line in pairs if not before.continues and (text := line.text.strip())]
