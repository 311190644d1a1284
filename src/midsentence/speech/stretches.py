"""Cuts sound into stretches of speech at its pauses, as it arrives."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from midsentence.speech.audio import RATE, Samples
from midsentence.speech.voice import WINDOW, VoiceDetector

_SPEECH, _QUIET = 0.3, 0.15  # a probability between them changes nothing
_PAUSE = int(0.7 * RATE)
_PADDING = int(0.3 * RATE)  # for a word's soft start and end
_LONGEST = 24 * RATE  # Whisper hears 30 seconds at most
_FRAME = RATE // 10


class Stretch(NamedTuple):
    start: float  # in seconds
    samples: Samples  # empty in silence, and `start` is then the time now
    is_over: bool


def stretches(chunks: Iterable[Samples]) -> Iterator[Stretch]:
    """After each chunk: the stretches that it ended, and then the one under way."""
    detector = VoiceDetector()
    held, start = np.zeros(0, np.int16), 0  # the stretch under way, or else the padding for the next
    judged = 0  # like `start` and `quiet_since`, in samples from the first
    speaking, quiet_since = False, None
    for chunk in chunks:
        held = np.concatenate([held, chunk])
        for probability in detector.probabilities(chunk):
            if probability >= _SPEECH:
                speaking, quiet_since = True, None
            elif speaking and probability < _QUIET and quiet_since is None:
                quiet_since = judged
            judged += WINDOW
            is_too_long = judged - start > _LONGEST
            if not speaking:
                end = max(judged - _PADDING, start)
            elif quiet_since is not None and (judged - quiet_since > _PAUSE or is_too_long):
                end = min(quiet_since + _PADDING, judged)
                yield Stretch(start=start / RATE, samples=held[: end - start], is_over=True)
                speaking, quiet_since = False, None
            elif is_too_long:
                end = start + _quietest(held)
                yield Stretch(start=start / RATE, samples=held[: end - start], is_over=True)
            else:
                continue
            held, start = held[end - start :], end
        if speaking:
            yield Stretch(start=start / RATE, samples=held, is_over=False)
        else:
            yield Stretch(start=(start + len(held)) / RATE, samples=held[:0], is_over=False)
    if speaking:
        yield Stretch(start=start / RATE, samples=held, is_over=True)


def _quietest(samples: Samples) -> int:
    """Where to cut speech that has no pause: the quietest moment of its last third."""
    first = 2 * _LONGEST // 3
    loudness = np.abs(samples[first:_LONGEST].astype(np.float32)).reshape(-1, _FRAME).mean(1)
    return first + int(loudness.argmin()) * _FRAME + _FRAME // 2
