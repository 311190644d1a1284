"""Runs the application on a socket."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Sequence

import uvicorn
import websockets  # noqa: F401 (uvicorn would start without it, and then refuse every stream)

from midsentence.errors import InputError
from midsentence.web.app import LARGEST_BODY, create_app
from midsentence.web.connections import admit, claim_connections
from midsentence.web.streams import MOST_STREAMS

_STREAMS_SHARE = 0.75  # of the connections, at most, so that requests always have room


def run(
    host: str, port: int, origins: Sequence[str], model: str | None, region: str | None, announce: Callable[[str], None]
) -> None:
    """A program's entry point: it takes over the signals, and tunes the whole process's threads and open files."""
    most_connections = claim_connections()
    most_streams = min(int(most_connections * _STREAMS_SHARE), MOST_STREAMS)
    app = create_app(model, origins, hosts=[host, socket.gethostname()], most_streams=most_streams, region=region)
    listening = _listen(host, port)
    sys.setswitchinterval(0.0005)  # so that a thread with a long text hands the interpreter back quickly
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws_max_size=LARGEST_BODY,
        ws_per_message_deflate=False,  # it would cost each stream more memory than the parser does
        timeout_graceful_shutdown=10,
    )
    gc.freeze()  # or every full collection would walk the model's tables while speakers wait
    announce(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listening.getsockname()[1]} (Ctrl-C stops)")
    if most_streams < MOST_STREAMS:
        announce(f"The limit on open files (ulimit -Hn) leaves room for {most_streams} streams, not {MOST_STREAMS}")
    asyncio.run(_serve(uvicorn.Server(config), listening, most_connections))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}; try another --port") from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


async def _serve(server: uvicorn.Server, listening: socket.socket, most_connections: int) -> None:
    admitting = asyncio.create_task(admit(listening, server, most_connections))
    try:
        await server.serve(sockets=[])
    finally:
        admitting.cancel()
