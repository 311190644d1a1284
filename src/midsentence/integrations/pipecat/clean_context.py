"""Cleans each of the user's messages before the language model reads it."""

from typing import Any

from pipecat.frames import frames
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator
from pipecat.processors.frame_processor import FrameProcessor

from midsentence.integrations.languages import is_other_language
from midsentence.integrations.pipecat.transcriptions import Transcription
from midsentence.integrations.user_turn import UserTurns


class CleanContext:
    """Rewrites a message as soon as the aggregator has written it. One message may hold several transcriptions."""

    def __init__(self, turns: UserTurns, language: str, aggregator: LLMUserAggregator) -> None:
        self._turns, self._language, self._aggregator = turns, language, aggregator
        self._prompt: str | None = None
        self._users: set[str] = set()  # whose words are in the next message
        self._has_other_language = False
        self._speculated = ""
        aggregator.add_event_handler("on_before_process_frame", self._before_process)
        aggregator.add_event_handler("on_before_push_frame", self._before_push)

    def prompt(self, text: str) -> None:
        """Takes the bot's last words."""
        self._prompt = text

    async def _before_process(self, _: FrameProcessor, frame: frames.Frame) -> None:
        if not isinstance(frame, Transcription | frames.EagerTranscriptionFrame) or not frame.text.strip():
            return
        if not self._aggregator.aggregation_string():
            self._users, self._has_other_language = set(), False
        self._users.add(frame.user_id)
        self._has_other_language |= is_other_language(frame.language, self._language)

    async def _before_push(self, _: FrameProcessor, frame: frames.Frame) -> None:
        match frame:
            case frames.LLMContextUserTurnFrame(speculation=False):
                self._clean(self._aggregator.context, frame.text)
            case frames.LLMContextUserTurnFrame():
                self._speculated = frame.text
            case frames.LLMContextFrame(speculation=True):
                self._clean(frame.context, self._speculated)

    def _clean(self, context: LLMContext, said: str) -> None:
        if len(self._users) > 1 or self._has_other_language:  # one user's "no" takes back nothing of another's
            return
        message: Any = context.messages[-1]
        if message["content"].endswith(said):  # Pipecat may have put a note on the user's tone before it
            note = message["content"].removesuffix(said)
            message["content"] = note + self._turns.for_language_model(said, self._prompt)
