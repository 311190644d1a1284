"""What the command and `find` make of corrections, values, clause status and prompts."""

import csv
import io
import json

import pytest

import midsentence
from midsentence.formats.pretty import pretty
from midsentence.formats.table import COLUMNS, to_csv

MEETING = """\
Ann: I'll send you the contract on Friday.
Bo: Can you check the invoice?
Ann: I paid fifty dollars for the licence yesterday.
Bo: I will call the bank tomorrow.
"""
BOOKING = """\
WEBVTT

00:01.000 --> 00:03.000
<v Caller>Book it for Tuesday.

00:03.000 --> 00:03.400
<v Agent>Okay.

00:03.500 --> 00:05.000
<v Caller>Actually, make that Wednesday.
"""


@pytest.fixture
def find(tmp_path):
    def rows(transcript, **conditions):
        (tmp_path / "a.txt").write_text(transcript)
        return list(midsentence.find(tmp_path, **conditions))

    return rows


def test_commitments_are_a_meetings_action_items(run):
    out = run("find", "-", "--status", "commitment", "--to", "csv", stdin=MEETING.encode())[1]
    assert [(row["agent"], row["verb"], row["patient"], row["time"]) for row in csv.DictReader(io.StringIO(out))] == [
        ("Ann", "send", "the contract", "on Friday"),
        ("Bo", "call", "the bank", "tomorrow"),
    ]


@pytest.mark.parametrize(
    ("conditions", "verbs"),
    [({"status": "request"}, ["check"]), ({"tense": "past"}, ["pay"]), ({"value": "money"}, ["pay"])],
    ids=str,
)
def test_clauses_are_found_by_status_tense_and_value(find, conditions, verbs):
    assert [row.verb for row in find(MEETING, **conditions)] == verbs


def test_a_value_in_no_clause_is_found(find):
    (row,) = find("Ann: How much was it?\nBo: Fifty dollars.\nAnn: I see.\n", value="money")
    assert (row.speaker, row.verb, row.values) == ("Bo", None, "money: Fifty dollars = 50 USD")


def test_a_particle_before_the_object_is_part_of_the_verb(find):
    assert [row.verb for row in find("Then my lawyer switched off the printer.")] == ["switch off"]


def test_only_the_corrected_value_stands(find):
    (row,) = find(BOOKING)
    assert (row.verb, row.start, row.text, row.values) == ("book", 1.0, "Book it for Wednesday.", "date: Wednesday")


@pytest.mark.parametrize("text", ["open the garage never mind", "Open the garage. Never mind."])
def test_a_cancelled_clause_is_not_listed(find, text):
    assert find(text) == []


def test_clean_forms_apply_a_correction_from_a_later_utterance(run):
    assert run("parse", "--to", "fluent", stdin=BOOKING.encode())[1] == "Caller: Book it for Wednesday.\nAgent: Okay.\n"
    assert run("parse", "--to", "srt", stdin=BOOKING.encode())[1].split("\n\n") == [
        "1\n00:00:01,000 --> 00:00:03,000\nCaller: Book it for Wednesday.",
        "2\n00:00:03,000 --> 00:00:03,400\nAgent: Okay.",
        "",
    ]
    words = b"Book it for Tuesday. Actually, make that Wednesday.\n\nThank you."
    assert run("stream", "--to", "fluent", stdin=words)[1] == "Book it for Wednesday.\nThank you.\n"


def test_pretty_and_csv_show_every_layer():
    """The utterance is built here, so that the forms are tested whatever the model finds."""
    said = ("yes", 0), ("send", 4), ("fifty", 9), ("no", 15), ("sixty", 18), ("dollars", 24)
    words = tuple(midsentence.Word(text=text, offset=offset) for text, offset in said)
    value = midsentence.Value(kind="money", span=(4, 6), text="sixty dollars", p=0.9, unit="USD")
    role = midsentence.Role("patient", "ARG1", 5, (4, 6), "sixty dollars", 0.9, words[5], (value,))
    clause = midsentence.Clause(1, "send", "send.01", False, (), None, (), (role,), words[1], status="request")
    old, new = midsentence.Excerpt(9, 14, "fifty"), midsentence.Excerpt(18, 23, "sixty")
    utterance = midsentence.Utterance(
        text="yes send fifty no sixty dollars",
        fluent="yes send sixty dollars",
        speaker=None,
        start=None,
        end=None,
        complete=0.9,
        mood="command",
        words=words,
        phrases=(),
        clauses=(clause,),
        corrections=(midsentence.Correction(kind="replace", old=old, new=new, p=0.95),),
        values=(value,),
        act="yes",
        end_of_turn=0.8,
    )
    shown = [" ".join(line.split()) for line in pretty(utterance).splitlines()]
    assert "money sixty dollars = 60 USD" in shown
    assert "replace fifty -> sixty" in shown
    assert ("yes, " in shown[0], "80% end of turn" in shown[0], "send.01, request" in shown[1]) == (True, True, True)
    (row,) = csv.DictReader(io.StringIO(to_csv(utterance, "1", None)), fieldnames=COLUMNS)
    assert (row["status"], row["act"], row["end_of_turn"]) == ("request", "yes", "0.8")
    assert (row["values"], row["corrections"]) == ("money: sixty dollars = 60 USD", "replace: fifty -> sixty")


@pytest.mark.parametrize(("prompt", "kind"), [("What time?", "time"), ("What is the room number?", "code")])
def test_the_prompt_serves_each_line_and_each_speech(run, prompt, kind):
    arguments, answers = ["--prompt", prompt, "--to", "jsonl"], b"seven thirty\n\nseven thirty\n"
    parsed = list(map(json.loads, run("parse", *arguments, stdin=answers)[1].splitlines()))
    updates = map(json.loads, run("stream", *arguments, stdin=answers)[1].splitlines())
    assert [utterance for update in updates for utterance in update["finished"]] == parsed
    assert [value["kind"] for utterance in parsed for value in utterance["values"]] == [kind, kind]
