"""Applies a turn to a schema's fields. Forms and calls are both filled here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from midsentence.actions.beliefs import EMPTY, NOTHING, UNKNOWN, UNREADABLE, Belief, Blank, Setting
from midsentence.actions.changes import FieldChange
from midsentence.actions.fields import NUMBERS, Field
from midsentence.actions.matching import FieldScores
from midsentence.actions.runs import Run, find_runs
from midsentence.actions.speech import Speech
from midsentence.decoding.thresholds import Thresholds

_UNTOUCHED = 0.97  # a field that is so likely to be left alone is not worked on
_MOST_ODDS = 1000.0


class Entry(NamedTuple):
    """What is known of one field."""

    belief: Belief = NOTHING
    words: frozenset[str] = frozenset()  # in lower case, that gave its value
    just_changed: bool = False

    @property
    def value(self) -> Any:
        """EMPTY, UNKNOWN while it is in doubt, or the settled value."""
        return next(iter(self.belief)) if len(self.belief) == 1 else UNKNOWN


def fill(
    fields: Sequence[Field],
    scores: Sequence[FieldScores],
    before: Sequence[Entry],
    speech: Speech,
    setting: Setting,
    thresholds: Thresholds,
) -> list[Entry]:
    """Each field's entry after a turn."""
    runs = [find_runs(own.operations, speech.first) if own.effects[0] < _UNTOUCHED else [] for own in scores]
    scores = _with_words_shared(fields, scores, runs)
    swapping = {at for at, own in enumerate(runs) if any(run.operation == "swap" for run in own)}
    entries = []
    for at, (field, entry) in enumerate(zip(fields, before, strict=True)):
        if not runs[at]:
            entries.append(entry._replace(just_changed=False))
            continue
        partners = [other for other in swapping - {at} if _are_alike(fields[other], field)]
        # A field that is also set in this turn may have been given its final value already.
        is_plain = len(partners) == 1 and all(run.operation == "swap" for run in runs[at] + runs[partners[0]])
        partner = before[partners[0]] if is_plain else Entry(UNREADABLE)
        change = FieldChange(field, scores[at], speech, setting, thresholds, near=_nearest(at, fields, before))
        belief = _settled(change.after(runs[at], entry.belief, partner.belief), thresholds)
        words = partner.words if at in swapping else _words(speech, runs[at], entry)
        is_changed = belief != entry.belief
        entries.append(Entry(belief, words if is_changed else entry.words, just_changed=is_changed))
    return entries


def _are_alike(one: Field, other: Field) -> bool:
    if one.kind == other.kind == "enum":
        return not set(one.options).isdisjoint(other.options)
    return one.kind == other.kind or {one.kind, other.kind} == set(NUMBERS)


def _with_words_shared(
    fields: Sequence[Field], scores: Sequence[FieldScores], runs: Sequence[list[Run]]
) -> list[FieldScores]:
    """With the chance of each field's change lowered, where the same words may give a value to another field.

    The matcher judges each field by itself, but a value serves only one. Evidence for a choice may serve several.
    """
    strongest = [max(own, key=lambda run: run.strength, default=None) for own in runs]
    odds = [min(1 / max(float(own.effects[0]), 1e-3) - 1, _MOST_ODDS) for own in scores]
    shared = list(scores)
    for at, (field, run) in enumerate(zip(fields, strongest, strict=True)):
        rivals = [
            odds[other]
            for other, theirs in enumerate(strongest)
            if other != at
            and run
            and theirs
            and "set" in (run.operation, theirs.operation)
            and _compete(field, fields[other])
            if run.words.start < theirs.words.stop and theirs.words.start < run.words.stop
        ]
        if rivals:
            p = odds[at] / (1 + odds[at] + sum(rivals))
            effects = scores[at].effects * p / scores[at].effects[1:].sum()
            effects[0] = 1 - p
            shared[at] = scores[at]._replace(effects=effects)
    return shared


def _compete(one: Field, other: Field) -> bool:
    kinds = {one.kind, other.kind}
    return "boolean" not in kinds and ("enum" not in kinds or _are_alike(one, other))


def _nearest(at: int, fields: Sequence[Field], before: Sequence[Entry]) -> Any:
    """A time's own value; or a date's, or else the latest of the other dates. None if there is none."""
    if not isinstance(before[at].value, Blank):
        return before[at].value
    dates = [
        entry.value for field, entry in zip(fields, before, strict=True) if field.kind == fields[at].kind == "date"
    ]
    return max((date for date in dates if not isinstance(date, Blank)), default=None)


def _words(speech: Speech, runs: list[Run], entry: Entry) -> frozenset[str]:
    spoken = speech.passage.whole
    own = frozenset(spoken[at].text.lower() for run in runs if run.operation != "clear" for at in run.words)
    return own if runs[0].operation in ("set", "clear") else own | entry.words


def _settled(belief: Belief, thresholds: Thresholds) -> Belief:
    best = max(belief, key=belief.__getitem__)
    return {best: 1.0} if belief[best] >= (thresholds.empty_field if best is EMPTY else thresholds.field) else belief
