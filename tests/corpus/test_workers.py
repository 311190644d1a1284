"""A lost worker or scheduler is named in a line, and is never waited for without end."""

import json
import multiprocessing
import subprocess
import sys
import time

import pytest
from sentences import SENTENCES

import midsentence
from midsentence.corpus import workers


@pytest.fixture(scope="module")
def long_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("workers") / "a.txt"
    path.write_text("\n".join(SENTENCES * 1000), encoding="utf-8")
    return path


def test_a_killed_process_is_reported(long_file):
    before = set(multiprocessing.active_children())
    rows = midsentence.find(long_file, jobs=2, on_error=pytest.fail)
    next(rows)
    (set(multiprocessing.active_children()) - before).pop().kill()
    with pytest.raises(midsentence.WorkerError, match="killed"):
        list(rows)


def test_windows_gets_no_more_processes_than_it_can_wait_for(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        opening = workers.workers(100, None)
    with opening as pool:
        assert pool.size == 61


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, its process, and that of its one worker."""
    pytest.importorskip("distributed")
    file = tmp_path / "scheduler.json"
    shared = ["--scheduler-file", str(file), "--host", "127.0.0.1", "--no-dashboard"]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    commands = ["dask_scheduler", "--port", "0"], ["dask_worker", "--no-nanny", "--nthreads", "1"]
    processes = [
        subprocess.Popen([sys.executable, "-m", f"distributed.cli.{name}", *own, *shared], stderr=subprocess.DEVNULL)
        for name, *own in commands
    ]
    try:
        while not (file.exists() and file.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.05)
        yield json.loads(file.read_text())["address"], *processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_losing_the_last_dask_worker_is_reported(cluster, long_file, monkeypatch):
    address, _, worker = cluster
    rows = midsentence.find(long_file, scheduler=address, on_error=pytest.fail)
    next(rows)
    monkeypatch.setattr(workers, "_WORKERLESS_SECONDS", 1)
    worker.kill()
    with pytest.raises(midsentence.WorkerError, match="no workers"):
        list(rows)


def test_losing_the_scheduler_gives_one_line(cluster, command, long_file):
    address, scheduler, _ = cluster
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "parse", str(long_file), "--scheduler", address], **pipes) as process:
        process.stdout.readline()
        scheduler.kill()
        errors = process.communicate(timeout=120)[1]
    assert (process.returncode, errors) == (1, f"midsentence: lost the Dask scheduler at {address}\n")
