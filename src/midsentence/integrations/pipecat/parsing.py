"""Follows the transcriptions of a user's turn with their parse."""

from typing import Any

from pipecat.frames import frames
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from midsentence.integrations.pipecat.accepted_speech import AcceptedSpeech, find_turn_taker
from midsentence.integrations.pipecat.all_speech import AllSpeech
from midsentence.integrations.pipecat.transcriptions import Transcription
from midsentence.parser import Parser, load


class ParseProcessor(FrameProcessor):
    """Sends a `ParseFrame` after each transcription of a user's turn, and one more when the turn ends.

    It goes after the speech-to-text service, and passes every frame on. Speech that Pipecat discards is not parsed.

    Args:
        parser: The default is the bundled English one.
        language: The code of the parser's language. Speech that is tagged as another is not parsed.
        options: Those of Pipecat's `FrameProcessor`.
    """

    def __init__(self, parser: Parser | None = None, *, language: str = "en", **options: Any) -> None:
        super().__init__(**options)
        self._parser, self._language = parser or load(), language
        self._speech: AllSpeech | AcceptedSpeech = AllSpeech(self._parser, language)

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        """Pipecat calls this with each frame."""
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.StartFrame) and (taker := find_turn_taker(self)):
            self._speech = AcceptedSpeech(self._parser, self._language, taker, self.push_frame)
        elif isinstance(frame, frames.LLMContextAssistantTurnFrame):
            self._speech.prompt(frame.text)
        parses = await self._speech.follow(frame)
        outgoing = [frame, *parses] if isinstance(frame, Transcription) else [*parses, frame]
        for each in outgoing:
            await self.push_frame(each, direction if each is frame else FrameDirection.DOWNSTREAM)
