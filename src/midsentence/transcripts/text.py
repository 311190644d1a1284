"""Opens text files, and reads words as they are written."""

import io
import lzma
import math
import os
import re
import select
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from midsentence.errors import InputError

ENCODING = "utf-8-sig"  # with or without a byte-order mark
LONGEST_WORD = 1_000_000  # characters with no space
LARGEST_DOCUMENT = 200_000_000  # characters of a format that is read whole: over 100 hours with word times
_ENCODINGS = {"utf_8": ENCODING, "utf_16": "utf-16", "cp1252": "cp1252"}  # the first that fits is taken
_HEAD_BYTES = 4_000_000
_WRITER_SECONDS = 2
COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in output that was saved from a terminal
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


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
    from charset_normalizer import from_bytes  # on use: a stream of words need not wait for it

    buffered = io.BufferedReader(cast(io.RawIOBase, file), _HEAD_BYTES)
    head = buffered.peek()
    # Transcribers' symbols look like noise to the library, so no encoding is ruled out for that.
    matches = from_bytes(
        _whole_characters(head), cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False
    )
    fitting = {name for match in matches for name in match.could_be_from_charset}
    encoding = next((codec for name, codec in _ENCODINGS.items() if name in fitting), ENCODING)
    return io.TextIOWrapper(buffered, encoding), head


def _whole_characters(head: bytes) -> bytes:
    """The head of a longer file, cut where neither UTF-8 nor UTF-16 is in the middle of a character."""
    if len(head) < _HEAD_BYTES:
        return head
    return head[: next((end for end in range(len(head), 0, -2) if head[end - 2 : end].isascii()), 0)]


def open_text(path: Path) -> IO[str]:
    """UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""
    return decoded(open_bytes(path))[0]


def plain_string(text: str) -> str:
    """A string of JSON without colour codes or NULs, and with lone surrogates, which no output can hold, replaced."""
    return _LONE_SURROGATE.sub("\ufffd", COLOUR.sub("", text)).replace("\0", "")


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
