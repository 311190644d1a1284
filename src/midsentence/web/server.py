"""Runs the application on a socket."""

import gc
import socket
import sys
from collections.abc import Callable, Sequence

import uvicorn
import websockets  # noqa: F401 (uvicorn would start without it, and then refuse every stream)

from midsentence.errors import InputError
from midsentence.web.app import LARGEST_BODY, create_app
from midsentence.web.streams import MOST_STREAMS

_OTHER_CONNECTIONS = 200


def run(host: str, port: int, origins: Sequence[str], model: str | None, announce: Callable[[str], None]) -> None:
    """A program's entry point: it takes over the signals, and tunes the whole process's threads."""
    app = create_app(model, origins, hosts=[host, socket.gethostname()])
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}; try another --port") from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sys.setswitchinterval(0.0005)  # so that a thread with a long text hands the interpreter back quickly
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws_max_size=LARGEST_BODY,
        ws_per_message_deflate=False,  # it would cost each stream more memory than the parser does
        limit_concurrency=MOST_STREAMS + _OTHER_CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
    gc.freeze()  # or every full collection would walk the model's tables while speakers wait
    announce(f"http://{f'[{host}]' if ':' in host else host}:{listening.getsockname()[1]}")
    uvicorn.Server(config).run([listening])
