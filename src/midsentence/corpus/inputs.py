"""Finds the files to read."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from midsentence.errors import InputError

_STANDARD_OUTPUT = 1


def find_files(paths: Sequence[Path], out: Path | None = None) -> list[Path]:
    """Files as given, and a folder's files in the order of their names.

    In a folder, hidden files, pipes and devices are passed over, and so are `out` and where standard output goes.
    """
    results = out and out.resolve()
    if any(os.path.realpath(path) == str(results) for path in paths):
        raise InputError(f"{out} is being read; choose another folder for --out")
    found = list(dict.fromkeys(file for path in paths for file in _walk(path, results, ())))
    if not found:
        raise InputError(f"no files in {', '.join(map(str, paths))}")
    return found


def _may_be_transcript(path: Path) -> bool:
    try:
        status = path.stat()
    except OSError:
        return True  # such as a broken link, which is reported when it is read
    with suppress(OSError):
        if os.path.samestat(status, os.fstat(_STANDARD_OUTPUT)):
            return False
    return stat.S_ISREG(status.st_mode)


def _walk(path: Path, out: Path | None, above: tuple[Path, ...]) -> Iterator[Path]:
    if not os.path.isdir(path):
        if not above or _may_be_transcript(path):
            yield path
    elif (folder := path.resolve()) != out and folder not in above:
        try:
            entries = sorted(entry for entry in path.iterdir() if not entry.name.startswith("."))
        except OSError:
            yield path  # opening it will fail, and be reported with the other bad files
            return
        for entry in entries:
            yield from _walk(entry, out, (*above, folder))
