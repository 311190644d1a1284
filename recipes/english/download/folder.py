"""Builds one folder of the data, whole or not at all, and knows when it need not be built again."""

import hashlib
import json
import lzma
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from recipes.english.download.files import Files
from recipes.english.download.snapshot import Download, PreparationError, Snapshot, Upstream, find_clone

_RECORDS = ".prepared"
_XZ_PRESET = 3  # several times as quick as the default, for slightly larger files


class Folder(NamedTuple):
    """A folder's path in the data, and the function that makes its files from a snapshot of each upstream."""

    name: str
    upstreams: Sequence[Upstream]
    build: Callable[..., Files]


def is_finished(folder: Folder, data: Path) -> bool:
    """Whether the folder was built from these commits, and its files are still as they were written."""
    try:
        record = json.loads(_record_path(folder, data).read_bytes())
        return bool(record == _record(folder, data, list(record["files"])))
    except (FileNotFoundError, json.JSONDecodeError):
        return False


def prepare(folder: Folder, data: Path, clones: Path | None = None) -> None:
    """Build the folder in `data`, from the clones in `clones`, or else from GitHub."""
    target, record_path = data / folder.name, _record_path(folder, data)
    if target.exists() and not record_path.exists():
        raise PreparationError(f"{target} was not built by this command, so it is left alone: move it away")
    files = _build(folder, clones)

    # An empty record says that the folder is this command's to replace, and is not finished.
    record_path.parent.mkdir(parents=True, exist_ok=True)
    record_path.write_bytes(b"")
    with TemporaryDirectory(dir=record_path.parent) as scratch:
        staged = Path(scratch, "new")
        staged.mkdir()
        for name, content in files.items():
            (staged / name).write_bytes(lzma.compress(content, preset=_XZ_PRESET) if name.endswith(".xz") else content)
        if target.exists():
            target.rename(Path(scratch, "old"))
        target.parent.mkdir(exist_ok=True)
        staged.rename(target)
    record_path.write_text(json.dumps(_record(folder, data, list(files)), indent=2))


def _build(folder: Folder, clones: Path | None) -> Files:
    if clones:
        return folder.build(*(Snapshot(upstream, find_clone(upstream, clones)) for upstream in folder.upstreams))
    with TemporaryDirectory() as downloads:
        return folder.build(*(Download(upstream, Path(mkdtemp(dir=downloads))) for upstream in folder.upstreams))


def _record_path(folder: Folder, data: Path) -> Path:
    return data / _RECORDS / f"{folder.name}.json"


def _record(folder: Folder, data: Path, names: list[str]) -> dict[str, object]:
    return {
        "upstreams": dict(folder.upstreams),
        "files": {name: hashlib.sha256((data / folder.name / name).read_bytes()).hexdigest() for name in names},
    }
