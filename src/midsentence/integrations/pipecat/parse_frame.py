"""The frame that carries a parse down a pipeline."""

from dataclasses import dataclass, field

from pipecat.frames.frames import DataFrame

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
