"""Follows the transcriptions of a user's turn with their parse."""

from collections.abc import Sequence
from typing import Any

from pipecat.adapters.llm.schemas.direct_function import DirectFunction
from pipecat.adapters.llm.schemas.function_schema import FunctionSchema
from pipecat.adapters.llm.schemas.tools_schema import ToolsSchema
from pipecat.frames import frames
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from midsentence.integrations.pipecat.accepted_speech import AcceptedSpeech, find_turn_taker
from midsentence.integrations.pipecat.all_speech import AllSpeech
from midsentence.integrations.pipecat.clean_context import CleanContext
from midsentence.integrations.pipecat.transcriptions import Transcription
from midsentence.integrations.pipecat.whole_turns import WholeTurns
from midsentence.integrations.user_turn import UserTurns
from midsentence.parser import Parser, load


class ParseProcessor(FrameProcessor):
    """Sends a `ParseFrame` after each transcription of a user's turn, and a `TurnFrame` when the turn ends.

    It goes after the speech-to-text service, and passes every frame on. Speech that Pipecat discards is not parsed.

    Args:
        parser: The default is the bundled English one.
        language: The code of the parser's language. Speech that is tagged as another is not parsed.
        tools: Pipecat's tools, as an `LLMContext` takes them. Their calls are put in each `TurnFrame`, and never run.
        clean: Whether the user aggregator's context gets the user's words without hesitations, and with their
            corrections applied.
        options: Those of Pipecat's `FrameProcessor`.

    Attributes:
        tools: The same tools as a `Tools`, whose `check` tests a language model's call. None if there are none.

    Raises:
        InputError: If speech cannot fill a tool's parameter, such as a list. The message names it.
    """

    def __init__(
        self,
        parser: Parser | None = None,
        *,
        language: str = "en",
        tools: ToolsSchema | Sequence[FunctionSchema | DirectFunction] = (),
        clean: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self._parser, self._language, self._cleans = parser or load(), language, clean
        schemas = (tools if isinstance(tools, ToolsSchema) else ToolsSchema(tools)).standard_tools
        self._user_turns = UserTurns(self._parser, [schema.to_default_dict() for schema in schemas])
        self._whole_turns = WholeTurns(self._user_turns)
        self._speech: AllSpeech | AcceptedSpeech = AllSpeech(self._parser, language, self._whole_turns)
        self._clean_context: CleanContext | None = None
        self.tools = self._user_turns.tools

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        """Pipecat calls this with each frame."""
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.StartFrame) and (taker := find_turn_taker(self)):
            self._speech = AcceptedSpeech(self._parser, self._language, taker, self._whole_turns, self.push_frame)
            if self._cleans and isinstance(taker, LLMUserAggregator):
                self._clean_context = CleanContext(self._user_turns, self._language, taker)
        elif isinstance(frame, frames.LLMContextAssistantTurnFrame):
            for listener in filter(None, (self._speech, self._whole_turns, self._clean_context)):
                listener.prompt(frame.text)
        parses = await self._speech.follow(frame)
        outgoing = [frame, *parses] if isinstance(frame, Transcription) else [*parses, frame]
        for each in outgoing:
            await self.push_frame(each, direction if each is frame else FrameDirection.DOWNSTREAM)
