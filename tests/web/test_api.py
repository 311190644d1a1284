import datetime
from urllib.parse import quote

import pytest
import websockets
from clients import JSON, ask, call, opened
from hypothesis import given
from hypothesis import strategies as st

from midsentence import Value

TEXT = "the dog was uh given a bone"
PROMPT = "What time shall I book it for?"
REQUESTS = {
    "/api/parse": {"text": "go", "prompt": "", "split": True, "model": "english"},
    "/api/clean": {"text": "go", "prompt": ""},
    "/api/format": {"text": "go", "prompt": "", "clean": True, "numbers": True},
    "/api/rescore": {"alternatives": [["go", 1]], "prompt": "", "weight": 1},
    "/api/resolve": {"values": [{"kind": "date", "text": "today"}], "now": "2030-01-01", "day_first": True},
    "/api/trace": {"text": "go", "prompt": "", "split": True, "width": 300},
    "/view": {"text": "go", "prompt": "", "heard": 1, "width": 300, "schema": ""},
}
MESSAGES = [
    {"op": "feed", "word": "go", "start": 0, "end": 1, "draw": True, "turn": True, "id": 1},
    {"op": "revise", "hypothesis": "go"},
    {"op": "revoke", "count": 0},
    {"op": "next_words", "count": 1},
    {"op": "prompt", "text": ""},
]


def test_a_post_gives_the_librarys_parse(server, english):
    assert call(server, "/api/parse", {"text": TEXT}) == (
        200,
        {"utterances": [u.to_dict() for u in english.parse(TEXT)]},
    )


def test_the_socket_carries_every_operation(server, english):
    stream = english.stream(speaker="caller")
    operations = [("feed", {"word": "feed", "start": 0, "end": 0.4}), ("feed", {"word": "a"}), ("revoke", {"count": 1})]
    operations += [("revise", {"hypothesis": "the cap"}), ("revise", {"hypothesis": ["the", ["cat", 1, 2]]})]
    with opened(server, "?speaker=caller") as socket:
        for name, arguments in [*operations, ("commit", {}), ("finish", {})]:
            assert ask(socket, {"op": name, **arguments}) == getattr(stream, name)(**arguments).to_dict()
        wanted = {"next_words": [list(pair) for pair in stream.next_words(2)], "id": 7}
        assert ask(socket, {"op": "next_words", "count": 2, "id": 7}) == wanted


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("{", "not valid JSON"),
        ({"op": "sing"}, "op must be"),
        ({"op": "feed", "word": 3}, "word must be text"),
        ({"op": "feed", "word": "go", "start": 10**400}, "number of seconds"),
        ({"op": "revoke"}, "cannot revoke"),
        ({"op": "revise", "hypothesis": "go " * 30_000}, "at most 65,536"),
        ({"op": "revise", "hypothesis": "go " * 2_001}, "at most 2,000 words"),
        ({"op": "revise", "hypothesis": ["(," * 1_001]}, "at most 2,000 words"),
        ({"op": "prompt", "prompt": "Why?"}, "text must be given"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_message_is_answered_and_the_stream_goes_on(server, message, cause):
    with opened(server) as socket:
        assert cause in ask(socket, message)["error"]
        assert ask(socket, {"op": "feed", "word": "go"})["open"][0]["text"] == "go"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("go", 400, "not valid JSON"),
        ({}, 400, "text must be"),
        ({"text": "go", "model": "some/file"}, 400, "model must be one of"),
        ({"text": "the aardvark", "model": "jain1989"}, 400, "aardvark"),
        ({"text": "x" * 500_000}, 413, "at most 500,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_post_is_refused_with_its_cause(server, body, status, cause):
    code, answer = call(server, "/api/parse", body)
    assert code == status
    assert cause in answer["error"]


def test_other_sites_are_refused_unless_allowed(server):
    for headers in ({"Origin": "https://stranger.example"}, {"Origin": "null"}, {"Host": "stranger.example"}):
        assert call(server, "/api/parse", {"text": "go"}, **headers)[0] == 403
    for origin in (f"http://{server}", "https://friend.example"):
        assert call(server, "/api/parse", {"text": "go"}, Origin=origin)[0] == 200
    with pytest.raises(websockets.InvalidStatus, match="403"):
        opened(server, origin="https://stranger.example")


def test_a_port_in_use_is_refused_in_one_line(server, run):
    code, _, errors = run("serve", "--port", server.split(":")[1])
    assert (code, errors.count("\n"), "try another --port" in errors) == (1, 1, True)


def test_a_prompt_reaches_the_parser_by_post_by_address_and_by_message(server, english):
    parse = [utterance.to_dict() for utterance in english.parse("seven thirty", PROMPT)]
    assert call(server, "/api/parse", {"text": "seven thirty", "prompt": PROMPT})[1]["utterances"] == parse
    with opened(server, f"?prompt={quote(PROMPT)}") as socket:
        for _ in range(2):
            ask(socket, {"op": "feed", "word": "seven thirty"})
            assert ask(socket, {"op": "finish"})["finished"] == parse
            assert ask(socket, {"op": "prompt", "text": PROMPT, "id": 1}) == {"id": 1}


def test_clean_rescore_and_trace_give_the_librarys_answers(server, english):
    text = "Um, she bought the the tickets.\nHe paid."
    cleaned = english.clean(text, PROMPT)
    assert cleaned.edits
    wanted = {"text": cleaned.text, "edits": [edit._asdict() for edit in cleaned.edits]}
    assert call(server, "/api/clean", {"text": text, "prompt": PROMPT}) == (200, wanted)
    alternatives = [["open the the of", -1.0], ["open the door", -1.1]]
    rescored = call(server, "/api/rescore", {"alternatives": alternatives, "prompt": PROMPT})[1]["alternatives"]
    assert rescored == [list(pair) for pair in english.rescore(alternatives, PROMPT)] == alternatives[::-1]
    assert (
        call(server, "/api/trace", {"text": text, "prompt": PROMPT})[1]["svg"] == english.trace(text, PROMPT).to_svg()
    )


def test_values_are_resolved_from_their_json_form(server):
    said = {
        ("money", "thirty four pounds sixty"): "34.60",
        ("date", "tomorrow"): "2030-06-10",
        ("date", "3 4 1979"): "1979-04-03",
        ("date", "the thirty first of february"): None,
        ("time", "quarter to eight in the evening"): "19:45:00",
        ("duration", "an hour and a half"): "5400",
        ("code", "double oh seven"): "007",
    }
    values = [Value(kind=kind, span=(0, 1), text=text, p=1.0).to_dict() for kind, text in said]
    request = {"values": values, "now": str(datetime.date(2030, 6, 9)), "day_first": True}
    assert call(server, "/api/resolve", request) == (200, {"resolved": list(said.values())})


@pytest.mark.parametrize("model", [[], {}, 0, False, "", ["english"]], ids=repr)
def test_a_model_of_the_wrong_type_is_refused(server, model):
    assert call(server, "/api/parse", {"text": "go", "model": model})[0] == 400


@pytest.mark.parametrize("path", REQUESTS)
@given(data=st.data(), value=JSON)
def test_no_value_in_any_field_breaks_a_request(server, path, data, value):
    name = data.draw(st.sampled_from(list(REQUESTS[path])))
    status, answer = call(server, path, REQUESTS[path] | {name: value})
    assert (status, "error" in answer) in [(200, False), (400, True)]


@given(message=st.sampled_from(MESSAGES), data=st.data(), value=JSON)
def test_no_value_in_any_field_breaks_a_stream(server, message, data, value):
    with opened(server) as socket:
        ask(socket, message | {data.draw(st.sampled_from(list(message))): value})
        assert ask(socket, {"op": "finish"})["open"] == []


@pytest.mark.parametrize(("query", "cause"), [("?split=never", "split must be"), ("?model=x", "model must be")])
def test_a_bad_option_closes_the_socket_with_its_cause(server, query, cause):
    with opened(server, query) as socket:
        assert cause in socket.recv()


def test_values_resolve_at_the_end_of_the_calendar(server):
    said = [{"kind": "date", "text": "tomorrow"}, {"kind": "time", "text": "in ten minutes"}]
    assert call(server, "/api/resolve", {"values": said, "now": "9999-12-31T23:55"})[1]["resolved"] == [
        None,
        "00:05:00",
    ]


def test_an_answer_has_values_an_act_and_an_end_of_turn(server):
    request = {"text": "yes seven thirty please", "prompt": PROMPT, "split": False}
    [utterance] = call(server, "/api/parse", request)[1]["utterances"]
    assert (utterance["act"], utterance["end_of_turn"] > 0.5) == ("yes", True)
    assert call(server, "/api/resolve", {"values": utterance["values"]})[1]["resolved"] == ["19:30:00"]


def test_rescoring_prefers_the_alternative_that_answers_the_prompt(server):
    alternatives = [["the tenth of tune nineteen eighty", -1.0], ["the tenth of june nineteen eighty", -4.0]]
    request = {"alternatives": alternatives, "prompt": "What is your date of birth?"}
    assert call(server, "/api/rescore", request)[1]["alternatives"] == alternatives[::-1]


@pytest.mark.parametrize(
    ("options", "wanted"),
    [({}, "SEND $60."), ({"numbers": False}, "SEND SIXTY DOLLARS."), ({"clean": False}, "UM SEND $60.")],
)
def test_text_is_formatted_with_its_options(restoring_server, options, wanted):
    status, answer = call(restoring_server, "/api/format", {"text": "um send sixty dollars", **options})
    assert (status, answer["text"]) == (200, wanted)
    assert {"start", "end", "text", "kind", "p"} == answer["edits"][0].keys()


def test_a_model_that_cannot_format_says_so(server):
    status, answer = call(server, "/api/format", {"text": "John gave a bone", "model": "jain1989"})
    assert (status, "has not learned punctuation" in answer["error"]) == (400, True)
