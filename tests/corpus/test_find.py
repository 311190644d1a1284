import csv
import io
import json

import pytest

import midsentence

CALL = """\
[0:01] Ann Lee: I sent you the um the contract on Monday.
[0:05] Bo: I didn't sign the contract.
[0:09] Ann Lee: Then my lawyer picked the papers up.
"""


@pytest.fixture
def calls(tmp_path):
    (tmp_path / "a.txt").write_text(CALL)
    (tmp_path / "b.txt").write_text("she sent the parcel to Paris\n")
    return tmp_path


def test_a_row_says_where_when_and_who(calls):
    row = next(midsentence.find(calls))
    assert (row.file, row.line, row.speaker, row.start) == (str(calls / "a.txt"), 1, "Ann Lee", 1.0)
    assert (row.verb, row.frame, row.agent, row.recipient) == ("send", "send.01", "Ann Lee", "Bo")
    assert (row.patient, row.time, row.place) == ("the contract", "on Monday", None)
    assert row.text == "I sent you the contract on Monday."


@pytest.mark.parametrize(
    ("conditions", "verbs"),
    [
        ({}, ["send", "sign", "pick up", "send"]),
        ({"verb": "SEND"}, ["send", "send"]),
        ({"verb": ["send.01", "pick"]}, ["send", "pick up", "send"]),
        ({"verb": "pick out"}, []),
        ({"verb": ["signed", "picking up"]}, ["sign", "pick up"]),
        ({"speaker": "ann"}, ["send", "pick up"]),
        ({"speaker": "An"}, []),
        ({"negated": True}, ["sign"]),
        ({"negated": False, "role": {"patient": "Contract"}}, ["send"]),
        ({"role": {"agent": "I"}}, ["send", "sign"]),
        ({"role": {"ARG0": ["Bo", "lawyer"]}}, ["sign", "pick up"]),
        ({"role": {"agent": "Ann", "recipient": "Bo"}}, ["send"]),
        ({"role": {"patient": "contra"}}, []),
        ({"role": {"patient": "", "negation": ""}}, ["sign"]),
    ],
    ids=str,
)
def test_every_condition_must_hold_by_any_of_its_choices(calls, conditions, verbs):
    assert [row.verb for row in midsentence.find(calls, **conditions)] == verbs


@pytest.mark.parametrize(
    ("transcript", "agent", "recipient"),
    [
        ("Ann: I sent the bill to you.\nBo: Thanks a lot.\nAnn: Fine.", "Ann", "to Bo"),
        ("Ann: You sent me the bill.\nBo: Thanks a lot.\nAnn: Fine.", "Bo", "Ann"),
        ("Ann: I sent you the bill.\nBo: Thanks a lot.\nAnn: Fine.\nCy: Hello.", "Ann", "you"),
        ("Ann: We sent you guys the bill.\nBo: Thanks a lot.\nAnn: Fine.", "We", "you"),
        ('Ann: "I sent you the bill," the dentist said.\nBo: Thanks a lot.\nAnn: Fine.', "I", "you"),
        ("Ann: The dentist said I sent you the bill.\nBo: Thanks a lot.\nAnn: Fine.", "I", "you"),
        ("Ann: She was like, I sent you the bill.\nBo: Thanks a lot.\nAnn: Fine.", "I", "you"),
        ("Ann: The dentist said that I sent you the bill.\nBo: Thanks a lot.\nAnn: Fine.", "Ann", "Bo"),
        ("I sent you the bill.", "I", "you"),
    ],
)
def test_a_pronoun_is_named_only_where_that_is_certain(tmp_path, transcript, agent, recipient):
    (tmp_path / "a.txt").write_text(transcript)
    (row,) = midsentence.find(tmp_path, verb="send")
    assert (row.agent, row.recipient.removesuffix(" guys")) == (agent, recipient)


def test_the_command_gives_the_librarys_rows_in_any_number_of_processes(run, calls):
    rows = list(midsentence.find(calls, verb=["send", "sign"], role={"agent": ["I", "she"]}))
    arguments = ["find", calls, "--verb", "send,sign", "--role", "agent=I", "--role", "agent=she"]
    lines = run(*arguments, "--to", "jsonl", "--jobs", 2)[1].splitlines()
    assert (len(rows), list(map(json.loads, lines))) == (3, [row._asdict() for row in rows])
    table = csv.DictReader(io.StringIO(run(*arguments, "--to", "csv")[1]))
    assert [(cells["file"], cells["agent"]) for cells in table] == [(row.file, row.agent) for row in rows]


def test_counts_come_largest_first(run, calls):
    assert run("find", calls, "--count-by", "verb")[1].splitlines() == [
        "verb     count",
        "send         2",
        "sign         1",
        "pick up      1",
    ]


def test_no_cell_can_run_as_a_formula(run):
    call = json.dumps({"segments": [{"start": 0, "end": 1, "speaker": "=cmd()", "text": "I ate @SUM(1)"}]}).encode()
    for arguments in (["find"], ["find", "--count-by", "speaker"], ["stats"]):
        cells = [
            cell for row in csv.reader(io.StringIO(run(*arguments, "-", "--to", "csv", stdin=call)[1])) for cell in row
        ]
        assert "'=cmd()" in cells
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_a_bad_file_is_raised_or_handed_over(calls):
    (calls / "0.srt").write_text("1\n00:00:01,000 --> soon\nHello\n")
    with pytest.raises(midsentence.InputError, match=r"0\.srt"):
        list(midsentence.find(calls))
    errors = []
    assert (len(list(midsentence.find(calls, on_error=errors.append))), len(errors)) == (4, 1)


def test_progress_rises_to_the_whole(calls):
    shares = []
    list(midsentence.find(calls, progress=lambda share, file: shares.append(share)))
    assert (shares, shares[0] < 1, shares[-1]) == (sorted(shares), True, 1)


@pytest.mark.parametrize(
    "conditions",
    [{"verb": 5}, {"tense": "perfect"}, {"value": "colour"}, {"role": "agent"}, {"negated": "no"}, {"jobs": 0}],
    ids=str,
)
def test_a_condition_that_could_never_hold_is_refused(calls, conditions):
    with pytest.raises(midsentence.InputError):
        midsentence.find(calls, **conditions)


def test_a_question_that_the_model_cannot_answer_is_refused(calls):
    pytest.importorskip("numba")
    with pytest.raises(midsentence.ModelError, match="has not learned status"):
        midsentence.find(calls, status="commitment", model="jain1989")
