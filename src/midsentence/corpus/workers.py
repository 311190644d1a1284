"""The places where work can run: this process, a pool of them, or a Dask cluster."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from midsentence.errors import InputError, WorkerError, needs_extra

if TYPE_CHECKING:
    from distributed import Future

Work = Callable[[], Any]
_CONNECT_SECONDS = 10
_WORKERLESS_SECONDS = 60  # that a cluster is given to find a worker
_MOST_ON_WINDOWS = 61  # processes that a pool can wait for there


class Workers(NamedTuple):
    submit: Callable[[Work], Work]  # starts it, and gives a function that waits for its result
    size: int  # how much can run at once; 0 if it runs in this process


def workers(processes: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler:
        return _cluster(scheduler)
    if processes > 1:
        return _processes(min(processes, _MOST_ON_WINDOWS) if sys.platform == "win32" else processes)
    return nullcontext(Workers(submit=lambda work: work, size=0))


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    @contextmanager
    def alive() -> Iterator[None]:
        try:
            yield
        except BrokenExecutor as error:
            raise WorkerError("a worker process was killed, perhaps for want of memory; try fewer jobs") from error

    @alive()
    def submit(work: Work) -> Work:
        return alive()(pool.submit(work).result)

    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Workers(submit=submit, size=count)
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
        from distributed import Client, KilledWorker
    from concurrent.futures import CancelledError

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error

    @contextmanager
    def alive() -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise WorkerError(f"workers at {address} died in this work, perhaps for want of memory") from error
        except Exception as error:  # Dask names no one class for a lost scheduler
            if client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise WorkerError(f"lost the Dask scheduler at {address}") from error

    def await_worker() -> None:
        deadline = time.monotonic() + _WORKERLESS_SECONDS
        while not client.nthreads():
            if time.monotonic() > deadline:
                raise WorkerError(f"the Dask scheduler at {address} has had no workers for {_WORKERLESS_SECONDS} s")
            time.sleep(0.2)

    @alive()
    def result(future: "Future[Any]") -> Any:
        while True:
            try:
                return future.result(timeout=1)
            except TimeoutError:
                await_worker()

    @alive()
    def submit(work: Work) -> Work:
        # One opaque argument: Dask would otherwise search the batch for references to other tasks.
        return partial(result, client.submit(work, pure=False))

    with client:
        with alive():
            await_worker()
            size = sum(client.nthreads().values())
        yield Workers(submit=submit, size=size)
