"""Runs a graph of steps side by side, and keeps each result under a key of its inputs and its code."""

import ast
import hashlib
import multiprocessing
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import transformers

import midsentence
from midsentence.files import atomic_path
from midsentence.training.loop import Run

_PACKAGES = {"midsentence": Path(midsentence.__file__).parent, "recipes": Path(__file__).parents[1]}
_REPORT_SECONDS = 30


class Stage:
    """A call of `function(run, *arguments)`, whose result can be pickled.

    A stage among the arguments, also in a list or dict, stands for its result. A `Files` stands for its folder.
    """

    def __init__(self, name: str, function: Callable[..., Any], *arguments: Any) -> None:
        self.name, self.function, self.arguments = name, function, arguments

    @cached_property
    def key(self) -> str:
        facts = _replaced((self.function, *self.arguments), _fingerprint)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    @cached_property
    def needs(self) -> list["Stage"]:
        leaves: list[Any] = []
        _replaced(self.arguments, leaves.append)
        stages = (leaf.stage if isinstance(leaf, Field) else leaf for leaf in leaves)
        return [stage for stage in stages if isinstance(stage, Stage)]

    def path(self, work: Path) -> Path:
        return work / f"{self.name}.{self.key}.pickle"

    def result(self, work: Path) -> Any:
        return pickle.loads(self.path(work).read_bytes())


class Field(NamedTuple):
    """One entry of a stage's result, which is a dict or a named tuple."""

    stage: Stage
    name: str


class Files(NamedTuple):
    """A folder, and those of its subfolders that a stage reads."""

    folder: Path
    read: tuple[str, ...]

    def hashes(self) -> dict[str, str]:
        return {name: _folder_hash(self.folder / name) for name in self.read}


def run_stages(goal: Stage, work: Path, processes: int) -> Any:
    """The goal's result. Only the stages that it needs and `work` lacks are run."""
    waiting = list(_missing(goal, work, set()))
    if processes == 1:
        for stage in waiting:
            _run(stage, work)
        return goal.result(work)
    unfinished, running = set(waiting), dict[Future[None], Stage]()
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn")) as pool:
        while unfinished:
            for stage in [stage for stage in waiting if unfinished.isdisjoint(stage.needs)]:
                waiting.remove(stage)
                running[pool.submit(_run, stage, work)] = stage
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                unfinished.remove(running.pop(future))
    return goal.result(work)


def _missing(stage: Stage, work: Path, seen: set[Stage]) -> Iterator[Stage]:
    """Each after those that it needs."""
    if stage not in seen and not stage.path(work).exists():
        seen.add(stage)
        for needed in stage.needs:
            yield from _missing(needed, work, seen)
        yield stage


def _run(stage: Stage, work: Path) -> None:
    started = last_report = time.monotonic()

    def report(task: str, done: float, remark: str) -> None:
        nonlocal last_report
        if done == 1 or time.monotonic() - last_report > _REPORT_SECONDS:
            last_report = time.monotonic()
            print(f"{task}: {done:.0%} {remark}", flush=True)

    results = {needed: needed.result(work) for needed in set(stage.needs)}

    def value(leaf: Any) -> Any:
        if isinstance(leaf, Field):
            whole = results[leaf.stage]
            return whole[leaf.name] if isinstance(whole, dict) else getattr(whole, leaf.name)
        return results[leaf] if isinstance(leaf, Stage) else leaf.folder if isinstance(leaf, Files) else leaf

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    run = Run(task=stage.name, checkpoint=stage.path(work).with_suffix(".checkpoint"), report=report, threads=2)
    result = stage.function(run, *_replaced(stage.arguments, value))
    with atomic_path(stage.path(work)) as partial:
        partial.write_bytes(pickle.dumps(result))
    run.checkpoint.unlink(missing_ok=True)
    report(stage.name, 1, f"in {time.monotonic() - started:.0f} s")


def _replaced(value: Any, replace: Callable[[Any], Any]) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_replaced(item, replace) for item in value)
    if type(value) is dict:
        return {name: _replaced(item, replace) for name, item in value.items()}
    return replace(value)


def _fingerprint(leaf: Any) -> Any:
    if isinstance(leaf, Stage):
        return leaf.key
    if isinstance(leaf, Field):
        return leaf.stage.key, leaf.name
    if isinstance(leaf, Files):
        return leaf.hashes()
    return (leaf.__qualname__, _code_hash(leaf.__module__)) if callable(leaf) else leaf


def _folder_hash(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    if not files:
        raise SystemExit(f"{folder} is missing or empty; `python -m recipes.english.prepare` builds the data folder")
    digest = hashlib.sha256()
    for path in files:
        digest.update(path.relative_to(folder).as_posix().encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


@cache
def _code_hash(module: str) -> str:
    """Of a module's source, and that of every module of this project that it imports, however indirectly."""
    seen, waiting = set[str](), [module]
    while waiting:
        if (name := waiting.pop()) not in seen and _source(name):
            seen.add(name)
            waiting += _imports(name)
    return hashlib.sha256("".join(_source(name) for name in sorted(seen)).encode()).hexdigest()


@cache
def _source(module: str) -> str:
    package, *parts = module.split(".")
    if package not in _PACKAGES:
        return ""
    path = _PACKAGES[package].joinpath(*parts)
    files = [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]
    return files[0].read_text(encoding="utf-8") if files else ""


@cache
def _imports(module: str) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(_source(module))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            inner = [f"{node.module}.{alias.name}" for alias in node.names]
            names += [name if _source(name) else str(node.module) for name in inner]
    return names
