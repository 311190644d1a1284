"""An utterance together with where it was said, and to whom."""

from typing import NamedTuple

from midsentence.results import Utterance
from midsentence.transcripts.passages import Passage


class Origin(NamedTuple):
    """The passage that a word was read from, and that passage's position in the transcript."""

    order: int
    passage: Passage


class Spoken(NamedTuple):
    """An utterance of a transcript or a stream."""

    utterance: Utterance
    origins: list[Origin]  # of each word
    place: str  # unique in its file: the line on which it begins, and its number there
    prompt: str | None
    addressee: str | None = None

    @property
    def origin(self) -> Origin:
        return self.origins[0]


def heard_live(utterance: Utterance, number: int, prompt: str | None = None) -> Spoken:
    """Wrap an utterance of a stream, which has no file."""
    origin = Origin(order=number, passage=Passage(line=number, speaker=utterance.speaker, pieces=()))
    return Spoken(utterance=utterance, origins=[origin] * len(utterance.words), place=str(number), prompt=prompt)
