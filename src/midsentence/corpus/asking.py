"""What `find` and `stats` share: their paths, their workers, and what is done about a bad file."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from midsentence.arguments import checked_count, checked_path, several
from midsentence.corpus.inputs import find_files
from midsentence.corpus.run import Item, Job, Progress, run_job
from midsentence.corpus.workers import workers
from midsentence.errors import InputError

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
OnError = Callable[[InputError], object]
Row = TypeVar("Row")


def ask(
    paths: Paths,
    job: Job[Item],
    rows_of_file: Callable[[Iterator[Item]], Iterable[Row]],
    *,
    jobs: int,
    scheduler: str | None,
    on_error: OnError | None,
    progress: Progress | None,
) -> Iterator[Row]:
    """Run a job on files. The arguments are checked now, and the files are read as rows are asked for."""
    listed = [paths] if isinstance(paths, str | os.PathLike) else several(paths, "paths")
    files = find_files([checked_path(path, "a path") for path in listed])
    if checked_count(jobs, "jobs") < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")

    def rows() -> Iterator[Row]:
        with workers(jobs, scheduler) as pool:
            for _, items in run_job(files, job, pool, progress):
                try:
                    yield from rows_of_file(items)
                except InputError as error:
                    if on_error is None:
                        raise
                    on_error(error)

    return rows()
