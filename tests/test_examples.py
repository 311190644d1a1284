import datetime
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"
MONDAY = datetime.date(2027, 3, 1)


def steps(speech, capsys):
    runpy.run_path(EXAMPLES / "voice_commands.py")["main"](speech)
    return [line.strip() for line in capsys.readouterr().out.splitlines() if line.startswith(" ")]


@pytest.mark.parametrize("speech", ["i don't want you to open the garage", "did you open the garage"])
def test_voice_commands_start_nothing_that_is_not_asked_for(speech, capsys):
    assert steps(speech, capsys) == []


@pytest.mark.parametrize("speech", ["open the garage never mind", "Open the garage. Never mind."])
def test_voice_commands_undo_what_is_cancelled(speech, capsys):
    done = [step.split(":")[0] for step in steps(speech, capsys)]
    assert done.count("start") == done.count("undo") > 0
    assert "confirm" not in done


@pytest.mark.parametrize(
    "speech",
    [
        "open the garage",
        "can you open the garage",
        "open the gate no sorry the garage",
        "Open the gate. No sorry, the garage.",
    ],
)
def test_voice_commands_confirm_the_request_that_stands(speech, capsys):
    assert [step for step in steps(speech, capsys) if "confirm" in step] == ["confirm: open the garage"]


def test_the_booking_agent_fills_its_form_and_follows_a_correction(capsys):
    booking = runpy.run_path(EXAMPLES / "booking.py")
    assert booking["main"](booking["CALLER"], MONDAY) == {
        "party": 2,
        "date": datetime.date(2027, 3, 5),
        "time": datetime.time(20, 30),
        "name": "maria lopez",
        "phone": "4155550198",
    }
    assert "at seven p m -> time 19:00:00" in capsys.readouterr().out


def test_the_booking_agent_runs_as_a_script():
    done = subprocess.run([sys.executable, EXAMPLES / "booking.py"], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("phone 4155550198. Is that right?\n")
