"""A schema's fields with what has been heard for each. It never changes: hearing a turn gives a new one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from midsentence.actions.beliefs import EMPTY, Blank, Setting, candidates
from midsentence.actions.definitions import Definition
from midsentence.actions.features import History
from midsentence.actions.fields import Field
from midsentence.actions.filling import Entry, fill
from midsentence.actions.matching import Described, Matcher
from midsentence.actions.speech import Speech


class Sheet(NamedTuple):
    definition: Definition
    entries: tuple[Entry, ...]
    values: dict[str, Any]  # that are settled and valid, in the user's types
    doubts: dict[str, tuple[Any, ...]]

    @property
    def missing(self) -> tuple[str, ...]:
        fields = self.definition.schema.fields
        return tuple(field.name for field in fields if field.is_required and field.name not in self.values)

    def after(
        self,
        speech: Speech,
        matcher: Matcher,
        described: Described,
        setting: Setting,
        call: tuple[Sequence[int], Sequence[int]] | None = None,
    ) -> "Sheet":
        """`call` gives the indices of the words of the call that this sheet is for, and those of other calls."""
        fields = self.definition.schema.fields
        histories = [self._history(at, described) for at in range(len(fields))]
        scores = matcher.score_fields(speech, described, histories, call)
        entries = fill(fields, scores, self.entries, speech, setting, matcher.reader.thresholds)
        return sheet_of(self.definition, entries)

    def _history(self, at: int, described: Described) -> History:
        field, entry = self.definition.schema.fields[at], self.entries[at]
        is_chosen = field.kind == "enum" and not isinstance(entry.value, Blank)
        return History(
            is_filled=not isinstance(entry.value, Blank),
            just_changed=entry.just_changed,
            words=entry.words,
            option=described.fields[at].query.items[field.options.index(entry.value)] if is_chosen else None,
        )


def sheet_of(definition: Definition, entries: Sequence[Entry] | None = None) -> Sheet:
    """With no entries, it is blank. A value that the schema forbids is a doubt."""
    fields = definition.schema.fields
    entries = [Entry()] * len(fields) if entries is None else entries
    values, doubts = {}, {}
    for field, entry in zip(fields, entries, strict=True):
        valid = [value for heard in candidates(entry.belief) for value in _valid(definition, field, heard)]
        if valid and not isinstance(entry.value, Blank):
            (values[field.name],) = valid
        elif entry.value is not EMPTY:
            doubts[field.name] = tuple(valid)
    return Sheet(definition=definition, entries=tuple(entries), values=values, doubts=doubts)


def _valid(definition: Definition, field: Field, value: Any) -> list[Any]:
    """The value in the user's type, if it is valid."""
    try:
        return [definition.converters[field.name](value)] if field.allows(value) else []
    except ValueError:
        return []
