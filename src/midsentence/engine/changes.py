"""Follows one speaker's roles from update to update, and says which came and went."""

from collections.abc import Sequence

from midsentence.engine.protocol import Listener
from midsentence.results import Change, Clause, Correction, Role, Utterance, Word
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
        self._corrections: list[Correction] = []  # those in force at the last update

    def changes(self, finished: Sequence[Utterance], still_open: Sequence[Utterance]) -> tuple[Change, ...]:
        """Since the last call. `finished` are the utterances closed since then."""
        before, self._open = self._open, _roles_of([clause for u in still_open for clause in u.clauses])
        now = self._open
        if finished:
            now = _roles_of([clause for utterance in finished for clause in utterance.clauses]) | now
        corrections = [correction for u in (*finished, *still_open) for correction in u.corrections]
        is_corrected = False
        if corrections or self._corrections:
            before, now = self._with_amendments(before, now, finished, still_open)
            is_corrected = _replacements(corrections) != _replacements(self._corrections)
            self._corrections = [correction for utterance in still_open for correction in utterance.corrections]
        if finished:
            self._finished = [*self._finished, *finished][-_REMEMBERED:]
            while self._finished and _is_out_of_reach(self._finished):
                del self._finished[0]
            remembered = {_first_offset(utterance) for utterance in self._finished}
            self._amended = {offset: roles for offset, roles in self._amended.items() if offset in remembered}
        return _differences(before, now, is_corrected)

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
    """Whether no correction can change a role of the first. A flood of punctuation has none to change."""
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


def _differences(before: _Roles, now: _Roles, is_corrected: bool) -> tuple[Change, ...]:
    gone, added = before.copy(), []
    for key, entry in now.items():
        if key in before and _is_same(entry, before[key], is_corrected):
            del gone[key]
        else:
            added.append(new_record(Change, ("added", *entry)))
    return (*[new_record(Change, ("withdrawn", *entry)) for entry in gone.values()], *added)


def _replacements(corrections: Sequence[Correction]) -> list[object]:
    return [(correction.old, correction.new) for correction in corrections if correction.kind == "replace"]


def _is_same(entry: tuple[Word | None, Role], before: tuple[Word | None, Role], is_corrected: bool) -> bool:
    """A revised hypothesis may put another word at the same offset, and a correction may change all but the head."""
    (action, role), (old_action, old_role) = entry, before
    if is_corrected and role.text != old_role.text:
        return False
    return role.word.text == old_role.word.text and (action and action.text) == (old_action and old_action.text)
