"""A stream's answer to one call."""

from collections.abc import Iterator
from typing import Any, cast

from midsentence.dialogue.turn import TurnSoFar
from midsentence.engine.changes import Moment, changes_between
from midsentence.engine.protocol import Snapshot
from midsentence.errors import InputError
from midsentence.results import Change, Turn, Utterance


class Update:
    """A stream's answer to one call.

    Its parts are worked out when they are first read, so a program pays only for what it reads. Whenever that is, they
    show the stream as it was after this call.
    """

    __slots__ = ("_before", "_changes", "_finished", "_now", "_so_far", "_turn")

    def __init__(self, before: Moment, finished: tuple[Utterance, ...], now: Moment, so_far: TurnSoFar | None) -> None:
        self._before, self._finished, self._now, self._so_far = before, finished, now, so_far
        self._turn: Turn | None = None
        self._changes: tuple[Change, ...] | None = None

    @property
    def open(self) -> tuple[Utterance, ...]:
        """The utterances that may still change, as they were understood at this call."""
        return self._now.open

    @property
    def finished(self) -> tuple[Utterance, ...]:
        """The utterances closed by this call. They never change again."""
        return self._finished

    @property
    def changes(self) -> tuple[Change, ...]:
        """The roles withdrawn and added since the last update."""
        if self._changes is None:
            self._changes = changes_between(self._before, self._finished, self._now)
        return self._changes

    @property
    def current(self) -> Utterance | None:
        """The last open utterance, or None."""
        return self.open[-1] if self.open else None

    @property
    def turn(self) -> Turn:
        """The turn so far: all since the stream's last `prompt` or `finish`, or about the last 250 words of that."""
        if self._so_far is None:
            raise InputError("a copy of an update has no turn; read it first, and copy that")
        if self._turn is None:
            self._turn = self._so_far.turn(self.open)
        return self._turn

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. Changes name their words by offset."""
        return {
            "open": [utterance.to_dict() for utterance in self.open],
            "finished": [utterance.to_dict() for utterance in self.finished],
            "changes": [
                {
                    "kind": kind,
                    "action": action and action.offset,
                    "role": role.role,
                    "label": role.label,
                    "head": role.word.offset,
                    "text": role.text,
                    "values": [value.to_dict() for value in role.values],
                }
                for kind, action, role in self.changes
            ],
        }

    def __iter__(self) -> Iterator[Any]:
        return iter((self.open, self.finished, self.changes))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Update) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _worked_out, tuple(self)

    def __repr__(self) -> str:
        return f"Update(open={self.open!r}, finished={self.finished!r}, changes={self.changes!r})"


def joined(first: Update, second: Update) -> Update:
    """One update for two consecutive calls on a stream."""
    return Update(first._before, first.finished + second.finished, second._now, second._so_far)


def _worked_out(
    still_open: tuple[Utterance, ...], finished: tuple[Utterance, ...], changes: tuple[Change, ...]
) -> Update:
    """An update that has been copied or sent to another process, without the stream's state."""
    moment = Moment(cast(Snapshot, None), None, finished, still_open)
    update = Update(moment, finished, moment, None)
    update._changes = changes
    return update
