"""Says which of a speaker's roles came and went between one moment of a stream and the next."""

from collections.abc import Sequence

from midsentence.engine.protocol import Snapshot
from midsentence.results import Change, Clause, Role, Utterance, Value, Word
from midsentence.text.tokens import new_record

_Key = tuple[int | None, int, str, str | None]  # the offsets of the action and the head, the name, the label
_Roles = dict[_Key, tuple[Word | None, Role]]
_REMEMBERED = 4  # finished utterances: a correction reaches back two, perhaps to words that corrected two more
_MOST_TOKENS = 400  # after the first of them; no correction reaches back so far


class Moment:
    """A stream as it was after one call. Its open utterances are worked out when they are first asked for."""

    __slots__ = ("_open", "_roles", "_speaker", "finished", "heard")

    def __init__(
        self,
        heard: Snapshot,
        speaker: str | None,
        finished: Sequence[Utterance],
        still_open: tuple[Utterance, ...] | None = None,
    ) -> None:
        """`finished` are the last few utterances, as `still_in_reach` gives them. `still_open` may be known already."""
        self.heard, self._speaker, self.finished, self._open = heard, speaker, finished, still_open
        self._roles: _Roles | None = None

    @property
    def open(self) -> tuple[Utterance, ...]:
        if self._open is None:
            self._open = named(self.heard.read(), self._speaker)
        return self._open

    @property
    def roles(self) -> _Roles:
        """Those of the open utterances, as they were said."""
        if self._roles is None:
            self._roles = _roles_of([clause for utterance in self.open for clause in utterance.clauses])
        return self._roles


def named(utterances: Sequence[Utterance], speaker: str | None) -> tuple[Utterance, ...]:
    if speaker is None:
        return tuple(utterances)
    return tuple(utterance._replace(speaker=speaker) for utterance in utterances)


def still_in_reach(finished: Sequence[Utterance]) -> Sequence[Utterance]:
    """Those of a speaker's finished utterances whose roles a later correction may change."""
    finished = finished[-_REMEMBERED:]
    while finished and _is_out_of_reach(finished):
        finished = finished[1:]
    return finished


def changes_between(before: Moment, closed: Sequence[Utterance], now: Moment) -> tuple[Change, ...]:
    """`closed` are the utterances that were finished between the two."""
    if any(map(_reaches_back, (*before.open, *closed, *now.open))):
        earlier = _amended_roles(before.heard, [*before.finished, *before.open])
        return _differences(earlier, _amended_roles(now.heard, [*before.finished, *closed, *now.open]))
    roles = now.roles
    if closed:
        roles = _roles_of([clause for utterance in closed for clause in utterance.clauses]) | roles
    return _differences(before.roles, roles)


def _reaches_back(utterance: Utterance) -> bool:
    return bool(utterance.corrections) and any(c.old.start < utterance.words[0].offset for c in utterance.corrections)


def _amended_roles(heard: Snapshot, utterances: Sequence[Utterance]) -> _Roles:
    """The roles of consecutive utterances, with the corrections of the later ones applied."""
    amended = heard.amend(utterances) if any(map(_reaches_back, utterances)) else {}
    return _roles_of([clause for at, one in enumerate(utterances) for clause in amended.get(at, one.clauses)])


def _is_out_of_reach(utterances: Sequence[Utterance]) -> bool:
    """Whether no correction can change a role of the first: it is too far back, or is only a long run of marks."""
    first, *later = utterances
    is_only_marks = not first.clauses and len(first.words) > _MOST_TOKENS
    return is_only_marks or sum(len(utterance.words) for utterance in later) > _MOST_TOKENS


def _roles_of(clauses: Sequence[Clause]) -> _Roles:
    return {
        (clause.word and clause.word.offset, role.word.offset, role.role, role.label): (clause.word, role)
        for clause in clauses
        for role in clause.roles
    }


def _differences(before: _Roles, now: _Roles) -> tuple[Change, ...]:
    gone, added = before.copy(), []
    for key, entry in now.items():
        if key in before and _is_same(entry, before[key]):
            del gone[key]
        else:
            added.append(new_record(Change, ("added", *entry)))
    return (*[new_record(Change, ("withdrawn", *entry)) for entry in gone.values()], *added)


def _is_same(entry: tuple[Word | None, Role], before: tuple[Word | None, Role]) -> bool:
    """Whether a role has the same words, values and verb. Its `p` moves at every word, and is no change."""
    (action, role), (old_action, old_role) = entry, before
    return (
        role.text == old_role.text
        and role.word.text == old_role.word.text
        and (action and action.text) == (old_action and old_action.text)
        and (role.values == old_role.values or _meanings(role.values) == _meanings(old_role.values))
    )


def _meanings(values: Sequence[Value]) -> list[Value]:
    return [value._replace(span=(0, 0), p=1.0) for value in values]
