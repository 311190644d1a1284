"""Opens text files, and reads words as they are written."""

import io
import lzma
import os
import select
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from midsentence.errors import InputError

ENCODING = "utf-8-sig"  # with or without a byte-order mark
LONGEST_WORD = 1_000_000  # characters with no space
LARGEST_DOCUMENT = 200_000_000  # characters of a format that is read whole: over 100 hours with word times
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")
_HEAD_BYTES = 4_000_000
_WRITER_SECONDS = 2


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Turn a failure to read inside the block into an error that names the file."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def open_bytes(path: Path) -> IO[bytes]:
    """A name ending in .xz is decompressed."""
    if path.is_fifo():
        return _open_pipe(path)
    return lzma.open(path) if path.suffix.lower() == ".xz" else path.open("rb")


def _open_pipe(path: Path) -> IO[bytes]:
    """Opened in the usual way, a named pipe with no writer would wait for ever. This one reads as empty."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    select.select([descriptor], [], [], _WRITER_SECONDS)
    os.set_blocking(descriptor, True)
    return os.fdopen(descriptor, "rb")


def decoded(file: IO[bytes]) -> tuple[io.TextIOWrapper, bytes]:
    """The file as text, and its first bytes, from which the encoding was told."""
    import chardet  # on use: a stream of words need not wait for it

    buffered = io.BufferedReader(cast(io.RawIOBase, file), _HEAD_BYTES)
    head = buffered.peek()
    found = chardet.detect(head, max_bytes=_HEAD_BYTES, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    return io.TextIOWrapper(buffered, ENCODING if found in ("ascii", None) else found), head


def open_text(path: Path) -> IO[str]:
    """UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""
    return decoded(open_bytes(path))[0]


def read_whole(file: IO[str], kind: str) -> str:
    text = file.read(LARGEST_DOCUMENT + 1)
    if len(text) > LARGEST_DOCUMENT:
        raise InputError(f"{kind} of more than {LARGEST_DOCUMENT:,} characters is not read; split the file")
    return text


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
