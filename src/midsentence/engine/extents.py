"""Reads the utterances between two edges of one speaker's words, and runs no graph twice on the same ones.

A long open utterance is read again only from a split point some way back, which bounds what a word costs. Split points
are chosen at fixed lengths, in the reading then shown, and that reading stands for the words before the point until the
utterance is finished. So the result depends on the words heard, and not on the calls that brought them.
"""

from collections.abc import Hashable, Sequence

from midsentence.decoding.arrays import Floats
from midsentence.decoding.scores import Decisions
from midsentence.decoding.segment import Segment
from midsentence.decoding.splicing import spliced
from midsentence.decoding.split_points import SplitPoint, best_split_point
from midsentence.engine.graphs import Graphs
from midsentence.engine.reader import Decoder, only_punctuation
from midsentence.engine.recent import Recent
from midsentence.engine.speaker import Edge, SpeakerState
from midsentence.results import Utterance

LONGEST_READ_WHOLE = 40  # words
_STRIDE = 12  # words between one choice of a split point and the next
_LONGEST_WINDOW, _SHORTEST_WINDOW = 26, 12  # words after a split point, when it is chosen

Reading = tuple[Segment, Utterance]


class ExtentReader:
    """It serves one speaker's state, and every copy of it."""

    def __init__(self, graphs: Graphs, decoder: Decoder) -> None:
        self._graphs, self._decoder = graphs, decoder
        self._readings: Recent[Reading] = Recent(4)
        self._final_decisions: Recent[Decisions] = Recent(4)  # of utterances that looked complete
        self._split_points: Recent[tuple[SplitPoint | None]] = Recent(2)

    def read(
        self, speaker: SpeakerState, start: Edge, end: Edge, earlier: Sequence[Segment], finished: bool
    ) -> Reading:
        """`earlier` are the utterances that it may correct."""
        if start.word_index == end.word_index:
            segment = speaker.utterance(start, end)[0]
            return segment, only_punctuation(segment.tokens)
        words = speaker.identity(start, end)
        key = words, finished, *[len(segment.tokens) for segment in earlier]
        if reading := self._readings.get(key):
            return reading
        whole, buffers = speaker.utterance(start, end)
        utterance = None
        if not finished and (point := self._split_point(speaker, start, end.word_index, earlier)):
            before, window = whole.divided(point.word_index)
            decisions = self._graphs.revise(buffers[:, point.word_index :], [window.closing], final=False)
            utterance = spliced(whole, point, self._decoder.decode([window], [[before]], decisions, finished=False)[0])
        if utterance is None:
            decisions = self._decisions(words, whole, buffers, finished)
            (utterance,) = self._decoder.decode([whole], [earlier], decisions, finished)
        return self._readings.keep(key, (whole, utterance))

    def _decisions(self, words: Hashable, segment: Segment, buffers: Floats, finished: bool) -> Decisions:
        if finished and (known := self._final_decisions.get(words)):
            return known
        decisions = self._graphs.revise(buffers, [segment.closing], finished)
        return self._final_decisions.keep(words, decisions) if not finished and decisions.is_final.item() else decisions

    def _split_point(
        self, speaker: SpeakerState, start: Edge, end: int, earlier: Sequence[Segment]
    ) -> SplitPoint | None:
        """For an open utterance that has reached the word index `end`. With none, it is read whole."""
        beyond = end - start.word_index - LONGEST_READ_WHOLE - 1
        if beyond < 0:
            return None
        chosen_at = speaker.edge(end - 1 - beyond % _STRIDE)
        key = speaker.identity(start, chosen_at)
        if known := self._split_points.get(key):
            return known[0]
        segment, reading = self.read(speaker, start, chosen_at, earlier, finished=False)
        words = len(segment.token_indices)
        choices = range(words - _LONGEST_WINDOW, words - _SHORTEST_WINDOW + 1)
        point = best_split_point(reading, segment.token_indices, choices)
        point = point or self._split_point(speaker, start, chosen_at.word_index, earlier)
        return self._split_points.keep(key, (point,))[0]
