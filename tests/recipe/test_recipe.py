import json
import subprocess
import sys
from pathlib import Path

import pytest
from sentences import SENTENCES, assert_nothing_lost

import midsentence
from midsentence.engine.model_file import read_model

pytest.importorskip("transformers")

from recipes.english.work import Job, run_jobs

ROOT = Path(__file__).parents[2]


def test_the_whole_recipe_runs_on_a_tiny_budget(corpora, tmp_path):
    downloaded = {"icsi": "icsi", "podcasts": "podcasts", "podcast-talk": "podcasts"}
    downloaded |= {"sgd-forms": "sgd-x", "sgd-tools": "sgd-x", "commands": "intents", "clinc150-intents": "intents"}
    absent = [name for name, folder in downloaded.items() if not (corpora / folder).exists()]
    command = [sys.executable, "-m", "recipes.english.run", corpora, tmp_path / "work", "--budget", "tiny"]
    command += ["--out", tmp_path / "model", *(["--without", *absent] if absent else [])]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    model = read_model(tmp_path / "model")
    assert {"corrections", "formatting", "value_labels", "status", "prompts", "slots"} <= set(
        model.lexicon.labels.learned
    )
    assert {"commit", "temperatures"} <= model.provenance.keys()
    assert {"ud-ewt", "ami", "text/slurp", "examples/readings"} <= model.provenance["data"].keys()
    assert 0 <= json.loads(done.stdout[done.stdout.rindex("\n{") :])["ewt"]["las"] <= 100
    for text in SENTENCES:
        assert_nothing_lost(text, midsentence.load(tmp_path / "model").parse(text, prompt="Yes?"))


def test_a_job_runs_again_only_when_its_arguments_change(tmp_path):
    def written(text):
        run_jobs(tmp_path / "work", {"note": Job(Path.write_text, (tmp_path / "note", text))})
        was_written = (tmp_path / "note").exists()
        (tmp_path / "note").unlink(missing_ok=True)
        return was_written

    assert [written("one"), written("one"), written("two")] == [True, False, True]
