"""The WebSockets: who has a place, and which thread answers."""

from contextlib import suppress
from functools import partial
from time import monotonic

from anyio import CancelScope
from anyio.lowlevel import checkpoint
from starlette.websockets import WebSocket, WebSocketDisconnect

from midsentence.errors import InputError, MidsentenceError
from midsentence.parser import PAPER_NETWORKS
from midsentence.web.operations import Speaker
from midsentence.web.parsers import Parsers
from midsentence.web.workers import Workers

MOST_STREAMS = 500
# When the server is full, a stream that has been silent so many seconds gives its place up. A caller may be on hold.
_BEFORE_FIRST_MESSAGE, _BETWEEN_MESSAGES = 10, 600
_QUICK_MESSAGE, _QUICK_TOKENS = 300, 140  # up to these, answering takes less time than a thread would add
_TOKEN_CHARACTERS = 5
_TRY_LATER, _REFUSED = 1013, 1008
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


class _Place:
    def __init__(self) -> None:
        self.scope = CancelScope()
        self.held_until = monotonic() + _BEFORE_FIRST_MESSAGE


class Streams:
    def __init__(self, parsers: Parsers, workers: Workers, most: int) -> None:
        self._parsers, self._workers, self._most = parsers, workers, most
        self._places: set[_Place] = set()

    @property
    def open(self) -> int:
        return len(self._places)

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            if not self._make_room():
                return await _refuse(socket, f"the server holds its limit of {self._most} streams", _TRY_LATER)
            place = _Place()
            self._places.add(place)
            try:
                with place.scope:
                    return await self._converse(socket, place)
            finally:
                self._places.discard(place)
            await _refuse(socket, "the server is full, and this stream had been silent longest", _TRY_LATER)

    def _make_room(self) -> bool:
        if self.open >= self._most:
            quietest = min(self._places, key=lambda place: place.held_until)
            if quietest.held_until > monotonic():
                return False
            self._places.remove(quietest)
            quietest.scope.cancel()
        return True

    async def _converse(self, socket: WebSocket, place: _Place) -> None:
        options = socket.query_params
        model = options.get("model") or self._parsers.default
        try:
            split = _truth("split", options.get("split") or "true")
            speaker = Speaker(await self._parsers.named(model), options.get("prompt"), split, options.get("speaker"))
        except MidsentenceError as error:
            return await _refuse(socket, str(error), _REFUSED)
        while (message := await socket.receive())["type"] == "websocket.receive":
            place.held_until = monotonic() + _BETWEEN_MESSAGES
            data = message.get("text") or message.get("bytes") or ""
            if len(data) <= _QUICK_MESSAGE and speaker.open_tokens <= _QUICK_TOKENS and model not in PAPER_NETWORKS:
                answer = speaker.answer(data)
            else:
                size = max(len(data), _TOKEN_CHARACTERS * speaker.open_tokens)
                answer = await self._workers.for_speaker(partial(speaker.answer, data), size)
            await socket.send_text(answer)
            await checkpoint()  # or a client with messages queued would never give the others a turn


def _truth(name: str, text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise InputError(f"{name} must be true or false")
    return _TRUTHS[text.lower()]


async def _refuse(socket: WebSocket, reason: str, code: int) -> None:
    await socket.send_json({"error": reason})
    await socket.close(code, reason[:100])
