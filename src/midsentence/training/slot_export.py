"""Adds a trained slot network to a model file."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from midsentence.actions.features import ITEM_FEATURES, QUERY_FEATURES, WORD_FEATURES
from midsentence.actions.labels import OPERATIONS
from midsentence.engine.model_file import ModelFile
from midsentence.engine.slot_features import SLOT_CUES
from midsentence.engine.slot_reader import SlotScores
from midsentence.engine.vocabulary import PIECES
from midsentence.text.annotation import VALUE_TAGS
from midsentence.training.data.plan import Passage
from midsentence.training.export import calibration
from midsentence.training.network.heads import VALUE_LABEL_PARTS
from midsentence.training.network.matcher import MatcherInputs, MatcherLogits
from midsentence.training.network.slots import SlotNetwork
from midsentence.training.quantise import quantise
from midsentence.training.slots import SlotObjective
from midsentence.training.tracing import trace

_SIZES = {"batch": 2, "words": 5, "queries": 3, "keys": 7, "items": 6}  # of the inputs that are traced


def with_slot_network(model: ModelFile, objective: SlotObjective, sample: Sequence[Passage]) -> ModelFile:
    """With the objective's network. `sample` has values, and the 8-bit ranges are taken from its batches."""
    objective = copy.copy(objective)
    network = objective.network = copy.deepcopy(objective.network).eval().requires_grad_(False)
    quantise(network, calibration(objective, sample))
    labels = model.lexicon.labels
    graphs = {"slots": _encoder_graph(network, model.lexicon.vectors.shape[1]), "matcher": _matcher_graph(network)}
    return replace(
        model,
        lexicon=replace(model.lexicon, labels=replace(labels, learned=(*dict.fromkeys([*labels.learned, "slots"]),))),
        settings=model.settings | network.settings,
        graphs=model.graphs | graphs,
    )


def _encoder_graph(network: SlotNetwork, vector_width: int) -> bytes:
    def score(pieces: Tensor, cues: Tensor) -> tuple[Tensor, ...]:
        states = network.encode(pieces, cues)
        values, *others = network.word_logits(states)
        return states, values.softmax(-1), *others

    shape = _SIZES["batch"], _SIZES["words"]
    inputs = {
        "pieces": torch.zeros(*shape, PIECES, vector_width, dtype=torch.int8),
        "cues": torch.zeros(*shape, SLOT_CUES),
    }
    return trace(network, score, inputs, SlotScores._fields)


def _matcher_graph(network: SlotNetwork) -> bytes:
    width = network.settings["slot_width"]
    shapes: dict[str, tuple[str | int, ...]] = {
        "states": ("batch", "words", width),
        "values": ("batch", "words", len(VALUE_TAGS)),
        "value_labels": ("batch", "words", sum(VALUE_LABEL_PARTS)),
        "operations": ("batch", "words", len(OPERATIONS)),
        "owner": ("batch", width),
        "keys": ("batch", "queries", "keys", width),
        "key_mask": ("batch", "queries", "keys"),
        "items": ("batch", "queries", "items", width),
        "item_mask": ("batch", "queries", "items"),
        "query_features": ("batch", "queries", QUERY_FEATURES),
        "word_features": ("batch", "queries", "words", WORD_FEATURES),
        "item_features": ("batch", "queries", "words", "items", ITEM_FEATURES),
    }

    def score(*inputs: Tensor) -> tuple[Tensor, ...]:
        operations, tools, *of_fields = network.matcher(MatcherInputs(*inputs))
        return operations.softmax(-1), tools, *(logits.softmax(-1) for logits in of_fields)

    inputs = {
        name: torch.ones([_SIZES[s] if isinstance(s, str) else s for s in shape]) for name, shape in shapes.items()
    }
    varying = {name: {at: s for at, s in enumerate(shape) if isinstance(s, str)} for name, shape in shapes.items()}
    return trace(network.matcher, score, inputs, [f"{name}_scores" for name in MatcherLogits._fields], varying=varying)
