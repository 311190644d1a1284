"""Takes the networks out of a model file, to train them further."""

from dataclasses import fields

import onnx
import safetensors.torch
import torch
from torch import Tensor

from midsentence.engine.lexicon import Lexicon
from midsentence.engine.model_file import ModelFile
from midsentence.training.network.context import ContextNetwork
from midsentence.training.network.parser import ParsingNetwork, Settings

_PARSING_GRAPHS = ("step", "revise", "predict", "prompt")
_PREFIX = "network."  # of the names of a traced network's weights


def restore_parsing_network(model: ModelFile, lexicon: Lexicon) -> ParsingNetwork:
    """`lexicon` may add labels and rolesets after the model's own. Parts that an older file lacks start afresh."""
    network = ParsingNetwork(
        lexicon, Settings(**{field.name: model.settings[field.name] for field in fields(Settings)})
    )
    saved: dict[str, Tensor] = {}
    for graph in model.graphs.keys() & _PARSING_GRAPHS:
        saved |= matrices_in(model.graphs[graph])
    weights = network.state_dict()
    for name, weight in (saved | safetensors.torch.load(model.weights)).items():
        weights[name][: len(weight)] = weight
    return network


def restore_context_network(model: ModelFile) -> ContextNetwork:
    """Heads that an older file lacks start afresh."""
    graph, settings = model.graphs["context"], model.settings
    network = ContextNetwork(model.lexicon.vectors.shape[1], settings["context_width"], settings["context_layers"])
    saved = _constants_in(graph) | matrices_in(graph)
    network.load_state_dict({name: saved.get(name, fresh) for name, fresh in network.state_dict().items()})
    return network


def matrices_in(graph: bytes) -> dict[str, Tensor]:
    """The weights of a graph's 8-bit linear layers, by their names in the network."""
    constants = _constants_in(graph)
    layers = [name.removesuffix(".levels") for name in constants if name.endswith(".levels")]
    return {f"{name}.weight": (constants[f"{name}.levels"] * constants[f"{name}.weight_scale"]).T for name in layers}


def _constants_in(graph: bytes) -> dict[str, Tensor]:
    parsed = onnx.load_from_string(graph).graph
    saved = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in parsed.initializer}
    # The exporter keeps one of several equal weights.
    copies = [node for node in parsed.node if node.op_type == "Identity" and node.input[0] in saved]
    saved |= {node.output[0]: saved[node.input[0]] for node in copies}
    return {name.removeprefix(_PREFIX): tensor for name, tensor in saved.items()}
