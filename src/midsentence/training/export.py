"""Turns a trained network into the graphs and arrays of a model file."""

import copy
import io
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from random import Random
from typing import Any

import safetensors.torch
import torch
from torch import Tensor, nn

from midsentence.annotation import Sentence
from midsentence.runtime.cues import CUES
from midsentence.runtime.distances import distance_classes, neighbours
from midsentence.runtime.graphs import Decisions
from midsentence.runtime.labels import Labels
from midsentence.runtime.model_file import Lexicon, ModelFile
from midsentence.runtime.vocabulary import PIECES
from midsentence.training.data.plan import Passage
from midsentence.training.network.heads import BANNED
from midsentence.training.network.parser import Network, Settings
from midsentence.training.quantise import quantise
from midsentence.training.student import Lessons

_CALIBRATION_SENTENCES = 600


def export(
    network: Network, lexicon: Lexicon, sample: Sequence[Sentence], provenance: dict[str, Any], eight_bit: bool = True
) -> ModelFile:
    """`sample` is text like the training data, from which the 8-bit ranges are taken."""
    weights = safetensors.torch.save({name: weight.half() for name, weight in network.state_dict().items()})
    network = copy.deepcopy(network).eval().requires_grad_(False)
    if "root" in lexicon.labels.deps:  # the tree, not the labeller, says which word is the root
        network.heads.dep.bias[lexicon.labels.deps.index("root")] = BANNED
    if eight_bit:
        random, lessons = Random(0), Lessons(network, lexicon, None, batch_words=1000)
        chosen = random.sample(sample, min(len(sample), _CALIBRATION_SENTENCES))
        batches = lessons.batches([Passage(chosen[at : at + 2], 0.0) for at in range(0, len(chosen), 2)], random)

        def run() -> None:
            torch.manual_seed(0)
            for batch in batches:
                batch()

        quantise(network, run)
    settings, state = network.settings, torch.zeros(2, sum(network.state_widths))
    word = torch.zeros(2, PIECES, lexicon.vectors.shape[1], dtype=torch.int8), torch.zeros(2, 2, dtype=torch.long)
    buffers = network.step(*word, torch.zeros(2, CUES), state)[1].unsqueeze(1).repeat(1, 5, 1)
    tables = {"distances": torch.from_numpy(distance_classes(5)), "neighbours": torch.from_numpy(neighbours(5))}
    graphs = {
        "step": _trace(
            _Step(network),
            {"pieces": word[0], "rows": word[1], "cues": torch.zeros(2, CUES), "state": state},
            ("new_state", "buffer", "boundaries"),
        ),
        "revise": _trace(
            _Revise(network, lexicon.labels), {"buffers": buffers, "final": torch.ones(1), **tables}, Decisions._fields
        ),
        "predict": _trace(_Predict(network), {"state": state}, ("probabilities",)),
    }
    return ModelFile(lexicon, asdict(settings), provenance, graphs, network.senses.weight.numpy(), weights)


def restore(model: ModelFile, lexicon: Lexicon) -> Network:
    """The model's network, to train further. `lexicon` may add labels and rolesets after the model's own."""
    network = Network(lexicon, Settings(**model.settings))
    weights = network.state_dict()
    for name, saved in safetensors.torch.load(model.weights).items():
        weights[name][: len(saved)] = saved
    return network


class _Step(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, rows: Tensor, cues: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return self.network.step(pieces, rows, cues, state)


class _Predict(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, state: Tensor) -> Tensor:
        return self.network.predict(state[:, -self.network.settings.width :]).softmax(-1)


class _Revise(nn.Module):
    """B utterances of one length, so that no padding can touch a result. See `Decisions` for what it gives."""

    def __init__(self, network: Network, labels: Labels) -> None:
        super().__init__()
        self.reviser, self.heads = network.reviser, network.heads
        self.is_verb = torch.tensor([tag in ("VERB", "AUX") for tag in labels.pos])

    def forward(self, buffers: Tensor, final: Tensor, distances: Tensor, neighbours: Tensor) -> tuple[Tensor, ...]:
        states = self.reviser(buffers, distances, neighbours)
        words = self.heads.words(states, final, distances)
        pos = words.pos.argmax(-1)
        # A dummy comes first, since ONNX Runtime's integer products refuse an empty list.
        places = torch.cat([torch.zeros(1, 2, dtype=torch.long), self.is_verb[pos].nonzero()])
        verbs = self.heads.predicates(words, places, distances)
        whole = self.heads.utterances(states[:, -1], states.mean(1))
        return (
            *(pos, words.arcs.argmax(-1), words.deps.argmax(-1), words.disfluency.softmax(-1), words.animate),
            *(words.arcs, words.early_roles.softmax(-1), places, verbs.roles.softmax(-1), verbs.expects, verbs.senses),
            *(whole.complete, whole.mood, whole.early_expects),
        )


def _trace(module: nn.Module, inputs: dict[str, Tensor], outputs: Sequence[str]) -> bytes:
    varying = {name: {0: "batch"} for name in inputs}
    varying |= {"buffers": {0: "batch", 1: "words"}, "distances": {0: "words", 1: "words"}}
    varying |= {"neighbours": {0: "words"}, "final": {}}
    graph: Any = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # the tracer warns of each size that it rightly takes as fixed
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            graph,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: varying[name] for name in inputs},
            opset_version=18,
            dynamo=False,
        )
    return bytes(graph.getvalue())
