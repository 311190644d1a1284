import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sentences import SENTENCES, assert_nothing_lost

import midsentence
from midsentence.engine.model_file import read_model

pytest.importorskip("transformers")

from recipes.english.stages import Files, Stage, run_stages

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """Shared, so that the corpora are read and labelled once."""
    return tmp_path_factory.mktemp("work")


@pytest.mark.parametrize("start", [[], ["--scratch"]], ids=["from the release", "from scratch"])
def test_the_whole_recipe_runs_on_a_tiny_budget(corpora, work, tmp_path, start):
    command = [sys.executable, "-m", "recipes.english.train", corpora, work, "--budget", "tiny", *start]
    done = subprocess.run([*command, "--out", tmp_path / "model"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    model = read_model(tmp_path / "model")
    assert {"corrections", "values", "status", "end_of_turn", "prompts"} <= set(model.lexicon.labels.learned)
    assert {"commit", "temperatures"} <= model.provenance.keys()
    assert {"ud-ewt", "ami", "text/slurp"} <= model.provenance["data"].keys()
    for text in SENTENCES:
        assert_nothing_lost(text, midsentence.load(tmp_path / "model").parse(text, prompt="Yes?"))


def read_note(run, folder, suffix):
    with (folder / "calls").open("a") as calls:
        calls.write("read ")
    return (folder / "notes/a.txt").read_text() + suffix


def shout(run, text):
    return text.upper()


def test_a_stage_runs_again_only_when_an_input_changes(tmp_path):
    def result(suffix):
        note = Stage("note", read_note, Files(tmp_path, ("notes",)), suffix)
        return run_stages(Stage("shout", shout, note), tmp_path / "work", processes=1)

    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.txt").write_text("one")
    assert [result("!"), result("!"), result("?")] == ["ONE!", "ONE!", "ONE?"]
    (tmp_path / "notes/a.txt").write_text("two")
    assert result("!") == "TWO!"
    assert (tmp_path / "calls").read_text() == "read " * 3


def test_an_edit_to_code_that_a_stage_imports_changes_its_key(tmp_path):
    shutil.copytree(ROOT / "recipes", tmp_path / "recipes")
    script = "from recipes.english import reading, stages; print(stages.Stage('', reading.read_spanned).key)"

    def key():
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)

    before = key()
    (tmp_path / "recipes/english/mix.py").write_text("")
    assert key() == before
    with (tmp_path / "recipes/english/corpora/propbank.py").open("a") as source:
        source.write("EDITED = True\n")
    assert key() != before
