"""Makes more sentences like those given, by having a masked language model choose other words (Jiao et al. 2020)."""

from collections.abc import Callable, Sequence
from random import Random

import torch
from transformers import AutoModelForMaskedLM

from midsentence.text.annotation import Labelled, Sentence
from midsentence.training.data.plan import batches_by_length
from midsentence.training.distillation.encoder import LONGEST_SENTENCE, PieceCutter, Pieces, Pretrained
from midsentence.training.loop import as_tensors
from midsentence.training.network.precision import fast_products

_CHOICES = 40
_TEMPERATURE = 1.1

MayChange = Callable[[Sequence[Labelled], int], bool]  # of a sentence's words, and the index of one


class Reworder:
    def __init__(self, pretrained: Pretrained) -> None:
        self._cutter = PieceCutter(pretrained)
        model = AutoModelForMaskedLM.from_pretrained(pretrained.name, revision=pretrained.revision, dtype=torch.float32)
        self._encoder, self._head = model.eval().children()
        spellings = self._cutter.tokenizer.convert_ids_to_tokens(list(range(model.config.vocab_size)))
        marks_starts = any(piece.startswith("Ġ") for piece in spellings)  # as byte-pair vocabularies do
        self._words = [
            piece.removeprefix("Ġ") if piece.startswith("Ġ") or not marks_starts else "" for piece in spellings
        ]
        is_word = [word.isalpha() and word.isascii() and (len(word) > 1 or word in "aI") for word in self._words]
        self._banned = torch.tensor(is_word).logical_not() * -1e4

    @torch.no_grad()
    def reword(
        self, sentences: Sequence[Sentence], share: float, may_change: MayChange, batch_words: int, random: Random
    ) -> list[Sentence]:
        """With about `share` of their words chosen again. All labels stay as they were."""
        torch.manual_seed(random.getrandbits(32))
        reworded = list(sentences)
        masked = [(n, *self._mask(s.words, share, may_change, random)) for n, s in enumerate(sentences)]
        for batch in batches_by_length([entry for entry in masked if entry[1]], lambda e: len(e[2].ids), batch_words):
            ids = as_tensors(self._cutter.batch([pieces for _, _, pieces in batch]).ids)
            with fast_products():
                states = self._encoder(ids, attention_mask=ids != self._cutter.padding)[0]
                scores = self._head(states[ids == self._cutter.mask]).float() + self._banned
            best, choices = scores.topk(_CHOICES)
            drawn = iter(choices.gather(1, (best / _TEMPERATURE).softmax(-1).multinomial(1))[:, 0].tolist())
            for number, indices, _ in batch:
                words = list(reworded[number].words)
                for index in indices:
                    words[index] = words[index]._replace(text=self._words[next(drawn)])
                reworded[number] = reworded[number]._replace(words=tuple(words))
        return reworded

    def _mask(
        self, words: Sequence[Labelled], share: float, may_change: MayChange, random: Random
    ) -> tuple[list[int], Pieces]:
        """Neighbours are never masked together, since each word is chosen without knowing the others' choices."""
        indices: list[int] = []
        for index, word in enumerate(words if 2 < len(words) <= LONGEST_SENTENCE else ()):
            is_whole = not word.glued and not any(following.glued for following in words[index + 1 : index + 2])
            # Short words are mostly function words, which would only be chosen again.
            is_drawn = index > 0 and random.random() < share * (1.5 if len(word.text) > 3 else 0.6)
            if (
                is_drawn
                and is_whole
                and word.text.isalpha()
                and indices[-1:] != [index - 1]
                and may_change(words, index)
            ):
                indices.append(index)
        ids, edges = self._cutter.cut(words if indices else ())
        for index in reversed(indices):
            ids[edges[index][0] : edges[index][1] + 1] = [self._cutter.mask]
        return indices, Pieces(ids, [(0, 0)])
