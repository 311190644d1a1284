"""Runs the exported networks on ONNX Runtime: a step for each word, and a revision of the open utterance."""

import os
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midsentence.decoding.arrays import Floats, Integers
from midsentence.decoding.boundaries import logit
from midsentence.decoding.scores import Decisions, RepairScores
from midsentence.decoding.thresholds import Thresholds
from midsentence.engine.cues import Cues
from midsentence.engine.distances import distance_classes, neighbours
from midsentence.engine.model_file import ModelFile
from midsentence.engine.vocabulary import PIECES, Rows
from midsentence.errors import ModelError
from midsentence.text.annotation import MOODS

_Inputs = dict[str, NDArray[Any]]


class Graphs:
    def __init__(self, model: ModelFile) -> None:
        self._vectors, self._graphs = model.lexicon.vectors, model.graphs
        self._step = open_session(model.graphs["step"], few_shapes=True)
        self._revise = open_session(model.graphs["revise"], few_shapes=False)
        self._step_names = [output.name for output in self._step.get_outputs()]
        self._revise_names = [output.name for output in self._revise.get_outputs()]
        self._state_width: int = next(given.shape[1] for given in self._step.get_inputs() if given.name == "state")
        self._is_format_1 = model.format_version == 1
        self._final_above = bars = _bars_by_mood(model.thresholds)
        # By whether no more words will come.
        self._stage_inputs = {False: {"final_above": bars}, True: {"final_above": np.full_like(bars, -np.inf)}}
        if self._is_format_1:
            self._stage_inputs = {final: {"final": np.full(1, final, np.float32)} for final in (False, True)}
        # For one word, making NumPy's arrays takes as long as a tenth of the step.
        self._cached_word_inputs = lru_cache(maxsize=4096)(self._one_word_inputs)
        self._cached_repairs = lru_cache(maxsize=32)(self._score_repairs)  # a stream asks again at each later word
        self.buffer_width: int = self._revise.get_inputs()[0].shape[2]
        self.gaps = model.settings["look_ahead"] + 1
        self.no_context = np.zeros((1, model.settings["width"]), np.float32)

    # These are opened on first use, so that start-up does not wait for them.
    @cached_property
    def _predict(self) -> Any:
        return open_session(self._graphs["predict"], few_shapes=False)

    @cached_property
    def _prompt(self) -> Any:
        return open_session(self._graphs["prompt"], few_shapes=False)

    @cached_property
    def _repair(self) -> Any:
        return open_session(self._graphs["repair"], few_shapes=False)

    def rest(self, speakers: int) -> Floats:
        """The states of speakers who have said nothing."""
        return np.zeros((speakers, self._state_width), np.float32)

    def step(self, rows: Integers, cues: Floats, contexts: Floats, states: Floats) -> list[Floats]:
        """One word for each of B speakers: their new states, its buffers, and the boundary scores [B, gaps]."""
        return self._run_step(self._word_inputs(rows), cues, contexts, states)

    def step_one(self, rows: Rows, cues: Cues, context: Floats, state: Floats) -> list[Floats]:
        """`step` for a single speaker."""
        return self._run_step(self._cached_word_inputs(rows), _as_row(cues), context, state)

    def _run_step(self, words: _Inputs, cues: Floats, contexts: Floats, states: Floats) -> list[Floats]:
        inputs = {**words, "cues": cues, "state": states}
        if not self._is_format_1:
            inputs["context"] = contexts
        outputs: list[Floats] = self._step.run(self._step_names, inputs)
        return outputs

    def _word_inputs(self, rows: Integers) -> _Inputs:
        learned = rows[:, PIECES:-1] if self._is_format_1 else rows[:, PIECES:]
        return {"pieces": self._vectors.take(rows[:, :PIECES], 0), "rows": learned}

    def _one_word_inputs(self, rows: Rows) -> _Inputs:
        return self._word_inputs(np.array([rows], np.int64))

    def revise(self, buffers: Floats, closings: Sequence[Cues], final: bool) -> Decisions:
        """buffers [B, N, width]. `final` says that no more words will come."""
        count, length, _ = buffers.shape
        inputs: _Inputs = {"buffers": buffers, **_tables(length), **self._stage_inputs[final]}
        if not self._is_format_1:
            inputs["closing"] = _as_row(closings[0]) if count == 1 else np.array(closings, np.float32)
        return Decisions(*self._revise.run(self._revise_names, inputs))

    def is_read_as_final(self, decisions: Decisions) -> bool:
        """Whether `revise` read an open utterance as a finished one, because it looked complete."""
        return not self._is_format_1 and decisions.complete.item() > self._final_above.item(decisions.mood.argmax())

    def predict(self, states: Floats) -> Floats:
        """[B, vocabulary]: the probability of each next word."""
        probabilities: Floats = self._predict.run(None, {"state": states})[0]
        return probabilities

    def read_prompt(self, rows: Integers) -> list[Floats]:
        """For a prompt's rows [N, rows]: its context [1, width], and how likely each kind of value is asked for."""
        pieces = self._vectors.take(rows[None, :, :PIECES], 0)
        inputs = {"pieces": pieces, "rows": rows[None, :, PIECES:], "distances": _tables(len(rows))["distances"]}
        outputs: list[Floats] = self._prompt.run(None, inputs)
        return outputs

    def score_repairs(self, rows: Integers, cues: Floats) -> RepairScores:
        """rows [N, rows] and cues [N, REPAIR_CUES]."""
        return self._cached_repairs(rows[:, :PIECES].tobytes(), cues.tobytes())

    def _score_repairs(self, piece_rows: bytes, cues: bytes) -> RepairScores:
        rows = np.frombuffer(piece_rows, np.int64).reshape(1, -1, PIECES)
        length = rows.shape[1]
        inputs = {
            "pieces": self._vectors.take(rows, 0),
            "cues": np.frombuffer(cues, np.float32).reshape(1, length, -1),
            "distances": distance_classes(length),
        }
        return RepairScores._make(output[0] for output in self._repair.run(None, inputs))


def _bars_by_mood(thresholds: Thresholds) -> Floats:
    """[moods, 1]: the logit of being complete above which an open utterance is read as final."""
    bars = [thresholds.command_looks_complete if mood == "command" else thresholds.looks_complete for mood in MOODS]
    return np.array([[logit(bar)] for bar in bars], np.float32)


@lru_cache(maxsize=64)
def _as_row(cues: Cues) -> Floats:
    return np.array([cues], np.float32)


@cache
def _tables(length: int) -> dict[str, Integers]:
    return {"distances": distance_classes(length), "neighbours": neighbours(length)}


def open_session(graph: bytes, few_shapes: bool) -> Any:
    # ONNX Runtime's builds report usage to Microsoft unless this is set before they are imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The products are too small to share out; callers get more cores by using more threads or processes.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = few_shapes  # it keeps a memory plan for every shape that it has seen
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"], enable_fallback=0)
    except Exception as error:  # its errors share no base class
        raise ModelError(f"the model's network is damaged ({str(error).splitlines()[0]})") from error
