"""Parses every transcription, for a pipeline in which no processor decides what counts as a turn."""

from dataclasses import dataclass, field
from enum import Enum, auto

from pipecat.frames import frames

from midsentence.integrations.languages import is_other_language
from midsentence.integrations.pipecat.results import ParseFrame, Result, TurnFrame
from midsentence.integrations.pipecat.transcriptions import Transcription, finalizes, is_finalization, whole_interim
from midsentence.integrations.pipecat.whole_turns import WholeTurns
from midsentence.parser import Parser
from midsentence.stream import Stream
from midsentence.update import joined


@dataclass
class _User:
    stream: Stream
    interim: str = ""  # the words since the last final
    finals: list[str] = field(default_factory=list)


class _TurnState(Enum):
    OPEN = auto()
    AWAITING_FINAL = auto()  # its end is a system frame, and has overtaken its last transcription
    OVER = auto()


class AllSpeech:
    """Keeps a stream for each user, and finishes it when a frame says that the turn is over."""

    def __init__(self, parser: Parser, language: str, turns: WholeTurns) -> None:
        self._parser, self._language, self._turns = parser, language, turns
        self._users: dict[str, _User] = {}
        self._prompt: str | None = None
        self._turn = _TurnState.OPEN
        self._is_muted = False

    def prompt(self, text: str) -> None:
        """Takes the bot's last words."""
        self._prompt = text
        for user in self._users.values():
            user.stream.prompt(text)

    async def follow(self, frame: frames.Frame) -> list[Result]:
        """Takes each frame that passes the `ParseProcessor`, and returns the parses that go with it."""
        if isinstance(frame, Transcription):
            return self._hear(frame)
        if is_finalization(frame):
            names = [name for name in self._users if finalizes(frame, name)]
            return [parse for name in names for parse in self._hear_final(name, "")]
        return self._follow_turn(frame)

    def _hear(self, frame: Transcription) -> list[Result]:
        name = frame.user_id
        is_readable = not is_other_language(frame.language, self._language)
        if name in self._users and isinstance(frame, frames.TranscriptionFrame) and not is_readable:
            self._users[name].finals.clear()  # it may have taken them back
        if self._is_muted or not is_readable:
            return self._hear_final(name, "") if name in self._users else []
        if name not in self._users:
            self._users[name] = self._new_user(name)
        if isinstance(frame, frames.TranscriptionFrame):
            return self._hear_final(name, frame.text)
        user = self._users[name]
        user.interim = whole_interim(frame, user.interim)
        return [ParseFrame(user_id=name, update=user.stream.revise(user.interim))]

    def _hear_final(self, name: str, text: str) -> list[Result]:
        user = self._users[name]
        update = joined(user.stream.revise(text), user.stream.commit())
        user.interim = ""
        user.finals.append(text)
        parses: list[Result] = [ParseFrame(user_id=name, update=update)]
        if self._turn is _TurnState.AWAITING_FINAL:
            parses += self._finish(name)
            self._turn = _TurnState.AWAITING_FINAL if self._users else _TurnState.OVER
        return parses

    def _follow_turn(self, frame: frames.Frame) -> list[Result]:
        match frame:
            case frames.UserMuteStartedFrame() | frames.UserMuteStoppedFrame():
                self._is_muted = isinstance(frame, frames.UserMuteStartedFrame)
            case frames.UserStartedSpeakingFrame() if self._turn is _TurnState.OVER:
                # A transcription may have started it, so the words already heard are its own.
                self._turn = _TurnState.OPEN
            case frames.UserStartedSpeakingFrame() | frames.VADUserStartedSpeakingFrame():
                if self._turn is not _TurnState.OPEN:
                    self._turn = _TurnState.OPEN
                    late = [name for name, user in self._users.items() if user.finals]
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

    def _finish(self, name: str) -> list[Result]:
        user = self._users.pop(name)
        update = user.stream.finish()
        if not update.finished:
            return []
        return [ParseFrame(user_id=name, update=update), *self._whole_turn(name, *user.finals, user.interim)]

    def _whole_turn(self, name: str, *texts: str) -> list[TurnFrame]:
        return self._turns.frames(name, " ".join(filter(None, texts)))

    def _finish_finals(self, name: str) -> list[Result]:
        """An interim moves on to the new turn: finished now, its words would come twice when its final does."""
        old = self._users[name]
        if not old.interim.strip():
            return self._finish(name)
        new = self._users[name] = self._new_user(name)
        new.interim = old.interim
        return [
            ParseFrame(user_id=name, update=joined(old.stream.revise(""), old.stream.finish())),
            *self._whole_turn(name, *old.finals),
            ParseFrame(user_id=name, update=new.stream.revise(new.interim)),
        ]
