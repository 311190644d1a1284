"""The English model: shared weights, a listener for each speaker, and bulk parsing."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from midsentence.decoding.decoder import Decoder, Stretch
from midsentence.decoding.listener import NeuralListener
from midsentence.results import Utterance
from midsentence.runtime.boundaries import all_cuts
from midsentence.runtime.features import Input, inputs_of
from midsentence.runtime.graphs import Floats, Graphs
from midsentence.runtime.model_file import ModelFile
from midsentence.runtime.vocabulary import PIECES
from midsentence.tokens import Token

_BATCH_WORDS = 256  # revised at a time; larger batches fall out of the processor's cache
_BATCH_SPEAKERS = 128
_RARE_WORDS = 10_000  # among which the probability of a word outside the vocabulary is shared


class NeuralModel:
    def __init__(self, model: ModelFile) -> None:
        self.lexicon, self.provenance = model.lexicon, model.provenance
        self.network = Graphs(model)
        self._decoder = Decoder(model.lexicon, model.senses)

    def tokens(self, text: str, offset: int, start: float | None, end: float | None) -> list[Token]:
        return self.lexicon.splitter.tokens(text, offset, start, end)

    def listener(self, split: bool, prompt: str | None = None) -> NeuralListener:
        return NeuralListener(self.network, self._decoder, self.lexicon, split)

    def parse(
        self, texts: Sequence[Sequence[Token]], split: bool, prompts: Sequence[str | None] | None = None
    ) -> list[list[Utterance]]:
        results: list[list[Utterance]] = [[] for _ in texts]
        inputs = {}
        for number, tokens in enumerate(texts):
            words = list(inputs_of(tokens, 0, None, self.lexicon.vocabulary))
            if words:
                inputs[number] = words
            elif tokens:
                results[number] = [self._decoder.only_marks(tokens)]
        by_length: defaultdict[int, list[tuple[int, Stretch, Floats]]] = defaultdict(list)
        order = sorted(inputs, key=lambda number: -len(inputs[number]))
        for at in range(0, len(order), _BATCH_SPEAKERS):
            numbers = order[at : at + _BATCH_SPEAKERS]
            for number, (buffers, scores) in zip(numbers, self._encode([inputs[n] for n in numbers]), strict=True):
                words, tokens = inputs[number], texts[number]
                cuts = all_cuts(scores, (word.allowed for word in words), split)
                edges = [(0, 0), *((cut, words[cut].first) for cut in cuts[1:]), (len(words), len(tokens))]
                for (first, first_token), (last, last_token) in pairwise(edges):
                    stretch = tokens[first_token:last_token], [word.token - first_token for word in words[first:last]]
                    by_length[last - first].append((number, stretch, buffers[first:last]))
        for length, waiting in by_length.items():
            size = max(_BATCH_WORDS // length, 1)
            for at in range(0, len(waiting), size):
                owners, stretches, all_buffers = zip(*waiting[at : at + size], strict=True)
                decisions = self.network.revise(np.stack(all_buffers), final=True)
                for number, utterance in zip(owners, self._decoder.decode(stretches, decisions, True), strict=True):
                    results[number].append(utterance)
        return [sorted(utterances, key=lambda utterance: utterance.words[0].offset) for utterances in results]

    def expectedness(self, texts: Sequence[Sequence[Token]]) -> list[float]:
        self.lexicon.labels.require_next_words()
        totals = []
        for tokens in texts:
            state, total = self.network.rest(1), 0.0
            for word in inputs_of(tokens, 0, None, self.lexicon.vocabulary):
                row = word.rows[PIECES]
                total += math.log(max(self.network.predict(state).item(row), 1e-12) / (1 if row else _RARE_WORDS))
                state = self.network.step_one(word, state)[0]
            totals.append(total)
        return totals

    def _encode(self, texts: list[list[Input]]) -> list[tuple[Floats, Floats]]:
        """Each text's buffers and boundary scores. The longest come first, so that the batch only ever shrinks."""
        rows = np.array([word.rows for words in texts for word in words], np.int64)
        cues = np.array([word.cues for words in texts for word in words], np.float32)
        lengths = np.array([len(words) for words in texts])
        firsts = lengths.cumsum() - lengths
        states = self.network.rest(len(texts))
        buffers, scores = (np.empty((len(rows), width), np.float32) for width in self.network.output_widths)
        for step in range(lengths[0]):
            places = firsts[lengths > step] + step
            states, buffers[places], scores[places] = self.network.step(
                rows[places], cues[places], states[: len(places)]
            )
        edges = pairwise([*firsts.tolist(), len(rows)])
        return [(buffers[first:last], scores[first:last]) for first, last in edges]
