"""Turns, forms and tools in the API."""

import pytest
from clients import JSON, ask, call, opened
from hypothesis import given
from hypothesis import strategies as st

SAID = "send fifty dollars no sorry sixty dollars to the plumber"
BOOKING = {
    "description": "Book a table",
    "properties": {
        "people": {"type": "integer", "description": "How many are coming"},
        "day": {"type": "string", "format": "date"},
        "time": {"type": "string", "format": "time"},
    },
    "required": ["people", "day", "time"],
}
TIMER = {
    "name": "set_timer",
    "description": "Start a timer.",
    "input_schema": {"properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]},
}
REQUESTS = {
    "/api/turn": {"text": "go", "prompt": ""},
    "/api/form": {"schema": BOOKING, "text": "go", "prompt": "", "earlier": [], "now": "2030-01-01", "day_first": True},
    "/api/tools": {"tools": [TIMER], "text": "go", "prompt": "", "now": "2030-01-01"},
    "/api/check": {"tools": [TIMER], "name": "set_timer", "arguments": {"minutes": 1}, "text": "go"},
}


def test_a_turn_comes_by_post_and_on_the_socket(server, english):
    status, turn = call(server, "/api/turn", {"text": SAID, "prompt": "How can I help?"})
    assert (status, turn) == (200, english.turn(SAID, "How can I help?").to_dict())
    assert [value["text"] for value in turn["values"]] == ["sixty dollars"]
    with opened(server) as socket:
        assert "turn" not in ask(socket, {"op": "revise", "hypothesis": SAID})
        assert ask(socket, {"op": "finish", "turn": True})["turn"] == english.turn(SAID).to_dict()


def test_a_form_is_filled_over_several_turns(agent_server):
    earlier = [{"text": "A table for four people."}]
    request = {"schema": BOOKING, "earlier": earlier, "text": "Tomorrow.", "prompt": "Which day?", "now": "2030-06-09"}
    wanted = {"values": {"people": 4, "day": "2030-06-10"}, "doubts": {}, "missing": ["time"], "changed": ["day"]}
    assert call(agent_server, "/api/form", request) == (200, wanted)


def test_calls_are_found_and_checked(agent_server):
    request = {"tools": [TIMER], "text": "Set a timer for ten minutes."}
    (found,) = call(agent_server, "/api/tools", request)[1]["calls"]
    assert (found["name"], found["arguments"], found["sure"]) == ("set_timer", {"minutes": 10}, True)
    request["name"] = "set_timer"
    assert call(agent_server, "/api/check", request | {"arguments": '{"minutes": 10}'}) == (200, {"objections": []})
    (objection,) = call(agent_server, "/api/check", request | {"arguments": {"minutes": 15}})[1]["objections"]
    assert objection == {"field": "minutes", "value": 15, "reason": "unsaid", "heard": [10]}


def form_of(field, **definitions):
    return {"schema": {"properties": {"room": field}, "$defs": definitions}}


@pytest.mark.parametrize(
    ("path", "change", "cause"),
    [
        ("/api/turn", {"text": "go " * 4_000}, "at most 10,000 characters"),
        ("/api/form", {"schema": None}, "schema must be an object"),
        ("/api/form", {"earlier": ["hello"]}, "each an object with text"),
        ("/api/form", {"earlier": [{"text": "go"}] * 101}, "at most 100 turns"),
        ("/api/form", form_of({"type": "array"}), "'room' of the form cannot be filled"),
        ("/api/form", form_of({"$ref": "#/$defs/absent"}), "'room' of the form cannot be filled"),
        ("/api/form", form_of({"enum": list(map(str, range(5_000)))}), "at most 5,000 JSON values"),
        ("/api/form", form_of({"$ref": "#/$defs/a"}, a={"allOf": [{"$ref": "#/$defs/a"}]}), "at most 5,000 JSON"),
        ("/api/form", form_of({"type": "string", "pattern": "(?=A).+"}), "'room' may have at most 200 characters, and"),
        ("/api/tools", {"tools": ["set_timer"]}, "must be a JSON object"),
        ("/api/tools", {"tools": [TIMER] * 600}, "at most 5,000 JSON values"),
        ("/api/check", {"arguments": None}, "arguments must be an object"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_served_is_refused_with_its_cause(server, path, change, cause):
    status, answer = call(server, path, REQUESTS[path] | change)
    assert status == 400
    assert cause in answer["error"]


@pytest.mark.parametrize("path", REQUESTS)
@given(data=st.data(), value=JSON)
def test_no_value_in_any_field_breaks_a_request(agent_server, path, data, value):
    name = data.draw(st.sampled_from(list(REQUESTS[path])))
    status, answer = call(agent_server, path, REQUESTS[path] | {name: value})
    assert (status, "error" in answer) in [(200, False), (400, True)]


@given(
    kind=st.sampled_from(["string", "number"]),
    keyword=st.sampled_from(
        ["type", "enum", "const", "format", "pattern", "description", "minimum", "multipleOf", "maxLength", "$ref"]
    ),
    value=JSON,
)
def test_no_value_in_a_schema_breaks_a_request(agent_server, kind, keyword, value):
    request = form_of({"type": kind, keyword: value}) | {"text": "room twelve", "prompt": "Which room?"}
    status, answer = call(agent_server, "/api/form", request)
    assert (status, "error" in answer) in [(200, False), (400, True)]
