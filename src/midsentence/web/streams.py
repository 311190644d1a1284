"""The WebSocket: a stream's operations in, and an answer to each out."""

import json
from contextlib import suppress
from functools import partial

from anyio.lowlevel import checkpoint
from starlette.websockets import WebSocket, WebSocketDisconnect

from midsentence.errors import InputError, MidsentenceError
from midsentence.parser import PAPER_NETWORKS
from midsentence.pictures import blocks
from midsentence.results import Update
from midsentence.stream import Stream
from midsentence.web.parsers import Parsers, Record, field, json_object

MOST_STREAMS = 500
LARGEST_MESSAGE = 65_536  # characters
_QUICK_MESSAGE, _QUICK_WORDS = 300, 140  # up to these, answering takes less time than a thread would add
_TRY_LATER, _REFUSED = 1013, 1008


class Streams:
    def __init__(self, parsers: Parsers) -> None:
        self._parsers = parsers
        self.open = 0

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        if self.open >= MOST_STREAMS:
            return await _refuse(socket, f"the server holds its limit of {MOST_STREAMS} streams", _TRY_LATER)
        self.open += 1
        try:
            with suppress(WebSocketDisconnect):
                await self._converse(socket)
        finally:
            self.open -= 1

    async def _converse(self, socket: WebSocket) -> None:
        options = socket.query_params
        try:
            parser = await self._parsers.named(options.get("model") or None)
        except MidsentenceError as error:
            return await _refuse(socket, str(error), _REFUSED)
        stream = parser.stream(split=options.get("split") not in ("false", "0"), speaker=options.get("speaker"))
        client = _Client(stream)
        is_slow = (options.get("model") or self._parsers.default) in PAPER_NETWORKS
        while (message := await socket.receive())["type"] == "websocket.receive":
            data = message.get("text") or message.get("bytes") or ""
            answer = partial(client.answer, data)
            is_quick = len(data) <= _QUICK_MESSAGE and client.open_words <= _QUICK_WORDS and not is_slow
            await socket.send_text(answer() if is_quick else await self._parsers.aside(answer))
            await checkpoint()  # or a client with messages queued would never give the others a turn


class _Client:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.open_words = 0

    def answer(self, data: str | bytes) -> str:
        request: Record = {}
        try:
            if len(data) > LARGEST_MESSAGE:
                raise InputError(f"a message may have at most {LARGEST_MESSAGE:,} characters")
            request = json_object(data)
            answer = self._perform(request)
        except MidsentenceError as error:
            answer = {"error": str(error)}
        return json.dumps(answer | ({"id": request["id"]} if isinstance(request.get("id"), str | int) else {}))

    def _perform(self, request: Record) -> Record:
        if request.get("op") == "next_words":
            return {"next_words": self._stream.next_words(field(request, "count", int, 10))}
        draws = field(request, "draw", bool, False)
        update = self._update(request)
        self.open_words = sum(len(utterance.words) for utterance in update.open)
        answer = update.to_dict()
        return answer | {"html": blocks.draw(answer["finished"] + answer["open"])} if draws else answer

    def _update(self, request: Record) -> Update:
        match request.get("op"):
            case "feed":
                return self._stream.feed(field(request, "word", str), request.get("start"), request.get("end"))
            case "revoke":
                return self._stream.revoke(field(request, "count", int, 1))
            case "revise":
                words = request.get("hypothesis")
                return self._stream.revise(words if isinstance(words, list) else field(request, "hypothesis", str))
            case "commit":
                return self._stream.commit()
            case "finish":
                return self._stream.finish()
        raise InputError("op must be feed, revoke, revise, commit, finish or next_words")


async def _refuse(socket: WebSocket, reason: str, code: int) -> None:
    await socket.send_json({"error": reason})
    await socket.close(code, reason[:100])
