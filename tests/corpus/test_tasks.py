"""A meeting's tasks: one row for each, with who is to do it and by when."""

import datetime
import json

import pytest

import midsentence
from midsentence.corpus.tasks import tasks_among

WEDNESDAY = datetime.date(2031, 2, 26)
TASKS = ["commitment", "request"]


@pytest.fixture
def find(tmp_path):
    def rows(said, others="Bo: Fine.\nCy: Good.\n", **conditions):
        (tmp_path / "a.txt").write_text(f"Ann: {said}\n{others}Ann: Thanks.\n")
        return list(midsentence.find(tmp_path, **conditions))

    return rows


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("I'll try to start testing it.", ["test"]),
        ("I'll try to fix the build and merge the branch.", ["fix", "merge"]),
        ("I'll go ahead and send the draft.", ["send"]),
        ("I'll check and send you a note.", ["check", "send"]),
        ("Let's review the draft.", ["review"]),
        ("I'll ask Bo to send the draft.", ["ask"]),
        ("I'll have a go at fixing the build.", ["have"]),
        ("I'll fix the test that broke, because we need it to release the package.", ["fix"]),
        ("I'll book the room and Bo will order the food.", ["book", "order"]),
        ("I'll just say that it works.", []),
        ("I should mention that the office is shut.", []),
        ("I'll tell Bo that the office is shut.", ["tell"]),
        ("I'll check that the build works.", ["check"]),
        ("I'll make sure that we send the draft.", ["send"]),
    ],
)
def test_a_task_is_one_clause_even_if_every_verb_is_taken_for_a_commitment(english, text, verbs):
    (utterance,) = english.parse(text, split=False)
    assert [task.verb for task in tasks_among(utterance.clauses, utterance, english.model.lexicon.verbs)] == verbs


def test_a_task_is_not_negated_with_the_verb_that_introduces_it(find):
    rows = find("Don't forget to send the draft.", status=TASKS)
    assert [(row.verb, row.negated) for row in rows] == [("send", False)]


def test_the_row_has_the_verb_of_the_task_and_any_verb_can_still_be_asked_for(find):
    said = "I'll start testing it next week."
    assert [(row.agent, row.verb, row.time) for row in find(said, status=TASKS)] == [("Ann", "test", "next week")]
    assert [row.verb for row in find(said)] == ["start", "test"]
    assert [row.verb for row in find(said, verb="start")] == ["start"]


@pytest.mark.parametrize(
    ("said", "agent"),
    [
        ("Let's send the draft.", "we"),
        ("Let’s send the draft.", "we"),
        ("Okay, let us send the draft.", "we"),
        ("Let's check the figures and send the draft.", "we"),
        ("Let me send the draft.", "Ann"),
        ("Orla, can you send the draft?", "Orla"),
        ("Can you send the draft, Orla?", "Orla"),
        ("Orla, please check the figures and send the draft.", "Orla"),
        ("Orla, I'll send the draft.", "Ann"),
        ("Guys, can you send the draft?", "you"),
        ("Please send the draft.", None),
    ],
)
def test_the_agent_is_whoever_is_to_act(find, said, agent):
    assert [row.agent for row in find(said, verb="send")] == [agent]


def test_a_person_called_by_name_is_found_by_the_files_name_for_them(find):
    rows = find("Orla, can you send the draft?", others="Orla Byrne: Fine.\n", role={"agent": "Byrne"})
    assert [row.agent for row in rows] == ["Orla Byrne"]


@pytest.mark.parametrize(
    ("time", "due"),
    [
        ("by Friday", "2031-02-28"),
        ("tomorrow", "2031-02-27"),
        ("today or tomorrow", "2031-02-27"),
        ("this week", "2031-03-02"),
        ("next month", "2031-03-31"),
        ("within two weeks", "2031-03-12"),
        ("after Monday", None),
        ("for two days", None),
        ("by next Friday", None),
        ("soon", None),
    ],
)
def test_the_due_date_is_the_last_day_that_the_words_allow(find, time, due):
    (row,) = find(f"I'll test it {time}.", verb="test", date=WEDNESDAY)
    assert row.due == (due and datetime.date.fromisoformat(due))


def test_only_a_task_is_due_and_only_with_the_meetings_date(find):
    assert [row.due for row in find("I'll test it tomorrow.")] == [None]
    assert [row.due for row in find("It will rain tomorrow.", date=WEDNESDAY)] == [None]
    with pytest.raises(midsentence.InputError, match="date"):
        find("I'll test it tomorrow.", date="2031-02-26")


def test_the_command_takes_the_date(run):
    arguments, said = ["find", "-", "--date", "2031-02-26"], b"I'll send the draft by Friday."
    assert json.loads(run(*arguments, "--to", "jsonl", stdin=said)[1])["due"] == "2031-02-28"
    assert "due 2031-02-28" in run(*arguments, stdin=said)[1]
