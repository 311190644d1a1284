"""Trains the parsing network on passages."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from midsentence.engine.cues import CUES
from midsentence.engine.distances import distance_classes, neighbours
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.prompts import prompt_rows
from midsentence.engine.vocabulary import PIECES
from midsentence.text.annotation import VALUE_KINDS, Labelled
from midsentence.training.data.hearing import Heard, Hearing
from midsentence.training.data.plan import Passage, Plan, batches_by_length
from midsentence.training.data.targets import IGNORE, Array, Example, TargetBuilder, Targets
from midsentence.training.loop import Run, Schedule, fit
from midsentence.training.losses import choice_loss, decision_losses, yes_no_loss
from midsentence.training.network.heads import BANNED, padding_scores
from midsentence.training.network.parser import ParsingNetwork
from midsentence.training.optimiser import Optimiser

_NEXT_WORD_SHARE = 0.1  # scoring the whole vocabulary at every word would double the cost of training
_MOST_PADDING = 120  # words, in a group of utterances
_Placed = tuple[Example, int]  # with the index of its first word among the batch's, once they are flattened


class _Prompts(NamedTuple):
    """The Q passages of a batch that have one, with at most N words."""

    rows: Array  # [Q, N, PIECES + 2]
    passages: Array  # [Q, 2]: the passage's column, and the prompt's length
    distances: Array  # [N, N]
    asks_for: Array  # [Q, kinds of value]


class _Group(NamedTuple):
    """Utterances of like length."""

    targets: Targets
    indices: Array  # [B, N]: of their words among the batch's
    neighbours: Array
    rivals: Array  # [P, K]: each predicate's roleset, then the others that its verb can have, then -1


class ParsingBatch(NamedTuple):
    """B passages of at most T words."""

    rows: Array  # [T, B, PIECES + 3]
    cues: Array  # [T, B, CUES]
    boundaries: Array  # [T, B, gaps]
    next_words: Array  # [2, K]: the indices of some words among the batch's, and their rows
    prompts: _Prompts | None
    groups: list[_Group]


class ParsingObjective:
    def __init__(self, network: ParsingNetwork, lexicon: Lexicon, hearing: Hearing, batch_words: int) -> None:
        self.network, self.lexicon, self.hearing, self.batch_words = network, lexicon, hearing, batch_words
        self._vectors = torch.from_numpy(lexicon.vectors.copy())
        self._targets = TargetBuilder(lexicon.labels)
        by_verb: defaultdict[str, set[int]] = defaultdict(set)
        for verb, rolesets in lexicon.verbs.senses.items():
            by_verb[verb.split()[0]].update(rolesets)
        self._rivals = {
            lexicon.verbs.rolesets[roleset]: [roleset, *(rolesets - {roleset})]
            for rolesets in sorted(by_verb.values(), key=len)
            for roleset in rolesets
        }

    def batches(self, passages: list[Passage], random: Random) -> list[ParsingBatch]:
        heard = [self.hearing.hear(passage, random) for passage in passages]
        random.shuffle(heard)
        groups = batches_by_length(heard, lambda passage: len(passage.words), self.batch_words)
        return [self._batch(group, random) for group in groups]

    def losses(self, batch: ParsingBatch) -> dict[str, Tensor]:
        network, rows, losses = self.network, batch.rows.long(), {}
        context = batch.cues.new_zeros(rows.shape[1], network.settings.width)
        if (prompts := batch.prompts) is not None:
            columns, lengths = prompts.passages.unbind(1)
            pieces, padding = self._vectors[prompts.rows[..., :PIECES]], padding_scores(lengths, prompts.rows.shape[1])
            contexts, asks_for = network.read_prompt(pieces, prompts.rows[..., PIECES:], prompts.distances, padding)
            context = context.index_add(0, columns, contexts)
            losses["asks"] = 0.5 * yes_no_loss(asks_for, prompts.asks_for)
        pieces = self._vectors[rows[..., :PIECES]]
        top, buffers, boundaries = network(pieces, rows[..., PIECES:], batch.cues, context)
        before = torch.nn.functional.pad(top, (0, 0, 0, 0, 1, 0)).flatten(0, 1)
        losses["next"] = 0.4 * choice_loss(network.predict(before[batch.next_words[0]]), batch.next_words[1])
        losses["boundaries"] = yes_no_loss(boundaries, batch.boundaries)
        for group in batch.groups:
            for name, loss in self._revising_losses(buffers.flatten(0, 1), group).items():
                losses[name] = losses[name] + loss if name in losses else loss
        return losses

    def _revising_losses(self, buffers: Tensor, group: _Group) -> dict[str, Tensor]:
        padding = padding_scores(group.targets.utterances[:, 0], group.indices.shape[1])
        utterances = buffers.index_select(0, group.indices.flatten()).unflatten(0, group.indices.shape)
        states = self.network.reviser(
            utterances * (padding == 0).mT, group.targets.distances, group.neighbours, padding
        )
        losses, senses = decision_losses(self.network.heads, states, group.targets)
        vectors = self.network.senses(group.rivals.clamp(min=0))
        scores = (vectors[..., :-1] * senses.unsqueeze(1)).sum(-1) + vectors[..., -1] + BANNED * (group.rivals < 0)
        return losses | {"frames": 0.5 * choice_loss(scores, (group.rivals[:, 0] < 0) * IGNORE)}

    def _batch(self, passages: Sequence[Heard], random: Random) -> ParsingBatch:
        steps, columns = max(len(passage.words) for passage in passages), len(passages)
        rows, cues = np.zeros((steps, columns, PIECES + 3), np.int32), np.zeros((steps, columns, CUES), np.float32)
        starts = np.full((steps, columns), IGNORE, np.float32)
        placed: list[_Placed] = []
        for column, passage in enumerate(passages):
            size, step = len(passage.words), 0
            rows[:size, column], cues[:size, column], starts[:size, column] = self._rows(passage.words), passage.cues, 0
            for example in passage.examples:
                starts[step, column] = 1
                if example.end_of_turn is not None or any(
                    w.pos or w.disfluency or w.head is not None for w in example.words
                ):
                    placed.append((example, step * columns + column))
                step += example.heard
        drawn = np.random.default_rng(random.getrandbits(32)).random(starts.shape) < _NEXT_WORD_SHARE
        (predicted,) = (drawn & (starts != IGNORE)).flatten().nonzero()
        return ParsingBatch(
            rows=rows,
            cues=cues,
            boundaries=_boundary_targets(starts, self.network.gaps),
            next_words=np.stack([predicted, rows[..., PIECES].flatten()[predicted]]),
            prompts=self._prompts(passages),
            groups=[self._group(group, columns, starts.size) for group in _similar_lengths(placed)],
        )

    def _rows(self, words: Sequence[Labelled]) -> list[tuple[int, ...]]:
        vocabulary, rows, digits, previous = self.lexicon.vocabulary, [], 0, ""
        for word in words:
            digits, previous = vocabulary.count_digits(digits, previous, word.text), word.text
            rows.append((*vocabulary.rows(word.text), digits))
        return rows

    def _prompts(self, passages: Sequence[Heard]) -> _Prompts | None:
        read = {column: prompt_rows(p.prompt, self.lexicon) for column, p in enumerate(passages) if p.prompt}
        read = {column: words for column, words in read.items() if words}
        if not read:
            return None
        rows = np.zeros((len(read), max(map(len, read.values())), PIECES + 2), np.int64)
        for number, words in enumerate(read.values()):
            rows[number, : len(words)] = words
        return _Prompts(
            rows=rows,
            passages=np.array([(column, len(words)) for column, words in read.items()]),
            distances=distance_classes(rows.shape[1]),
            asks_for=np.array([_kinds_answered(passages[column]) for column in read], np.float32),
        )

    def _group(self, placed: list[_Placed], stride: int, size: int) -> _Group:
        targets, verbs = self._targets.build([example for example, _ in placed])
        width = targets.words.shape[1]
        choices = [self._rivals.get(verb.frame or "", []) for verb in verbs]
        rivals = np.full((len(verbs), max([1, *map(len, choices)])), -1)
        for number, rolesets in enumerate(choices):
            rivals[number, : len(rolesets)] = rolesets
        indices = (np.array([first for _, first in placed])[:, None] + stride * np.arange(width)) % size
        return _Group(targets=targets, indices=indices, neighbours=neighbours(width), rivals=rivals)


def _kinds_answered(passage: Heard) -> list[float]:
    """Which kinds of value the whole answer holds, if that is known."""
    tags = {
        word.value for example in passage.examples for word in example.sentence.words if word.disfluency == "fluent"
    }
    if not passage.examples[0].sentence.opens_turn or None in tags or passage.examples[-1].sentence.end_of_turn == 0:
        return [IGNORE] * len(VALUE_KINDS)
    return [f"B-{kind}" in tags for kind in VALUE_KINDS]


def _boundary_targets(starts: Array, gaps: int) -> Array:
    """[T, B, gaps]: whether an utterance started at each word but the first, at the one before, and so on."""
    wanted = np.full((*starts.shape, gaps), IGNORE, np.float32)
    for lag in range(min(gaps, len(starts) - 1)):
        wanted[lag + 1 :, :, lag] = starts[1 : len(starts) - lag]
    wanted[starts == IGNORE] = IGNORE
    return wanted


def _similar_lengths(placed: list[_Placed]) -> list[list[_Placed]]:
    """Groups that waste little on padding, yet are large enough to be worth a pass of their own."""
    groups: list[list[_Placed]] = []
    waste = 0
    for entry in sorted(placed, key=lambda entry: -entry[0].heard):
        waste += groups[-1][0][0].heard - entry[0].heard if groups else 0
        if not groups or waste > _MOST_PADDING:
            groups.append([])
            waste = 0
        groups[-1].append(entry)
    return groups


def train_parsing(objective: ParsingObjective, plan: Plan, rate: float, schedule: Schedule, run: Run) -> None:
    network = objective.network
    optimiser = Optimiser(network, network.hidden_matrices(), network.learned.weight, rate, run.threads)
    fit(network, optimiser, objective, plan, schedule, run)
