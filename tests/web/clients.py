"""A program's side of the API."""

import json
from http.client import HTTPConnection

from hypothesis import strategies as st
from websockets.sync.client import connect

JSON = st.recursive(
    st.sampled_from([None, True, 0, -1, 10**400, 0.5, float("nan"), float("inf"), "", "go", "date", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["kind", "text"]), inner),
    max_leaves=4,
)


def sent(server, path, body=None, **headers):
    connection = HTTPConnection(server, timeout=120)
    connection.request(
        "GET" if body is None else "POST", path, json.dumps(body) if isinstance(body, dict) else body, headers
    )
    return connection


def call(server, path, body=None, **headers):
    response = sent(server, path, body, **headers).getresponse()
    return response.status, json.loads(response.read())


def opened(server, query="", **options):
    return connect(f"ws://{server}/api/stream{query}", proxy=None, max_size=None, **options)


def ask(socket, request):
    socket.send(request if isinstance(request, str) else json.dumps(request))
    return json.loads(socket.recv(timeout=120))
