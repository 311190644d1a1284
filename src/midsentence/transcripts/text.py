"""Opens text files, and reads words as they are written."""

import lzma
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from midsentence.errors import InputError

ENCODING = "utf-8-sig"  # with or without a byte-order mark
LONGEST_WORD = 1_000_000  # characters with no space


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
