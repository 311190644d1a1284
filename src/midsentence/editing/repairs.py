"""A self-repair as ranges of words, and how it is read from labelled words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from midsentence.text.annotation import CANCEL, FILLER, FLUENT, HESITATIONS, NEW, OLD, REPARANDUM, TERM, Labelled
from midsentence.text.tokens import normalise


class Repair(NamedTuple):
    """Ranges of word indices. `term` ends where `new` starts, and either may be empty."""

    old: range
    term: range
    new: range
    cancels: bool = False
    p: float = 1.0
    is_new_known: bool = True  # corpora of real speech do not say where the new words end

    @property
    def anchor(self) -> int:
        """The word at which the repair is made: the first that follows the term, or the last of a cancellation."""
        return self.term.stop - self.cancels

    def shifted(self, by: int) -> "Repair":
        old, term, new = (range(part.start + by, part.stop + by) for part in (self.old, self.term, self.new))
        return self._replace(old=old, term=term, new=new)

    def kind(self, spellings: Sequence[str]) -> str:
        """`spellings` are the normalised words that the ranges count in."""
        if self.cancels:
            return "cancel"
        if repeated_length([spellings[index] for index in self.old], spellings[self.new.start :]):
            return "repeat"
        return "replace" if self.new else "restart"


def repeated_length(old: Sequence[str], following: Sequence[str]) -> int:
    """How many of the `following` words `old` says too, once or several times and perhaps broken off; or 0."""
    for length in range(1, min(len(old), len(following)) + 1):
        *whole, last = following[:length]
        attempts = [old[first : first + length] for first in range(0, len(old), length)]
        if all(list(attempt[:-1]) == whole and last.startswith(attempt[-1].rstrip("-")) for attempt in attempts):
            return length
    return 0


def repairs_in(words: Sequence[Labelled]) -> list[Repair]:
    """In order of their anchors: the repairs whose parts are labelled, and one for each other run of reparanda."""
    return sorted([*labelled_repairs(words), *_inferred_repairs(words)], key=lambda repair: repair.anchor)


def labelled_repairs(words: Sequence[Labelled]) -> list[Repair]:
    """Those whose old words are among `words`. A number may be used again once its repair is over."""
    groups: list[dict[str, list[int]]] = []
    by_number: dict[int, dict[str, list[int]]] = {}
    for index, word in enumerate(words):
        for number, part in word.repair:
            if part == OLD and by_number.get(number, {}).keys() != {OLD}:
                by_number[number] = {}
                groups.append(by_number[number])
            by_number.get(number, {}).setdefault(part, []).append(index)
    repairs = (_from_parts(parts, words) for parts in groups)
    return [repair for repair in repairs if repair.anchor < len(words) and _is_made(repair, words)]


def repaired_order(words: Sequence[Labelled]) -> list[int]:
    """The indices of the words that no repair removes, with each replacement where the words that it replaces stood."""
    order, removed = list(range(len(words))), set[int]()
    if any(word.repair or word.disfluency == REPARANDUM for word in words):
        for repair in repairs_in(words):
            others = [index for index in order if index not in repair.new]
            place = others.index(repair.old.start)
            order = [*others[:place], *repair.new, *others[place:]]
            removed.update(repair.old, repair.term)
    return [index for index in order if index not in removed and words[index].disfluency != REPARANDUM]


def _from_parts(parts: dict[str, list[int]], words: Sequence[Labelled]) -> Repair:
    old = range(parts[OLD][0], parts[OLD][-1] + 1)
    if CANCEL in parts:
        term = range(parts[CANCEL][0], parts[CANCEL][-1] + 1)
        return Repair(old=old, term=term, new=range(term.stop, term.stop), cancels=True)
    if NEW in parts:
        new = range(parts[NEW][0], parts[NEW][-1] + 1)
    else:
        resumed = _after_fillers(words, parts.get(TERM, old)[-1] + 1)
        new = range(resumed, resumed)
    return Repair(old=old, term=range(parts.get(TERM, [new.start])[0], new.start), new=new)


def _is_made(repair: Repair, words: Sequence[Labelled]) -> bool:
    """Old words with no other part are a restart, unless they are fluent until a later sentence takes them back."""
    return bool(repair.term or repair.new) or words[repair.old.start].disfluency != FLUENT


def _inferred_repairs(words: Sequence[Labelled]) -> list[Repair]:
    repairs = []
    is_old = [word.disfluency == REPARANDUM and all(part != OLD for _, part in word.repair) for word in words]
    for retracted, run in groupby(range(len(words)), is_old.__getitem__):
        indices = list(run)
        old = range(indices[0], indices[-1] + 1)
        resumed = _after_fillers(words, old.stop) if retracted else len(words)
        if resumed == len(words):
            continue
        has_term = any(normalise(word.text) not in HESITATIONS for word in words[old.stop : resumed])
        spellings = [normalise(word.text) for word in words[old.start : resumed + len(old)]]
        length = repeated_length(spellings[: len(old)], spellings[resumed - old.start :])
        term = range(old.stop if has_term else resumed, resumed)
        repairs.append(Repair(old=old, term=term, new=range(resumed, resumed + length), is_new_known=bool(length)))
    return repairs


def _after_fillers(words: Sequence[Labelled], index: int) -> int:
    while index < len(words) and words[index].disfluency == FILLER:
        index += 1
    return index
