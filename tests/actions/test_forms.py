import dataclasses
import datetime
from typing import Annotated, Literal

import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import midsentence

NOW = datetime.datetime(2026, 5, 13, 10)  # a Wednesday
FRIDAY, SATURDAY = datetime.date(2026, 5, 15), datetime.date(2026, 5, 16)


@dataclasses.dataclass
class Kayaks:
    """Hire kayaks on the lake.

    Attributes:
        day: The day of the hire
        paddlers: How many people are going out
        start: When they set off
        boat: The kind of boat
        name: Who the booking is for
        member: The club membership number
        lesson: Whether they want a lesson first
    """

    day: datetime.date
    paddlers: Annotated[int, pydantic.Field(ge=1, le=12)]
    start: datetime.time | None = None
    boat: Literal["single", "tandem", "canoe"] | None = None
    name: str | None = None
    member: Annotated[str | None, pydantic.Field(pattern=r"^[A-Z]{2}-\d{4}$")] = None
    lesson: bool = False


@pytest.fixture
def form(agent):
    return agent.form(Kayaks, now=NOW)


@pytest.mark.parametrize(
    ("turns", "wanted"),
    [
        ([(None, "four of us on friday at ten a.m.")], {"paddlers": 4, "day": FRIDAY, "start": datetime.time(10)}),
        ([("How many people?", "three")], {"paddlers": 3}),
        ([("How many people?", "um three no sorry five")], {"paddlers": 5}),
        ([("Which day?", "Saturday, not Friday.")], {"day": SATURDAY}),
        ([("Which day?", "Friday."), ("How many people?", "Actually, make it Saturday.")], {"day": SATURDAY}),
        ([("I could do Saturday.", "Yes, that suits us.")], {"day": SATURDAY}),
        ([("I could do Saturday.", "No, we're away then.")], {}),
        ([("When?", "At 2 p.m."), ("Two o'clock.", "Can we make it an hour later?")], {"start": datetime.time(15)}),
        ([("Would you like a lesson first?", "Yes please.")], {"lesson": True}),
        ([("Which boat?", "a tandem please")], {"boat": "tandem"}),
        ([("What name is it under?", "It's Maya Lindqvist.")], {"name": "Maya Lindqvist"}),
        (
            [("Your membership number?", "K T four four seven one."), ("KT-4471?", "No, it ends nine two.")],
            {"member": "KT-4492"},
        ),
        ([("Which day?", "Friday, my son turns nine.")], {"day": FRIDAY}),
    ],
)
def test_a_form_follows_a_dialogue(form, turns, wanted):
    for prompt, text in turns:
        form.hear(text, prompt)
    assert form.values == wanted


@pytest.mark.parametrize(
    ("prompt", "text", "field"),
    [
        ("Which day?", "Friday or maybe Saturday, I'm not sure yet.", "day"),
        ("How many people?", "Forty.", "paddlers"),
        ("Your membership number?", "K T four four.", "member"),
    ],
)
def test_what_is_undecided_or_forbidden_is_a_doubt(form, prompt, text, field):
    assert form.hear(text, prompt) == (field,)
    assert (form.values, list(form.doubts)) == ({}, [field])


def test_a_form_says_what_changed_and_what_is_missing(form):
    assert form.missing == ("day", "paddlers")
    assert form.hear("Three.", "How many people?") == ("paddlers",)
    assert form.hear("Hello? Can you hear me?") == ()
    assert form.missing == ("day",)
    with pytest.raises(midsentence.InputError, match="day is missing"):
        form.result()
    form.hear("Friday.", "Which day?")
    assert form.result() == Kayaks(day=FRIDAY, paddlers=3)


def test_peeking_changes_nothing(form):
    assert form.peek("Friday.", "Which day?").values == {"day": FRIDAY}
    assert form.values == {}


def test_an_option_is_found_among_thousands_and_when_misheard(agent):
    towns = [
        f"{one}{other} {number}" for one in ("Ash", "Bex", "Cal") for other in ("ton", "by") for number in range(300)
    ]
    town = {"enum": [*towns, "Milford Haven"], "description": "Destination station"}
    for said in ("to milford haven please", "to milford heaven please"):
        form = agent.form({"properties": {"town": town}})
        form.hear(said, "Where are you going?")
        assert form.values == {"town": "Milford Haven"}


def test_a_turn_too_long_to_read_at_once_is_still_heard(form):
    form.hear("We had a lovely walk by the water. " * 30 + "Anyway, we want to come on Friday.")
    assert form.values == {"day": FRIDAY}


def test_bad_input_is_refused(agent, form):
    with pytest.raises(midsentence.InputError, match="10,000 characters"):
        form.hear("so " * 5000)
    with pytest.raises(midsentence.InputError, match="must be a str"):
        form.hear(None)
    with pytest.raises(midsentence.InputError, match="now must be"):
        agent.form(Kayaks, now="2026-05-13")


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(["no", "five", "friday", "K", "0", "later", "…", "@", "it ends", "é", "1e9", "-"]), max_size=8
    )
)
def test_any_words_leave_a_form_valid(agent, words):
    form = agent.form(Kayaks, now=NOW)
    form.hear("Four of us on Friday at ten a.m., member K T four four seven one.")
    form.hear(" ".join(words), " ".join(reversed(words)))
    assert not form.values.keys() & form.doubts.keys()
    assert 1 <= form.values.get("paddlers", 1) <= 12
