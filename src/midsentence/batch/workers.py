"""The unit of work, and the places where it can run. It is the same function in all of them."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from midsentence.errors import InputError, needs_extra
from midsentence.formats.output import Output
from midsentence.parser import Parser, load
from midsentence.transcripts.conversation import Placed, parse_transcript
from midsentence.transcripts.passages import Passage

_CONNECT_SECONDS = 10


class Job(NamedTuple):
    model: str | None
    output: Output
    split: bool
    form: str | None = None  # of the transcripts


class Workers(NamedTuple):
    # Starts a batch, and gives a function that waits for its text.
    submit: Callable[[Job, str, list[Passage]], Callable[[], str]]
    size: int  # how many batches can run at once; 0 if they run in this process


@lru_cache(maxsize=2)
def _loaded(model: str | None, changed: float) -> Parser:
    return load(model)


def parser_for(job: Job) -> Parser:
    """Loaded once in each process, and again if the file changes under a worker that lives on."""
    file = Path(job.model or "")
    return _loaded(job.model, file.stat().st_mtime if file.is_file() else 0)


def written(output: Output, name: str, utterances: Iterable[Placed]) -> Iterator[str]:
    name = "_".join(name.replace("/", "_").split())  # a CoNLL-U sentence id has no spaces, and a slash is reserved
    last_line = number = 0
    for line, utterance in utterances:
        # Lines of a CTM file come out of order, but each starts at most one utterance.
        last_line, number = line, number + 1 if line == last_line else 1
        yield output.write(utterance, f"{name}-{line}-{number}")


def render_each(job: Job, name: str, passages: Iterable[Passage]) -> Iterator[str]:
    return written(job.output, name, parse_transcript(parser_for(job).model, passages, job.split))


def render(job: Job, name: str, passages: list[Passage]) -> str:
    return "".join(render_each(job, name, passages))


@contextmanager
def workers(processes: int, scheduler: str | None) -> Iterator[Workers]:
    if scheduler:
        with _cluster(scheduler) as found:
            yield found
    elif processes > 1:
        with _processes(processes) as found:
            yield found
    else:
        yield Workers(lambda job, name, passages: partial(render, job, name, passages), 0)


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Workers(lambda job, name, passages: pool.submit(render, job, name, passages).result, count)
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it: a pool's workers would outlive one that is killed."""
    import multiprocessing

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    with needs_extra("dask"):
        from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
        except TimeoutError as error:
            raise InputError(f"the Dask scheduler at {address} has no workers") from error

        def submit(job: Job, name: str, passages: list[Passage]) -> Callable[[], str]:
            # One opaque argument: Dask would otherwise search the batch for references to other tasks.
            future = client.submit(partial(render, job, name, passages), pure=False)
            return lambda: str(future.result())

        yield Workers(submit, sum(client.nthreads().values()))
