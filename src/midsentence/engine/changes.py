"""Follows one speaker's roles from update to update, and says which came and went."""

from collections.abc import Sequence

from midsentence.engine.protocol import Listener
from midsentence.results import Change, Clause, Role, Utterance, Value, Word
from midsentence.text.tokens import new_record

_Key = tuple[int | None, int, str, str | None]  # the offsets of the action and the head, the name, the label
_Roles = dict[_Key, tuple[Word | None, Role]]
_REMEMBERED = 4  # finished utterances: a correction reaches back two, perhaps to words that corrected two more
_MOST_TOKENS = 400  # after the first of them; no correction reaches back so far


class RoleTracker:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._open: _Roles = {}
        self._finished: list[Utterance] = []
        self._amended: dict[int, _Roles] = {}  # the roles last reported, by first offset, where a correction set them
        self._had_corrections = False  # in the utterances that were open at the last update

    def changes(self, finished: Sequence[Utterance], still_open: Sequence[Utterance]) -> tuple[Change, ...]:
        """Since the last call. `finished` are the utterances closed since then."""
        before, self._open = self._open, _roles_of([clause for u in still_open for clause in u.clauses])
        now = self._open
        if finished:
            now = _roles_of([clause for utterance in finished for clause in utterance.clauses]) | now
        if self._had_corrections or [u for u in (*finished, *still_open) if u.corrections]:
            before, now = self._with_amendments(before, now, finished, still_open)
            self._had_corrections = any(utterance.corrections for utterance in still_open)
        if finished:
            self._finished = [*self._finished, *finished][-_REMEMBERED:]
            while self._finished and _is_out_of_reach(self._finished):
                del self._finished[0]
            remembered = {_first_offset(utterance) for utterance in self._finished}
            self._amended = {offset: roles for offset, roles in self._amended.items() if offset in remembered}
        return _differences(before, now)

    def _with_amendments(
        self, before: _Roles, now: _Roles, finished: Sequence[Utterance], still_open: Sequence[Utterance]
    ) -> tuple[_Roles, _Roles]:
        """Both sets of roles, with those of the utterances that later ones correct, or did until now."""
        utterances = [*self._finished, *finished, *still_open]
        reaches_back = any(c.old.start < _first_offset(u) for u in utterances for c in u.corrections)
        amended = self._listener.amend(utterances) if reaches_back else {}
        now = dict(now)
        for number, utterance in enumerate(utterances):
            offset = _first_offset(utterance)
            if number not in amended and offset not in self._amended:
                continue
            as_said = _roles_of(utterance.clauses)
            standing = _roles_of(amended[number]) if number in amended else as_said
            if number < len(self._finished):
                before = before | self._amended.get(offset, as_said)
            now = {key: entry for key, entry in now.items() if key not in as_said} | standing
            if number < len(self._finished) + len(finished):
                self._amended[offset] = standing
            else:
                self._open = {key: entry for key, entry in self._open.items() if key not in as_said} | standing
        return before, now


def _is_out_of_reach(utterances: Sequence[Utterance]) -> bool:
    """Whether no correction can change a role of the first: it is too far back, or is only a long run of marks."""
    first, *later = utterances
    is_flood = not first.clauses and len(first.words) > _MOST_TOKENS
    return is_flood or sum(len(utterance.words) for utterance in later) > _MOST_TOKENS


def _first_offset(utterance: Utterance) -> int:
    return utterance.words[0].offset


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
