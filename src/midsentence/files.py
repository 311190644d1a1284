"""Writes files so that no reader, and no later run, ever sees half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_path(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """A path to write to, which replaces `path` if the block ends without an error.

    It lies beside `path`, or in the folder `scratch`. No other writer is given the same one.
    """
    folder = scratch or path.parent
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f".{os.urandom(8).hex()}.partial"
    try:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
