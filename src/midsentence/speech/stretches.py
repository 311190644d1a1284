"""Cuts sound into stretches of speech at its pauses, as it arrives."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps

from midsentence.speech.audio import RATE, Samples

_VOICE = VadOptions(threshold=0.3, min_silence_duration_ms=700, speech_pad_ms=300)
_LONGEST = 24 * RATE  # Whisper hears 30 seconds at most
_FRAME = RATE // 10


class Stretch(NamedTuple):
    start: float  # in seconds
    samples: Samples  # empty in silence, and `start` is then the time now
    is_over: bool


def stretches(chunks: Iterable[Samples]) -> Iterator[Stretch]:
    """After each chunk: the stretches that it ended, and then the one under way."""
    held, passed = np.zeros(0, np.int16), 0
    speaking = False
    for chunk in chunks:
        held = np.concatenate([held, chunk])
        while True:
            spans = get_speech_timestamps(held[: _LONGEST + RATE].astype(np.float32) / 32768, _VOICE)
            if not spans and not speaking:
                dropped = max(min(len(held), _LONGEST) - RATE, 0)  # a second is kept, for a word's soft start
                held, passed = held[dropped:], passed + dropped
                if len(held) > RATE:
                    continue
                yield Stretch((passed + len(held)) / RATE, held[:0], False)
                break
            first, end = (0 if speaking else spans[0]["start"]), (spans[0]["end"] if spans else len(held) - 1)
            held, passed, end = held[first:], passed + first, end - first
            if end > _LONGEST or (first and len(held) > _LONGEST):
                end = min(end, _quietest(held))
            speaking = end >= len(held)
            yield Stretch(passed / RATE, held[:end], not speaking)
            if speaking:
                break
            held, passed = held[end:], passed + end
    if speaking:
        yield Stretch(passed / RATE, held, True)


def _quietest(samples: Samples) -> int:
    """Where to cut speech that has no pause: the quietest moment of its last third."""
    first = 2 * _LONGEST // 3
    loudness = np.abs(samples[first:_LONGEST].astype(np.float32)).reshape(-1, _FRAME).mean(1)
    return first + int(loudness.argmin()) * _FRAME + _FRAME // 2
