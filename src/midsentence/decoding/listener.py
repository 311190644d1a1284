"""One speaker's state in the English model."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from midsentence.decoding.decoder import Decoder, Stretch
from midsentence.results import Activation, Utterance
from midsentence.runtime.boundaries import Gap, pending_cuts, settle
from midsentence.runtime.features import Input, inputs_of
from midsentence.runtime.graphs import Decisions, Floats, Graphs
from midsentence.runtime.model_file import Lexicon
from midsentence.tokens import Token

# A state is 10 KB. Those of the last few words are kept, and one in thirty-two before; the rest are computed again.
_RECENT_STATES, _STATE_SPACING = 4, 32
_Edge = tuple[int, int]  # a place among the words, and a place among the tokens


class NeuralListener:
    """Its lists reach back to a kept state before the first open word; all places count from there."""

    def __init__(self, network: Graphs, decoder: Decoder, lexicon: Lexicon, split: bool) -> None:
        self._network, self._decoder, self._lexicon, self._split = network, decoder, lexicon, split
        self._tokens: list[Token] = []
        self._inputs: list[Input] = []
        self._gaps: list[Gap] = []
        self._undecided: list[int] = []  # after each word, the first gap still pending
        self._buffers: list[bytes] = []  # bytes are smaller than arrays, and join faster
        self._states = {0: network.rest(1)}  # by the number of words heard
        # Of each utterance not yet released: its first word, its first token, and how many words it took to know.
        self._starts = [(0, 0, 0)]
        self._settled: list[Utterance] = []  # the final form of the first of those, once read

    def hear(self, tokens: Sequence[Token]) -> None:
        first, inputs = len(self._tokens), self._inputs
        self._tokens += tokens
        for word in inputs_of(self._tokens, first, inputs[-1] if inputs else None, self._lexicon.vocabulary):
            state, buffer, scores = self._network.step_one(word, self._state(len(inputs)))
            inputs.append(word)
            self._buffers.append(buffer.tobytes())
            self._gaps.append(Gap(scores[0].tolist(), word.allowed))
            heard = len(inputs)
            self._states[heard] = state
            if (heard - _RECENT_STATES) % _STATE_SPACING:
                self._states.pop(heard - _RECENT_STATES, None)
            cuts, undecided = settle(self._gaps, heard, self._starts[-1][0], self._first_pending(), self._split)
            self._undecided.append(undecided)
            self._starts += [(cut, inputs[cut].first, heard) for cut in cuts]

    def prompt(self, text: str | None) -> None:
        """Models of format 1 have not learned prompts."""

    def forget(self, count: int) -> None:
        del self._tokens[len(self._tokens) - count :]
        while self._inputs and self._inputs[-1].token >= len(self._tokens):
            self._states.pop(len(self._inputs), None)
            for by_word in (self._inputs, self._gaps, self._undecided, self._buffers):
                by_word.pop()
        while len(self._starts) > 1 and self._starts[-1][2] > len(self._inputs):
            self._starts.pop()
        del self._settled[len(self._starts) - 1 :]

    def release(self) -> list[Utterance]:
        if len(self._starts) == 1:
            return []
        released = self._read_settled()
        self._starts, self._settled = self._starts[-1:], []
        self._drop_old_words()
        return released

    def read(self) -> list[Utterance]:
        return [*self._read_settled(), *self._read_open(final=False)]

    def finish(self) -> list[Utterance]:
        return [*self._read_settled(), *self._read_open(final=True)]

    def next_words(self, count: int) -> list[tuple[str, float]]:
        self._lexicon.labels.require_next_words()
        chances = self._network.predict(self._state(len(self._inputs)))[0, 1:]
        best = np.argsort(-chances, kind="stable")[:count]
        return [(self._lexicon.vocabulary.words[row], float(chances[row])) for row in best]

    def activations(self) -> list[Activation]:
        edges = [start[:2] for start in self._starts] + self._open_edges()[1:]
        found = []
        for first, last in pairwise(edges):
            if last[0] > first[0]:
                final = last is not edges[-1]
                found += self._decoder.activations(*self._revise(first, last, final), final)
        return found

    def _first_pending(self) -> int:
        return self._undecided[-1] if self._undecided else 0

    def _state(self, heard: int) -> Floats:
        if heard not in self._states:
            known = heard - heard % _STATE_SPACING
            state = self._states[known]
            for word in self._inputs[known:heard]:
                state = self._network.step_one(word, state)[0]
            self._states[heard] = state
        return self._states[heard]

    def _read_settled(self) -> list[Utterance]:
        for start, end in pairwise(self._starts[len(self._settled) :]):
            self._settled.append(self._read(start[:2], end[:2], final=True))
        return self._settled

    def _open_edges(self) -> list[_Edge]:
        start, end = self._starts[-1][:2], (len(self._inputs), len(self._tokens))
        if start[1] == end[1]:
            return []
        cuts = pending_cuts(self._gaps, start[0], self._first_pending(), self._split)
        return [start, *((cut, self._inputs[cut].first) for cut in cuts), end]

    def _read_open(self, final: bool) -> list[Utterance]:
        edges = self._open_edges()
        return [self._read(first, last, final or last is not edges[-1]) for first, last in pairwise(edges)]

    def _read(self, first: _Edge, last: _Edge, final: bool) -> Utterance:
        if first[0] == last[0]:
            return self._decoder.only_marks(self._tokens[first[1] : last[1]])
        stretch, decisions = self._revise(first, last, final)
        return self._decoder.decode([stretch], decisions, final)[0]

    def _revise(self, first: _Edge, last: _Edge, final: bool) -> tuple[Stretch, Decisions]:
        places = [word.token - first[1] for word in self._inputs[first[0] : last[0]]]
        buffers = np.frombuffer(b"".join(self._buffers[first[0] : last[0]]), np.float32).reshape(1, len(places), -1)
        return (self._tokens[first[1] : last[1]], places), self._network.revise(buffers, final)

    def _drop_old_words(self) -> None:
        """Keep the word before the open utterance, whose marks and time are cues, and a state from before that."""
        start, first_token, known_at = self._starts[0]
        words = (start - 1) - (start - 1) % _STATE_SPACING
        self._buffers[:start] = [b""] * start
        if not words:
            return
        tokens = self._inputs[words].token
        self._starts = [(start - words, first_token - tokens, known_at - words)]
        self._inputs = [w._replace(token=w.token - tokens, first=w.first - tokens) for w in self._inputs[words:]]
        self._undecided = [undecided - words for undecided in self._undecided[words:]]
        self._states = {heard - words: state for heard, state in self._states.items() if heard >= words}
        del self._tokens[:tokens], self._gaps[:words], self._buffers[:words]
