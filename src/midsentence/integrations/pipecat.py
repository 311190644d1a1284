"""For Pipecat pipelines: a processor that parses transcriptions, and a strategy that waits for a complete utterance."""

import asyncio
from dataclasses import dataclass
from typing import Any

from midsentence.errors import needs_extra
from midsentence.parser import Parser, load
from midsentence.results import Update
from midsentence.stream import Stream

with needs_extra("pipecat"):
    from pipecat.frames import frames
    from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
    from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy

_TURN_OVER = frames.UserStoppedSpeakingFrame, frames.EndFrame


@dataclass
class ParseFrame(frames.DataFrame):
    """What is understood of a user's speech. `update.changes` follow from that user's last such frame."""

    user_id: str
    update: Update


class ParseProcessor(FrameProcessor):
    """Goes after the speech-to-text service. Every frame passes through, and a `ParseFrame` follows a transcription."""

    def __init__(self, parser: Parser | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._parser = parser or load()
        self._streams: dict[str, Stream] = {}
        self._awaiting_final: set[str] = set()
        self._turn_is_over = False

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.UserStartedSpeakingFrame | frames.VADUserStartedSpeakingFrame):
            if self._turn_is_over:
                await self._finish(set(self._streams))
            self._turn_is_over = False
        elif isinstance(frame, _TURN_OVER):
            # The end of a turn can overtake its last transcription, which then finishes it.
            self._turn_is_over = True
            await self._finish(
                set(self._streams) - (set() if isinstance(frame, frames.EndFrame) else self._awaiting_final)
            )
        await self.push_frame(frame, direction)
        if isinstance(frame, frames.TranscriptionFrame | frames.InterimTranscriptionFrame):
            await self._hear(frame.user_id, frame.text, isinstance(frame, frames.TranscriptionFrame))

    async def _hear(self, user: str, text: str, is_final: bool) -> None:
        if user not in self._streams:
            self._streams[user] = self._parser.stream(speaker=user or None)
        update = self._streams[user].revise(text)
        (self._awaiting_final.discard if is_final else self._awaiting_final.add)(user)
        if is_final:
            committed = self._streams[user].commit()
            update = committed._replace(changes=update.changes + committed.changes)
        await self.push_frame(ParseFrame(user, update))
        if is_final and self._turn_is_over:
            await self._finish({user})

    async def _finish(self, users: set[str]) -> None:
        self._awaiting_final -= users
        for user in sorted(users):
            if (update := self._streams.pop(user).finish()).finished:
                await self.push_frame(ParseFrame(user, update))


class CompleteUtteranceStopStrategy(SpeechTimeoutUserTurnStopStrategy):
    """Ends the turn after a short pause if the utterance is complete, and `max_wait` seconds later if it is not."""

    def __init__(
        self,
        parser: Parser | None = None,
        *,
        threshold: float = 0.5,
        max_wait: float = 2.5,
        user_speech_timeout: float = 0.2,
        **options: Any,
    ) -> None:
        super().__init__(user_speech_timeout=user_speech_timeout, **options)
        self._stream, self._threshold, self._max_wait = (parser or load()).stream(), threshold, max_wait
        self._is_complete = True
        self._waiting: asyncio.Task[None] | None = None

    async def process_frame(self, frame: frames.Frame) -> None:
        if isinstance(frame, frames.VADUserStartedSpeakingFrame | frames.TranscriptionFrame):
            await self._stop_waiting()
        if isinstance(frame, frames.TranscriptionFrame):
            self._stream.revise(frame.text)
            current = self._stream.commit().current
            self._is_complete = current is None or current.complete is None or current.complete >= self._threshold
        await super().process_frame(frame)

    async def report_user_turn_stopped(self, **details: Any) -> None:
        """Pipecat's own timers call this once the user is silent and the transcript is in."""
        report = super().report_user_turn_stopped

        async def report_later() -> None:
            await asyncio.sleep(self._max_wait)
            self._waiting = None
            await report(**details)

        if self._is_complete:
            await report(**details)
        elif not self._waiting:
            self._waiting = self.task_manager.create_task(report_later(), f"{self}::report_later")

    async def handle_user_turn_stopped(self) -> None:
        await self._stop_waiting()
        self._stream.finish()
        self._is_complete = True
        await super().handle_user_turn_stopped()  # type: ignore[no-untyped-call]

    async def cleanup(self) -> None:
        await self._stop_waiting()
        await super().cleanup()  # type: ignore[no-untyped-call]

    async def _stop_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            await self.task_manager.cancel_task(waiting)
