"""Upgrades the model files of formats 1 and 2 as they are loaded, so that all other code knows only the current one.

Format 1 has a parsing network alone, with no prompts, codes or turns. Format 2 adds those and a context network that
knows only repairs, under the name "repair". A graph is known by its inputs and outputs and not by its file's format,
since training keeps the graphs of its base that it does not change.
"""

from functools import partial
from typing import Any

import numpy as np

from midsentence.decoding.scores import Decisions
from midsentence.engine.distances import distance_classes
from midsentence.engine.sessions import Inputs, Runner

# Format 2's context network learned mostly from short passages: the words that one reading judges, and their context.
_BEFORE, _JUDGED, _AFTER = 18, 10, 8
_COSTLY_THRESHOLDS = ("unmarked_repair", "marked_repair", "cancellation")


def member_name(graph: str, format_version: int) -> str:
    """The name of a graph in the archive."""
    return "repair.onnx" if graph == "context" and format_version < 3 else f"{graph}.onnx"


def current_header(header: dict[str, Any]) -> dict[str, Any]:
    """The settings and thresholds of `model.json`, under their current names."""
    if header["format_version"] >= 3:
        return header
    settings = {name.replace("repair_", "context_"): value for name, value in header["settings"].items()}
    thresholds = header.get("thresholds", {}) | {"slot_spans": 0.0}  # its values keep the spans that they had
    if "repeat" in thresholds:
        thresholds["harmless_repair"] = thresholds.pop("repeat")
        thresholds["costly_repair"] = max(thresholds.pop(name) for name in _COSTLY_THRESHOLDS)
    return header | {"settings": settings, "thresholds": thresholds}


def current_runner(graph: str, session: Any) -> Runner:
    """Runs a session of any format with the current inputs, and gives the current outputs."""
    inputs = {given.name for given in session.get_inputs()}
    outputs = [output.name for output in session.get_outputs()]
    run: Runner = partial(session.run, outputs)
    if graph == "step" and "context" not in inputs:
        return partial(_step_format_1, run)
    if graph == "revise" and "is_final" not in outputs:
        return partial(_revise_format_1 if "final" in inputs else _revise_format_2, run)
    if graph == "context" and "punctuation" not in outputs:
        return partial(_context_format_2, run)
    return run


def _step_format_1(run: Runner, inputs: Inputs) -> list[Any]:
    kept = {name: inputs[name] for name in ("pieces", "cues", "state")}
    return run(kept | {"rows": inputs["rows"][:, :-1]})


def _revise_format_1(run: Runner, inputs: Inputs) -> list[Any]:
    """It reads an utterance as finished only when it is."""
    is_final = np.isneginf(inputs["final_above"][0])
    kept = {name: inputs[name] for name in ("buffers", "distances", "neighbours")}
    return [*run(kept | {"final": is_final.astype(np.float32)}), is_final.repeat(len(inputs["buffers"]))[:, None]]


def _revise_format_2(run: Runner, inputs: Inputs) -> list[Any]:
    outputs, fields = run(inputs), Decisions._fields
    complete, mood = outputs[fields.index("complete")], outputs[fields.index("mood")]
    outputs.insert(fields.index("is_final"), complete > inputs["final_above"][mood.argmax(1)])
    return outputs


def _context_format_2(run: Runner, inputs: Inputs) -> list[Any]:
    """It reads a long passage in overlapping parts."""
    count, words = inputs["cues"].shape[:2]
    if words <= _BEFORE + _JUDGED + _AFTER:
        return run(inputs)
    hesitation, anchors = np.zeros((count, words), np.float32), np.zeros((count, words, 3), np.float32)
    pointers = np.zeros((count, words, 4, words), np.float32)
    judged = 0
    while judged < words:
        first = max(judged - _BEFORE, 0)
        end = min(first + _BEFORE + _JUDGED + _AFTER, words)
        own = slice(judged, words if end == words else end - _AFTER)
        part = {name: inputs[name][:, first:end] for name in ("pieces", "cues")}
        scores = run(part | {"distances": distance_classes(end - first)})
        for whole, read in zip((hesitation, anchors, pointers[..., first:end]), scores, strict=True):
            whole[:, own] = read[:, own.start - first : own.stop - first]
        judged = own.stop
    return [hesitation, anchors, pointers]
