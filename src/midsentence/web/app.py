"""The application: the page, and the HTTP part of the API."""

import json
from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from midsentence.errors import InputError, MidsentenceError
from midsentence.pictures import blocks
from midsentence.pictures.plot import WIDTH
from midsentence.web.guard import Guard
from midsentence.web.parsers import Parsers, Record, field, json_object
from midsentence.web.streams import Streams

LARGEST_BODY = 500_000  # bytes: eight hours of speech


def create_app(model: str | None = None, origins: Sequence[str] = (), hosts: Sequence[str] = ()) -> Starlette:
    """`origins` are other sites whose pages may use the API, and `hosts` are this machine's names."""
    origins = [origin.lower().rstrip("/") for origin in origins]
    if wrong := [origin for origin in origins if not origin.startswith(("http://", "https://"))]:
        raise InputError(f"an origin looks like https://example.org, not {wrong[0]!r}")
    parsers = Parsers(model)
    streams = Streams(parsers)

    async def status(request: Request) -> Response:
        return JSONResponse({"models": parsers.names, "streams": streams.open})

    async def parse(request: Request) -> Response:
        asked = await _asked(request)
        text, split = field(asked, "text", str), field(asked, "split", bool, True)
        parser = await parsers.named(asked.get("model"))

        def answer() -> str:
            # An utterance at a time, since one long call to the JSON encoder would hold up every other thread.
            parts = (json.dumps(utterance.to_dict()) for utterance in parser.parse_pieces([text], split=split))
            return f'{{"utterances": [{", ".join(parts)}]}}'

        return Response(await parsers.aside(answer), media_type="application/json")

    async def trace(request: Request) -> Response:
        asked = await _asked(request)
        text, parser = field(asked, "text", str), await parsers.named(asked.get("model"))
        width = min(field(asked, "width", int, WIDTH), 4 * WIDTH)
        found = await parsers.aside(lambda: parser.trace(text))
        answer = {"words": found.words, "series": [line._asdict() for line in found.series], "svg": found.to_svg(width)}
        return Response(json.dumps(answer), media_type="application/json")

    async def style(request: Request) -> Response:
        return Response(blocks.style(), media_type="text/css")

    return Starlette(
        routes=[
            Route("/api/status", status),
            Route("/api/parse", parse, methods=["POST"]),
            Route("/api/trace", trace, methods=["POST"]),
            WebSocketRoute("/api/stream", streams.serve),
            Route("/blocks.css", style),
            WebSocketRoute("/{path:path}", _no_such_socket),
            Mount("/", StaticFiles(packages=[("midsentence.web", "page")], html=True)),
        ],
        middleware=[
            Middleware(Guard, origins, hosts),
            Middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"]),
        ],
        exception_handlers=dict.fromkeys((MidsentenceError, HTTPException, ClientDisconnect), _refusal),
    )


async def _asked(request: Request) -> Record:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise HTTPException(413, f"a request may have at most {LARGEST_BODY:,} bytes; stream longer speech")
    return json_object(bytes(body))


async def _no_such_socket(socket: WebSocket) -> None:
    await socket.close()


async def _refusal(request: Request, error: Exception) -> Response:
    code, message = (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    return Response(json.dumps({"error": message}), code, media_type="application/json")
