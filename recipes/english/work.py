"""Runs a step's jobs side by side. Each result is kept on disk, and is made again when the job's arguments change."""

import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import joblib
import transformers

from midsentence.training.loop import Report, Run

_MOST_PROCESSES = 4
_REPORT_SECONDS = 60


class Job(NamedTuple):
    """A call of `function(*arguments)`. One that `trains` is first given a `Run`, and so resumes from checkpoints."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    trains: bool = False


def run_jobs(folder: Path, jobs: Mapping[str, Job]) -> dict[str, Any]:
    """Each job's result, by its name."""
    cached = joblib.Memory(folder, verbose=0).cache(_run, ignore=["folder"])
    processes = min(joblib.cpu_count(), _MOST_PROCESSES)
    # The products are too small to share out, so each process has one thread of arithmetic.
    with joblib.parallel_config("loky", inner_max_num_threads=1):
        # A job's arguments may take gigabytes, so they are pickled only when a process is free for them.
        parallel = joblib.Parallel(processes, max_nbytes=None, batch_size=1, pre_dispatch=processes)
        results = parallel(joblib.delayed(cached)(name, job, folder) for name, job in jobs.items())
    return dict(zip(jobs, results, strict=True))


def _run(name: str, job: Job, folder: Path) -> Any:
    return _timed(name, job, folder)  # joblib drops its results when this function's own text changes


def _timed(name: str, job: Job, folder: Path) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    started = sum(os.times()[:2])
    if job.trains:
        checkpoint = folder / f"{name}.{joblib.hash(job)}.checkpoint"
        result = job.function(Run(task=name, checkpoint=checkpoint, report=_reporter(), threads=2), *job.arguments)
    else:
        result = job.function(*job.arguments)
    print(f"{folder.name} {name}: done in {sum(os.times()[:2]) - started:.0f} CPU seconds", flush=True)
    return result


def _reporter() -> Report:
    due = 0.0

    def report(task: str, done: float, remark: str) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _REPORT_SECONDS
            print(f"{task}: {done:.1%} {remark}", flush=True)

    return report
