"""The teacher: a pretrained encoder under the small model's heads. It reads whole sentences, and is never shipped."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from midsentence.annotation import Sentence
from midsentence.runtime.labels import Labels
from midsentence.tokens import normalise
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage, Source, batches_by_length, plan_rounds
from midsentence.training.data.targets import Example, build_targets
from midsentence.training.loop import Losses, Report, Schedule, fit
from midsentence.training.losses import decision_losses
from midsentence.training.network.heads import Heads
from midsentence.training.network.precision import fast_products

ENCODER = "google-bert/bert-base-uncased"
LONGEST = 100  # words; with at most four pieces each, a sentence fits the encoder
_LAYERS, _FROZEN_LAYERS = 10, 2  # the top two of twelve serve its pretraining task more than syntax


class Teacher(nn.Module):
    def __init__(self, labels: Labels, encoder: str = ENCODER) -> None:
        super().__init__()
        self.labels = labels
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        # The fused attention is ten times slower backwards, on sentences this short.
        plain: dict[str, Any] = {"attn_implementation": "eager", "attention_probs_dropout_prob": 0.0}
        self.encoder = AutoModel.from_pretrained(encoder, num_hidden_layers=_LAYERS, add_pooling_layer=False, **plain)
        for frozen in (self.encoder.embeddings, *self.encoder.encoder.layer[:_FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        self.heads = Heads(labels, self.encoder.config.hidden_size, arc_width=256, role_width=256)
        self.pieces = lru_cache(maxsize=None)(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        ids = self.tokenizer.backend_tokenizer.encode(normalise(word), add_special_tokens=False).ids
        return [*ids[:-1][:3], ids[-1]] if ids else [self.tokenizer.unk_token_id]

    def piece_count(self, sentence: Sentence) -> int:
        return 2 + sum(len(self.pieces(word.text)) for word in sentence.words)

    def forward(self, sentences: Sequence[Sentence]) -> Tensor:
        """[B, N, width]: each word's state is the mean of its first and last piece's."""
        ids = torch.zeros(len(sentences), max(map(self.piece_count, sentences)), dtype=torch.long)
        edges = torch.zeros(len(sentences), max(len(sentence.words) for sentence in sentences), 2, dtype=torch.long)
        for row, sentence in enumerate(sentences):
            pieces, spans = [self.tokenizer.cls_token_id], []
            for word in sentence.words:
                spans.append((len(pieces), len(pieces) + len(self.pieces(word.text)) - 1))
                pieces += self.pieces(word.text)
            ids[row, : len(pieces) + 1] = torch.tensor([*pieces, self.tokenizer.sep_token_id])
            edges[row, : len(spans)] = torch.tensor(spans)
        with fast_products():
            states: Tensor = self.encoder(ids, attention_mask=ids > 0).last_hidden_state
        return states[torch.arange(len(sentences))[:, None, None], edges].float().mean(2)

    def losses(self, sentences: Sequence[Sentence]) -> dict[str, Tensor]:
        targets = build_targets([Example(sentence, len(sentence.words), True) for sentence in sentences], self.labels)
        losses, _ = decision_losses(self.heads, self(sentences), targets)
        return {name: loss for name, loss in losses.items() if name not in ("early", "complete")}


def train_teacher(
    task: str,
    teacher: Teacher,
    sources: Sequence[Source],
    noise: Noise,
    rate: float,
    floor: float,
    checkpoint: Path,
    report: Report,
    threads: int,
) -> None:
    schedule = Schedule(batch_words=600, floor=floor)

    def batches(passages: Sequence[Passage], random: Random) -> list[Losses]:
        varied = (noise.vary(passage.sentences[0], passage.noise, random) for passage in passages)
        sentences = [sentence for sentence in varied if len(sentence.words) <= LONGEST]
        groups = batches_by_length(sentences, teacher.piece_count, schedule.batch_words)
        return [partial(teacher.losses, group) for group in groups]

    tuned = [weight for weight in teacher.encoder.parameters() if weight.requires_grad]
    groups = [{"params": tuned, "lr": rate}, {"params": list(teacher.heads.parameters()), "lr": 12 * rate}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    rounds = plan_rounds(sources, (1,), round_words=80_000, seed=len(task))
    fit(task, teacher, optimiser, rounds, batches, schedule, checkpoint, report, threads)
