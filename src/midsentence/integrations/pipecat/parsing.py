"""Follows each transcription in a pipeline with its parse."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from pipecat.frames import frames
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from midsentence.parser import Parser, load
from midsentence.results import Update
from midsentence.stream import Stream


@dataclass
class ParseFrame(frames.DataFrame):
    """What is understood of a user's speech.

    Attributes:
        user_id: The transcription's.
        update: The answer of that user's stream. Its changes follow from the user's last such frame.
        interruptible: False, since the interruption that starts a turn would drop its first changes.
    """

    user_id: str
    update: Update
    interruptible: bool = field(default=False, init=False)


@dataclass
class _User:
    stream: Stream
    interim: str = ""  # the words since the last final
    has_finals: bool = False


class _Turn(Enum):
    OPEN = auto()
    AWAITING_FINAL = auto()  # its end is a system frame, and has overtaken its last transcription
    OVER = auto()


class ParseProcessor(FrameProcessor):
    """Goes after the speech-to-text service. Every frame passes through, and a `ParseFrame` follows a transcription.

    Args:
        parser: The default is the bundled English one.
        options: Those of Pipecat's `FrameProcessor`.
    """

    def __init__(self, parser: Parser | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._parser = parser or load()
        self._users: dict[str, _User] = {}
        self._prompt: str | None = None
        self._turn = _Turn.OPEN

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        """Pipecat calls this with each frame."""
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.TranscriptionFrame | frames.InterimTranscriptionFrame):
            outgoing: list[frames.Frame] = [frame, *self._hear(frame)]
        else:
            outgoing = [*self._follow_turn(frame), frame]
        for each in outgoing:
            await self.push_frame(each, direction if each is frame else FrameDirection.DOWNSTREAM)

    def _hear(self, frame: frames.TranscriptionFrame | frames.InterimTranscriptionFrame) -> list[ParseFrame]:
        name = frame.user_id
        if name not in self._users:
            self._users[name] = self._new_user(name)
        user = self._users[name]
        if isinstance(frame, frames.InterimTranscriptionFrame):
            user.interim = _whole_interim(frame, user.interim)
            return [ParseFrame(user_id=name, update=user.stream.revise(user.interim))]
        update = _after(user.stream.revise(frame.text), user.stream.commit())
        user.interim, user.has_finals = "", True
        parses = [ParseFrame(user_id=name, update=update)]
        if self._turn is _Turn.AWAITING_FINAL:
            parses += self._finish(name)
            self._turn = _Turn.AWAITING_FINAL if self._users else _Turn.OVER
        return parses

    def _follow_turn(self, frame: frames.Frame) -> list[ParseFrame]:
        match frame:
            case frames.LLMContextAssistantTurnFrame():
                self._prompt = frame.text
                for user in self._users.values():
                    user.stream.prompt(frame.text)
            case frames.UserStartedSpeakingFrame() if self._turn is _Turn.OVER:
                self._turn = _Turn.OPEN  # a transcription may have started it, so the words already heard are its own
            case frames.UserStartedSpeakingFrame() | frames.VADUserStartedSpeakingFrame():
                if self._turn is not _Turn.OPEN:
                    self._turn = _Turn.OPEN
                    late = [name for name, user in self._users.items() if user.has_finals]
                    return [parse for name in late for parse in self._finish_finals(name)]
            case frames.UserStoppedSpeakingFrame() if self._turn is _Turn.OPEN or self._users:
                done = [name for name, user in self._users.items() if not user.interim.strip()]
                self._turn = _Turn.OVER if done and len(done) == len(self._users) else _Turn.AWAITING_FINAL
                return [parse for name in done for parse in self._finish(name)]
            case frames.EndFrame():
                return [parse for name in list(self._users) for parse in self._finish(name)]
        return []

    def _new_user(self, name: str) -> _User:
        return _User(stream=self._parser.stream(self._prompt, speaker=name or None))

    def _finish(self, name: str) -> list[ParseFrame]:
        update = self._users.pop(name).stream.finish()
        return [ParseFrame(user_id=name, update=update)] if update.finished else []

    def _finish_finals(self, name: str) -> list[ParseFrame]:
        """An interim moves on to the new turn: finished now, its words would come twice when its final does."""
        old = self._users[name]
        if not old.interim.strip():
            return self._finish(name)
        new = self._users[name] = self._new_user(name)
        new.interim = old.interim
        updates = _after(old.stream.revise(""), old.stream.finish()), new.stream.revise(new.interim)
        return [ParseFrame(user_id=name, update=update) for update in updates]


def _after(first: Update, second: Update) -> Update:
    return second._replace(changes=first.changes + second.changes)


def _whole_interim(frame: frames.InterimTranscriptionFrame, before: str) -> str:
    """Most services send all the words since the last final. OpenAI's send the `delta` of their event alone."""
    event, text = frame.result, frame.text
    delta = event.get("delta") if isinstance(event, dict) else getattr(event, "delta", None)
    # A service that only borrows OpenAI's events may put the whole in `delta`, so it must also read as a sequel.
    is_sequel = text[:1].isspace() or (" " not in text.strip() and not text.startswith(before))
    return before + text if delta == text and is_sequel else text
