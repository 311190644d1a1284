"""What every transcript format is read into."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from midsentence.errors import InputError
from midsentence.text.tokens import TimedWord

CueTimes = tuple[float | None, float | None]  # start and end, in seconds


class Passage(NamedTuple):
    """Some of one speaker's words.

    Attributes:
        line: Where it starts in the file.
        speaker: The name that the file gives, if any.
        pieces: Each is a word or more, with the finest times that the file has.
        closes: Whether it ends a sentence. Otherwise, what this speaker says next may go on with it.
        whole: Whether the file says that it is one utterance.
        cue: The times of the cue, segment, row or turn that it is from, as the file gives them. None where the file
            has only single words, or no times.
        cue_settings: Where its subtitle cue is shown, as the file writes that.
    """

    line: int
    speaker: str | None
    pieces: Sequence[TimedWord]
    closes: bool = False
    whole: bool = False
    cue: CueTimes | None = None
    cue_settings: str = ""

    @property
    def size(self) -> int:
        """Its characters, and one for the passage itself."""
        return 1 + sum(len(text) for text, _, _ in self.pieces)

    @property
    def is_timed(self) -> bool:
        return any(start is not None for _, start, _ in self.pieces)

    @property
    def is_section_break(self) -> bool:
        return self.closes and self.speaker is None and not self.pieces


def section_break(line: int) -> Passage:
    """After it, every speaker starts afresh, with no prompt."""
    return Passage(line=line, speaker=None, pieces=(), closes=True)


def cue_passage(line: int, speaker: str | None, text: str, start: float | None, end: float | None) -> Passage:
    """Words that are timed together, if at all."""
    cue = None if start is None and end is None else (start, end)
    return Passage(line=line, speaker=speaker, pieces=[(text, start, end)], cue=cue)


class LineError(InputError):
    """A fault in a transcript. The file's name is added by whoever opened it."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Give the line's number to a refusal inside the block."""
    try:
        yield
    except InputError as error:
        raise LineError(line, str(error)) from error
