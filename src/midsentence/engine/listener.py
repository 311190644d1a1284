"""Reads one speaker's utterances off their state."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from midsentence.decoding.segment import MOST_EARLIER_WORDS, REACH, Segment
from midsentence.engine.graphs import Graphs
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.prompts import PromptReader
from midsentence.engine.reader import Decoder, only_punctuation
from midsentence.engine.speaker import Edge, SpeakerState
from midsentence.engine.windows import LONGEST_READ_WHOLE, WindowReader
from midsentence.results import Activation, Clause, Utterance
from midsentence.text.tokens import Token

_Read = tuple[Segment, Utterance]


class NeuralListener:
    """See `midsentence.engine.protocol.Listener`."""

    def __init__(
        self, speaker: SpeakerState, graphs: Graphs, decoder: Decoder, lexicon: Lexicon, prompts: PromptReader
    ) -> None:
        self._speaker, self._graphs, self._decoder = speaker, graphs, decoder
        self._lexicon, self._prompts = lexicon, prompts
        self._released: list[Segment] = []  # the last few, which a correction may still reach
        self._ended: list[_Read] = []  # the final form of the utterances that have surely ended, once read
        self._windows = WindowReader(speaker, graphs, decoder)

    def hear(self, tokens: Sequence[Token]) -> None:
        self._speaker.hear(tokens)

    def prompt(self, text: str | None) -> None:
        self._speaker.prompt = self._prompts.read(text)

    def forget(self, count: int) -> None:
        self._speaker.forget(count)
        self._windows.forget(self._speaker.words_heard)
        del self._ended[len(self._speaker.starts) - 1 :]

    def release(self) -> list[Utterance]:
        if len(self._speaker.starts) == 1:
            return []
        ended = self._read_ended()
        self._released, self._ended = self._earlier(ended), []
        if len(self._released[-1].token_indices) >= MOST_EARLIER_WORDS:
            del self._released[:-1]
        self._speaker.release()
        self._windows.clear()
        return [utterance for _, utterance in ended]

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

    def _read_ended(self) -> list[_Read]:
        starts = self._speaker.starts
        while (number := len(self._ended)) < len(starts) - 1:
            self._ended.append(self._read(starts[number], starts[number + 1], self._ended, finished=True))
        return self._ended

    def _read_all(self, finished: bool) -> list[Utterance]:
        read, extents = self._read_ended().copy(), self._speaker.open_utterances()
        for start, end in extents:
            read.append(self._read(start, end, read, finished or end is not extents[-1][1]))
        return [utterance for _, utterance in read]

    def _read(self, start: Edge, end: Edge, before: list[_Read], finished: bool) -> _Read:
        segment, buffers = self._speaker.utterance(start, end)
        if not segment.token_indices:
            return segment, only_punctuation(segment.tokens)
        if not finished and len(segment.token_indices) >= LONGEST_READ_WHOLE:
            return segment, self._windows.read(start, end, self._earlier(before))
        decisions = self._graphs.revise(buffers, [segment.closing], finished)
        return segment, self._decoder.decode([segment], [self._earlier(before)], decisions, finished)[0]

    def _earlier(self, before: list[_Read]) -> list[Segment]:
        if not before:
            return self._released
        return [*self._released, *(segment for segment, _ in before[-REACH:])][-REACH:]
