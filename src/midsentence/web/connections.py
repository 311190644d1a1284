"""Lets connections in while there is room, and drops those that stall. Uvicorn itself does neither."""

import asyncio
import socket
import sys
from functools import partial
from time import monotonic

import uvicorn
from starlette.responses import JSONResponse
from uvicorn.protocols.http.h11_impl import H11Protocol

_MOST_CONNECTIONS = 700
_OTHER_FILES = 64  # for the standard streams, the event loop, imports and models
_REQUEST_SECONDS, _ANSWER_SECONDS = 10, 60  # for a client to send, or to take, its next bytes
_FEWEST_BYTES = 1_000  # in that time; a trickle holds a place as well as silence does
_PARTING_SECONDS = 1  # for an answer, once the server is told to stop


def claim_connections() -> int:
    """How many connections the process can hold, once it has raised its limit on open files as far as it may."""
    if sys.platform == "win32":  # where sockets do not count as files
        return _MOST_CONNECTIONS
    import resource

    wanted = _MOST_CONNECTIONS + _OTHER_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (wanted if limit == resource.RLIM_INFINITY else min(limit, wanted) for limit in limits)
    if soft < hard:
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, limits[1]))
    return max(hard - _OTHER_FILES, hard // 2)


async def admit(listening: socket.socket, server: uvicorn.Server, most: int) -> None:
    """One connection at a time: asyncio's own server accepts all that wait, and so runs out of files."""
    loop, connections = asyncio.get_running_loop(), server.server_state.connections
    listening.setblocking(False)
    while not server.should_exit:
        try:
            client, _ = await loop.sock_accept(listening)
            others = len(connections)
            if others >= most:
                others -= _drop_quietest(server)
            await loop.connect_accepted_socket(partial(_Connection, server, has_place=others < most), client)
        except OSError:  # the client has gone already, or the whole machine is short of files
            await asyncio.sleep(0.05)


def _drop_quietest(server: uvicorn.Server) -> bool:
    waiting = [each for each in server.server_state.connections if isinstance(each, _Connection) and each.is_awaited]
    if waiting:
        min(waiting, key=lambda connection: connection.last_heard).transport.abort()
    return bool(waiting)


class _Connection(H11Protocol):
    def __init__(self, server: uvicorn.Server, has_place: bool) -> None:
        super().__init__(server.config, server.server_state, app_state={})
        if not has_place:
            refusal = {"error": "the server holds its limit of connections; try again shortly"}
            self.app = JSONResponse(refusal, 503, headers={"Connection": "close"})
        self.last_heard = monotonic()
        self._received = self._unsent = 0  # bytes: since the last check, and at it
        self._timer = self.loop.call_later(_REQUEST_SECONDS, self._check)

    @property
    def is_awaited(self) -> bool:
        """Whether the server has nothing to do until this client sends more."""
        is_answering = self.cycle is not None and not self.cycle.more_body and not self.cycle.response_complete
        return not is_answering and not self.transport.get_write_buffer_size()

    def data_received(self, data: bytes) -> None:
        self.last_heard = monotonic()
        self._received += len(data)
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._schedule_check()
        super().on_response_complete()

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(_PARTING_SECONDS, self.transport.abort)  # which also stops the work that it waits for

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _schedule_check(self) -> None:
        self._received, self._unsent = 0, self.transport.get_write_buffer_size()
        self._timer.cancel()
        self._timer = self.loop.call_later(_ANSWER_SECONDS if self._unsent else _REQUEST_SECONDS, self._check)

    def _check(self) -> None:
        if self not in self.connections:  # it has become a WebSocket
            return
        unsent = self.transport.get_write_buffer_size()
        moved = self._received + abs(self._unsent - unsent)
        if moved < _FEWEST_BYTES and (unsent or self.is_awaited):
            self.transport.abort()
        else:
            self._schedule_check()
