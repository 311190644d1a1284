"""Reads the lines of a text file."""

import lzma
from collections.abc import Iterator
from pathlib import Path

from midsentence.errors import InputError


def read_lines(path: Path) -> Iterator[str]:
    """UTF-8 with any line ends, with or without a byte-order mark. A name ending in .xz is decompressed."""
    try:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            yield from lines
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
