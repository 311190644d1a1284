"""A folder with a result for each input file, which a later run can go on with.

Each result has a receipt, with digests of its input and of itself. So a changed input is parsed again whatever its
date, and no file is ever replaced but one that a run wrote and nobody has edited.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from midsentence.corpus.run import Job
from midsentence.errors import InputError
from midsentence.files import atomic_path
from midsentence.formats.subtitles.layout import USUAL_LIMITS, CueLimits
from midsentence.parser import PAPER_NETWORKS

_SETTINGS, _RECEIPTS = ".midsentence.json", ".midsentence"
_LAYOUT = 2
_LONGEST_NAME = 255  # bytes, on the usual file systems


class _Receipt(NamedTuple):
    source: str | None  # None for an input that cannot be read twice
    result: str
    replaced: str | None  # what the result took the place of, which is still there if the run was stopped just then


@contextmanager
def open_results(
    folder: Path, paths: Sequence[Path], suffix: str, job: Job[Any], limits: CueLimits, on_wait: Callable[[], None]
) -> Iterator["Results"]:
    """Lock a folder of results for this run. `on_wait` is called if another run has it now."""
    from filelock import FileLock, Timeout

    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder} is a file; --out names a folder")
    (folder / _RECEIPTS).mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _RECEIPTS / "lock")
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        held = lock.acquire()
    with held:
        for abandoned in (folder / _RECEIPTS).glob(".*.partial"):
            abandoned.unlink()
        yield Results(folder, paths, suffix, job, limits)


class Results:
    """Each result lies under its input's path from the inputs' common folder."""

    def __init__(self, folder: Path, paths: Sequence[Path], suffix: str, job: Job[Any], limits: CueLimits) -> None:
        self._folder, self._receipts, self._suffix = folder, folder / _RECEIPTS, suffix
        self._root = Path(os.path.commonpath([_absolute(p if os.path.isdir(p) else p.parent) for p in paths]))
        self._settings: dict[str, object] = {"layout": _LAYOUT, "model": _model_identity(job.model), "split": job.split}
        self._settings |= {"from": job.form, "prompt": job.prompt}
        self._settings |= {"columns": job.columns} if job.columns else {}
        self._settings |= {"region": job.region} if job.region else {}
        self._settings |= {"cues": limits._asdict()} if limits != USUAL_LIMITS else {}
        self._sources: dict[Path, str | None] = {}  # the digest of each input, from before it was read
        self._inputs: set[str] = set()
        if (folder / _SETTINGS).exists():
            self._root = self._recorded_root()

    def _recorded_root(self) -> Path:
        try:
            recorded = json.loads((self._folder / _SETTINGS).read_bytes())
            root = Path(recorded.pop("inputs"))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{self._folder / _SETTINGS} is damaged; choose another --out") from None
        if recorded != self._settings:
            causes = "model, release, --from, --column, --split, --prompt or limit on cues"
            raise InputError(f"{self._folder} holds results from another {causes}; choose another --out")
        if not self._root.is_relative_to(root):
            raise InputError(f"{self._folder} holds results for the files in {root}; choose another --out")
        return root

    def still_to_do(self, files: Sequence[Path], on_error: Callable[[InputError], None]) -> list[Path]:
        """The files that have no result, or have changed since. One whose result may not be written is reported."""
        self._inputs = {os.path.realpath(file) for file in files}
        # `calls/* --out calls` names the last run's results too.
        earlier = {os.path.realpath(path) for path in map(self._path, files) if self._receipt(path)}
        needed = []
        for file in files:
            try:
                if os.path.realpath(file) not in earlier and self._is_needed(file):
                    needed.append(file)
            except InputError as error:
                on_error(error)
        return needed

    def _is_needed(self, file: Path) -> bool:
        path = self._path(file)
        source = self._sources[file] = _digest(file)
        receipt = self._receipt(path)
        if receipt and source and receipt.source == source and (present := _digest(path)):
            return present == receipt.replaced != receipt.result
        self._replaceable(file)
        return True

    def _replaceable(self, file: Path) -> str | None:
        """Refuse to overwrite what no run wrote. Otherwise give the earlier result's digest, if there is one."""
        path = self._path(file)
        if not os.path.lexists(path):
            return None
        present, receipt = _digest(path), self._receipt(path)
        if os.path.realpath(path) in self._inputs:
            cause = "is among the files to read"
        elif not receipt:
            cause = "was not written by this command"
        elif not present or present not in (receipt.result, receipt.replaced):
            cause = "has been edited"
        else:
            return present
        raise InputError(f"{file}: {path} {cause}, so it is not overwritten; move it, or choose another --out")

    def write(self, file: Path, texts: Iterable[str]) -> None:
        """Write a file's result, which appears whole or not at all."""
        path = self._path(file)
        with atomic_path(path, self._receipts) as partial:
            with partial.open("w", encoding="utf-8", newline="\n") as sink:
                sink.writelines(texts)
            receipt = {"source": self._sources[file], "result": _digest(partial), "replaced": self._replaceable(file)}
            if not (self._folder / _SETTINGS).exists():  # only now, so that a mistyped command leaves no settings
                self._save(self._folder / _SETTINGS, self._settings | {"inputs": str(self._root)})
            self._save(self._receipt_path(path), receipt)

    def _save(self, path: Path, record: dict[str, Any]) -> None:
        with atomic_path(path, self._receipts) as partial:
            partial.write_text(json.dumps(record), encoding="utf-8")

    def _path(self, file: Path) -> Path:
        name = file.name
        if len(os.fsencode(name + self._suffix)) > _LONGEST_NAME:
            name = f"{name[:50]}~{_short_digest(name)}"
        return self._folder / _absolute(file).parent.relative_to(self._root) / (name + self._suffix)

    def _receipt_path(self, path: Path) -> Path:
        return self._receipts / _short_digest(path.relative_to(self._folder).as_posix())

    def _receipt(self, path: Path) -> _Receipt | None:
        try:
            return _Receipt(**json.loads(self._receipt_path(path).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))  # not resolved: a link keeps its own name


def _short_digest(name: str) -> str:
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:32]


def _digest(path: Path) -> str | None:
    """A file's SHA-256, or None if it is missing, cannot be read, or is not an ordinary file."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        pass
    return None


def _model_identity(model: str | None) -> str | None:
    from midsentence.engine.model_file import BUNDLED

    return model if model in PAPER_NETWORKS else _digest(Path(model) if model else BUNDLED)
