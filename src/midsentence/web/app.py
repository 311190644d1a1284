"""The application: which address gives what."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from importlib.resources import files

from anyio import CancelScope
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from midsentence.errors import InputError, MidsentenceError
from midsentence.parser import Parser
from midsentence.pictures import blocks
from midsentence.web import actions, answers
from midsentence.web.guard import Guard
from midsentence.web.messages import Record, json_object
from midsentence.web.parsers import Parsers
from midsentence.web.streams import MOST_STREAMS, Streams
from midsentence.web.view import view
from midsentence.web.workers import Job, Workers

LARGEST_BODY = 500_000  # bytes: eight hours of speech
# Never guessed: Windows' registry may call a script plain text, which a browser then refuses to run.
_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def create_app(
    model: str | None = None,
    origins: Sequence[str] = (),
    hosts: Sequence[str] = (),
    most_streams: int = MOST_STREAMS,
    region: str | None = None,
) -> Starlette:
    """`origins` are other sites whose pages may use the API, and `hosts` are this machine's names."""
    origins = [origin.lower().rstrip("/") for origin in origins]
    if wrong := [origin for origin in origins if not origin.startswith(("http://", "https://"))]:
        raise InputError(f"an origin looks like https://example.org, not {wrong[0]!r}")
    parsers, workers = Parsers(model, region), Workers()
    streams = Streams(parsers, workers, most_streams)

    async def status(request: Request) -> Response:
        return JSONResponse({"models": parsers.names, "streams": streams.open})

    def post(path: str, job: Callable[[Parser, Record], Job[str]]) -> Route:
        async def endpoint(request: Request) -> Response:
            body = await _body(request)
            asked = json_object(body)
            parser = await parsers.named(asked.get("model"))
            answer = await _while_connected(request, workers.in_turns(job(parser, asked), len(body)))
            return Response(answer, media_type="application/json")

        return Route(path, endpoint, methods=["POST"])

    return Starlette(
        routes=[
            Route("/api/status", status),
            post("/api/parse", answers.parse),
            post("/api/clean", answers.clean),
            post("/api/format", answers.format_text),
            post("/api/turn", actions.turn),
            post("/api/form", actions.form),
            post("/api/tools", actions.match),
            post("/api/check", actions.check),
            post("/api/rescore", answers.rescore),
            post("/api/resolve", answers.resolve),
            post("/api/trace", answers.trace),
            post("/view", view),
            WebSocketRoute("/api/stream", streams.serve),
            WebSocketRoute("/{path:path}", _no_such_socket),
            *_page_routes(),
        ],
        middleware=[
            Middleware(Guard, origins, hosts),
            Middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"]),
        ],
        exception_handlers=dict.fromkeys((MidsentenceError, HTTPException, ClientDisconnect), _refusal),
    )


def _page_routes() -> list[Route]:
    """Served from memory, so that a visitor needs no open file but the connection."""
    contents = {file.name: file.read_bytes() for file in (files(__package__) / "page").iterdir()}
    contents["blocks.css"] = blocks.style().encode()
    routes = [_fixed_route("/", contents["index.html"], "text/html")]
    for name, content in contents.items():
        if media_type := _MEDIA_TYPES.get(name.rpartition(".")[2]):
            routes.append(_fixed_route(f"/{name}", content, media_type))
    return routes


def _fixed_route(path: str, content: bytes, media_type: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return Response(content, media_type=media_type, headers={"Cache-Control": "no-cache"})

    return Route(path, endpoint)


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise HTTPException(413, f"a request may have at most {LARGEST_BODY:,} bytes; stream longer speech")
    return bytes(body)


async def _while_connected(request: Request, answer: Awaitable[str]) -> str:
    """Gives the work up if its client leaves. Once the body is read, that is all that can be received."""
    with CancelScope() as scope:
        leaving = asyncio.ensure_future(request.receive())
        leaving.add_done_callback(lambda _: scope.cancel())
        try:
            return await answer
        finally:
            leaving.cancel()
    raise ClientDisconnect


async def _no_such_socket(socket: WebSocket) -> None:
    await socket.close()


async def _refusal(request: Request, error: Exception) -> Response:
    code, message = (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    return Response(json.dumps({"error": message}), code, media_type="application/json")
