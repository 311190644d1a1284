import datetime
from decimal import Decimal
from typing import Literal

import pytest

import midsentence

NOW = datetime.datetime(2026, 5, 13, 10)
Tank = Literal["reef", "pond", "nursery"]


def feed_fish(tank: Tank, grams: Decimal | None = None):
    """Drop food into one tank."""
    raise AssertionError("it must never be called")


def move_fish(count: int, from_tank: Tank, to_tank: Tank):
    """Move fish from one tank to another."""


def book_vet(day: datetime.date, urgent: bool = False):
    """Book a visit from the vet."""


def lights_off():
    """Turn off all the lights."""


FUNCTIONS = [feed_fish, move_fish, book_vet, lights_off]


@pytest.fixture(scope="module")
def tools(agent):
    return agent.tools(FUNCTIONS, now=NOW)


def sure(tools, text, prompt=None):
    return [(call.name, call.arguments) for call in tools.match(text, prompt) if call.sure]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Turn off the lights.", [("lights_off", {})]),
        ("feed the reef tank ten no twenty grams", [("feed_fish", {"tank": "reef", "grams": Decimal(20)})]),
        ("Book the vet for Friday.", [("book_vet", {"day": datetime.date(2026, 5, 15)})]),
        (
            "Move six fish from the nursery to the pond.",
            [("move_fish", {"count": 6, "from_tank": "nursery", "to_tank": "pond"})],
        ),
        ("Feed the pond and turn the lights off.", [("feed_fish", {"tank": "pond"}), ("lights_off", {})]),
    ],
)
def test_requests_become_calls(tools, text, wanted):
    assert sure(tools, text) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "Don't turn off the lights.",
        "I fed the pond yesterday.",
        "If they look hungry, feed the reef tank.",
        "My brother said to turn off the lights.",
        "Feed the pond, actually no, never mind.",
        "Order me a pizza.",
        "",
        "...",
    ],
)
def test_what_is_not_asked_for_is_no_sure_call(tools, text):
    assert sure(tools, text) == []


def test_a_call_that_lacks_an_argument_is_not_sure(tools):
    (call,) = tools.match("Please book the vet.")
    assert (call.name, call.missing, call.sure, str(call)) == ("book_vet", ("day",), False, "book_vet(day=?)?")


def test_the_right_tool_is_found_among_many(agent):
    others = [{"name": f"print_report_{number}", "description": f"Print report {number}."} for number in range(60)]
    assert sure(agent.tools([*others, *FUNCTIONS]), "Turn off the lights.") == [("lights_off", {})]


@pytest.mark.parametrize(
    ("arguments", "text", "wanted"),
    [
        ({"tank": "reef", "grams": 20}, "Feed the reef ten, no, twenty grams.", []),
        ('{"tank": "reef", "grams": "20"}', "Feed the reef twenty grams.", []),
        ({"tank": "reef", "grams": 10}, "Feed the reef ten, no, twenty grams.", [("grams", "corrected")]),
        ({"tank": "reef", "grams": 30}, "feed the reef thirty no forty grams", [("grams", "corrected")]),
        ({"tank": "reef", "grams": 10}, "Feed the reef twenty grams, not ten.", [("grams", "rejected")]),
        ({"tank": "reef", "grams": 15}, "Feed the reef.", [("grams", "unsaid")]),
        ({"tank": "pond"}, "Feed the reef.", [("tank", "unsaid")]),
        ({"tank": "reef"}, "Feed the reef twenty grams.", [("grams", "omitted")]),
        ({"tank": "sea", "colour": "red"}, "Feed the reef.", [("colour", "unknown"), ("tank", "invalid")]),
    ],
)
def test_check_says_where_a_call_disagrees(tools, arguments, text, wanted):
    assert [(found.field, found.reason) for found in tools.check("feed_fish", arguments, text)] == wanted


def test_check_accepts_a_default_and_objects_to_a_call_that_was_not_asked_for(tools):
    assert tools.check("book_vet", {"day": "2026-05-15", "urgent": False}, "Book the vet for Friday.") == ()
    assert [found.reason for found in tools.check("lights_off", {}, "Don't turn off the lights.")] == ["unrequested"]
    assert [found.reason for found in tools.check("drain", {}, "Drain the pond.")] == ["unknown"]


@pytest.mark.parametrize(
    ("functions", "cause"),
    [([], "from 1 to 500"), ([lights_off, lights_off], "two tools are named 'lights_off'"), (lights_off, "a list")],
)
def test_a_bad_set_of_tools_is_refused(agent, functions, cause):
    with pytest.raises(midsentence.InputError, match=cause):
        agent.tools(functions)
