"""A model file at work: shared weights, a listener for each speaker, and bulk parsing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from midsentence.decoding.arrays import Floats
from midsentence.decoding.boundaries import Segmenter
from midsentence.decoding.context_window import ContextWindow
from midsentence.decoding.formatting import restored_words
from midsentence.decoding.segment import REACH, Prompt, Segment
from midsentence.editing.punctuating import Restored
from midsentence.engine.context_reader import ContextReader
from midsentence.engine.equal_lengths import equal_length_batches
from midsentence.engine.features import Features, features_of, segment_of
from midsentence.engine.graphs import Graphs
from midsentence.engine.listener import NeuralListener
from midsentence.engine.model_file import ModelFile
from midsentence.engine.prompts import PromptReader
from midsentence.engine.protocol import Assessment, Detail
from midsentence.engine.reader import Decoder, only_punctuation
from midsentence.engine.slot_reader import SlotReader, slot_reader_for
from midsentence.engine.speaker import SpeakerState
from midsentence.engine.value_checker import ValueChecker
from midsentence.engine.vocabulary import PIECES, UNKNOWN
from midsentence.results import Utterance
from midsentence.text.tokens import Token

_BATCH_SPEAKERS = 128
_RARE_WORDS = 10_000  # among which the probability of a word outside the vocabulary is shared


class _Encoded(NamedTuple):
    """What the forward layers make of one text's words."""

    buffers: Floats
    boundaries: Floats
    log_probability: float


class _Waiting(NamedTuple):
    """An utterance that waits for others of its length."""

    text_number: int
    segment: Segment
    earlier: Sequence[Segment]
    buffers: Floats


class NeuralModel:
    """See `midsentence.engine.protocol.Model`."""

    def __init__(self, model: ModelFile, region: str | None = None) -> None:
        self.lexicon, self.provenance = model.lexicon, model.provenance
        self.graphs = Graphs(model)
        self.restores, self._thresholds = "formatting" in model.lexicon.labels.learned, model.thresholds
        self.slots = SlotReader(model) if "slots" in model.lexicon.labels.learned else None
        self._context = ContextReader(self.graphs, model.lexicon.vocabulary)
        learned, values = model.lexicon.labels.learned, None
        if "values" in learned:
            values = ValueChecker(self._slots_for_values, "value_labels" in learned, model.thresholds)
        self._decoder = Decoder(model, self.graphs, self._context, values, region)
        self._prompts = PromptReader(self.graphs, model.lexicon)
        self._segmenters = {split: Segmenter(model.thresholds, split) for split in (False, True)}

    def tokens(self, text: str, offset: int, start: float | None, end: float | None) -> list[Token]:
        return self.lexicon.splitter.tokens(text, offset, start, end, self.lexicon.vocabulary.is_word)

    def listener(self, split: bool, prompt: str | None = None) -> NeuralListener:
        speaker = SpeakerState(
            self.graphs, self.lexicon.vocabulary, self._segmenters[split], self._prompts.read(prompt)
        )
        return NeuralListener(speaker, self.graphs, self._decoder, self.lexicon, self._prompts)

    def parse(
        self,
        texts: Sequence[Sequence[Token]],
        split: bool,
        prompts: Sequence[str | None] | None = None,
        detail: Detail = Detail.EVERYTHING,
    ) -> list[list[Utterance]]:
        read = [self._prompts.read(prompt) for prompt in prompts or [None] * len(texts)]
        return self._parse(texts, split, read, detail, predicts=False)[0]

    def assess(self, texts: Sequence[Sequence[Token]], prompt: str | None) -> list[Assessment]:
        self.lexicon.labels.require_next_words()
        read = self._prompts.read(prompt)
        parses, log_probabilities = self._parse(texts, True, [read] * len(texts), Detail.EVERYTHING, predicts=True)
        return [Assessment(*pair, asks_for=read.asks_for) for pair in zip(parses, log_probabilities, strict=True)]

    def restore(self, runs: Sequence[Sequence[Token]]) -> list[list[Restored]]:
        prompt = self._prompts.read(None)
        segments = [Segment(tokens=run, token_indices=range(len(run)), closing=(), prompt=prompt) for run in runs]
        return [
            restored_words(scores, self._thresholds) for scores in self._context.read([*map(ContextWindow, segments)])
        ]

    def _slots_for_values(self) -> SlotReader | None:
        """An English model with no slot network of its own borrows the bundled one."""
        return slot_reader_for(self) if self.provenance.get("language") == "English" else self.slots

    def _parse(
        self, texts: Sequence[Sequence[Token]], split: bool, prompts: Sequence[Prompt], detail: Detail, predicts: bool
    ) -> tuple[list[list[Utterance]], list[float]]:
        words = [list(features_of(tokens, 0, None, self.lexicon.vocabulary)) for tokens in texts]
        parses = [
            [only_punctuation(tokens)] if tokens and not own else [] for tokens, own in zip(texts, words, strict=True)
        ]
        log_probabilities = [0.0] * len(texts)
        waiting: list[_Waiting] = []
        order = sorted((number for number, own in enumerate(words) if own), key=lambda number: -len(words[number]))
        for first in range(0, len(order), _BATCH_SPEAKERS):
            numbers = order[first : first + _BATCH_SPEAKERS]
            encodings = self._encode([words[n] for n in numbers], [prompts[n] for n in numbers], predicts)
            for number, encoded in zip(numbers, encodings, strict=True):
                log_probabilities[number] = encoded.log_probability
                waiting += self._divide(number, texts[number], words[number], prompts[number], encoded, split)
        for batch in equal_length_batches(waiting, lambda entry: len(entry.buffers)):
            owners, segments, earlier, buffers = zip(*batch, strict=True)
            decisions = self.graphs.revise(np.array(buffers), [segment.closing for segment in segments], final=True)
            decoded = self._decoder.decode(segments, earlier, decisions, finished=True, detail=detail)
            for number, utterance in zip(owners, decoded, strict=True):
                parses[number].append(utterance)
        for utterances in parses:
            utterances.sort(key=lambda utterance: utterance.words[0].offset)
        return parses, log_probabilities

    def _divide(
        self,
        number: int,
        tokens: Sequence[Token],
        words: list[Features],
        prompt: Prompt,
        encoded: _Encoded,
        split: bool,
    ) -> Iterator[_Waiting]:
        starts = self._segmenters[split].starts(encoded.boundaries, (word.may_start for word in words))
        edges = [(0, 0), *((start, words[start].opening_index) for start in starts[1:]), (len(words), len(tokens))]
        segments: list[Segment] = []
        for (first, first_token), (end, end_token) in pairwise(edges):
            segment = segment_of(tokens[first_token:end_token], first_token, words[first:end], prompt)
            yield _Waiting(number, segment, segments[-REACH:], encoded.buffers[first:end])
            segments.append(segment)

    def _encode(self, texts: list[list[Features]], prompts: list[Prompt], predicts: bool) -> list[_Encoded]:
        """The longest texts come first, so that the batch only ever shrinks."""
        rows = np.array([word.rows for words in texts for word in words], np.int64)
        cues = np.array([word.cues for words in texts for word in words], np.float32)
        contexts = np.concatenate([prompt.context for prompt in prompts])
        lengths = np.array([len(words) for words in texts])
        firsts = lengths.cumsum() - lengths
        states, log_probabilities = self.graphs.rest(len(texts)), np.zeros(len(texts))
        buffers = np.empty((len(rows), self.graphs.buffer_width), np.float32)
        scores = np.empty((len(rows), self.graphs.gaps), np.float32)
        for step in range(lengths[0]):
            indices = firsts[lengths > step] + step
            speaking = len(indices)
            if predicts:
                word_rows = rows[indices, PIECES]
                expected = self.graphs.predict(states[:speaking])[np.arange(speaking), word_rows].clip(1e-12)
                log_probabilities[:speaking] += np.log(expected / np.where(word_rows == UNKNOWN, _RARE_WORDS, 1))
            outputs = self.graphs.step(rows[indices], cues[indices], contexts[:speaking], states[:speaking])
            states, buffers[indices], scores[indices] = outputs
        columns = zip(firsts.tolist(), (firsts + lengths).tolist(), log_probabilities.tolist(), strict=True)
        return [_Encoded(buffers[first:end], scores[first:end], total) for first, end, total in columns]
