"""Takes the networks out of a model file, to train them further."""

from dataclasses import fields
from typing import Any

import onnx
import safetensors.torch
import torch
from torch import nn

from midsentence.engine.lexicon import Lexicon
from midsentence.engine.model_file import ModelFile
from midsentence.training.network.parser import ParsingNetwork, Settings
from midsentence.training.network.repair import RepairNetwork, RepairSettings


def restore_parsing_network(model: ModelFile, lexicon: Lexicon) -> ParsingNetwork:
    """`lexicon` may add labels and rolesets after the model's own. Parts that a format 1 file lacks start afresh."""
    network = ParsingNetwork(lexicon, Settings(**_own(model, Settings)))
    weights = network.state_dict()
    for name, saved in safetensors.torch.load(model.weights).items():
        weights[name][: len(saved)] = saved
    return network


def restore_repair_network(model: ModelFile) -> RepairNetwork:
    """From its graph's 8-bit weights."""
    graph = onnx.load_from_string(model.graphs["repair"]).graph
    saved = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    # The exporter keeps one of several equal weights.
    saved |= {
        node.output[0]: saved[node.input[0]]
        for node in graph.node
        if node.op_type == "Identity" and node.input[0] in saved
    }
    network = RepairNetwork(model.lexicon.vectors.shape[1], RepairSettings(**_own(model, RepairSettings)))
    for name, module in network.named_modules():
        if isinstance(module, nn.Linear):
            saved[f"network.{name}.weight"] = (
                saved[f"network.{name}.levels"] * saved[f"network.{name}.weight_scale"]
            ).T
    network.load_state_dict({name: saved[f"network.{name}"] for name in network.state_dict()})
    return network


def _own(model: ModelFile, settings: type[Any]) -> dict[str, int]:
    return {field.name: model.settings[field.name] for field in fields(settings)}
