"""Parses every transcription, for a pipeline in which no processor decides what counts as a turn."""

from dataclasses import dataclass
from enum import Enum, auto

from pipecat.frames import frames

from midsentence.integrations.languages import is_other_language
from midsentence.integrations.pipecat.parse_frame import ParseFrame
from midsentence.integrations.pipecat.transcriptions import Transcription, finalizes, is_finalization, whole_interim
from midsentence.parser import Parser
from midsentence.stream import Stream
from midsentence.update import joined


@dataclass
class _User:
    stream: Stream
    interim: str = ""  # the words since the last final
    has_finals: bool = False


class _TurnState(Enum):
    OPEN = auto()
    AWAITING_FINAL = auto()  # its end is a system frame, and has overtaken its last transcription
    OVER = auto()


class AllSpeech:
    """Keeps a stream for each user, and finishes it when a frame says that the turn is over."""

    def __init__(self, parser: Parser, language: str) -> None:
        self._parser, self._language = parser, language
        self._users: dict[str, _User] = {}
        self._prompt: str | None = None
        self._turn = _TurnState.OPEN
        self._is_muted = False

    def prompt(self, text: str) -> None:
        """Takes the bot's last words."""
        self._prompt = text
        for user in self._users.values():
            user.stream.prompt(text)

    async def follow(self, frame: frames.Frame) -> list[ParseFrame]:
        """Takes each frame that passes the `ParseProcessor`, and returns the parses that go with it."""
        if isinstance(frame, Transcription):
            return self._hear(frame)
        if is_finalization(frame):
            names = [name for name in self._users if finalizes(frame, name)]
            return [parse for name in names for parse in self._hear_final(name, "")]
        return self._follow_turn(frame)

    def _hear(self, frame: Transcription) -> list[ParseFrame]:
        name = frame.user_id
        if self._is_muted or is_other_language(frame.language, self._language):
            return self._hear_final(name, "") if name in self._users else []
        if name not in self._users:
            self._users[name] = self._new_user(name)
        if isinstance(frame, frames.TranscriptionFrame):
            return self._hear_final(name, frame.text)
        user = self._users[name]
        user.interim = whole_interim(frame, user.interim)
        return [ParseFrame(user_id=name, update=user.stream.revise(user.interim))]

    def _hear_final(self, name: str, text: str) -> list[ParseFrame]:
        user = self._users[name]
        update = joined(user.stream.revise(text), user.stream.commit())
        user.interim, user.has_finals = "", True
        parses = [ParseFrame(user_id=name, update=update)]
        if self._turn is _TurnState.AWAITING_FINAL:
            parses += self._finish(name)
            self._turn = _TurnState.AWAITING_FINAL if self._users else _TurnState.OVER
        return parses

    def _follow_turn(self, frame: frames.Frame) -> list[ParseFrame]:
        match frame:
            case frames.UserMuteStartedFrame() | frames.UserMuteStoppedFrame():
                self._is_muted = isinstance(frame, frames.UserMuteStartedFrame)
            case frames.UserStartedSpeakingFrame() if self._turn is _TurnState.OVER:
                self._turn = (
                    _TurnState.OPEN
                )  # a transcription may have started it, so the words already heard are its own
            case frames.UserStartedSpeakingFrame() | frames.VADUserStartedSpeakingFrame():
                if self._turn is not _TurnState.OPEN:
                    self._turn = _TurnState.OPEN
                    late = [name for name, user in self._users.items() if user.has_finals]
                    return [parse for name in late for parse in self._finish_finals(name)]
            case frames.UserStoppedSpeakingFrame() if self._turn is _TurnState.OPEN or self._users:
                done = [name for name, user in self._users.items() if not user.interim.strip()]
                self._turn = _TurnState.OVER if done and len(done) == len(self._users) else _TurnState.AWAITING_FINAL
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
        updates = joined(old.stream.revise(""), old.stream.finish()), new.stream.revise(new.interim)
        return [ParseFrame(user_id=name, update=update) for update in updates]
