"""Runs the exported network on ONNX Runtime: a step for each word, and a revision of the open utterance."""

import os
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midsentence.errors import ModelError
from midsentence.runtime.distances import distance_classes, neighbours
from midsentence.runtime.features import Input
from midsentence.runtime.model_file import ModelFile
from midsentence.runtime.vocabulary import PIECES

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
_FINAL = {final: np.full(1, final, np.float32) for final in (False, True)}


class Decisions(NamedTuple):
    """The revising level's output for B utterances of N words, with P verbs among them and R role labels."""

    pos: Integers  # [B, N]
    heads: Integers  # [B, N]: the best column of `arcs`
    deps: Integers  # [B, N]
    disfluency: Floats  # [B, N, 3]: probabilities
    animate: Floats  # [B, N, 1]: logits
    arcs: Floats  # [B, N, N + 1]: the diagonal is the root, and the last column a head not yet heard
    early_roles: Floats  # [B, N, R]: the probabilities of each word's role under a verb not yet heard
    verbs: Integers  # [P, 2]: the utterance and the word, in order, after one dummy
    roles: Floats  # [P, N, R]: probabilities
    expects: Floats  # [P, 1, R]: logits of the roles still to come
    senses: Floats  # [P, 1, sense width]
    complete: Floats  # [B, 1]: logits
    mood: Floats  # [B, 4]: logits
    early_expects: Floats  # [B, R]: logits


class Graphs:
    def __init__(self, model: ModelFile) -> None:
        self._vectors = model.lexicon.vectors
        self._step = open_session(model.graphs["step"], few_shapes=True)
        self._revise = open_session(model.graphs["revise"], few_shapes=True)
        self._revise_batch = cache(partial(open_session, model.graphs["revise"], few_shapes=False))
        self._step_names, self._revise_names = ([o.name for o in s.get_outputs()] for s in (self._step, self._revise))
        self._predict = open_session(model.graphs["predict"], few_shapes=False)
        self._state_width: int = self._predict.get_inputs()[0].shape[1]
        self.output_widths: tuple[int, int] = self._revise.get_inputs()[0].shape[2], model.settings["look_ahead"] + 1

    def rest(self, speakers: int) -> Floats:
        """The states of speakers who have said nothing."""
        return np.zeros((speakers, self._state_width), np.float32)

    def step(self, rows: Integers, cues: Floats, states: Floats) -> list[Floats]:
        """One word for each of B speakers: their new states, its buffers, and the boundary scores [B, gaps]."""
        pieces = self._vectors.take(rows[:, :PIECES], 0)
        inputs = {"pieces": pieces, "rows": rows[:, PIECES:], "cues": cues, "state": states}
        outputs: list[Floats] = self._step.run(self._step_names, inputs)
        return outputs

    def step_one(self, word: Input, state: Floats) -> list[Floats]:
        """`step` for a single speaker."""
        return self.step(np.array([word.rows], np.int64), np.array([word.cues], np.float32), state)

    def revise(self, buffers: Floats, final: bool) -> Decisions:
        """buffers [B, N, width]. `final` says that no more words will come."""
        session = self._revise if len(buffers) == 1 else self._revise_batch()
        inputs = {"buffers": buffers, "final": _FINAL[final], **_tables(buffers.shape[1])}
        return Decisions._make(session.run(self._revise_names, inputs))

    def predict(self, states: Floats) -> Floats:
        """[B, vocabulary]: the probability of each next word."""
        probabilities: Floats = self._predict.run(None, {"state": states})[0]
        return probabilities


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
