"""Reads the corpora that come as archives."""

import re
import tarfile
from pathlib import Path


def read_members(archive: Path, pattern: str) -> dict[str, bytes]:
    """The files whose path holds a regular expression, by path and in its order."""
    with tarfile.open(archive) as tar:
        found = {m.name: file.read() for m in tar if re.search(pattern, m.name) and (file := tar.extractfile(m))}
    return dict(sorted(found.items()))
