"""Reads a repository's files as they were at one commit, with git and without a checkout."""

import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_FETCH = ("fetch", "--filter=blob:none", "--no-tags", "--no-write-fetch-head", "--no-auto-maintenance")


class PreparationError(Exception):
    """A folder cannot be built: its upstream is out of reach, or does not hold what it should."""


class Upstream(NamedTuple):
    """A GitHub repository ("owner/name") at a commit (all 40 digits)."""

    repository: str
    commit: str


class Snapshot:
    """The files of an upstream, in a clone that may be bare, on any branch, or have uncommitted changes."""

    def __init__(self, upstream: Upstream, clone: Path) -> None:
        self._upstream = upstream
        self._clone = clone
        listing = self._git("ls-tree", "-r", "-z", "--full-tree", upstream.commit).decode()
        self._blobs = {path: blob for blob, path in re.findall(r"\d+ blob (\w+)\t([^\0]+)\0", listing)}

    def paths(self, pattern: str) -> list[str]:
        """The paths that match a regular expression in full, sorted. It is an error if there are none."""
        found = sorted(path for path in self._blobs if re.fullmatch(pattern, path))
        if not found:
            raise PreparationError(f"{self._upstream.repository} has no file like {pattern}")
        return found

    def read_all(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Each path with its content, in the order given."""
        paths = list(paths)
        if absent := [path for path in paths if path not in self._blobs]:
            raise PreparationError(f"{self._upstream.repository} has no file {absent[0]}")
        self._obtain([self._blobs[path] for path in paths])
        for path in paths:
            yield path, self._git("cat-file", "blob", f"{self._upstream.commit}:{path}")

    def matching(self, pattern: str) -> Iterator[tuple[str, bytes]]:
        """Each path that matches a regular expression in full, with its content."""
        return self.read_all(self.paths(pattern))

    def read(self, path: str) -> bytes:
        """The content of one file."""
        return dict(self.read_all([path]))[path]

    def _obtain(self, blobs: list[str]) -> None:
        """An existing clone has its blobs already."""

    def _git(self, *arguments: str, stdin: str = "") -> bytes:
        done = subprocess.run(["git", "-C", self._clone, *arguments], input=stdin.encode(), capture_output=True)
        if done.returncode:
            repository, commit = self._upstream
            reason = done.stderr.decode(errors="replace").strip()
            raise PreparationError(f"cannot read {repository} at {commit} in {self._clone}: {reason}")
        return done.stdout


class Download(Snapshot):
    """A snapshot that clones itself into an empty folder: no history, and only the files that are read."""

    def __init__(self, upstream: Upstream, clone: Path) -> None:
        self._upstream = upstream
        self._clone = clone
        self._git("init", "--bare", "--object-format=sha1")
        self._git("remote", "add", "origin", f"https://github.com/{upstream.repository}.git")
        self._git(*_FETCH, "--depth=1", "origin", upstream.commit)
        super().__init__(upstream, clone)

    def _obtain(self, blobs: list[str]) -> None:
        # Left alone, git would ask for each blob in a request of its own.
        wanted = "".join(f"{blob}\n" for blob in blobs)
        self._git("-c", "fetch.negotiationAlgorithm=noop", *_FETCH, "--stdin", "origin", stdin=wanted)


def find_clone(upstream: Upstream, clones: Path) -> Path:
    """The clone in a folder of clones, named NAME or OWNER/NAME, with or without ".git"."""
    name = upstream.repository.split("/")[1]
    for candidate in (upstream.repository, f"{upstream.repository}.git", name, f"{name}.git"):
        if (clones / candidate).is_dir():
            return clones / candidate
    raise PreparationError(f"{clones} has no clone of {upstream.repository}: expected {clones / name}")
