import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TEXT = "the dog who ate the snake was given a bone"


def call(*arguments, cwd):
    done = subprocess.run(list(map(str, arguments)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs git and a clone")
def test_it_installs_from_a_wheel_and_from_git_and_runs_without_extras(tmp_path):
    venv.create(tmp_path / "env")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python", "--quiet"]
    program = tmp_path / "env/bin/midsentence"
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--quiet", ROOT, cwd=tmp_path)
    for source in (next(tmp_path.glob("*.whl")), f"git+{ROOT.as_uri()}"):
        call(*pip, "uninstall", "--yes", "midsentence", cwd=tmp_path)
        call(*pip, "install", "--no-compile", source, cwd=tmp_path)
        assert "recipient the dog who ate the snake" in " ".join(
            call(program, "parse", "--text", TEXT, cwd=tmp_path).split()
        )

    refused = subprocess.run(
        [program, "train", "a.conllu", "--out", "model"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "pip install '.[train]'" in refused.stderr
