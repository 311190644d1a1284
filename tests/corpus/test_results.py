"""A folder of results never costs the user a file, and never keeps a stale result."""

import json
import os
import subprocess
import sys

import pytest

FLUENT = ["--to", "fluent", "--out", "out"]


@pytest.fixture
def parse(run, tmp_path):
    (tmp_path / "calls").mkdir()
    (tmp_path / "calls/a.txt").write_text("go home")
    return lambda *arguments: run("parse", *arguments, cwd=tmp_path)


def results(tmp_path):
    return {path.name: path.read_text("utf-8") for path in (tmp_path / "out").rglob("*.txt")}


def test_a_file_replaced_by_an_older_one_is_parsed_again(parse, tmp_path):
    parse("calls", *FLUENT)
    (tmp_path / "calls/a.txt").write_text("go away")
    os.utime(tmp_path / "calls/a.txt", (0, 0))
    assert parse("calls", *FLUENT) == (0, "", "")
    assert results(tmp_path) == {"a.txt.fluent.txt": "go away\n"}


def test_an_input_is_never_overwritten(parse, kitchen, tmp_path):
    treebank = tmp_path / "calls/a.txt.conllu"
    treebank.write_bytes(kitchen.read_bytes())
    code, _, errors = parse("calls/a.txt", "calls/a.txt.conllu", "--to", "conllu", "--out", "calls")
    assert (code, "among the files to read" in errors) == (1, True)
    assert treebank.read_bytes() == kitchen.read_bytes()


def test_results_beside_their_inputs_are_not_parsed_in_turn(parse, tmp_path):
    for _ in range(2):
        assert parse(*(tmp_path / "calls").glob("[!.]*"), "--to", "fluent", "--out", "calls") == (0, "", "")
    assert sorted(path.name for path in (tmp_path / "calls").glob("[!.]*")) == ["a.txt", "a.txt.fluent.txt"]


@pytest.mark.parametrize(("has_run", "cause"), [(False, "not written by this command"), (True, "has been edited")])
def test_the_users_own_or_edited_file_is_never_overwritten(parse, tmp_path, has_run, cause):
    (tmp_path / "out").mkdir()
    if has_run:
        parse("calls", *FLUENT)
    (tmp_path / "out/a.txt.fluent.txt").write_text("my notes")
    if has_run:
        assert parse("calls", *FLUENT) == (0, "", "")
    (tmp_path / "calls/a.txt").write_text("go away")
    code, _, errors = parse("calls", *FLUENT)
    assert (code, cause in errors, results(tmp_path)) == (1, True, {"a.txt.fluent.txt": "my notes"})


def test_a_run_stopped_just_before_its_result_appears_is_made_good(parse, tmp_path):
    parse("calls", *FLUENT)
    (tmp_path / "calls/a.txt").write_text("go away")
    parse("calls", *FLUENT)
    (tmp_path / "out/a.txt.fluent.txt").write_text("go home\n")  # as if only the receipt had been written
    assert parse("calls", *FLUENT) == (0, "", "")
    assert results(tmp_path) == {"a.txt.fluent.txt": "go away\n"}


@pytest.mark.parametrize("mistyped", [["cals/a.txt"], ["calls/a.txt", "cals/b.txt"]])
def test_a_mistyped_input_does_not_bar_the_corrected_command(parse, tmp_path, mistyped):
    (tmp_path / "calls/b.txt").write_text("stay here")
    assert parse(*mistyped, *FLUENT)[0] == 1
    assert parse("calls/a.txt", "calls/b.txt", *FLUENT) == (0, "", "")
    assert sorted(path.read_text() for path in (tmp_path / "out").rglob("*.txt")) == ["go home\n", "stay here\n"]


def test_results_from_another_folder_are_not_replaced(parse, tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/a.txt").write_text("stay here")
    parse("calls", *FLUENT)
    assert "choose another --out" in parse("other", *FLUENT)[2]
    assert results(tmp_path) == {"a.txt.fluent.txt": "go home\n"}


def test_two_runs_into_one_folder_give_one_whole_result(command, tmp_path):
    text = "".join(f"call number {number}\n" for number in range(3000))
    (tmp_path / "a.txt").write_text(text)
    runs = [subprocess.Popen([*command, "parse", "a.txt", *FLUENT], cwd=tmp_path) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert results(tmp_path)["a.txt.fluent.txt"].split() == text.split()


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that are not UTF-8, and named pipes")
@pytest.mark.parametrize("to", ["jsonl", "conllu"])
def test_no_odd_file_or_name_stops_the_rest(parse, tmp_path, to):
    calls = tmp_path / "calls"
    for name in (os.fsdecode(b"caf\xe9.txt"), "n" * 240 + ".txt", "n" * 251 + ".txt", "z.txt"):
        (calls / name).write_text("stay here")
    (calls / "surrogate.json").write_text(json.dumps({"text": "stay \ud800 here"}))
    (calls / "time.json").write_text('{"segments": [{"text": "go", "start": ' + "9" * 400 + "}]}")
    (calls / "link.txt").symlink_to("nowhere")
    os.mkfifo(calls / "pipe")
    code, _, errors = parse("calls", "x" * 300, "--to", to, "--out", "out")
    assert (code, [line.split(":")[1][:11] for line in errors.splitlines()]) == (
        1,
        [" calls/link", " calls/time", " xxxxxxxxxx"],
    )
    assert sum("stay" in path.read_text("utf-8") for path in (tmp_path / "out").rglob(f"*.{to}")) == 5


def test_results_redirected_into_the_folder_are_not_read_as_speech(command, parse, tmp_path):
    with (tmp_path / "calls/found.csv").open("w") as found:
        subprocess.run([*command, "find", "calls", "--to", "csv"], stdout=found, cwd=tmp_path, check=True)
    assert len((tmp_path / "calls/found.csv").read_text().splitlines()) == 2
