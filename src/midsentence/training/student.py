"""Trains the small network on passages, with the last sentence often cut short, so that it predicts and revises."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from midsentence.annotation import Labelled, count_words
from midsentence.runtime.cues import CUES, Cues
from midsentence.runtime.distances import distance_classes, neighbours
from midsentence.runtime.model_file import Lexicon
from midsentence.runtime.vocabulary import PIECES
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage, Source, batches_by_length, plan_rounds
from midsentence.training.data.styles import written_cues
from midsentence.training.data.targets import IGNORE, Example, build_targets
from midsentence.training.loop import Losses, Report, Schedule, fit
from midsentence.training.losses import choice_loss, decision_losses, yes_no_loss
from midsentence.training.network.heads import BANNED, padding_scores
from midsentence.training.network.parser import Network
from midsentence.training.optimiser import Optimiser

_SENTENCES_IN_A_PASSAGE = (1, 1, 1, 1, 2, 2, 2, 3, 3, 4)
_LONGEST = 128
_NEXT_WORD_SHARE = 0.1  # scoring the whole vocabulary at every word would double the cost of training


class Heard(NamedTuple):
    examples: list[Example]
    words: list[Labelled]
    cues: list[Cues]


class Lessons:
    """Turns passages into losses."""

    def __init__(self, network: Network, lexicon: Lexicon, noise: Noise | None, batch_words: int) -> None:
        self.network, self.lexicon, self.noise, self.batch_words = network, lexicon, noise, batch_words
        self.vectors = torch.from_numpy(lexicon.vectors.copy())
        by_verb: defaultdict[str, set[int]] = defaultdict(set)
        for verb, places in lexicon.verbs.senses.items():
            by_verb[verb.split()[0]].update(places)
        # For each roleset: itself, then the others that the same verb can have.
        self.rivals = {
            lexicon.verbs.rolesets[place]: [place, *(places - {place})]
            for places in sorted(by_verb.values(), key=len)
            for place in places
        }

    def batches(self, passages: Sequence[Passage], random: Random) -> list[Losses]:
        heard = [self._hear(passage, random) for passage in passages]
        groups = batches_by_length(heard, lambda passage: len(passage.words), self.batch_words)
        return [partial(self.losses, group) for group in groups]

    def _hear(self, passage: Passage, random: Random) -> Heard:
        examples = []
        for number, sentence in enumerate(passage.sentences, 1):
            if self.noise:
                sentence = self.noise.vary(sentence, passage.noise, random)
            size = len(sentence.words)
            cut = number == len(passage.sentences) and size > 1 and random.random() < 0.42
            heard = min(random.randint(1, size - 1) if cut else size, _LONGEST)
            examples.append(Example(sentence, heard, final=heard == size and random.random() < 0.7))
        return Heard(examples, [word for example in examples for word in example.words], written_cues(examples, random))

    def losses(self, batch: Sequence[Heard]) -> dict[str, Tensor]:
        steps = max(len(passage.words) for passage in batch)
        rows = np.zeros((steps, len(batch), PIECES + 2), np.int64)
        cues = np.zeros((steps, len(batch), CUES), np.float32)
        starts = np.full((steps, len(batch)), IGNORE, np.float32)
        placed: list[tuple[Example, int]] = []
        for column, passage in enumerate(batch):
            size, at = len(passage.words), 0
            rows[:size, column] = [self.lexicon.vocabulary.rows(word.text) for word in passage.words]
            cues[:size, column], starts[:size, column] = passage.cues, 0
            for example in passage.examples:
                starts[at, column] = 1
                if any(word.pos or word.disfluency or word.head is not None for word in example.words):
                    placed.append((example, at * len(batch) + column))
                at += example.heard
        ids, first_words = torch.from_numpy(rows), torch.from_numpy(starts)
        top, buffers, boundaries = self.network(self.vectors[ids[..., :PIECES]], ids[..., PIECES:], torch.tensor(cues))
        losses = {
            "boundaries": self._boundary_loss(boundaries, first_words),
            "next": self._next_word_loss(top, ids[..., PIECES], first_words != IGNORE),
        }
        for group in _similar_lengths(placed):
            for name, loss in self._revising_losses(buffers, group).items():
                losses[name] = losses[name] + loss if name in losses else loss
        return losses

    def _revising_losses(self, buffers: Tensor, group: list[tuple[Example, int]]) -> dict[str, Tensor]:
        targets = build_targets([example for example, _ in group], self.lexicon.labels)
        width, stride = targets.pos.shape[1], buffers.shape[1]
        inside = torch.arange(width) < targets.lengths[:, None]
        places = (torch.tensor([first for _, first in group])[:, None] + stride * torch.arange(width)) * inside
        utterances = torch.nn.functional.embedding(places, buffers.flatten(0, 1)) * inside.unsqueeze(-1)
        tables = (torch.from_numpy(table(width)) for table in (distance_classes, neighbours))
        states = self.network.reviser(utterances, *tables, padding_scores(targets.lengths, width))
        losses, senses = decision_losses(self.network.heads, states, targets)
        return losses | {"frames": 0.5 * self._sense_loss(senses, targets.frames)}

    def _sense_loss(self, senses: Tensor, verbs: list[Labelled]) -> Tensor:
        choices = {at: self.rivals[verb.frame] for at, verb in enumerate(verbs) if verb.frame in self.rivals}
        if not choices:
            return torch.zeros(())
        rivals = torch.nn.utils.rnn.pad_sequence([torch.tensor(places) for places in choices.values()], True, -1)
        vectors = self.network.senses(rivals.clamp(min=0))
        scores = (vectors[..., :-1] * senses[list(choices)].unsqueeze(1)).sum(-1) + vectors[..., -1]
        return choice_loss(scores + BANNED * (rivals < 0), torch.zeros(len(choices), dtype=torch.long))

    def _boundary_loss(self, scores: Tensor, first_words: Tensor) -> Tensor:
        wanted = torch.full_like(scores, IGNORE)
        for lag in range(min(scores.shape[2], len(scores) - 1)):
            wanted[lag + 1 :, :, lag] = first_words[1 : len(scores) - lag]
        return yes_no_loss(scores, wanted.masked_fill((first_words == IGNORE).unsqueeze(-1), IGNORE))

    def _next_word_loss(self, top: Tensor, words: Tensor, heard: Tensor) -> Tensor:
        chosen = heard & (torch.rand(heard.shape) < _NEXT_WORD_SHARE)
        before = torch.cat([torch.zeros_like(top[:1]), top[:-1]])
        return 0.4 * choice_loss(self.network.predict(before[chosen]), words[chosen])


def _similar_lengths(placed: list[tuple[Example, int]]) -> list[list[tuple[Example, int]]]:
    """Groups that waste little on padding, yet are large enough to be worth a pass of their own."""
    groups: list[list[tuple[Example, int]]] = []
    waste = 0
    for entry in sorted(placed, key=lambda entry: -entry[0].heard):
        waste += groups[-1][0][0].heard - entry[0].heard if groups else 0
        if not groups or waste > 60:
            groups.append([])
            waste = 0
        groups[-1].append(entry)
    return groups


def train_student(
    task: str,
    network: Network,
    lexicon: Lexicon,
    sources: Sequence[Source],
    noise: Noise | None,
    rate: float,
    schedule: Schedule,
    checkpoint: Path,
    report: Report,
    threads: int,
) -> None:
    optimiser = Optimiser(network, network.hidden_matrices(), network.learned.weight, rate, threads)
    total = sum(source.epochs * count_words(source.sentences) for source in sources)
    round_words = min(120 * schedule.batch_words, max(int(total) // 8, 8 * schedule.batch_words))
    rounds = plan_rounds(sources, _SENTENCES_IN_A_PASSAGE, round_words, seed=len(task))
    lessons = Lessons(network, lexicon, noise, schedule.batch_words)
    fit(task, network, optimiser, rounds, lessons.batches, schedule, checkpoint, report, threads)
