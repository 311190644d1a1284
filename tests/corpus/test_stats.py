import json

import pytest

import midsentence


@pytest.fixture
def calls(tmp_path):
    (tmp_path / "a.txt").write_text("Ann: I uh sent the the letter to my old friend.\nBo: I didn't.\nAnn: Oh well.\n")
    (tmp_path / "b.dat").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>We left at noon.\n")
    return tmp_path


def test_each_speaker_of_each_file_has_a_row(calls):
    rows = list(midsentence.stats(calls))
    assert [(row.format, row.speaker, row.timed, row.utterances, row.words) for row in rows] == [
        ("text", "Ann", False, 2, 12),
        ("text", "Bo", False, 1, 2),
        ("vtt", "Ann", True, 1, 4),
    ]
    assert (rows[0].hesitations, rows[0].corrections, rows[0].hesitation_rate) == (1, 1, 8.33)


def test_the_command_shows_what_was_read_and_names_what_was_not(run, calls):
    (calls / "0.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nHi\n\n2\n00:00:03,000 --> soon\nHello\n")
    code, out, errors = run("stats", ".", "--jobs", 2, cwd=calls)
    assert (code, errors.count("\n"), "0.srt" in errors) == (1, 1, True)
    assert [line for line in out.splitlines() if line[:1].strip()] == [
        "a.txt: text, 2 speakers, 14 words, not timed",
        "b.dat: vtt, 1 speaker, 4 words, timed",
        "2 files, 18 words",
    ]


def test_a_speakers_figures_add_up_over_files(run, calls):
    ann, _ = map(json.loads, run("stats", calls, "--by-speaker", "--to", "jsonl")[1].splitlines())
    assert (ann["speaker"], ann["words"], ann["hesitation_rate"]) == ("Ann", 16, 6.25)
