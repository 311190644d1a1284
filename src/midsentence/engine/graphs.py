"""Runs the exported networks on ONNX Runtime: a step for each word, and a revision of the open utterance."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from midsentence.decoding.arrays import Floats, Integers
from midsentence.decoding.boundaries import logit
from midsentence.decoding.scores import Decisions
from midsentence.decoding.thresholds import Thresholds
from midsentence.engine.cues import Cues
from midsentence.engine.distances import distance_classes, neighbours
from midsentence.engine.migrations import current_runner
from midsentence.engine.model_file import ModelFile
from midsentence.engine.sessions import Inputs, Runner, open_session
from midsentence.engine.vocabulary import PIECES, Rows
from midsentence.text.annotation import MOODS


class Graphs:
    def __init__(self, model: ModelFile) -> None:
        self._vectors, self._graphs = model.lexicon.vectors, model.graphs
        step = open_session(model.graphs["step"], few_shapes=True)
        revise = open_session(model.graphs["revise"], few_shapes=False)
        self._step, self._revise = current_runner("step", step), current_runner("revise", revise)
        self._state_width: int = next(given.shape[1] for given in step.get_inputs() if given.name == "state")
        above = _complete_above(model.thresholds)
        self._final_above = {False: above, True: np.full_like(above, -np.inf)}  # by whether no more words will come
        # For one word, making NumPy's arrays takes as long as a tenth of the step.
        self._cached_word_inputs = lru_cache(maxsize=4096)(self._one_word_inputs)
        self.buffer_width: int = revise.get_inputs()[0].shape[2]
        self.gaps = model.settings["look_ahead"] + 1
        self.no_context = np.zeros((1, model.settings["width"]), np.float32)

    # These are opened on first use, so that start-up does not wait for them.
    @cached_property
    def _predict(self) -> Runner:
        return self._open("predict")

    @cached_property
    def _prompt(self) -> Runner:
        return self._open("prompt")

    @cached_property
    def _context(self) -> Runner:
        return self._open("context")

    def _open(self, name: str) -> Runner:
        return current_runner(name, open_session(self._graphs[name], few_shapes=False))

    def rest(self, speakers: int) -> Floats:
        """The states of speakers who have said nothing."""
        return np.zeros((speakers, self._state_width), np.float32)

    def step(self, rows: Integers, cues: Floats, contexts: Floats, states: Floats) -> list[Floats]:
        """One word for each of B speakers: their new states, its buffers, and the boundary scores [B, gaps]."""
        return self._run_step(self._word_inputs(rows), cues, contexts, states)

    def step_one(self, rows: Rows, cues: Cues, context: Floats, state: Floats) -> list[Floats]:
        """`step` for a single speaker."""
        return self._run_step(self._cached_word_inputs(rows), _as_row(cues), context, state)

    def _run_step(self, words: Inputs, cues: Floats, contexts: Floats, states: Floats) -> list[Floats]:
        return self._step({**words, "cues": cues, "state": states, "context": contexts})

    def _word_inputs(self, rows: Integers) -> Inputs:
        return {"pieces": self._vectors.take(rows[:, :PIECES], 0), "rows": rows[:, PIECES:]}

    def _one_word_inputs(self, rows: Rows) -> Inputs:
        return self._word_inputs(np.array([rows], np.int64))

    def revise(self, buffers: Floats, closings: Sequence[Cues], final: bool) -> Decisions:
        """buffers [B, N, width]. `final` says that no more words will come."""
        count, length, _ = buffers.shape
        closing = _as_row(closings[0]) if count == 1 else np.array(closings, np.float32)
        inputs: Inputs = {
            "buffers": buffers,
            **_tables(length),
            "final_above": self._final_above[final],
            "closing": closing,
        }
        return Decisions(*self._revise(inputs))

    def predict(self, states: Floats) -> Floats:
        """[B, vocabulary]: the probability of each next word."""
        probabilities: Floats = self._predict({"state": states})[0]
        return probabilities

    def read_prompt(self, rows: Integers) -> list[Floats]:
        """For a prompt's rows [N, rows]: its context [1, width], and how likely each kind of value is asked for."""
        pieces = self._vectors.take(rows[None, :, :PIECES], 0)
        inputs: Inputs = {
            "pieces": pieces,
            "rows": rows[None, :, PIECES:],
            "distances": _tables(len(rows))["distances"],
        }
        return self._prompt(inputs)

    def read_context(self, rows: Integers, cues: Floats) -> list[Floats]:
        """The fields of `ContextScores` for B windows of N words: rows [B, N, PIECES], cues [B, N, CONTEXT_CUES]."""
        distances = _tables(rows.shape[1])["distances"]
        return self._context({"pieces": self._vectors.take(rows, 0), "cues": cues, "distances": distances})


def _complete_above(thresholds: Thresholds) -> Floats:
    """[moods, 1]: the logit of being complete above which an open utterance is read as final."""
    needed = [thresholds.command_looks_complete if mood == "command" else thresholds.looks_complete for mood in MOODS]
    return np.array([[logit(probability)] for probability in needed], np.float32)


@lru_cache(maxsize=64)
def _as_row(cues: Cues) -> Floats:
    return np.array([cues], np.float32)


@cache
def _tables(length: int) -> dict[str, Integers]:
    return {"distances": distance_classes(length), "neighbours": neighbours(length)}
