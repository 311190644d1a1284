"""A pretrained encoder that gives a state for each word. The teachers are built on it, and are never shipped."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from midsentence.text.annotation import Labelled
from midsentence.training.data.targets import Array
from midsentence.training.network.dropout import Dropout
from midsentence.training.network.precision import fast_products

LONGEST_SENTENCE = 110  # words
_MOST_PIECES = 3  # of a word, so that a sentence and its context fit the encoder
_MOST_CONTEXT = 60  # pieces


class Pretrained(NamedTuple):
    """A model on Hugging Face, at one commit."""

    name: str
    revision: str


class Pieces(NamedTuple):
    """One sentence, as an encoder reads it."""

    ids: list[int]
    edges: list[tuple[int, int]]  # the indices of each word's first and last piece


class PieceBatch(NamedTuple):
    ids: Array  # [B, T]
    edges: Array  # [B, N, 2]


class PieceCutter:
    def __init__(self, pretrained: Pretrained) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(pretrained.name, revision=pretrained.revision)
        self._first, self._separator = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        self.padding, self.mask = self.tokenizer.pad_token_id, self.tokenizer.mask_token_id
        self._ids = lru_cache(maxsize=200_000)(self._encode)

    def _encode(self, text: str, most: int) -> list[int]:
        ids: list[int] = self.tokenizer.backend_tokenizer.encode(text, add_special_tokens=False).ids
        return [*ids[:-1][: most - 1], ids[-1]] if ids else [self.tokenizer.unk_token_id]

    def cut(self, words: Sequence[Labelled], context: Sequence[str] = ()) -> Pieces:
        """The words with their punctuation, after each text of `context`."""
        ids, edges = [self._first], []
        for text in context:
            ids += [piece for word in text.split() for piece in self._ids(" " + word, 4)][-_MOST_CONTEXT:]
            ids.append(self._separator)
        for word in words:
            own = self._ids(word.text.replace("’", "'") if word.glued else " " + word.text, _MOST_PIECES)
            edges.append((len(ids), len(ids) + len(own) - 1))
            ids += own
            if word.punctuation and len(ids) < 2 * LONGEST_SENTENCE:
                ids += self._ids(word.punctuation[:3], 1)
        return Pieces([*ids, self._separator], edges)

    def batch(self, sentences: Sequence[Pieces]) -> PieceBatch:
        ids = np.full((len(sentences), max(len(pieces.ids) for pieces in sentences)), self.padding)
        edges = np.zeros((len(sentences), max(len(pieces.edges) for pieces in sentences), 2), np.int64)
        for row, pieces in enumerate(sentences):
            ids[row, : len(pieces.ids)], edges[row, : len(pieces.edges)] = pieces
        return PieceBatch(ids, edges)


class WordEncoder(nn.Module):
    def __init__(self, pretrained: Pretrained) -> None:
        super().__init__()
        self.cutter = PieceCutter(pretrained)
        # On a processor, the fused attention is ten times slower backwards on sentences this short.
        options: dict[str, Any] = {"attn_implementation": "eager", "add_pooling_layer": False, "dtype": torch.float32}
        options["attention_probs_dropout_prob"] = 0.0
        self.model = AutoModel.from_pretrained(pretrained.name, revision=pretrained.revision, **options)
        self.width: int = self.model.config.hidden_size
        # The top layers serve its pretraining task more than any other, and the bottom ones need not change.
        layers = self.model.encoder.layer
        self._frozen_layers = len(layers) // 6
        del layers[-self._frozen_layers :]
        for frozen in (self.model.embeddings, *layers[: self._frozen_layers]):
            frozen.requires_grad_(False)
        self.model.embeddings.dropout = Dropout()
        for layer in layers:
            layer.output.dropout = layer.attention.output.dropout = Dropout()

    def forward(self, batch: PieceBatch, additions: Tensor | None = None) -> Tensor:
        """[B, N, width]: the mean of each word's first and last piece. `additions` go into its first piece's state."""
        first, last = (edge.unsqueeze(-1).expand(-1, -1, self.width) for edge in batch.edges.unbind(2))
        ignored = (batch.ids == self.cutter.padding)[:, None, None, :] * -1e4
        states = self.model.embeddings(batch.ids)
        with fast_products():
            for number, layer in enumerate(self.model.encoder.layer):
                if additions is not None and number == self._frozen_layers:
                    states = states.scatter_add(1, first, additions * (first > 0))
                states = layer(states, ignored)
        word_states: Tensor = (states.gather(1, first) + states.gather(1, last)) / 2
        return word_states
