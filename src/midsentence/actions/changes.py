"""Works out what a turn does to one field, over every way in which the matcher's scores can be taken."""

import datetime
from collections.abc import Callable
from typing import Any, NamedTuple

from midsentence.actions.amending import shifted, with_part
from midsentence.actions.beliefs import (
    NOTHING,
    UNKNOWN,
    UNREADABLE,
    Belief,
    Blank,
    Setting,
    candidates,
    doubted,
    mixed,
    pruned,
)
from midsentence.actions.fields import CODES, NUMBERS, Field
from midsentence.actions.labels import FIELD_HINTS, IMPLIED
from midsentence.actions.matching import FieldScores
from midsentence.actions.names import with_articles_merged
from midsentence.actions.reading import Hint, read_value
from midsentence.actions.runs import Run
from midsentence.actions.speech import Speech
from midsentence.decoding.thresholds import Thresholds

_SETTING = ("set", "unsure")  # the operations that give a whole value
_LEAST_READABLE = 0.2  # of a run's extents; if so many can be read, the rest are taken to be slips of an edge
_LEAST_FITTING = 0.4
_SECOND_OPINION = 0.4  # the weight of the extent that the value has without any schema, against the matcher's


class FieldChange(NamedTuple):
    field: Field
    scores: FieldScores
    speech: Speech
    setting: Setting
    thresholds: Thresholds
    near: datetime.date | datetime.time | None  # a value of the form from which a date or a time may take the rest

    def after(self, runs: list[Run], before: Belief, swapped: Belief) -> Belief:
        """`swapped` is what the field would take in a swap."""
        none, change, unsure, clear = self.scores.effects.tolist()
        old = next((self.speech.spelling(run.words) for run in runs if run.operation == "old"), None)
        runs = [run for run in runs if run.operation not in ("old", "clear")]
        if self.field.kind in ("enum", "boolean"):  # the matcher has already weighed all the evidence for a choice
            runs = sorted(runs, key=lambda run: run.strength)[-1:]
        changed, set_weight = (before if runs else UNREADABLE), 0.0
        for run in runs:
            outcome = self._outcome(run, changed, swapped, old)
            if run.operation in _SETTING:  # only the final value should be marked, so two compete as equals
                weight, rest = run.strength, set_weight
                set_weight += run.strength
            else:
                weight, rest = (run.strength, 1 - run.strength) if len(runs) > 1 else (1.0, 0.0)
            changed = mixed([(outcome, weight), (changed, rest)])
        return mixed([(before, none), (changed, change), (doubted(changed), unsure), (NOTHING, clear)])

    def _outcome(self, run: Run, before: Belief, swapped: Belief, old: str | None) -> Belief:
        outcomes = []
        for operation, share in run.operations.items():
            if operation == "swap":
                outcomes.append((swapped, share))
            elif operation in _SETTING or self.field.kind in ("enum", "boolean"):
                outcomes.append((self._said(run, is_whole=True), share))
            elif operation not in ("old", "clear"):
                outcomes += [
                    (self._amended(run, operation, value, old), share * p) for value, p in pruned(before).items()
                ]
        # The network knows whether a field is filled, but not whether there is anything in it to amend.
        outcomes = self._of_fitting(outcomes)
        outcome = _of_readable(outcomes) if before == NOTHING else mixed(outcomes)
        return doubted(outcome) if self.speech.is_doubted(run.words) else outcome

    def _amended(self, run: Run, operation: str, value: Any, old: str | None) -> Belief:
        field, sign = self.field, 1 if operation == "up" else -1
        if isinstance(value, Blank):
            return UNREADABLE
        if operation not in ("up", "down"):
            return self._by_text(run, lambda text: with_part(field, value, operation, text, old, self.setting))
        if field.kind not in NUMBERS:
            return self._by_text(run, lambda text: shifted(field, value, sign, text))
        amounts = self._replace(field=field._replace(minimum=None, maximum=None))._said(run, is_whole=False)
        return mixed((shifted(field, value, sign, amount), p) for amount, p in amounts.items())

    def _by_text(self, run: Run, read: Callable[[str], Belief]) -> Belief:
        return _of_readable([(read(self.speech.spelling(extent)), p) for extent, p in run.extents.items()])

    def _said(self, run: Run, is_whole: bool) -> Belief:
        """The value that a run gives. `is_whole` says that it is the field's new value, and no amount to add to it."""
        field, scores = self.field, self.scores
        if field.kind == "enum":
            return {**scores.options, UNKNOWN: max(1 - sum(scores.options.values()), 0.0)}
        implied = dict(zip(IMPLIED, scores.implied.tolist(), strict=True))
        if field.kind == "boolean":
            return mixed([({True: 1.0}, implied["true"]), ({False: 1.0}, implied["false"])])
        extents, hint, is_rejected = dict(run.extents), self._hint(), False
        for found in self.speech.values if is_whole else ():
            if found.words.start < run.words.stop and run.words.start < found.words.stop:
                is_rejected |= found.p_rejected > self.thresholds.rejected_field
                if found.mention.kind in field.value_kinds:
                    extents[found.words] = extents.get(found.words, 0.0) + _SECOND_OPINION * found.p
                elif field.kind == "string" and found.words == max(run.extents, key=run.extents.__getitem__):
                    extents[found.words] += found.p  # free text may be more than a name, so a name can only agree
        parts = [(read_value(field, self.speech, extent, hint, self.setting), p) for extent, p in extents.items()]
        read = _of_readable(self._of_fitting(parts))
        if field.kind == "string":
            read = with_articles_merged(read)
        if field.kind in NUMBERS:
            counts = [({int(name): 1.0}, p) for name, p in implied.items() if name.isdigit()]
            read = mixed([(read, implied["said"]), *counts, (UNREADABLE, implied["other"])])
        return doubted(read) if is_rejected else read

    def _of_fitting(self, parts: list[tuple[Belief, float]]) -> list[tuple[Belief, float]]:
        """A code's pattern chooses among its likely readings."""
        fitting = [
            part for part in parts if self.field.kind in CODES and any(map(self.field.allows, candidates(part[0])))
        ]
        return fitting if sum(p for _, p in fitting) >= _LEAST_FITTING else parts

    def _hint(self) -> Hint:
        if self.field.kind not in ("date", "time"):
            return Hint()
        hints = dict(zip(FIELD_HINTS, self.scores.hints.tolist(), strict=True))
        name = max(("past", "future") if self.field.kind == "date" else ("am", "pm"), key=hints.__getitem__)
        return Hint(name, is_sure=hints[name] >= self.thresholds.field_hint, near=self.near)


def _of_readable(parts: list[tuple[Belief, float]]) -> Belief:
    readable = [(belief, p) for belief, p in parts if candidates(belief)]
    return mixed(readable if sum(p for _, p in readable) >= _LEAST_READABLE else parts)
