"""Turns trained networks into the graphs and arrays of a model file."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from random import Random
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from midsentence.decoding.labels import Labels
from midsentence.decoding.scores import ContextScores, Decisions
from midsentence.engine.context_features import CONTEXT_CUES
from midsentence.engine.cues import CLOSING_CUES, CUES
from midsentence.engine.distances import distance_classes, neighbours
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.model_file import ModelFile
from midsentence.engine.vocabulary import PIECES
from midsentence.text.annotation import MOODS
from midsentence.training.context import ContextObjective
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.plan import Passage
from midsentence.training.loop import Objective, as_tensors
from midsentence.training.network.context import FORMATTING_PARTS, ContextNetwork
from midsentence.training.network.heads import BANNED
from midsentence.training.network.parser import ParsingNetwork
from midsentence.training.parsing import ParsingObjective
from midsentence.training.quantise import quantise
from midsentence.training.restoring import matrices_in
from midsentence.training.tracing import trace

_CALIBRATION_PASSAGES = 600
_BATCH, _WORDS = 2, 5  # of the inputs that are traced


def export(
    network: ParsingNetwork,
    lexicon: Lexicon,
    sample: Sequence[Passage],
    provenance: dict[str, Any],
    eight_bit: bool = True,
) -> ModelFile:
    """`sample` is text like the training data, from which the 8-bit ranges are taken."""
    weights = {name: weight.half() for name, weight in network.state_dict().items()}
    network = copy.deepcopy(network).eval().requires_grad_(False)
    if "root" in lexicon.labels.deps:  # the tree, not the labeller, says which word is the root
        network.heads.dep.bias[lexicon.labels.deps.index("root")] = BANNED
    if eight_bit:
        quantise(network, calibration(ParsingObjective(network, lexicon, Hearing(), batch_words=1000), sample))
    pieces = torch.zeros(_BATCH, _WORDS, PIECES, lexicon.vectors.shape[1], dtype=torch.int8)
    rows, distances = torch.zeros(_BATCH, _WORDS, 3, dtype=torch.long), torch.from_numpy(distance_classes(_WORDS))
    step = {
        "pieces": pieces[:, 0],
        "rows": rows[:, 0],
        "cues": torch.zeros(_BATCH, CUES),
        "context": torch.zeros(_BATCH, network.settings.width),
        "state": torch.zeros(_BATCH, sum(network.state_widths)),
    }
    revise = {
        "buffers": network.step(**step)[1].unsqueeze(1).repeat(1, _WORDS, 1),
        "final_above": torch.zeros(len(MOODS), 1),
        "closing": torch.zeros(_BATCH, CLOSING_CUES),
        "distances": distances,
        "neighbours": torch.from_numpy(neighbours(_WORDS)),
    }
    graphs = {
        "step": trace(network, network.step, step, ("new_state", "buffer", "boundaries")),
        "revise": trace(network, _Revision(network, lexicon.labels).decide, revise, Decisions._fields),
        "predict": trace(
            network,
            lambda state: network.predict(state[:, -network.settings.width :]).softmax(-1),
            {"state": step["state"]},
            ("probabilities",),
        ),
    }
    if "prompts" in lexicon.labels.learned:

        def read_prompt(*inputs: Tensor) -> tuple[Tensor, Tensor]:
            context, asks_for = network.read_prompt(*inputs)
            return context, asks_for.sigmoid()

        prompt = {"pieces": pieces, "rows": rows[..., :2], "distances": distances}
        graphs["prompt"] = trace(network, read_prompt, prompt, ("context", "asks_for"))
    # A second copy of the large matrices would take the bundled model past 50 MB.
    in_graphs = {name for graph in graphs.values() for name in matrices_in(graph)}
    return ModelFile(
        lexicon=lexicon,
        settings=asdict(network.settings),
        provenance=provenance,
        graphs=graphs,
        senses=network.senses.weight.numpy(),
        weights=safetensors.torch.save({name: weight for name, weight in weights.items() if name not in in_graphs}),
    )


def with_context_network(
    model: ModelFile, network: ContextNetwork, sample: Sequence[Passage], layers: Sequence[str]
) -> ModelFile:
    """`layers` are those that it has learned. Its weights are kept in its graph alone."""
    network = copy.deepcopy(network).eval().requires_grad_(False)
    quantise(network, calibration(ContextObjective(network, model.lexicon, None, batch_words=1000), sample))

    def score(*inputs: Tensor) -> tuple[Tensor, ...]:
        repairs, formatting = network(*inputs)
        marks, cases, marker = formatting.split(FORMATTING_PARTS, -1)
        of_repairs = repairs.hesitation.sigmoid(), repairs.anchors.softmax(-1), repairs.pointers.softmax(-1)
        return *of_repairs, marks.softmax(-1), cases.softmax(-1), marker[..., 0].sigmoid()

    inputs = {
        "pieces": torch.zeros(_BATCH, _WORDS, PIECES, model.lexicon.vectors.shape[1], dtype=torch.int8),
        "cues": torch.zeros(_BATCH, _WORDS, CONTEXT_CUES),
        "distances": torch.from_numpy(distance_classes(_WORDS)),
    }
    labels = model.lexicon.labels
    learned = tuple(dict.fromkeys([*labels.learned, *layers]))
    return replace(
        model,
        lexicon=replace(model.lexicon, labels=replace(labels, learned=learned)),
        settings=model.settings | network.settings,
        graphs=model.graphs | {"context": trace(network, score, inputs, ContextScores._fields, fold_constants=False)},
    )


def calibration(objective: Objective, sample: Sequence[Passage]) -> Callable[[], None]:
    """Sends a sample through the objective's network."""
    random = Random(0)
    batches = objective.batches(random.sample(sample, min(len(sample), _CALIBRATION_PASSAGES)), random)

    def run() -> None:
        for batch in random.sample(batches, len(batches)):
            objective.losses(as_tensors(batch))

    return run


class _Revision:
    """B utterances of one length, so that no padding can touch a result. See `Decisions` for what it gives."""

    def __init__(self, network: ParsingNetwork, labels: Labels) -> None:
        self.reviser, self.heads = network.reviser, network.heads
        self.is_verb = torch.tensor([tag in ("VERB", "AUX") for tag in labels.pos])

    def decide(
        self, buffers: Tensor, final_above: Tensor, closing: Tensor, distances: Tensor, neighbours: Tensor
    ) -> tuple[Tensor | None, ...]:
        """An utterance is read as final if the logit of its being complete is above its mood's row of `final_above`."""
        states = self.reviser(buffers, distances, neighbours)
        whole = self.heads.utterances(states[:, -1], states.mean(1), closing)
        is_final = whole.complete > final_above[whole.mood.argmax(-1)]
        words = self.heads.words(states, is_final.float().unsqueeze(-1), distances)
        pos = words.pos.argmax(-1)
        # A dummy comes first, since ONNX Runtime's integer products refuse an empty list.
        indices = torch.cat([torch.zeros(1, 2, dtype=torch.long), self.is_verb[pos].nonzero()])
        verbs = self.heads.predicates(words, indices, distances)
        outputs: dict[str, Any] = {
            "pos": pos,
            "heads": words.arcs.argmax(-1),
            "deps": words.deps.argmax(-1),
            "disfluency": words.disfluency.softmax(-1),
            "animate": words.animate,
            "arcs": words.arcs,
            "early_roles": words.early_roles.softmax(-1),
            "verbs": indices,
            "values": words.values.softmax(-1),
            "suspicion": words.suspicion,
            "value_labels": words.value_labels,
            "is_final": is_final,
        }
        outputs |= verbs._replace(roles=verbs.roles.softmax(-1))._asdict() | whole._asdict()
        return tuple(outputs[name] for name in Decisions._fields)
