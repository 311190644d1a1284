import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import midsentence

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    misses = set(Path(__file__).with_name("model_misses.txt").read_text("utf-8").splitlines())
    for item in items:
        if item.nodeid in misses:
            item.add_marker(pytest.mark.xfail(reason="the bundled model gets this wrong", strict=True))


@pytest.fixture(scope="session")
def english():
    return midsentence.load()


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-m", "midsentence"]


@pytest.fixture(scope="session")
def run(command):
    """Runs the real command, and gives its exit code, output and errors."""

    def call(*arguments, stdin=b"", cwd=None):
        done = subprocess.run([*command, *map(str, arguments)], input=stdin, capture_output=True, cwd=cwd, timeout=600)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return call


@pytest.fixture(scope="session")
def corpora():
    folder = Path(os.environ.get("MIDSENTENCE_CORPORA", Path(__file__).parents[2] / "shared/data"))
    if not folder.is_dir():
        pytest.skip("needs the corpora: set MIDSENTENCE_CORPORA to their folder")
    return folder


@pytest.fixture(scope="session")
def kitchen():
    """A treebank of four model-labelled sentences, with roles."""
    return Path(__file__).parent / "data/kitchen.conllu"


@pytest.fixture(scope="session")
def orders():
    """A model-labelled dialogue of eight sentences, with repairs, values, statuses, prompts, acts and turn ends."""
    return Path(__file__).parent / "data/orders.conllu"


@pytest.fixture(scope="session")
def orders_model(orders, tmp_path_factory):
    """The file of a model that was trained on `orders` alone, and so has every layer but roles."""
    pytest.importorskip("torch")
    from midsentence.training.custom import train_model

    path = tmp_path_factory.mktemp("orders") / "model"
    train_model([orders], path, scratch=True, epochs=300)
    return path


@pytest.fixture(scope="session")
def agent():
    """A parser with the slot network."""
    parser = midsentence.load(os.environ.get("MIDSENTENCE_MODEL"))
    if parser.model.slots is None:
        pytest.skip("needs the slot network: set MIDSENTENCE_MODEL to a model that has it")
    return parser
