"""Reads one speaker's utterances off their state."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from midsentence.decoding.segment import MOST_EARLIER_WORDS, REACH, Segment
from midsentence.engine.extents import ExtentReader, Reading
from midsentence.engine.graphs import Graphs
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.prompts import PromptReader
from midsentence.engine.reader import Decoder
from midsentence.engine.speaker import SpeakerState
from midsentence.results import Activation, Clause, Utterance
from midsentence.text.tokens import Token


class NeuralListener:
    """See `midsentence.engine.protocol.Listener`."""

    def __init__(
        self, speaker: SpeakerState, graphs: Graphs, decoder: Decoder, lexicon: Lexicon, prompts: PromptReader
    ) -> None:
        self._speaker, self._graphs, self._decoder = speaker, graphs, decoder
        self._lexicon, self._prompts = lexicon, prompts
        self._extents = ExtentReader(graphs, decoder)
        self._released: list[Segment] = []  # the last few, which a correction may still reach
        # The final form of the utterances that have surely ended, once read. Copies share it until one is taken back.
        self._ended: dict[int, Reading] = {}

    def hear(self, tokens: Sequence[Token]) -> None:
        self._speaker.hear(tokens)

    def prompt(self, text: str | None) -> None:
        self._speaker.prompt = self._prompts.read(text)

    def forget(self, count: int) -> None:
        ended = len(self._speaker.starts)
        self._speaker.forget(count)
        if (left := len(self._speaker.starts)) < ended:
            self._ended = {number: reading for number, reading in self._ended.copy().items() if number < left - 1}

    def release(self) -> list[Utterance]:
        if len(self._speaker.starts) == 1:
            return []
        ended = self._read_ended()
        released, self._ended = self._earlier(ended), {}
        self._released = released[-1:] if len(released[-1].token_indices) >= MOST_EARLIER_WORDS else released
        self._speaker.release()
        self._extents = ExtentReader(self._graphs, self._decoder)  # nothing that it remembers is asked for again
        return [utterance for _, utterance in ended]

    def frozen(self) -> "NeuralListener":
        other = NeuralListener.__new__(NeuralListener)
        other.__dict__.update(self.__dict__, _speaker=self._speaker.copy())
        return other

    def read(self) -> list[Utterance]:
        return self._read_all(finished=False)

    def finish(self) -> list[Utterance]:
        return self._read_all(finished=True)

    def amend(self, utterances: Sequence[Utterance]) -> dict[int, tuple[Clause, ...]]:
        return self._decoder.amend(utterances, self._speaker.prompt)

    def next_words(self, count: int) -> list[tuple[str, float]]:
        self._lexicon.labels.require_next_words()
        probabilities = self._graphs.predict(self._speaker.state)[0, 1:]
        best = np.argsort(-probabilities, kind="stable")[:count]
        return [(self._lexicon.vocabulary.words[row], float(probabilities[row])) for row in best]

    def activations(self) -> list[Activation]:
        extents = [*pairwise(self._speaker.starts), *self._speaker.open_utterances()]
        found = []
        for extent, utterance in zip(extents, self.read(), strict=True):
            segment, buffers = self._speaker.utterance(*extent)
            if segment.token_indices:
                finished = extent is not extents[-1]
                decisions = self._graphs.revise(buffers, [segment.closing], finished)
                found += self._decoder.activations(segment, decisions, utterance, finished)
        return found

    def _read_ended(self) -> list[Reading]:
        read: list[Reading] = []
        for number, (start, end) in enumerate(pairwise(self._speaker.starts)):
            if number not in self._ended:
                self._ended[number] = self._extents.read(self._speaker, start, end, self._earlier(read), finished=True)
            read.append(self._ended[number])
        return read

    def _read_all(self, finished: bool) -> list[Utterance]:
        read, extents = self._read_ended(), self._speaker.open_utterances()
        for start, end in extents:
            is_finished = finished or end is not extents[-1][1]
            read.append(self._extents.read(self._speaker, start, end, self._earlier(read), is_finished))
        return [utterance for _, utterance in read]

    def _earlier(self, before: list[Reading]) -> list[Segment]:
        if not before:
            return self._released
        return [*self._released, *(segment for segment, _ in before[-REACH:])][-REACH:]
