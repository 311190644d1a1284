import io
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

import midsentence
from midsentence.speech import Sphinx

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run_example(agent, monkeypatch, capsys):
    def run(name, *arguments, typed=()):
        monkeypatch.setattr(midsentence, "load", lambda: agent)
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("changes", "people"), [([], 2), (["No, make it four people."], 4)], ids=["plain", "corrected"]
)
def test_the_booking_agent_asks_until_its_form_is_full_and_confirmed(run_example, changes, people):
    typed = ["A table for two people on June 9th 2040.", "At seven p m.", "My name is Maria Lopez."]
    printed = run_example("booking.py", typed=[*typed, *changes, "Yes, that's right."])
    assert "What time?" in printed
    assert printed.endswith(f"Booked for {people} on 2040-06-09 at 19:00, under Maria Lopez.\n")


@pytest.mark.parametrize(
    ("speech", "done"),
    [("turn on the kitchen light", ["The kitchen light is on."]), ("what a lovely day", [])],
)
def test_a_recording_becomes_a_call(run_example, tmp_path, monkeypatch, speech, done):
    if not shutil.which("flite"):
        pytest.skip("needs the speech synthesiser flite")
    monkeypatch.setattr("midsentence.speech.Whisper", Sphinx)  # which needs no download
    subprocess.run(["flite", "-voice", "rms", "-t", speech, "-o", tmp_path / "speech.wav"], check=True)
    heard, *rest = run_example("voice_commands.py", tmp_path / "speech.wav").splitlines()
    assert (heard.startswith("Heard: "), rest) == (True, done)
