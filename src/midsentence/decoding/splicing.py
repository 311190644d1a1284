"""Joins the reading of a window to an earlier reading of the words before it.

The window was read without those words. So the earlier reading also gives the arcs and roles that cross the split
point, and all that depends on what came before: a value's context, and a clause's status, tense and negation.
"""

from collections.abc import Iterable, Sequence

from midsentence.decoding.layout import ClauseLayout, Predicate
from midsentence.decoding.segment import Segment
from midsentence.decoding.split_points import SplitPoint, places_in
from midsentence.decoding.structure import Tree
from midsentence.decoding.tree import ROOT, UNHEARD, is_well_formed
from midsentence.results import Clause, Correction, Phrase, Role, Utterance, Value, Word
from midsentence.text.annotation import is_predicate
from midsentence.text.tokens import new_record

_UNSETTLED = 6  # the earlier reading's last tokens, of which it had heard too little
_NEAR = 3  # tokens; a repair that starts so near the split point may really start before it
_OPENING_ACTS, _CLOSING_ACTS = ("yes", "no"), ("hold", "cancel")


def spliced(whole: Segment, point: SplitPoint, window: Utterance) -> Utterance | None:
    """None if the two readings do not fit together, or a correction is in doubt: the whole must then be read."""
    reading, offset = point.reading, window.words[0].offset
    known = [correction for correction in reading.corrections if correction.old.start >= offset]
    near = window.words[_NEAR].offset
    if _far_reaching(window.corrections, near) != _far_reaching(known, near):
        return None
    words = _words(point, window)
    heads = [ROOT if word.dep == "root" else UNHEARD if word.head is None else word.head for word in words]
    if not is_well_formed(heads, final=False):
        return None
    splice = _Splice(whole, point, window, words)
    clauses = splice.clauses()
    if clauses is None:
        return None
    is_asked = words[-1].pos == "PUNCT" and "?" in words[-1].text
    opening_act = reading.act if reading.act in _OPENING_ACTS else None
    return window._replace(
        text=splice.tree.text,
        fluent=splice.fluent,
        start=reading.start,
        mood=window.mood if is_asked else reading.mood,
        words=tuple(words),
        phrases=tuple(splice.phrases),
        clauses=clauses,
        corrections=(*[c for c in reading.corrections if c.old.start < offset], *window.corrections),
        doubts=(*[doubt for doubt in reading.doubts if doubt.old.start < offset], *window.doubts),
        hesitations=(*[h for h in reading.hesitations if h.start < offset], *window.hesitations),
        values=splice.values,
        act=window.act if window.act in _CLOSING_ACTS else opening_act,
    )


def _far_reaching(corrections: Iterable[Correction], near: int) -> list[object]:
    """Those whose old words might have been others, had the words before the split point been read."""
    return [(c.kind, c.old, c.new) for c in corrections if c.term or c.old.start < near]


def _words(point: SplitPoint, window: Utterance) -> list[Word]:
    first, earlier = point.token_index, point.reading.words
    words = list(earlier[:first])
    root = next((index for index, word in enumerate(words) if word.dep == "root"), None)
    for index, (text, offset, start, end, pos, head, dep, disfluency) in enumerate(window.words, first):
        was = earlier[index] if index < len(earlier) else None
        if was and was.head is not None and was.head < first and not (disfluency or was.disfluency):
            head, dep = was.head, was.dep
        elif dep == "root" and root is not None:
            head, dep = root, "parataxis"
        elif head is not None:
            head += first
        words.append(new_record(Word, (text, offset, start, end, pos, head, dep, disfluency)))
    return words


class _Splice:
    """Its indices count from the start of the whole utterance."""

    def __init__(self, whole: Segment, point: SplitPoint, window: Utterance, words: list[Word]) -> None:
        self._first, self._reading, self._window = point.token_index, point.reading, window
        self._settled = len(point.reading.words) - _UNSETTLED
        self.tree = Tree(whole, words, [(word.dep or "").partition(":")[0] for word in words])
        self.fluent = (point.fluent + window.fluent).rstrip()
        self.phrases = [*point.phrases, *(self._phrase(phrase, len(point.phrases)) for phrase in window.phrases)]
        self._places = places_in(self.fluent, self.phrases, words)
        self._shifted_values = {value: self._value(value) for value in window.values}
        before = [value for value in point.reading.values if value.span[0] < self._first]
        self.values = (*before, *self._shifted_values.values())

    def clauses(self) -> tuple[Clause, ...] | None:
        """None if a verb has a clause in neither reading."""
        words, found = self.tree.words, self._clauses_by_action()
        verbs = [index for index in sorted(self._places) if is_predicate(words[index].pos, words[index].dep)]
        predicates = []
        for action in (*verbs, None) if None in found else verbs:
            roles = found[action].roles if action in found else ()
            predicates.append(Predicate(action, [(role.head, role.role, role.p) for role in roles], []))
        layout = ClauseLayout(self.tree, predicates)
        members, phrase_of = layout.members(self.phrases), [-1] * len(words)
        for number, phrase in enumerate(self.phrases):
            for index in phrase.words:
                phrase_of[index] = number
        if any(predicate.action not in found for predicate in layout.predicates):
            return None
        return tuple(
            found[predicate.action]._replace(
                phrases=tuple(members.get(number, ())), link=layout.link(number, phrase_of)
            )
            for number, predicate in enumerate(layout.predicates)
        )

    def _clauses_by_action(self) -> dict[int | None, Clause]:
        earlier = {clause.action: clause for clause in self._reading.clauses if clause.action is not None}
        found: dict[int | None, Clause] = {}
        for action, clause in earlier.items():
            if action < self._first:
                is_intact = not clause.expects and all(role.span[1] <= self._first for role in clause.roles)
                found[action] = clause if is_intact else clause._replace(roles=self._carried(clause.roles), expects=())
        for clause in self._window.clauses:
            roles = [self._role(role) for role in clause.roles]
            if clause.action is not None:
                action = clause.action + self._first
                found[action] = self._clause(clause, action, roles, earlier.get(action))
            elif guesses := [role for role in roles if role.head >= self._settled]:
                found[None] = clause._replace(roles=tuple(guesses))
        return found

    def _clause(self, clause: Clause, action: int, roles: list[Role], was: Clause | None) -> Clause:
        """A clause of the window, with what the earlier reading knew of it."""
        source = was if was and action < self._settled else clause
        if was and (crossing := self._carried(role for role in was.roles if role.head < self._first)):
            filled = {role.label for role in crossing if role.label and role.label[3:].isdigit()}
            roles = [*crossing, *(role for role in roles if role.label not in filled)]
        return clause._replace(
            action=action,
            word=self.tree.words[action],
            roles=tuple(roles),
            negated=source.negated,
            status=source.status,
            tense=source.tense,
        )

    def _carried(self, roles: Iterable[Role]) -> tuple[Role, ...]:
        """Roles of the earlier reading. Those that reach into the window are quoted again, or go with their head."""
        carried = [role if role.span[1] <= self._first else self._quoted_again(role) for role in roles]
        return tuple(role for role in carried if role)

    def _quoted_again(self, role: Role) -> Role | None:
        places, words = self._places, self.tree.words
        first, last = role.span[0], role.span[1] - 1
        if role.head not in places:
            return None
        if last >= self._settled:  # it may have grown
            last = self.tree.extent(role.head)[1]
        meant = [index for index in range(first, last + 1) if index in places]
        values = [value for value in self.values if value.span[0] <= meant[-1] and first < value.span[1]]
        meant += [edge for value in values for edge in (value.span[0], value.span[1] - 1)]
        opening, closing = min(meant, key=places.__getitem__), max(meant, key=places.__getitem__)
        return role._replace(
            span=(min(meant), max(meant) + 1),
            text=self.fluent[places[opening] : places[closing] + len(words[closing].text)],
            word=words[role.head],
            values=tuple(values),
        )

    def _role(self, role: Role) -> Role:
        name, label, head, (start, stop), text, p, _, values = role
        head, span = head + self._first, (start + self._first, stop + self._first)
        own = tuple(map(self._shifted_values.__getitem__, values))
        return new_record(Role, (name, label, head, span, text, p, self.tree.words[head], own))

    def _phrase(self, phrase: Phrase, phrases_before: int) -> Phrase:
        kind, words, head, modifies, text = phrase
        modifies = None if modifies is None else modifies + phrases_before
        return new_record(Phrase, (kind, _shifted(words, self._first), head + self._first, modifies, text))

    def _value(self, value: Value) -> Value:
        start, stop = _shifted(value.span, self._first)
        for was in self._reading.values:
            if stop <= self._settled and was.span == (start, stop) and was.text == value.text:
                return was
        return value._replace(span=(start, stop))


def _shifted(indices: Sequence[int], by: int) -> tuple[int, ...]:
    return tuple([index + by for index in indices])
