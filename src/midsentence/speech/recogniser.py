"""What `listen` needs from a recogniser."""

from collections.abc import Callable
from typing import Protocol

from midsentence.speech.audio import Samples
from midsentence.text.tokens import TimedWord

Choose = Callable[[list[tuple[str, float]]], str]  # picks one of (text, natural log probability)


class Recogniser(Protocol):
    """It serves one speaker at a time. Times count from the start of the samples."""

    weight: float  # the parser's say in re-ranking its alternatives
    partial_seconds: float  # how much more sound is worth a new partial result

    def partial(self, samples: Samples) -> list[TimedWord]:
        """The words of a stretch of speech so far. Until `final`, each call's samples extend the last one's."""

    def final(self, samples: Samples, choose: Choose) -> list[TimedWord]:
        """The words of the whole stretch: those of the alternative that `choose` picks."""


def shifted(words: list[TimedWord], by: float) -> list[TimedWord]:
    def shift(time: float | None) -> float | None:
        return None if time is None else round(time + by, 2)

    return [(text, shift(start), shift(end)) for text, start, end in words]
