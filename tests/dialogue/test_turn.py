import json
import pickle

import pytest

import midsentence


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Send fifty dollars, no, sixty dollars.", ["sixty dollars"]),
        ("Book it for Monday. No, sorry, Tuesday.", ["Tuesday"]),
        ("Order nine boxes. Actually, never mind.", []),
    ],
)
def test_only_values_that_stand_are_given(english, text, wanted):
    assert [value.text for value in english.turn(text).values] == wanted


def test_an_ambiguous_value_is_a_doubt_and_is_in_no_role(english):
    turn = english.turn("Call me at eight.")
    assert turn.values == ()
    assert [(doubt.reason, doubt.value.kind) for doubt in turn.doubts] == [("value", "time")]
    assert [role.values for request in turn.requests for role in request.roles] == [(), ()]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Open the window.", ["open(patient: the window)"]),
        ("Open the window. No, sorry, the door.", ["open(patient: the door)"]),
        ("Don't open the window.", []),
        ("I opened the window.", []),
        ("If it gets hot, open the window.", []),
        ("Open the window. Actually, never mind.", []),
    ],
)
def test_only_requests_that_stand_are_given(english, text, wanted):
    assert list(map(str, english.turn(text).requests)) == wanted


def test_a_conditional_request_is_something_to_ask_about(english):
    assert [doubt.reason for doubt in english.turn("If it gets hot, open the window.").doubts] == ["condition"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Yes, please.", True),
        ("no yeah that's fine", True),
        ("No, that's wrong.", False),
        ("Yes, but make it ninety.", None),
        ("Hang on a moment.", None),
        ("", None),
    ],
)
def test_only_an_unqualified_yes_confirms(agent, text, wanted):
    assert agent.turn(text, "Shall I send the eighty pounds now?").confirmed is wanted


def test_a_streams_turn_is_all_since_its_prompt(english):
    text, stream = "Send fifty dollars. Then close the account. Thanks very much for all your help.", english.stream()
    updates = [stream.feed(word) for word in text.split()]
    assert updates[2].turn.text == "Send fifty dollars."  # read after later words have come
    assert updates[-1].turn.text == text
    last = stream.finish().turn
    assert (last.text, [value.text for value in last.values]) == (text, ["fifty dollars"])
    assert stream.revise("I want to book a room.").turn.text == "I want to book a room."
    stream.commit()
    stream.prompt("Which day?")
    assert stream.revise("We could come on Friday.").turn.text == "We could come on Friday."


def test_a_copy_of_an_update_has_no_turn(english):
    update = english.stream().feed("stop")
    assert pickle.loads(pickle.dumps(update.turn)) == update.turn
    with pytest.raises(midsentence.InputError, match="a copy of an update"):
        pickle.loads(pickle.dumps(update)).turn  # noqa: B018


def test_a_turn_has_a_json_form(english):
    written = json.loads(json.dumps(english.turn("Um, call me at eight.").to_dict()))
    assert (written["text"], written["doubts"][0]["excerpt"]["text"]) == ("Call me at eight.", "eight")
