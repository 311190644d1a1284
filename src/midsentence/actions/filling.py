"""Applies a turn to a schema's fields. Forms and calls are both filled here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from midsentence.actions.amending import shifted, with_part
from midsentence.actions.beliefs import (
    EMPTY,
    NOTHING,
    UNKNOWN,
    UNREADABLE,
    Belief,
    Blank,
    Setting,
    candidates,
    doubted,
    mixed,
)
from midsentence.actions.fields import NUMBERS, Field
from midsentence.actions.labels import FIELD_HINTS, IMPLIED
from midsentence.actions.matching import FieldScores
from midsentence.actions.reading import Hint, read_value
from midsentence.actions.runs import Run, find_runs
from midsentence.actions.speech import Speech
from midsentence.decoding.thresholds import Thresholds

_UNTOUCHED = 0.97  # a field that is so likely to be left alone is not worked on
_LEAST_READABLE = 0.2  # of a run's extents; if so many can be read, the rest are taken to be slips of an edge
_SECOND_OPINION = 0.4  # the weight of the extent that the value has without any schema, against the matcher's


class Entry(NamedTuple):
    """What is known of one field."""

    belief: Belief = NOTHING
    words: frozenset[str] = frozenset()  # in lower case, that gave its value
    just_changed: bool = False

    @property
    def value(self) -> Any:
        """EMPTY, UNKNOWN while it is in doubt, or the settled value."""
        return next(iter(self.belief)) if len(self.belief) == 1 else UNKNOWN


class Filler:
    """For one turn."""

    def __init__(self, speech: Speech, setting: Setting, thresholds: Thresholds) -> None:
        self._speech, self._setting, self._thresholds = speech, setting, thresholds

    def fill(self, fields: Sequence[Field], scores: Sequence[FieldScores], before: Sequence[Entry]) -> list[Entry]:
        """Each field's entry after the turn."""
        runs = [find_runs(own.operations, self._speech.first) if own.effects[0] < _UNTOUCHED else [] for own in scores]
        swapping = {at for at, own in enumerate(runs) if any(run.operation == "swap" for run in own)}
        entries = []
        for at, (field, own, entry) in enumerate(zip(fields, scores, before, strict=True)):
            if not runs[at]:
                entries.append(entry._replace(just_changed=False))
                continue
            partners = [other for other in swapping - {at} if fields[other].kind == field.kind]
            # A field that is also set in this turn may have been given its final value already.
            is_plain = len(partners) == 1 and all(run.operation == "swap" for run in runs[at] + runs[partners[0]])
            partner = before[partners[0]] if is_plain else Entry(UNREADABLE)
            belief = self._settled(self._after_turn(field, own, runs[at], entry.belief, partner.belief))
            words = partner.words if at in swapping else self._words(runs[at], entry)
            is_changed = belief != entry.belief
            entries.append(Entry(belief, words if is_changed else entry.words, just_changed=is_changed))
        return entries

    def _words(self, runs: list[Run], entry: Entry) -> frozenset[str]:
        spoken = self._speech.passage.whole
        own = frozenset(spoken[at].text.lower() for run in runs if run.operation != "clear" for at in run.words)
        return own if runs[0].operation in ("set", "clear") else own | entry.words

    def _settled(self, belief: Belief) -> Belief:
        best = max(belief, key=belief.__getitem__)
        needed = self._thresholds.empty_field if best is EMPTY else self._thresholds.field
        return {best: 1.0} if belief[best] >= needed else belief

    def _after_turn(self, field: Field, scores: FieldScores, runs: list[Run], before: Belief, other: Belief) -> Belief:
        """`other` is what the field would take in a swap."""
        none, change, unsure, clear = scores.effects.tolist()
        changed, has_been_set = before, 0.0
        old = next((self._speech.spelling(run.words) for run in runs if run.operation == "old"), None)
        # A word of evidence for an option need not be beside the next, and the matcher has weighed them all.
        for run in [max(runs, key=lambda run: run.strength)] if field.kind in ("enum", "boolean") else runs:
            outcomes = [
                (other if name == "swap" else self._applied(field, scores, run, name, changed, old), share)
                for name, share in run.operations.items()
                if name not in ("old", "clear")
            ]
            if run.operation in ("old", "clear"):
                continue
            outcome = mixed(outcomes)
            if self._speech.is_doubted(run.words):
                outcome = doubted(outcome)
            if run.operation in ("set", "unsure") and has_been_set:  # only the final value should have been marked
                outcome = mixed([(outcome, 1.0), (changed, has_been_set)])
            is_first = changed is before and run.operation in ("set", "unsure")
            weight = 1.0 if is_first or len(runs) == 1 else run.strength
            changed = mixed([(outcome, weight), (changed, 1 - weight)])
            has_been_set = has_been_set or (run.strength if run.operation in ("set", "unsure") else 0)
        if changed is before:
            changed = UNREADABLE
        return mixed([(before, none), (changed, change), (doubted(changed), unsure), (NOTHING, clear)])

    def _applied(
        self, field: Field, scores: FieldScores, run: Run, operation: str, before: Belief, old: str | None
    ) -> Belief:
        if operation in ("set", "unsure") or field.kind in ("enum", "boolean"):
            return self._said(field, scores, run, is_whole=True)
        outcomes = []
        for value, p in before.items():
            if isinstance(value, Blank):
                outcomes.append((UNREADABLE, p))
            elif operation not in ("up", "down"):
                outcomes.append((self._with_part(field, scores, run, operation, value, old), p))
            else:
                outcomes.append((self._shifted(field, scores, run, value, 1 if operation == "up" else -1), p))
        return mixed(outcomes)

    def _with_part(
        self, field: Field, scores: FieldScores, run: Run, operation: str, value: Any, old: str | None
    ) -> Belief:
        texts = {self._speech.spelling(extent): p for extent, p in run.extents.items()}
        return _of_readable([(with_part(field, value, operation, t, old, self._setting), p) for t, p in texts.items()])

    def _shifted(self, field: Field, scores: FieldScores, run: Run, value: Any, sign: int) -> Belief:
        if field.kind in NUMBERS:
            amounts = self._said(field._replace(minimum=None, maximum=None), scores, run, is_whole=False)
            return mixed((shifted(field, value, sign, amount), p) for amount, p in amounts.items())
        texts = {self._speech.spelling(extent): p for extent, p in run.extents.items()}
        return _of_readable([(shifted(field, value, sign, text), p) for text, p in texts.items()])

    def _said(self, field: Field, scores: FieldScores, run: Run, is_whole: bool) -> Belief:
        """The value that a run gives. `is_whole` says that it is the field's new value, and no amount to add to it."""
        if field.kind == "enum":
            return {**scores.options, UNKNOWN: max(1 - sum(scores.options.values()), 0.0)}
        implied = dict(zip(IMPLIED, scores.implied.tolist(), strict=True))
        if field.kind == "boolean":
            return mixed([({True: 1.0}, implied["true"]), ({False: 1.0}, implied["false"])])
        extents, hint = dict(run.extents), self._hint(field, scores)
        is_rejected = False
        for found in self._speech.values if is_whole else ():
            overlaps = found.words.start < run.words.stop and run.words.start < found.words.stop
            if overlaps and found.mention.kind in field.value_kinds:
                extents[found.words] = extents.get(found.words, 0.0) + _SECOND_OPINION * found.p
            is_rejected |= overlaps and found.p_rejected > self._thresholds.rejected_field
        read = _of_readable([(read_value(field, self._speech, w, hint, self._setting), p) for w, p in extents.items()])
        if field.kind in NUMBERS:
            counts = [({int(name): 1.0}, p) for name, p in implied.items() if name.isdigit()]
            read = mixed([(read, implied["said"]), *counts, (UNREADABLE, implied["other"])])
        return doubted(read) if is_rejected else read

    def _hint(self, field: Field, scores: FieldScores) -> Hint:
        hints = dict(zip(FIELD_HINTS, scores.hints.tolist(), strict=True))
        if field.kind not in ("date", "time"):
            return Hint()
        name = max(("past", "future") if field.kind == "date" else ("am", "pm"), key=hints.__getitem__)
        return Hint(name, is_sure=hints[name] >= self._thresholds.field_hint)


def _of_readable(parts: list[tuple[Belief, float]]) -> Belief:
    readable = [(belief, p) for belief, p in parts if candidates(belief)]
    return mixed(readable if sum(p for _, p in readable) >= _LEAST_READABLE else parts)
