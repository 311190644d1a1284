"""The forms in which a corpus is stored."""

import io
import tarfile
from collections.abc import Iterable
from typing import TypeAlias

Files: TypeAlias = dict[str, bytes]
"""A folder's files by name. One whose name ends in ".xz" is compressed when it is written."""


def as_archive(members: Iterable[tuple[str, bytes]], under: str = "") -> bytes:
    """A tar file with no dates or owners, so that it is the same every time. Paths lose the prefix `under`."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for path, content in members:
            member = tarfile.TarInfo(path.removeprefix(under))
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return archive.getvalue()


def as_lines(lines: Iterable[str]) -> bytes:
    """UTF-8 text in which every line ends with a line feed."""
    return "".join(f"{line}\n" for line in lines).encode()
