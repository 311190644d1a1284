"""Finds the files to parse, and where each one's result goes."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from midsentence.batch.workers import Job
from midsentence.errors import InputError
from midsentence.files import atomic_path
from midsentence.parser import PAPER_NETWORKS
from midsentence.transcripts.text import reading

_RECORD = ".midsentence.json"


def find_files(paths: Sequence[Path], out: Path | None) -> list[Path]:
    """Files as given, and a folder's files in the order of their names. Hidden ones, and results, are passed over."""
    if out and any(path.resolve() == out.resolve() for path in paths):
        raise InputError(f"{out} is being read; choose another folder for --out")
    return list(dict.fromkeys(file for path in paths for file in _walk(path, out and out.resolve(), ())))


def _walk(path: Path, out: Path | None, above: tuple[Path, ...]) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif (folder := path.resolve()) != out and folder not in above:
        try:
            entries = sorted(entry for entry in path.iterdir() if not entry.name.startswith("."))
        except OSError:
            yield path  # opening it will fail, and be reported with the other bad files
            return
        for entry in entries:
            yield from _walk(entry, out, (*above, folder))


class Results:
    """A folder with a result for each input file, under its path from the inputs' common folder."""

    def __init__(self, folder: Path, paths: Sequence[Path], job: Job) -> None:
        self._folder, self._suffix = folder, job.output.suffix
        self._root = os.path.commonpath([_absolute(path if path.is_dir() else path.parent) for path in paths])
        settings = {"inputs": self._root, "model": _model_identity(job.model), "split": job.split, "from": job.form}
        record = folder / _RECORD
        with reading(folder):
            if not record.exists():
                with atomic_path(record) as partial:
                    partial.write_text(json.dumps(settings), encoding="utf-8")
            elif record.read_text(encoding="utf-8") != json.dumps(settings):
                raise InputError(
                    f"{folder} holds results from another model, folder, --from or --split; choose another --out"
                )

    def path(self, file: Path) -> Path:
        return self._folder / (str(_absolute(file).relative_to(self._root)) + self._suffix)

    def has(self, file: Path) -> bool:
        """Whether a finished result exists, written since the file last changed."""
        try:
            return self.path(file).stat().st_mtime_ns >= file.stat().st_mtime_ns
        except OSError:
            return False


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))  # not resolved: a link keeps its own name


def _model_identity(model: str | None) -> str:
    from midsentence.runtime.model_file import BUNDLED

    if model in PAPER_NETWORKS:
        return model
    with (Path(model) if model else BUNDLED).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
