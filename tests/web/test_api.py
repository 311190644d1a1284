import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
import websockets
from websockets.sync.client import connect

TEXT = "the dog was uh given a bone"


def call(server, path, body=None, **headers):
    connection = HTTPConnection(server)
    connection.request(
        "GET" if body is None else "POST", path, json.dumps(body) if isinstance(body, dict) else body, headers
    )
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def opened(server, query="", **options):
    return connect(f"ws://{server}/api/stream{query}", proxy=None, **options)


def ask(socket, request):
    socket.send(request if isinstance(request, str) else json.dumps(request))
    return json.loads(socket.recv())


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


def test_streams_are_limited_and_freed_when_their_clients_go(server):
    def wait_until_none_is_open():
        for _ in range(400):
            if call(server, "/api/status")[1]["streams"] == 0:
                return
            time.sleep(0.05)
        pytest.fail("streams were not freed")

    async def crowd():
        sockets = [await websockets.connect(f"ws://{server}/api/stream", proxy=None) for _ in range(501)]
        refusal = json.loads(await sockets[-1].recv())
        for socket in sockets:
            socket.transport.abort()
        return refusal

    wait_until_none_is_open()
    assert "limit of 500" in asyncio.run(crowd())["error"]
    wait_until_none_is_open()


def test_a_long_text_does_not_stall_a_speaker(server):
    with ThreadPoolExecutor() as pool, opened(server) as socket:
        long, answered = pool.submit(call, server, "/api/parse", {"text": f"{TEXT} " * 2500}), 0
        while not long.done():
            answered += "open" in ask(socket, {"op": "feed", "word": "go"})
            time.sleep(0.01)
        assert long.result()[0] == 200
    assert answered > 20


def test_a_port_in_use_is_refused_in_one_line(server, run):
    code, _, errors = run("serve", "--port", server.split(":")[1])
    assert (code, errors.count("\n"), "try another --port" in errors) == (1, 1, True)
