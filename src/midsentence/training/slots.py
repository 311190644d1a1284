"""Trains a slot network. Of each step's two batches, one teaches values and forms, and the other a set of tools."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from midsentence.actions.features import MOST_TOOLS
from midsentence.actions.likeness import Likeness
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.slot_features import MOST_PROMPT_WORDS, MOST_TURN_WORDS, SlotPassage, Written, written_words
from midsentence.engine.slot_reader import CONFIRMATIONS
from midsentence.text.annotation import NONE
from midsentence.training.data.context_targets import joined_words
from midsentence.training.data.grids import GridExample, GridMaker, Grids, padded, styled
from midsentence.training.data.marked import Domain, MarkedTurn, words_in
from midsentence.training.data.marked_variation import Varier
from midsentence.training.data.packing import Packed, Packer
from midsentence.training.data.plan import Passage, Plan
from midsentence.training.data.targets import Array, value_targets
from midsentence.training.loop import Run, Schedule, fit
from midsentence.training.losses import choice_loss, value_losses, yes_no_loss
from midsentence.training.network.heads import BANNED
from midsentence.training.network.matcher import MatcherInputs
from midsentence.training.network.slots import SlotNetwork, WordLogits
from midsentence.training.optimiser import Optimiser

# Shares of a step's words. The rest are prompts of the value passages, and descriptions.
VALUE_SHARE, _FORM_SHARE, _TOOL_SHARE, _CONFIRMATION_SHARE = 0.14, 0.25, 0.21, 0.04
_NEW_WEIGHTS_RATE = 2e-3
_GRID_CELLS = 2200  # padded fields times words, in one call of the matcher
_LONGEST_PLAIN_YES = 3  # words; a longer turn whose act is a yes may be qualified


class Domains(NamedTuple):
    """A corpus of forms or of sets of tools, and its weight among those of its sort."""

    domains: Sequence[Domain]
    weight: float


class SlotBatch(NamedTuple):
    packed: Packed
    value_words: Array  # [K, 2]: a passage's number, and a word's index in it
    values: Array  # [K, 4]: its `value_targets`
    confirmations: Array  # [C, 3]: a passage's number, the length of its prompt, and its class
    grids: list[Grids]


class SlotObjective:
    def __init__(
        self,
        network: SlotNetwork,
        lexicon: Lexicon,
        corpora: Sequence[Domains],
        confirmations: Sequence[MarkedTurn],
        batch_words: int,
    ) -> None:
        self.network, self.batch_words = network, batch_words
        self._lexicon, self._confirmations = lexicon, confirmations
        self._vectors = torch.from_numpy(lexicon.vectors.copy())
        likeness = Likeness(lexicon)
        self._varier = Varier([domain for corpus in corpora for domain in corpus.domains], lexicon, likeness)
        self._grids = GridMaker(lexicon.splitter, likeness)
        self._forms, self._tools = (_Draw(corpora, is_form) for is_form in (True, False))
        self._prompt = lru_cache(maxsize=4096)(lambda text: written_words(lexicon.splitter.tokens(text)))

    def batches(self, passages: list[Passage], random: Random) -> list[SlotBatch]:
        """`passages` teach values. They set how many batches there are, and marked turns are drawn to go with them."""
        words = sum(len(sentence.words) for passage in passages for sentence in passage.sentences)
        steps = max(round(words / (2 * VALUE_SHARE * self.batch_words)), 1)
        shuffled = random.sample(passages, len(passages))
        pairs = (
            (self._of_values_and_forms(shuffled[step::steps], random), self._of_tools(random)) for step in range(steps)
        )
        return [batch for pair in pairs for batch in pair]

    def _of_values_and_forms(self, passages: Sequence[Passage], random: Random) -> SlotBatch:
        confirmations = self._drawn_confirmations(random)
        valued = []
        for passage in passages:
            words, first = joined_words(passage, None, random)[:MOST_TURN_WORDS], passage.sentences[0]
            prompt = self._prompt(first.prompt or "")[-MOST_PROMPT_WORDS:]
            read = styled(prompt, [Written(word.text, word.punctuation, word.glued) for word in words], random)
            valued.append((read, list(map(value_targets, words))))
            if first.act in ("no", NONE, "hold") or (first.act == "yes" and len(words) <= _LONGEST_PLAIN_YES):
                confirmations.append((read, first.act if first.act in CONFIRMATIONS else NONE))
        examples: list[GridExample] = []
        for _ in range(2):
            form = self._varier.sample(self._forms.draw(random), int(_FORM_SHARE * self.batch_words), random)
            examples += self._grids.examples(form, (), random)
        confirmations += [(example.passage, example.confirmation) for example in examples if example.confirmation]
        return self._batch(examples, valued, confirmations)

    def _of_tools(self, random: Random) -> SlotBatch:
        tools = self._varier.sample(self._tools.draw(random), int(2 * _TOOL_SHARE * self.batch_words), random)
        strangers = [random.choice(self._tools.draw(random).schemas)._replace(examples=()) for _ in range(3)]
        strangers = [schema for schema in strangers if all(schema.name != own.name for own in tools.schemas)]
        room = max(MOST_TOOLS - len(tools.schemas), 0)
        return self._batch(list(self._grids.examples(tools, strangers[:room], random)), [], [])

    def _batch(
        self,
        examples: Sequence[GridExample],
        valued: Sequence[tuple[SlotPassage, list[tuple[int, ...]]]],
        confirmations: Sequence[tuple[SlotPassage, str]],
    ) -> SlotBatch:
        packer = Packer()
        grids = [padded(group, packer) for group in _by_size(examples)]
        value_words = [(packer.add(read), at) for read, _ in valued for at in range(len(read.prompt), len(read.whole))]
        confirmed = [(packer.add(read), len(read.prompt), CONFIRMATIONS.index(label)) for read, label in confirmations]
        return SlotBatch(
            packed=packer.pack(self._lexicon.vocabulary),
            value_words=np.array(value_words, np.int64).reshape(-1, 2),
            values=np.array([word for _, targets in valued for word in targets], np.int64).reshape(-1, 4),
            confirmations=np.array(confirmed, np.int64).reshape(-1, 3),
            grids=grids,
        )

    def _drawn_confirmations(self, random: Random) -> list[tuple[SlotPassage, str]]:
        drawn: list[tuple[SlotPassage, str]] = []
        while sum(len(passage.whole) for passage, _ in drawn) < 2 * _CONFIRMATION_SHARE * self.batch_words:
            turn = random.choice(self._confirmations)
            drawn.append((styled(words_in(turn.prompt), words_in(turn.said), random), turn.confirmation or NONE))
        return drawn

    def losses(self, batch: SlotBatch) -> dict[str, Tensor]:
        packed = batch.packed
        pieces = self._vectors[packed.rows]
        states = self.network.encode_packed(pieces, packed.cues.float(), packed.positions, packed.passages)
        logits = self.network.word_logits(states)
        places = packed.starts[batch.value_words[:, 0]] + batch.value_words[:, 1]
        losses: defaultdict[str, Tensor] = defaultdict(lambda: torch.zeros(()))
        losses |= value_losses(logits.values[places], logits.value_labels[places], batch.values)
        numbers, prompt_lengths, wanted = batch.confirmations.unbind(1)
        places, mask = _places(packed, numbers)
        mask = mask * (torch.arange(mask.shape[1]) >= prompt_lengths.unsqueeze(1))
        means = (logits.confirmation[places] * mask.unsqueeze(-1)).sum(1) / mask.sum(1, True)
        losses["confirmations"] = choice_loss(means, wanted)
        means = _means(states, packed)
        for grids in batch.grids:
            for name, loss in self._grid_losses(grids, packed, states, means, logits).items():
                losses[name] = losses[name] + loss
        return dict(losses)

    def _grid_losses(
        self, grids: Grids, packed: Packed, states: Tensor, means: Tensor, heard: WordLogits
    ) -> dict[str, Tensor]:
        places, word_mask = _places(packed, grids.turns)
        key_places, key_mask = _places(packed, grids.descriptions)
        query_mask = (grids.descriptions >= 0).float()
        inputs = MatcherInputs(
            states=functional.embedding(places, states),
            values=heard.values.detach()[places].softmax(-1),
            value_labels=heard.value_labels[places],
            operations=heard.operations[places],
            owner=functional.embedding(grids.owners + 1, means),
            keys=functional.embedding(key_places, states),
            key_mask=key_mask,
            items=functional.embedding(grids.items + 1, means),
            item_mask=(grids.items >= 0).float(),
            query_features=grids.query_features,
            word_features=grids.word_features,
            item_features=grids.item_features,
        )
        logits = self.network.matcher(inputs, word_mask, query_mask)
        of_words = heard.requests[places]
        tools = (logits.tools + (1 - query_mask.unsqueeze(-1)) * BANNED).transpose(1, 2)
        has_option = grids.options.sum(-1) > 0
        options = logits.options[has_option] * functional.normalize(grids.options[has_option], p=1, dim=-1)
        return {
            "operations": 0.7 * choice_loss(logits.operations, grids.operations),
            "any operations": 0.4 * choice_loss(inputs.operations, grids.calls[..., 2]),
            "effects": choice_loss(logits.effects, grids.fields[..., 0]),
            "hints": choice_loss(logits.hints, grids.fields[..., 1]),
            "implied": choice_loss(logits.implied, grids.fields[..., 2]),
            "options": -options.sum(),
            "tools": 0.3 * choice_loss(torch.cat([of_words[..., :2], tools], -1), grids.calls[..., 0]),
            "openings": 0.5 * yes_no_loss(of_words[..., 2], grids.calls[..., 1]),
        }


class _Draw:
    """Draws a form or a set of tools: a corpus by its weight, and then a domain by its number of turns."""

    def __init__(self, corpora: Sequence[Domains], is_form: bool) -> None:
        self._domains: list[Domain] = []
        weights: list[float] = []
        for domains, weight in corpora:
            own = [domain for domain in domains if domain.is_form == is_form]
            turns = sum(len(domain.turns) for domain in own)
            self._domains += own
            weights += [weight * len(domain.turns) / turns for domain in own]
        self._totals = list(accumulate(weights))

    def draw(self, random: Random) -> Domain:
        return random.choices(self._domains, cum_weights=self._totals)[0]


def _by_size(examples: Sequence[GridExample]) -> list[list[GridExample]]:
    """Groups of similar lengths, so that little of each grid is padding."""
    groups: list[list[GridExample]] = [[]]
    for example in sorted(examples, key=lambda example: len(example.passage.whole)):
        rows = max(len(member.queries) for member in (*groups[-1], example))
        if groups[-1] and (len(groups[-1]) + 1) * rows * len(example.passage.whole) > _GRID_CELLS:
            groups.append([])
        groups[-1].append(example)
    return [group for group in groups if group]


def _places(packed: Packed, numbers: Tensor) -> tuple[Tensor, Tensor]:
    """For passages' numbers [...], the places of their words [..., N], and a mask of those that they have."""
    lengths = torch.where(numbers >= 0, packed.lengths[numbers], 0).unsqueeze(-1)
    steps = torch.arange(int(lengths.max()) if len(lengths) else 1)
    mask = steps < lengths
    return (packed.starts[numbers].unsqueeze(-1) + steps) * mask, mask.float()


def _means(states: Tensor, packed: Packed) -> Tensor:
    """[1 + P, width]: zeros, and then the mean state of each passage."""
    rows = torch.where(packed.positions > 0, packed.passages + 1, 0).flatten()
    sums = torch.zeros(len(packed.lengths) + 1, states.shape[1]).index_add(0, rows, states)
    return sums * functional.pad(1 / packed.lengths, (1, 0)).unsqueeze(1)


def train_slots(objective: SlotObjective, plan: Plan, rate: float, schedule: Schedule, run: Run) -> None:
    """`rate` is the pretrained encoder's. The matcher starts from random weights, and learns much sooner with Muon."""
    network, matcher = objective.network, objective.network.matcher
    hidden = [weight for weight in matcher.layers.parameters() if weight.dim() == 2]
    optimiser = Optimiser(matcher, hidden, matcher.tool_weights, _NEW_WEIGHTS_RATE, run.threads)
    new = [*network.heads.parameters(), *network.cues.parameters()]
    known = set(map(id, [*new, *matcher.parameters()]))
    optimiser.add_param_group({"params": new, "lr": _NEW_WEIGHTS_RATE / 2})
    optimiser.add_param_group({"params": [w for w in network.parameters() if id(w) not in known], "lr": rate})
    fit(network, optimiser, objective, plan, schedule, run)
