"""Chooses the decoder's thresholds, one at a time, on training data that was held out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from midsentence.engine.model import NeuralModel
from midsentence.engine.model_file import ModelFile
from midsentence.evaluation.counts import Figures
from midsentence.evaluation.figures import boundary_figures, stream_figures, whole_figures
from midsentence.evaluation.meaning import clause_figures, correction_figures, value_figures
from midsentence.text.annotation import Sentence
from midsentence.training.data.corpus import Corpus

HeldOut = dict[str, list[Sentence]]
Merit = Callable[[NeuralModel, HeldOut], float]
CORPORA = ("ewt", "gum-spoken", "ami", "repairs", "banking", "values", "clauses")
# Points of merit. On samples this small a lesser gain is chance, and one fluent example moves `_meaning` by 0.7.
_NOISE, _MEANING_NOISE = 0.5, 2.0
_SETTLED = 97.0  # percent


def tune(model: ModelFile, corpora: dict[str, Corpus], most_words: int, most_choices: int) -> ModelFile:
    written = {name: list(corpus.sampled(most_words)) for name, corpus in corpora.items()}
    held_out = {name: _written_bare(sentences) for name, sentences in written.items()}
    held_out["written-repairs"] = written["repairs"]
    # Each threshold's choices, and what it is chosen for. The first stands unless another is clearly better.
    searches: list[tuple[str, Sequence[Any], Merit]] = [
        ("role", (0.45, 0.3, 0.35, 0.4, 0.5), _roles),
        ("backed_time", (0.25, 0.15, 0.35, 0.45), _roles),
        # F1 alone would go lower. But a wrong boundary tears a role from its verb, and a missed one seldom does harm.
        ("boundary", [_boundary_thresholds(last) for last in (0.25, 0.3, 0.35, 0.4, 0.5)], _boundaries),
        ("looks_complete", (0.5, 0.7, 0.85, 0.92, 0.96), _streaming),
        ("command_looks_complete", (0.5, 0.3, 0.7, 0.85), _streaming),
        ("open_role", ((0.85, 0.6, 0.45), (0.8, 0.4, 0.4), (0.9, 0.5, 0.3), (0.95, 0.6, 0.3)), _streaming),
        ("costly_repair", (0.9, 0.8, 0.95, 0.7), _meaning),
        ("agreed_cancellation", (0.7, 0.8, 0.9, 0.6), _meaning),
        ("harmless_repair", (0.5, 0.4, 0.3, 0.7), _meaning),
        ("suspect", (0.5, 0.3, 0.1), _meaning),  # the lower it is, the more words wait for the context network
        ("value", (0.3, 0.4, 0.5, 0.6), _values),
        ("request", (0.5, 0.6, 0.7, 0.8, 0.9), _requests),
    ]
    for name, choices, merit in searches:
        tried = [replace(model, thresholds=replace(model.thresholds, **{name: one})) for one in choices[:most_choices]]
        merits = [merit(NeuralModel(candidate), held_out) for candidate in tried]
        noise = _MEANING_NOISE if merit is _meaning else _NOISE
        model = tried[merits.index(max(merits)) if max(merits) > merits[0] + noise else 0]
        print(name, dict(zip(choices, map(round, merits, [2] * len(merits)), strict=False)), flush=True)
    return model


def _roles(model: NeuralModel, held_out: HeldOut) -> float:
    return _weighted(whole_figures(model, held_out["ewt"]), role_f1=1)


def _boundaries(model: NeuralModel, held_out: HeldOut) -> float:
    return sum(
        _weighted(boundary_figures(model, held_out[name]), boundary_f1=1) for name in ("gum-spoken", "ami", "ewt")
    )


def _streaming(model: NeuralModel, held_out: HeldOut) -> float:
    """Nearly always, the roles at the last word must be those that `finish` gives. Beyond that, flicker costs more."""
    figures = stream_figures(model, held_out["ewt"])
    return _weighted(figures, prefix_f1=1, edit_overhead=-0.4) + min(figures.get("settled") or 0.0, _SETTLED)


def _meaning(model: NeuralModel, held_out: HeldOut) -> float:
    """To change what was meant costs several times what it gains to apply a correction."""
    costs = {"corrections_fixed": 0.5, "corrections_damaged": -1.5, "fluent_kept": 3}
    merit = _weighted(correction_figures(model, held_out["repairs"]), **costs)
    merit += _weighted(correction_figures(model, held_out["written-repairs"], punctuated=True), **costs)
    merit += _weighted(whole_figures(model, held_out["ami"]), repair_f1=1)
    return merit + _weighted(whole_figures(model, held_out["banking"]), wrongly_removed_per_1000=-10)


def _values(model: NeuralModel, held_out: HeldOut) -> float:
    return _weighted(value_figures(model, held_out["values"]), value_f1=1)


def _requests(model: NeuralModel, held_out: HeldOut) -> float:
    return _weighted(clause_figures(model, held_out["clauses"]), status=1, false_requests=-2)


def _weighted(figures: Figures, **weights: float) -> float:
    return sum(weight * (figures.get(name) or 0.0) for name, weight in weights.items())


def _boundary_thresholds(last: float) -> tuple[float, ...]:
    """Few words after a boundary are poor evidence of it, so it then needs more."""
    return tuple(round(last + extra, 2) for extra in (0.3, 0.2, 0.06, 0.0))


def _written_bare(sentences: list[Sentence]) -> list[Sentence]:
    return [s._replace(words=tuple(word._replace(text=word.text.lower()) for word in s.words)) for s in sentences]
