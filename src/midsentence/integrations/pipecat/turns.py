"""Ends a user's turn when its words say that it is over."""

import asyncio
from typing import Any

from pipecat.frames import frames
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy

from midsentence.dialogue.endpointing import THRESHOLD, turn_end_after
from midsentence.integrations.languages import is_other_language
from midsentence.integrations.pipecat.transcriptions import Transcription, is_finalization
from midsentence.parser import Parser, load


class CompleteUtteranceStopStrategy(SpeechTimeoutUserTurnStopStrategy):
    """Ends the turn after a short pause if the user waits for an answer, and holds it open if they seem to go on.

    It hears the whole turn, with the bot's last words as the prompt. In a list with an audio turn model, the turn ends
    once both agree.

    Args:
        parser: The default is the bundled English one.
        threshold: The `end_of_turn` from which a turn is finished. A model that has none is judged by `complete`.
        max_wait: Seconds more before an unfinished turn ends anyway. They count again from any new words.
        hold_wait: The same after a request for time, such as "hang on". It is never less than `max_wait`.
        user_speech_timeout: Seconds of silence before a finished turn ends.
        language: The code of the parser's language. A turn that ends in another is left to the silence alone.
        options: Those of Pipecat's `SpeechTimeoutUserTurnStopStrategy`.
    """

    def __init__(
        self,
        parser: Parser | None = None,
        *,
        threshold: float = THRESHOLD,
        max_wait: float = 2.5,
        hold_wait: float = 10.0,
        user_speech_timeout: float = 0.2,
        language: str = "en",
        **options: Any,
    ) -> None:
        super().__init__(user_speech_timeout=user_speech_timeout, **options)
        self._parser, self._threshold = parser or load(), threshold
        self._max_wait, self._hold_wait = max_wait, max(hold_wait, max_wait)
        self._language = language
        self._is_other_language = False
        self._prompt: str | None = None
        self._finals: list[str] = []
        self._interim = ""
        self._waiting: asyncio.Task[None] | None = None

    @property
    def decision_scheduled(self) -> bool:
        """Whether it is holding the turn open. Pipecat's `user_turn_stop_timeout` then waits for it."""
        return self._waiting is not None

    async def process_frame(self, frame: frames.Frame) -> None:
        """Pipecat calls this with each frame."""
        if isinstance(frame, Transcription) and frame.text.strip():
            self._is_other_language = is_other_language(frame.language, self._language)
        if isinstance(frame, frames.LLMContextAssistantTurnFrame):
            self._prompt = frame.text
        elif isinstance(frame, frames.VADUserStartedSpeakingFrame):
            await self._stop_waiting()
        elif isinstance(frame, frames.TranscriptionFrame) and (frame.text.strip() or self._interim):
            self._finals.append(frame.text)
            self._interim = ""
            await self._stop_waiting()
        elif isinstance(frame, frames.InterimTranscriptionFrame) and frame.text.strip() not in ("", self._interim):
            await self._replace_interim(frame.text.strip())
        elif is_finalization(frame) and self._interim:
            await self._replace_interim("")
        await super().process_frame(frame)

    async def report_user_turn_stopped(self, **details: Any) -> None:
        """Pipecat's own timers call this once the user is silent and the transcript is in."""
        if self._waiting:
            return
        report, seconds = super().report_user_turn_stopped, self._seconds_to_wait()

        async def report_later() -> None:
            await asyncio.sleep(seconds)
            self._waiting = None
            await report(**details)

        if seconds:
            self._waiting = self.task_manager.create_task(report_later(), f"{self}::report_later")
        else:
            await report(**details)

    async def handle_user_turn_started(self) -> None:
        """Pipecat calls this before the strategy sees the frame that started the turn."""
        await self._forget_turn()
        await super().handle_user_turn_started()  # type: ignore[no-untyped-call]

    async def handle_user_turn_stopped(self) -> None:
        """Pipecat calls this whatever ended the turn."""
        await self._forget_turn()
        await super().handle_user_turn_stopped()  # type: ignore[no-untyped-call]

    async def cleanup(self) -> None:
        """Pipecat calls this when the pipeline ends."""
        await self._stop_waiting()
        await super().cleanup()  # type: ignore[no-untyped-call]

    async def _replace_interim(self, text: str) -> None:
        self._interim = text
        if self._waiting:
            await self._stop_waiting()
            await self.report_user_turn_stopped()

    def _seconds_to_wait(self) -> float:
        if self._interim:  # the bot would answer without its words
            return self._max_wait
        if self._is_other_language:
            return 0.0
        end = turn_end_after(self._parser, " ".join(self._finals), self._prompt)
        if end.probability >= self._threshold:
            return 0.0
        return self._hold_wait if end.asks_for_time else self._max_wait

    async def _forget_turn(self) -> None:
        self._finals, self._interim = [], ""
        await self._stop_waiting()

    async def _stop_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            await self.task_manager.cancel_task(waiting)
