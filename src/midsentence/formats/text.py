"""Reads text files, in bounded memory."""

import lzma
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from midsentence.errors import InputError

ENCODING = "utf-8-sig"  # with or without a byte-order mark
LONGEST_WORD = 1_000_000  # characters with no space
_PIECE = 20_000  # characters read at a time
_MOST_WRAPPED_LINES = 20
_SHORTEST_WRAPPED_LINE = 30  # characters; a shorter line before a capital is a title or a label
_SENTENCE_END = re.compile(r"""[.?!…]["'”’)\]]*$""")


class Passage(NamedTuple):
    """A text to parse, or a piece of one that is too long to hold."""

    line: int
    text: str
    continues: bool = False


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Turn a failure to read inside the block into an error that names the file."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def open_text(path: Path) -> IO[str]:
    """A name ending in .xz is decompressed."""
    return lzma.open(path, "rt", encoding=ENCODING) if path.suffix == ".xz" else path.open(encoding=ENCODING)


def read_lines(path: Path) -> Iterator[str]:
    with reading(path), open_text(path) as lines:
        yield from lines


def read_passages(file: IO[str], name: object) -> Iterator[Passage]:
    """Each line is a passage, but for the lines of a punctuated sentence that was wrapped."""
    with reading(name):
        yield from _unwrapped(_pieces(file, name))


def read_live_words(file: IO[str], name: object) -> Iterator[str]:
    """Each word as soon as the space after it comes; an empty string for an empty line, and at the end."""
    letters: list[str] = []
    line_is_empty = True
    with reading(name):
        while character := file.read(1):
            if not character.isspace():
                letters.append(character)
                line_is_empty = False
                if len(letters) > LONGEST_WORD:
                    raise InputError(f"{name}: more than {LONGEST_WORD:,} characters with no space")
                continue
            if letters or (character == "\n" and line_is_empty):
                yield "".join(letters)
            letters, line_is_empty = [], line_is_empty or character == "\n"
    if letters:
        yield "".join(letters)
    yield ""


def _pieces(file: IO[str], name: object) -> Iterator[Passage]:
    """Lines, with the very long ones cut at spaces."""
    line, carried, continues = 1, "", False
    while piece := file.readline(_PIECE):
        if "\0" in piece:
            raise InputError(f"{name}, line {line}: not UTF-8 text (it holds a NUL byte); save it as UTF-8")
        continues = len(piece) == _PIECE and not piece.endswith("\n")
        text, carried = carried + piece, ""
        if continues and not text[-1].isspace():
            carried = text.rsplit(None, 1)[-1]
            if len(carried) > LONGEST_WORD:
                raise InputError(f"{name}, line {line}: more than {LONGEST_WORD:,} characters with no space")
        yield Passage(line, text[: len(text) - len(carried)], continues)
        line += not continues
    if continues:
        yield Passage(line, carried)


def _unwrapped(pieces: Iterable[Passage]) -> Iterator[Passage]:
    waiting: list[Passage] = []  # lines that a full stop may yet show to be one sentence
    in_long_line = False
    for piece in pieces:
        text, is_long, in_long_line = piece.text.strip(), in_long_line or piece.continues, piece.continues
        after_title = len(waiting) == 1 and len(waiting[0].text) < _SHORTEST_WRAPPED_LINE and text[:1].isupper()
        if is_long or not text or after_title or len(waiting) == _MOST_WRAPPED_LINES:
            yield from waiting
            waiting = []
        if is_long:
            yield piece
        elif text:
            waiting.append(Passage(piece.line, text))
            written = not waiting[0].text.islower()  # a list of lower-case commands is not a wrapped sentence
            if _SENTENCE_END.search(text[-8:]):
                yield from [Passage(waiting[0].line, " ".join(line.text for line in waiting))] if written else waiting
                waiting = []
    yield from waiting
