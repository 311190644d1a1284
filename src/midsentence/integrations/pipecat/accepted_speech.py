"""Parses only the speech that Pipecat accepts as a user's turn.

Pipecat sends no frame when it discards speech, as it does before a wake phrase, and the frames that start and end a
turn overtake transcriptions. So this listens to the events of the processor that takes the turns, which come in order.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pipecat.frames import frames
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.turns.user_turn_processor import UserTurnProcessor

from midsentence.integrations.languages import is_other_language
from midsentence.integrations.pipecat.results import ParseFrame, Result
from midsentence.integrations.pipecat.transcriptions import Transcription, finalizes, is_finalization, whole_interim
from midsentence.integrations.pipecat.whole_turns import WholeTurns
from midsentence.parser import Parser
from midsentence.stream import Stream
from midsentence.update import joined

_CATCH_UP_SECONDS = 1.0  # a transcription that takes longer to reach the turn taker was dropped on the way


def find_turn_taker(processor: FrameProcessor) -> FrameProcessor | None:
    """The user aggregator of the processor's pipeline, or else its `UserTurnProcessor`. One downstream comes first."""
    everything = list(_flattened(processor.pipeline_worker.pipeline))
    place = everything.index(processor)
    nearest_first = [*everything[place:], *reversed(everything[:place])]
    kinds = LLMUserAggregator, UserTurnProcessor
    return next((each for kind in kinds for each in nearest_first if isinstance(each, kind)), None)


def _flattened(processor: FrameProcessor) -> Iterator[FrameProcessor]:
    yield processor
    for inner in processor.processors:
        yield from _flattened(inner)


class _Final(NamedTuple):
    user_id: str
    text: str
    is_readable: bool


class AcceptedSpeech:
    """Keeps each user's turn as one hypothesis, so that nothing is finished until Pipecat has accepted the whole.

    Args:
        parser: It gives the streams.
        language: The code of the parser's language.
        taker: The processor that takes the user's turns.
        turns: Makes the frame for a whole turn.
        push: Sends a result downstream.
    """

    def __init__(
        self,
        parser: Parser,
        language: str,
        taker: FrameProcessor,
        turns: WholeTurns,
        push: Callable[[Result], Awaitable[None]],
    ) -> None:
        self._parser, self._language, self._turns, self._push = parser, language, turns, push
        self._aggregator = taker if isinstance(taker, LLMUserAggregator) else None
        self._streams: dict[str, Stream] = {}
        self._prompt: str | None = None
        self._accepted: list[_Final] = []  # written to the context, though the turn may still go on
        self._pending: list[_Final] = []  # held by the taker, which may yet discard them
        self._interims: dict[str, str] = {}
        self._is_turn_open = self._is_muted = self._has_ended = False
        self._last_sent: frames.Frame | None = None
        self._caught_up = asyncio.Event()
        taker.add_event_handler("on_before_process_frame", self._before_process)
        taker.add_event_handler("on_after_process_frame", self._after_process)
        taker.add_event_handler("on_before_push_frame", self._before_push)
        taker.add_event_handler("on_user_turn_stopped", self._finish)

    def prompt(self, text: str) -> None:
        """Takes the bot's last words."""
        self._prompt = text
        for stream in self._streams.values():
            stream.prompt(text)

    async def follow(self, frame: frames.Frame) -> list[Result]:
        """Takes each frame that passes the `ParseProcessor`, and returns the parses that go with it."""
        if isinstance(frame, frames.TranscriptionFrame):
            self._last_sent = frame
            self._caught_up.clear()
        elif isinstance(frame, frames.CancelFrame):
            self._has_ended = True
        elif isinstance(frame, frames.EndFrame):
            return await self._last_parses()
        return []

    async def _last_parses(self) -> list[Result]:
        """Pipecat ends an open turn only after it has passed the `EndFrame` on, which is too late for a parse."""
        if self._last_sent:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._caught_up.wait(), _CATCH_UP_SECONDS)
        if self._is_turn_open:
            self._accept()
        self._has_ended = True
        return self._finished()

    async def _before_process(self, _: FrameProcessor, frame: frames.Frame) -> None:
        if not isinstance(frame, Transcription):
            return
        self._forget_discarded()
        before = self._interims.pop(frame.user_id, "")
        if self._is_muted:
            return
        is_readable = not is_other_language(frame.language, self._language)
        if isinstance(frame, frames.InterimTranscriptionFrame):
            self._interims[frame.user_id] = whole_interim(frame, before) if is_readable else ""
        elif frame.text.strip():
            self._pending.append(_Final(user_id=frame.user_id, text=frame.text, is_readable=is_readable))

    async def _after_process(self, _: FrameProcessor, frame: frames.Frame) -> None:
        if isinstance(frame, Transcription):
            self._forget_discarded()
            await self._show(frame.user_id)
        elif is_finalization(frame):
            for user_id in [user_id for user_id in self._interims if finalizes(frame, user_id)]:
                del self._interims[user_id]
                await self._show(user_id)
        if frame is self._last_sent:
            self._caught_up.set()

    async def _before_push(self, _: FrameProcessor, frame: frames.Frame) -> None:
        match frame:
            case frames.UserMuteStartedFrame() | frames.UserMuteStoppedFrame():
                self._is_muted = isinstance(frame, frames.UserMuteStartedFrame)
            case frames.UserStartedSpeakingFrame():
                self._is_turn_open = True
            case frames.UserStoppedSpeakingFrame():
                self._is_turn_open = False
                if not self._aggregator:
                    self._accept()
            case frames.LLMContextUserTurnFrame(speculation=False):
                self._accept()
                if not self._is_turn_open:  # a speech-to-speech service transcribes a turn after it is over
                    await self._finish()

    def _forget_discarded(self) -> None:
        is_holding = self._aggregator.aggregation_string() if self._aggregator else self._is_turn_open
        if not is_holding:
            self._pending = []

    def _accept(self) -> None:
        self._accepted += self._pending
        self._pending = []

    async def _show(self, user_id: str) -> None:
        if not self._is_turn_open or self._has_ended:
            return
        text = f"{_text_of(user_id, self._accepted + self._pending)} {self._interims.get(user_id, '')}"
        if text.strip() or user_id in self._streams:
            await self._push(ParseFrame(user_id=user_id, update=self._stream(user_id).revise(text)))

    async def _finish(self, *_: object) -> None:
        if not self._has_ended:
            for result in self._finished():
                await self._push(result)

    def _finished(self) -> list[Result]:
        """Finishes the accepted words, and withdraws any others that were shown."""
        results: list[Result] = []
        for user_id in dict.fromkeys([*self._streams, *(final.user_id for final in self._accepted)]):
            stream, text = self._stream(user_id), _text_of(user_id, self._accepted)
            update = joined(stream.revise(text), stream.finish())
            results += [ParseFrame(user_id=user_id, update=update), *self._turns.frames(user_id, text)]
        self._streams, self._accepted = {}, []
        return results

    def _stream(self, user_id: str) -> Stream:
        if user_id not in self._streams:
            self._streams[user_id] = self._parser.stream(self._prompt, speaker=user_id or None)
        return self._streams[user_id]


def _text_of(user_id: str, finals: list[_Final]) -> str:
    """A user's words since their last in another language, which may have taken back all that came before."""
    texts: list[str] = []
    for final in finals:
        if final.user_id == user_id and final.is_readable:
            texts.append(final.text)
        elif final.user_id == user_id:
            texts.clear()
    return " ".join(texts)
