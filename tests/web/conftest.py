import os
import re
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def serving(command):
    """Starts a real `midsentence serve`, perhaps after some lines of Python. It must log nothing that is not read."""

    @contextmanager
    def start(*options, port=0, after=None):
        program = [command[0], "-c", f"{after}\nfrom midsentence.cli import main\nmain()"] if after else command
        arguments = [*program, "serve", "--port", str(port), *map(str, options)]
        with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:

            def stop():
                process.terminate()
                process.wait()

            try:
                found = re.search(r"http://(127\.0\.0\.1:(\d+))", process.stderr.readline())
                yield SimpleNamespace(
                    address=found[1], port=int(found[2]), log=process.stderr, pid=process.pid, stop=stop
                )
            finally:
                process.terminate()
            assert process.stderr.read() == ""

    return start


@pytest.fixture(scope="session")
def server(serving):
    """The address of one that the tests share. It runs as on a Windows machine whose registry calls scripts text."""
    registry = "import mimetypes; mimetypes.add_type('text/plain', '.js'); mimetypes.add_type('text/plain', '.css')"
    with serving("--origin", "https://friend.example", after=registry) as running:
        yield running.address


@pytest.fixture(scope="session")
def agent_server(agent, serving):
    """The address of one whose model is the `agent` fixture's."""
    model = os.environ.get("MIDSENTENCE_MODEL")
    with serving(*(["--model", model] if model else [])) as running:
        yield running.address


@pytest.fixture(scope="session")
def restoring_server(serving):
    """The address of one whose model is taken to have learned formatting, and writes every word in capitals."""
    patch = """
from midsentence.editing.punctuating import Restored
from midsentence.engine.model import NeuralModel
upper = Restored(mark="", stop=".", mark_p=0.9, case="upper", case_p=0.9, marker_p=0.0)
NeuralModel.restores = property(lambda self: True, lambda self, value: None)
NeuralModel.restore = lambda self, runs: [[upper] * len(run) for run in runs]
"""
    with serving(after=patch) as running:
        yield running.address
