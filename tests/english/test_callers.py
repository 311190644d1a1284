"""What a voice agent reads from the bundled model: values, requests, and whether to answer."""

import datetime
from decimal import Decimal

import pytest

NOW = datetime.datetime(2024, 5, 6, 9)


def values(parser, text, prompt=None):
    return [(value.kind, value.resolve(NOW)) for u in parser.parse(text, prompt) for value in u.values]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("a table for four at seven thirty", [("number", 4), ("time", datetime.time(19, 30))]),
        ("you may march", []),
        ("send two hundred and um fifty dollars", [("money", 250)]),
        ("that is thirty four pounds sixty", [("money", Decimal("34.60"))]),
        ("It was $12.50 at 7:30 p.m.", [("money", Decimal("12.50")), ("time", datetime.time(19, 30))]),
        ("my pin is double five oh two", [("code", "5502")]),
        ("write to jo dot bloggs at example dot com", [("email", "jo.bloggs@example.com")]),
        ("it is due on the 31st of February", [("date", None)]),
        ("make it three no four tickets", [("number", 4)]),
    ],
)
def test_values(english, text, wanted):
    assert values(english, text) == wanted


def test_the_prompt_says_what_kind_a_value_is(english):
    assert values(english, "seven thirty", "What time?") == [("time", datetime.time(19, 30))]
    assert values(english, "seven thirty", "What is the room number?") == [("code", "730")]


@pytest.mark.parametrize(
    ("text", "status", "negated"),
    [
        ("open the garage", "request", False),
        ("can you open the garage", "request", False),
        ("i'd like you to open the garage", "request", False),
        ("i don't want you to open the garage", "request", True),
        ("did you open the garage", "question", False),
        ("i'll open the garage", "commitment", False),
        ("if you open the garage the alarm goes off", "condition", False),
    ],
)
def test_what_a_clause_does(english, text, status, negated):
    (clause,) = (clause for u in english.parse(text) for clause in u.clauses if clause.verb == "open")
    assert (clause.status, clause.negated) == (status, negated)


@pytest.mark.parametrize(("text", "modal"), [("i can't come", "can"), ("it won't start", "will"), ("i'll pay", "will")])
def test_a_modal_is_spelled_whole(english, text, modal):
    assert english.parse(text)[0].clauses[0].role("modal").text == modal


@pytest.mark.parametrize(
    ("prompt", "text", "answers"),
    [
        (None, "hang on a second", False),
        (None, "hmm let me think", False),
        (None, "hmm", False),
        (None, "my number is four one five", False),
        (None, "john dot smith at gmail dot", False),
        (None, "it didn't work so", False),
        (None, "as soon as i got home", False),
        (None, "I want to fly to.", False),
        ("What size?", "large", True),
        (None, "the train has left", True),
        (None, "i'd like to pay", True),
        (None, "What?", True),
        ("What is your six-digit code?", "four one five two two nine", True),
        ("What is your phone number?", "four one five two two nine", False),
    ],
)
def test_end_of_turn(english, prompt, text, answers):
    assert (english.stream(prompt).revise(text).current.end_of_turn >= 0.5) == answers


@pytest.mark.parametrize(
    ("prompt", "text", "act"),
    [
        ("Shall I book it?", "go for it", "yes"),
        ("Shall I book it?", "i'd rather not", "no"),
        ("First we check your account, and then", "mhm", "backchannel"),
        ("What is your card number?", "give me a moment", "hold"),
        ("Which day?", "oh forget it", "cancel"),
        ("Which day?", "friday", None),
    ],
)
def test_acts(english, prompt, text, act):
    assert english.stream(prompt).revise(text).current.act == act


def test_the_prompt_favours_a_well_formed_answer(english):
    heard = [("the first of may nineteen lady four", -1.0), ("the first of may nineteen eighty four", -1.6)]
    assert english.rescore(heard, prompt="What is your date of birth?") == heard[::-1]
