import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from sentences import SENTENCES

from midsentence import Value
from midsentence.formats.values import with_reading

CALL = b"[0:01] Agent: She didn't send the uh the parcel to her sister.\n[0:04] Caller: Oh no\n"


def test_csv_has_a_row_for_each_clause_and_loses_no_words(run):
    first, second = csv.DictReader(io.StringIO(run("parse", "--to", "csv", stdin=CALL)[1]))
    wanted = {"speaker": "Agent", "start": "1.0", "verb": "send", "negated": "True", "agent": "She"}
    assert wanted.items() <= first.items()
    assert (first["patient"], first["recipient"]) == ("the parcel", "to her sister")
    assert (second["text"], second["verb"]) == ("Oh no", "")


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (Value("money", (0, 2), "fifty dollars", 1, unit="USD"), "fifty dollars = 50 USD"),
        (Value("duration", (0, 2), "24 hours", 1), "24 hours = 86400 s"),
        (Value("date", (0, 3), "May 4th 1979", 1), "May 4th 1979 = 1979-05-04"),
        (Value("date", (0, 1), "Friday", 1), "Friday"),
        (Value("time", (0, 2), "seven thirty", 1, ambiguous=True), "seven thirty"),
    ],
)
def test_a_value_is_shown_with_its_reading_only_if_that_is_sure(value, shown):
    assert with_reading(value) == shown


def test_no_cell_can_run_as_a_formula(run):
    out = run("parse", "--to", "csv", "--no-split", stdin=b"=cmd() ate @SUM(1)\n+1 ate -2\n")[1]
    cells = [cell for row in csv.reader(io.StringIO(out)) for cell in row]
    assert "'=cmd() ate @SUM(1)" in cells
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_the_fluent_transcript_keeps_its_speakers(run):
    out = run("parse", "--to", "fluent", stdin=CALL)[1]
    assert out == "Agent: She didn't send the parcel to her sister.\nCaller: Oh no\n"


def test_bio_tags_have_allennlps_shape(run):
    record = json.loads(run("parse", "--to", "bio", "--text", "the boy gave his aunt a book")[1])
    (verb,) = record["verbs"]
    assert verb["tags"] == ["B-ARG0", "I-ARG0", "B-V", "B-ARG2", "I-ARG2", "B-ARG1", "I-ARG1"]
    assert verb["description"] == "[ARG0: the boy] [V: gave] [ARG2: his aunt] [ARG1: a book]"


def test_conllu_passes_uds_validator_and_reads_back(run, english, tmp_path):
    lines = [*SENTENCES, "I can't, I'm gonna go...", "?!", 'He said "it\'s $5" (cafe\u0301) 🙂', "a_b | c=d #e _"]
    (tmp_path / "a.txt").write_text("".join(f"[0:{10 + n}] S{n}: {line}\n" for n, line in enumerate(lines)))
    (tmp_path / "a.conllu").write_text(run("parse", "a.txt", "--to", "conllu", cwd=tmp_path)[1])
    validator = [Path(sys.executable).with_name("udvalidate"), "--lang", "en", "--level", "2", "a.conllu"]
    checked = subprocess.run(validator, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr
    before, after = (
        [(u.speaker, u.start, len(u.words)) for u in english.read(tmp_path / n)] for n in ("a.txt", "a.conllu")
    )
    assert after == before


def test_every_result_names_its_file_and_json_says_who_is_meant(run, tmp_path):
    for name in ("a b.txt", "c.txt"):
        (tmp_path / name).write_text("Ann: I paid you.\nBo: Thanks a lot.\nAnn: Fine.\n")
    out = {to: run("parse", ".", "--to", to, cwd=tmp_path)[1] for to in ("jsonl", "bio", "csv", "conllu", "pretty")}
    files = ["a b.txt"] * 3 + ["c.txt"] * 3
    for to in ("jsonl", "bio"):
        assert [json.loads(line)["file"] for line in out[to].splitlines()] == files
    assert {row["file"] for row in csv.DictReader(io.StringIO(out["csv"]))} == set(files)
    assert re.findall("# file = (.*)", out["conllu"]) == files
    assert re.findall("==> (.*) <==", out["pretty"]) == ["a b.txt", "c.txt"]
    roles = json.loads(out["jsonl"].splitlines()[0])["clauses"][0]["roles"]
    assert [(role["text"], role["refers_to"]) for role in roles] == [("I", "Ann"), ("you", "Bo")]
