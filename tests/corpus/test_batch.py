import json
import re
import subprocess
import time

import pytest
from sentences import SENTENCES

import midsentence


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    (root / "b").mkdir()
    for number, name in enumerate(["a.txt", "b/a.txt", "b/c.txt", "d.txt", "e.txt"]):
        lines = [f"call {number} line {line} {SENTENCES[line % 8]}." for line in range(450 if number % 2 else 40)]
        (root / name).write_text("\n".join(lines), encoding="utf-8")
    return root


@pytest.fixture(scope="module")
def expected(run, folder):
    code, out, _ = run("parse", folder, "--to", "jsonl")
    assert code == 0
    return out


def joined(results):
    return "".join(path.read_text(encoding="utf-8") for path in sorted(results.rglob("*.jsonl")))


def test_a_folder_is_parsed_whole_and_in_order(folder, expected):
    written = "".join(path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.txt")))
    assert "".join("".join(json.loads(line)["text"].split()) for line in expected.splitlines()) == "".join(
        written.split()
    )


def test_several_processes_give_the_same_output(run, folder, expected):
    assert run("parse", folder, "--to", "jsonl", "--jobs", 2) == (0, expected, "")


def test_a_dask_cluster_gives_the_same_output(run, folder, expected):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert run("parse", folder, "--to", "jsonl", "--scheduler", cluster.scheduler_address)[:2] == (0, expected)
        assert cluster.scheduler.n_tasks > 0
        file = folder / "a.txt"
        for ask in (midsentence.find, midsentence.stats):
            assert list(ask(file, scheduler=cluster.scheduler_address)) == list(ask(file))


def test_a_killed_run_resumes_without_losing_or_repeating(command, run, folder, expected, tmp_path):
    arguments = ["parse", str(folder), "--to", "jsonl", "--out", str(tmp_path)]
    with subprocess.Popen([*command, *arguments]) as process:
        while not (tmp_path / "a.txt.jsonl").exists() and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    done = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.jsonl")}
    assert 0 < len(done) < 5
    assert run(*arguments) == (0, "", "")
    assert joined(tmp_path) == expected
    assert {path: path.stat().st_mtime_ns for path in done} == done
    assert not list(tmp_path.rglob("*.partial"))


@pytest.mark.parametrize("jobs", [1, 2])
def test_bad_files_are_named_and_the_rest_go_on(run, tmp_path, jobs):
    source, results = tmp_path / "in", tmp_path / "out"
    source.mkdir()
    (source / "1.txt").write_bytes(b"go home\n" * 20_000 + b"\0")
    (source / "2.srt").write_text("1\n00:00:01,000 --> soon\nHello\n")
    (source / "3.txt").write_text("stay here")
    code, _, errors = run("parse", source, "--to", "fluent", "--out", results, "--jobs", jobs)
    assert code == 1
    assert ["1.txt" in errors, "2.srt" in errors, errors.count("\n")] == [True, True, 2]
    assert {path.name: path.read_text() for path in results.glob("[!.]*")} == {"3.txt.fluent.txt": "stay here\n"}


def test_changed_input_is_parsed_again_and_other_settings_are_refused(run, tmp_path):
    for text in ("go home", "stay here"):
        (tmp_path / "a.txt").write_text(text)
        assert run("parse", ".", "--to", "fluent", "--out", "out", cwd=tmp_path)[0] == 0
        assert [path.read_text() for path in (tmp_path / "out").rglob("*.txt")] == [text + "\n"]
    code, _, errors = run("parse", ".", "--out", "out", "--no-split", cwd=tmp_path)
    assert (code, "choose another --out" in errors) == (1, True)


def test_a_line_too_long_to_hold_parses_as_a_whole(run, english, tmp_path):
    text = " ".join(SENTENCES * 70)
    (tmp_path / "long.txt").write_text(f"before\n{text}\nafter", encoding="utf-8")
    out = run("parse", tmp_path / "long.txt", "--to", "jsonl")[1]
    source = {"file": str(tmp_path / "long.txt")}
    wanted = [source | utterance.to_dict() for part in ("before", text, "after") for utterance in english.parse(part)]
    assert list(map(json.loads, out.splitlines())) == wanted


def test_conversations_give_the_librarys_results_in_other_processes(run, english, tmp_path):
    for name, turns in (("long.txt", 700), ("short.txt", 5)):
        (tmp_path / name).write_text("".join(f"S{at % 2}: {SENTENCES[at % 8]}\n" for at in range(turns)), "utf-8")
    out = run("parse", tmp_path, "--to", "jsonl", "--jobs", 2)[1]
    wanted = [{"file": str(file)} | u.to_dict() for file in sorted(tmp_path.iterdir()) for u in english.read(file)]
    assert [json.loads(re.sub(r', "refers_to": "S\d"', "", line)) for line in out.splitlines()] == wanted


def test_a_conversation_too_long_to_hold_gives_the_same_rows_but_no_addressee(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("Ann: I sent you the letter on Monday.\nBo: Then I paid the whole bill.\n" * 20)
    held = list(midsentence.find(tmp_path))
    for module in ("corpus.run", "dialogue.addressees"):
        monkeypatch.setattr(f"midsentence.{module}.MOST_HELD", 200)
    assert [row.recipient for row in held[::2]] == ["Bo"] * 20
    assert list(midsentence.find(tmp_path)) == [row._replace(recipient=row.recipient and "you") for row in held]


def test_a_batch_never_ends_between_a_prompt_and_its_answer(run, english, tmp_path):
    (file := tmp_path / "a.cha").write_text(
        f"*A:\t{'unfortunately ' * 1500}what is the room number ?\n*B:\tseven thirty .\n"
    )
    answer = json.loads(run("parse", file, "--to", "jsonl")[1].splitlines()[-1])
    assert answer == {"file": str(file)} | list(english.read(file))[-1].to_dict()
