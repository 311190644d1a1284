"""The frames that carry results down a pipeline."""

from dataclasses import dataclass, field

from pipecat.frames.frames import DataFrame

from midsentence.actions.tools import Call
from midsentence.results import Turn
from midsentence.update import Update


@dataclass
class ParseFrame(DataFrame):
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
class TurnFrame(DataFrame):
    """One whole turn of a user's. It comes once, after the turn's last `ParseFrame`.

    Attributes:
        user_id: The transcription's.
        text: The words as they were recognised. `Form.hear` and `Tools.check` take these.
        prompt: The bot's words that the turn answers. None if an earlier turn has answered them.
        turn: What a program may act on, and what it should ask about again.
        calls: The calls that it asks for, if the processor was given tools. Run only those that are `sure`.
        interruptible: False, so that no turn is lost when the next one starts.
    """

    user_id: str
    text: str
    prompt: str | None
    turn: Turn
    calls: tuple[Call, ...]
    interruptible: bool = field(default=False, init=False)


Result = ParseFrame | TurnFrame
