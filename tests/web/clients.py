"""A program's side of the API."""

import json
from http.client import HTTPConnection

from websockets.sync.client import connect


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
