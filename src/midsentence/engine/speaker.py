"""One speaker's state: the words heard, the forward layers' state after them, and where utterances start."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np

from midsentence.decoding.arrays import Floats
from midsentence.decoding.boundaries import Segmenter
from midsentence.decoding.segment import Prompt, Segment
from midsentence.engine.features import Features, features_of, segment_of
from midsentence.engine.graphs import Graphs
from midsentence.engine.vocabulary import Vocabulary
from midsentence.text.tokens import Token, new_record

# A state is 10 KB. Those of the last few words are kept, and one in thirty-two before; the rest are computed again.
_RECENT_STATES, _STATE_SPACING = 4, 32
Item = TypeVar("Item")


class _Tail(Sequence[Item]):
    """A list whose first items can be dropped without changing the others' indices."""

    __slots__ = ("_dropped", "items")

    def __init__(self, items: list[Item], dropped: int = 0) -> None:
        self.items, self._dropped = items, dropped

    def copy(self) -> "_Tail[Item]":
        return _Tail(self.items.copy(), self._dropped)

    def __len__(self) -> int:
        return self._dropped + len(self.items)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is slice:
            return self.items[index.start - self._dropped : index.stop - self._dropped]
        return self.items[index - self._dropped]

    def drop_before(self, index: int) -> None:
        del self.items[: index - self._dropped]
        self._dropped = index


@dataclass(slots=True, eq=False)
class _HeardWord:
    features: Features
    prompt: Prompt
    buffer: bytes  # bytes are smaller than arrays, and join faster
    scores: list[float]  # with `may_start`, the `Gap` before it
    may_start: bool
    state: Floats | None  # of the forward layers, after it
    undecided: int = 0  # the first gap that still waited after it


class Edge(NamedTuple):
    """Where an utterance starts, or where speech ends."""

    word_index: int
    token_index: int
    known_after: int = 0  # how many words it took to be sure of it


class SpeakerState:
    """Indices count from the start of speech."""

    def __init__(self, graphs: Graphs, vocabulary: Vocabulary, segmenter: Segmenter, prompt: Prompt) -> None:
        self._graphs, self._vocabulary, self._segmenter = graphs, vocabulary, segmenter
        self.prompt = prompt  # for the words still to come
        self._tokens: _Tail[Token] = _Tail([])
        self._words: _Tail[Any] = _Tail([])  # of _HeardWord
        self.starts = [Edge(0, 0)]  # of the utterances not yet released; all but the last have surely ended

    def copy(self) -> "SpeakerState":
        """A state that later words leave as it is. The two share their words, which never change once heard."""
        other = SpeakerState.__new__(SpeakerState)
        other.__dict__.update(self.__dict__, _tokens=self._tokens.copy(), _words=self._words.copy())
        other.starts = self.starts.copy()
        return other

    def hear(self, tokens: Sequence[Token]) -> None:
        first, words = len(self._tokens), self._words.items
        self._tokens.items += tokens
        for features in features_of(self._tokens, first, words[-1].features if words else None, self._vocabulary):
            state, buffer, scores = self._graphs.step_one(features.rows, features.cues, self.prompt.context, self.state)
            undecided = self._undecided
            word = _HeardWord(features, self.prompt, buffer.tobytes(), scores.tolist()[0], features.may_start, state)
            words.append(word)
            heard = len(self._words)
            if len(words) > _RECENT_STATES and (heard - 1 - _RECENT_STATES) % _STATE_SPACING:
                words[-1 - _RECENT_STATES].state = None
            cuts, word.undecided = self._segmenter.settle(self._words, heard, self.starts[-1].word_index, undecided)
            for cut in cuts:
                self.starts.append(self.edge(cut, heard))

    def forget(self, count: int) -> None:
        """Be as if the last `count` tokens had never come."""
        tokens, words = self._tokens.items, self._words.items
        del tokens[len(tokens) - count :]
        while words and words[-1].features.token_index >= len(self._tokens):
            words.pop()
        while len(self.starts) > 1 and self.starts[-1].known_after > len(self._words):
            self.starts.pop()

    def release(self) -> None:
        """Let go of the utterances that have ended, but for the last word, which gives cues, and a state before it."""
        del self.starts[:-1]
        last = self.starts[0].word_index - 1
        kept = last - last % _STATE_SPACING
        self._tokens.drop_before(self._words[last].features.token_index)
        self._words.drop_before(kept)
        words = self._words.items
        for index in range(last + 1 - kept):
            if words[index].buffer:
                words[index] = replace(words[index], buffer=b"")

    @property
    def state(self) -> Floats:
        """The forward layers' state after the last word."""
        words = self._words.items
        if not words:
            return self._graphs.rest(1)
        if words[-1].state is None:
            known = max(index for index, word in enumerate(words) if word.state is not None)
            state = words[known].state
            for word in words[known + 1 :]:
                state = self._graphs.step_one(word.features.rows, word.features.cues, word.prompt.context, state)[0]
            words[-1].state = state
        last_state: Floats = words[-1].state
        return last_state

    def open_utterances(self) -> list[tuple[Edge, Edge]]:
        """The words after the last sure boundary, divided as they would be if speech ended here."""
        start, end = self.starts[-1], new_record(Edge, (len(self._words), len(self._tokens), 0))
        if start.token_index == end.token_index:
            return []
        cuts = self._segmenter.pending_cuts(self._words, start.word_index, self._undecided)
        return list(pairwise([start, *map(self.edge, cuts), end])) if cuts else [(start, end)]

    def utterance(self, start: Edge, end: Edge) -> tuple[Segment, Floats]:
        """Its tokens, and its buffers [1, words, width]."""
        words = self._words[start.word_index : end.word_index]
        tokens = self._tokens[start.token_index : end.token_index]
        prompt = words[-1].prompt if words else self.prompt
        joined = b"".join([word.buffer for word in words])
        segment = segment_of(tokens, start.token_index, [word.features for word in words], prompt)
        return segment, np.ndarray((1, len(words), self._graphs.buffer_width), np.float32, joined)

    def identity(self, start: Edge, end: Edge) -> Hashable:
        """Equal for two extents only if all that was heard up to their ends is the same. They must hold a word."""
        last = self._words[end.word_index - 1]
        return last, start.word_index, tuple(self._tokens[last.features.token_index + 1 : end.token_index])

    def edge(self, word_index: int, known_after: int = 0) -> Edge:
        """Before a word, and any punctuation that opens it."""
        return Edge(word_index, self._words[word_index].features.opening_index, known_after)

    @property
    def _undecided(self) -> int:
        undecided: int = self._words.items[-1].undecided if self._words.items else 0
        return undecided
