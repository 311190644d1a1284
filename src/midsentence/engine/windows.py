"""Bounds what a word costs in a long open utterance, by reading only a window of its last words again.

At fixed lengths, a seam is chosen some way back in the reading then shown. That reading stands for the words before the
seam until the utterance is finished. So the result depends on the words heard, and not on the calls that brought them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from midsentence.decoding.arrays import Floats
from midsentence.decoding.seams import Seam, best_seam
from midsentence.decoding.segment import Segment
from midsentence.decoding.splicing import spliced
from midsentence.engine.graphs import Graphs
from midsentence.engine.reader import Decoder
from midsentence.engine.speaker import Edge, SpeakerState
from midsentence.results import Utterance

LONGEST_READ_WHOLE = 40  # words
_STRIDE = 12  # words between one choice of a seam and the next
_LONGEST_WINDOW, _SHORTEST_WINDOW = 26, 12  # words, when its seam is chosen
_STRIDES_KEPT = 2  # a revocation that goes further back finds the seams again from the start


class _Stride(NamedTuple):
    """The seam for an utterance that has grown past `end`. With none, it is read whole."""

    end: Edge
    seam: Seam | None


class WindowReader:
    def __init__(self, speaker: SpeakerState, graphs: Graphs, decoder: Decoder) -> None:
        self._speaker, self._graphs, self._decoder = speaker, graphs, decoder
        self._start: Edge | None = None
        self._strides: list[_Stride] = []
        self._ready: tuple[Edge, Utterance] | None = None  # the reading in which the next seam will be chosen

    def read(self, start: Edge, end: Edge, earlier: Sequence[Segment]) -> Utterance:
        """The open utterance between two edges. `earlier` are the utterances that it may correct."""
        if start != self._start:
            self.clear()
            self._start = start
        strides = self._strides
        first = strides[-1].end.word_index + _STRIDE if strides else start.word_index + LONGEST_READ_WHOLE
        seam = strides[-1].seam if strides else None
        for word_index in range(first, end.word_index, _STRIDE):
            edge = self._speaker.edge(word_index)
            reading = self._read(start, edge, seam, earlier)
            token_indices = self._speaker.utterance(start, edge)[0].token_indices
            choices = range(len(token_indices) - _LONGEST_WINDOW, len(token_indices) - _SHORTEST_WINDOW + 1)
            seam = best_seam(reading, token_indices, choices) or seam
            strides.append(_Stride(end=edge, seam=seam))
        del strides[:-_STRIDES_KEPT]
        return self._read(start, end, seam, earlier)

    def forget(self, words_left: int) -> None:
        """Drop what was worked out from words that the speaker no longer has."""
        self._strides = [stride for stride in self._strides if stride.end.word_index < words_left]
        self._ready = None

    def clear(self) -> None:
        self.forget(words_left=0)

    def _read(self, start: Edge, end: Edge, seam: Seam | None, earlier: Sequence[Segment]) -> Utterance:
        if self._ready is not None and self._ready[0] == end:
            return self._ready[1]
        whole, buffers = self._speaker.utterance(start, end)
        utterance = None
        if seam is not None:
            before, window = whole.divided(seam.word_index)
            utterance = spliced(whole, seam, self._decode(window, buffers[:, seam.word_index :], [before]))
        utterance = utterance or self._decode(whole, buffers, earlier)
        ends_stride = (len(whole.token_indices) - LONGEST_READ_WHOLE) % _STRIDE == 0
        self._ready = (end, utterance) if ends_stride else None
        return utterance

    def _decode(self, segment: Segment, buffers: Floats, earlier: Sequence[Segment]) -> Utterance:
        decisions = self._graphs.revise(buffers, [segment.closing], final=False)
        return self._decoder.decode([segment], [earlier], decisions, finished=False)[0]
