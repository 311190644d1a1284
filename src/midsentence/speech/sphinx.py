"""PocketSphinx, which comes with its model and truly streams."""

import math
import re
from difflib import SequenceMatcher
from itertools import islice

from pocketsphinx import Decoder

from midsentence.speech.audio import RATE, Samples
from midsentence.speech.recogniser import Choose
from midsentence.text.tokens import TimedWord

_FRAMES_A_SECOND = 100
_PATHS = 300  # most of them repeat another's words
# It reports path scores shifted down by ten bits, with its language model's weighted about ninefold.
_SCALE = 1024 / 9.5


class Sphinx:
    """A recogniser for `listen` that needs no download, and makes far more errors than Whisper."""

    weight = 0.4
    partial_seconds = 0.25

    def __init__(self) -> None:
        self._decoder = Decoder(samprate=RATE, loglevel="FATAL")
        self._fed = 0

    def partial(self, samples: Samples) -> list[TimedWord]:
        if not self._fed:
            self._decoder.start_utt()
        self._decoder.process_raw(samples[self._fed :].tobytes())
        self._fed = len(samples)
        return self._words()

    def final(self, samples: Samples, choose: Choose) -> list[TimedWord]:
        """Decodes the stretch again: heard whole, it is normalised far better."""
        if self._fed:
            self._decoder.end_utt()
            self._fed = 0
        self._decoder.start_utt()
        self._decoder.process_raw(samples.tobytes(), full_utt=True)
        self._decoder.end_utt()
        best = self._words()
        paths = [path for path in islice(self._decoder.nbest() or (), _PATHS) if path and path.hypstr and path.score]
        if not best or not paths:
            return best
        alternatives = [(path.hypstr, _SCALE * math.log(path.score)) for path in paths]
        # Its own choice comes from another search, and may be missing from the list.
        own = " ".join(word for word, _, _ in best), max(score for _, score in alternatives)
        return _timed_like(choose([own, *alternatives]).split(), best)

    def _words(self) -> list[TimedWord]:
        return [
            (re.sub(r"\(\d+\)$", "", s.word), s.start_frame / _FRAMES_A_SECOND, (s.end_frame + 1) / _FRAMES_A_SECOND)
            for s in self._decoder.seg() or ()
            if s.word[0] not in "<[("  # silence and noises
        ]


def _timed_like(words: list[str], timed: list[TimedWord]) -> list[TimedWord]:
    """Its alternatives have no times, so words that differ from the best path share those of what they replace."""
    found: list[TimedWord] = []
    for kind, a, b, c, d in SequenceMatcher(None, [word[0] for word in timed], words, autojunk=False).get_opcodes():
        if kind == "equal":
            found += timed[a:b]
        else:
            start = timed[a][1] if a < len(timed) else timed[-1][2]
            found += [(word, start, timed[b - 1][2] if b > a else start) for word in words[c:d]]
    return found
