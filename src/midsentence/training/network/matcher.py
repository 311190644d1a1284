"""Compares a turn's words with a schema's fields or tools, in a grid with a row for each and a column for each word."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from midsentence.actions.features import ITEM_FEATURES, QUERY_FEATURES, WORD_FEATURES
from midsentence.actions.labels import EFFECTS, FIELD_HINTS, IMPLIED, OPERATIONS
from midsentence.actions.likeness import LIKENESSES
from midsentence.text.annotation import HINTS, VALUE_KINDS
from midsentence.training.network.dropout import Dropout
from midsentence.training.network.heads import BANNED, VALUE_LABEL_PARTS
from midsentence.training.network.operators import attend
from midsentence.training.network.precision import Linear

_WIDTH, _HEADS, _LAYERS = 128, 4, 2
_OPTION_WIDTH = 48
_COSINES = 7
_NEIGHBOURS = (-3, -2, -1, 1, 2)  # the words whose likenesses each word is told of
_PAIR_FEATURES = ITEM_FEATURES + 1
_LIKENESS_FEATURES = 2 + 2 * LIKENESSES
_CELL_FEATURES = _COSINES + ITEM_FEATURES + WORD_FEATURES + 2 + (len(_NEIGHBOURS) + 2) * _LIKENESS_FEATURES
_CELL_PARTS = [len(OPERATIONS), 1, 1, 1, _PAIR_FEATURES, _OPTION_WIDTH]
_FIELD_PARTS = [len(EFFECTS), len(FIELD_HINTS), len(IMPLIED)]

_HINT_COLUMNS = [sum(VALUE_LABEL_PARTS[:-1]) + HINTS.index(hint) for hint in FIELD_HINTS]


class MatcherInputs(NamedTuple):
    """For B turns of N words, and Q queries with K words of description and M items. A mask is 1 where there is one."""

    states: Tensor  # [B, N, width]
    values: Tensor  # [B, N, value tags]: probabilities
    value_labels: Tensor  # [B, N, sum(VALUE_LABEL_PARTS)]
    operations: Tensor  # [B, N, OPERATIONS]: logits, for no field in particular
    owner: Tensor  # [B, width]: the mean state of the description of the form or the tool
    keys: Tensor  # [B, Q, K, width]: the states of each query's description
    key_mask: Tensor  # [B, Q, K]
    items: Tensor  # [B, Q, M, width]: each item's mean state
    item_mask: Tensor  # [B, Q, M]
    query_features: Tensor  # [B, Q, QUERY_FEATURES]
    word_features: Tensor  # [B, Q, N, WORD_FEATURES]
    item_features: Tensor  # [B, Q, N, M, ITEM_FEATURES]


class MatcherLogits(NamedTuple):
    operations: Tensor  # [B, Q, N, OPERATIONS]
    tools: Tensor  # [B, Q, N]: that the word is in a call of this tool
    effects: Tensor  # [B, Q, EFFECTS]
    hints: Tensor  # [B, Q, FIELD_HINTS]
    implied: Tensor  # [B, Q, IMPLIED]
    options: Tensor  # [B, Q, 1 + M]: log probabilities, the first of a choice that is not among the options


class Matcher(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.of_word, self.of_summary = Linear(width, 2 * _WIDTH), Linear(width, 2 * _WIDTH)
        self.of_owner, self.of_key = Linear(width, _WIDTH), Linear(width, _WIDTH)
        self.of_item = Linear(width, _OPTION_WIDTH)
        self.of_query, self.of_cell = Linear(QUERY_FEATURES, 2 * _WIDTH), Linear(2 * _CELL_FEATURES, _WIDTH)
        self.layers = nn.ModuleList(_GridLayer() for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.cell_heads = Linear(_WIDTH, sum(_CELL_PARTS))
        self.field_heads = nn.Sequential(Linear(2 * _WIDTH + 2, _WIDTH), nn.GELU(), Linear(_WIDTH, sum(_FIELD_PARTS)))
        self.from_states = Linear(width, sum(_FIELD_PARTS))
        self.dropout = Dropout()
        # The pretrained encoder's cosines choose tools and options fairly well before any training.
        self.tool_weights = nn.Parameter(torch.tensor([3.0, 6.0, 3.0, 4.0, 3.0, 1.0, 0.5]))
        self.option_weights = nn.Parameter(torch.tensor([10.0, 3.0, 2.0, 1.0, 2.0, 1.0, 1.0, 0.0]))
        with torch.no_grad():
            self.of_query.weight.mul_(3)
            self.of_cell.weight.mul_(6)
            self.from_states.weight.mul_(0.1)
            self.cell_heads.bias[0] = 3.0  # most words do nothing to most fields

    def forward(
        self, inputs: MatcherInputs, word_mask: Tensor | None = None, query_mask: Tensor | None = None
    ) -> MatcherLogits:
        """The masks, [B, N] and [B, Q], are for batches that are padded."""
        word_mask = torch.ones_like(inputs.states[..., 0]) if word_mask is None else word_mask
        query_mask = torch.ones_like(inputs.key_mask[..., 0]) if query_mask is None else query_mask
        word_padding, query_padding = (1 - word_mask) * BANNED, (1 - query_mask) * BANNED
        summaries = (inputs.keys * inputs.key_mask.unsqueeze(-1)).sum(2) / inputs.key_mask.sum(2, True).clamp(min=1)
        to_keys, to_items, cosines = _cosines(inputs, summaries, word_mask)
        features = _cell_features(inputs, cosines, word_mask)
        behind_best = features - (features + query_padding[:, :, None, None]).amax(1, True)
        words, word_gates = self.of_word(self.dropout(inputs.states)).unsqueeze(1).split(_WIDTH, -1)
        of_queries = self.of_summary(self.dropout(summaries)) + self.of_query(inputs.query_features)
        queries, query_gates = of_queries.unsqueeze(2).split(_WIDTH, -1)
        cells = words + queries + word_gates * query_gates + self.of_owner(self.dropout(inputs.owner))[:, None, None]
        cells = cells + (10 * to_keys).softmax(-1) @ self.of_key(inputs.keys) * word_gates
        cells = cells + self.of_cell(torch.cat([features, behind_best], -1))
        for layer in self.layers:
            cells = layer(cells, word_padding, query_padding)
        cells = self.norm(cells)

        operations, tools, focus, unlisted, gates, wanted = self.cell_heads(cells).split(_CELL_PARTS, -1)
        operations = operations + inputs.operations.unsqueeze(1)
        activity = operations.log_softmax(-1)[..., 1:].logsumexp(-1) + word_padding.unsqueeze(1)
        attention = (activity + focus[..., 0]).log_softmax(-1).unsqueeze(-1)
        strongest = activity.amax(-1, True)
        highest = (cells + word_padding[:, None, :, None]).amax(2)
        pooled = torch.cat([(attention.exp() * cells).sum(2), highest, strongest / 4, strongest.exp()], -1)
        weights = attention[..., 0].exp()
        of_fields = self.field_heads(pooled) + self.from_states(weights @ inputs.states)
        effects, hints, implied = of_fields.split(_FIELD_PARTS, -1)
        hints = hints + 0.5 * weights @ inputs.value_labels[..., _HINT_COLUMNS]

        pairs = torch.cat([to_items.unsqueeze(-1), inputs.item_features], -1)
        options = (pairs * (gates + self.option_weights).unsqueeze(3)).sum(-1)
        options = options + wanted @ self.of_item(inputs.items).transpose(2, 3) * _OPTION_WIDTH**-0.5
        options = torch.cat([2 * unlisted + 6, options + (1 - inputs.item_mask.unsqueeze(2)) * BANNED], -1)
        return MatcherLogits(
            operations=operations,
            tools=tools[..., 0] + (cosines * self.tool_weights).sum(-1) - 6,
            effects=effects,
            hints=hints,
            implied=implied,
            options=(options.log_softmax(-1) + attention).logsumexp(2),
        )


def _cosines(inputs: MatcherInputs, summaries: Tensor, word_mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Of each word to each key [B, Q, N, K] and item [B, Q, N, M], and a few that sum those up [B, Q, N, _COSINES]."""
    wholes = _sides(inputs, word_mask).transpose(1, 2) @ inputs.states
    spoken = _unit(torch.cat([wholes, inputs.states], 1)).transpose(1, 2)

    def to_each(described: Tensor) -> Tensor:
        products = _unit(described).flatten(1, 2) @ spoken
        return products.reshape(*described.shape[:3], -1).transpose(2, 3)

    to_keys = to_each(inputs.keys)[:, :, 2:] - 4 * (1 - inputs.key_mask.unsqueeze(2))
    to_items = to_each(inputs.items) * inputs.item_mask.unsqueeze(2)
    overall = torch.cat([to_each(summaries.unsqueeze(2)), to_items.amax(-1, True)], -1)
    of_words = overall[:, :, 2:]
    of_sides = [overall[:, :, side : side + 1].expand_as(of_words) for side in range(2)]
    cosines = torch.cat([to_keys.amax(-1, True).clamp(min=-1), of_words, *of_sides], -1)
    return to_keys, to_items[:, :, 2:], cosines


def _sides(inputs: MatcherInputs, word_mask: Tensor) -> Tensor:
    """[B, N, 2]: masks of the turn's words and of the prompt's."""
    in_prompt = inputs.word_features[:, 0, :, -1]
    return torch.stack([word_mask - in_prompt, in_prompt], -1)


def _cell_features(inputs: MatcherInputs, cosines: Tensor, word_mask: Tensor) -> Tensor:
    """Each word's own, whether it is a value that the query takes, and the likenesses near it and on each side."""
    kinds = inputs.values[..., 1::2] + inputs.values[..., 2::2]
    taken = inputs.query_features[..., -len(VALUE_KINDS) :] @ kinds.transpose(1, 2)
    fits = torch.stack([taken, kinds.sum(-1).unsqueeze(1) - taken], -1)
    alike = torch.cat([cosines[..., :2], inputs.word_features[..., : 2 * LIKENESSES]], -1) * word_mask[:, None, :, None]
    margin = max(map(abs, _NEIGHBOURS))
    padded = functional.pad(alike, (0, 0, margin, margin))
    near = [padded[:, :, margin + step : step - margin] for step in _NEIGHBOURS]
    sides = _sides(inputs, word_mask).unsqueeze(1)
    anywhere = [(alike * sides[..., side : side + 1]).amax(2, True).expand_as(alike) for side in range(2)]
    return torch.cat([cosines, inputs.item_features.amax(3), inputs.word_features, fits, *near, *anywhere], -1)


def _unit(vectors: Tensor) -> Tensor:
    return vectors * (vectors.square().sum(-1, True) + 1e-6).rsqrt()


class _GridLayer(nn.Module):
    """Attention along each row's words, then across the rows at each word, then a feed-forward step."""

    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in range(3))
        self.along, self.from_along = Linear(_WIDTH, 3 * _WIDTH), Linear(_WIDTH, _WIDTH)
        self.across, self.from_across = Linear(_WIDTH, 3 * _WIDTH // 2), Linear(_WIDTH // 2, _WIDTH)
        self.widen, self.narrow = Linear(_WIDTH, 2 * _WIDTH), Linear(2 * _WIDTH, _WIDTH)
        # Each head prefers near words, on the left and on the right, as much as it learns to.
        self.slopes = nn.Parameter(torch.tensor([[1.0, 0.2, 0.5, 0.0], [0.2, 1.0, 0.5, 0.0]])[..., None, None])

    def forward(self, cells: Tensor, word_padding: Tensor, query_padding: Tensor) -> Tensor:
        steps = torch.arange(cells.shape[2]).float()
        ahead = steps.unsqueeze(0) - steps.unsqueeze(1)
        nearness = -2 * (self.slopes[0] * ahead.relu().log1p() + self.slopes[1] * (-ahead).relu().log1p())
        along = _attend_in_rows(self.along(self.norms[0](cells)), word_padding, nearness, _HEADS)
        cells = cells + self.from_along(along)
        across = _attend_in_rows(self.across(self.norms[1](cells)).transpose(1, 2), query_padding, 0.0, _HEADS // 2)
        cells = cells + self.from_across(across.transpose(1, 2))
        mixed: Tensor = cells + self.narrow(functional.gelu(self.widen(self.norms[2](cells))))
        return mixed


def _attend_in_rows(projected: Tensor, padding: Tensor, bias: Tensor | float, heads: int) -> Tensor:
    """projected [B, rows, length, 3 * width]; padding [B, length]."""
    batch, rows, length, width = projected.shape
    padding = padding.unsqueeze(1).expand(batch, rows, length).reshape(-1, 1, 1, length)
    attended = attend(projected.reshape(-1, length, int(width)), padding + bias, heads)
    return attended.reshape(batch, rows, length, int(width) // 3)
