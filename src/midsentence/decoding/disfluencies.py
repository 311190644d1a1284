"""Decides which words were not meant. A repair is decided whole, against the reading that keeps every word."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from midsentence.decoding.arrays import Floats
from midsentence.decoding.context_window import ContextWindow
from midsentence.decoding.repair_candidates import is_distant, likely_fillers, likely_repairs, runs_of
from midsentence.decoding.scores import ContextScores
from midsentence.decoding.thresholds import Thresholds
from midsentence.editing.repairs import Repair
from midsentence.results import Correction, Hesitation

_NEGATIONS = frozenset(("no", "not", "n't", "never", "none", "nothing", "nobody", "neither", "nor", "without"))
_RESAID_WITHIN = 3  # words, beyond as many as the old ones


class Disfluencies(NamedTuple):
    hesitations: tuple[Hesitation, ...] = ()
    corrections: tuple[Correction, ...] = ()
    doubts: tuple[Correction, ...] = ()
    retracted: tuple[Hesitation, ...] = ()  # the `hesitations` that a model with no context network calls reparanda


def word_by_word(window: ContextWindow, disfluency: Floats, thresholds: Thresholds) -> Disfluencies:
    """For a model with no context network, from the parsing network's probabilities [words, 3]."""
    kinds: list[str | None] = []
    for glued, (fluent, filler, reparandum) in zip(window.glued, disfluency.tolist(), strict=True):
        own = None if fluent >= 1 - thresholds.disfluent else "filler" if filler > reparandum else "old"
        kinds.append(kinds[-1] if glued else own)
    runs = [(kind, words) for kind, words in runs_of(kinds) if kind]
    found = [window.hesitation(words, 1 - disfluency[words, 0].mean().item()) for _, words in runs]
    retracted = [hesitation for hesitation, (kind, _) in zip(found, runs, strict=True) if kind == "old"]
    return Disfluencies(hesitations=tuple(found), retracted=tuple(retracted))


def certain_stumbles(
    window: ContextWindow, disfluency: Floats, suspects: Container[int], in_repair: Container[int], certain: float
) -> Disfluencies | None:
    """The hesitations and exact repeats of which the parsing network is `certain`, or None if any word is in doubt.

    A capital puts a word in doubt, since that network does not see one.
    """
    kinds = []
    for index, (text, (_, filler, reparandum)) in enumerate(zip(window.texts, disfluency.tolist(), strict=True)):
        is_plain = text[index == 0 :] == text[index == 0 :].lower() or text == "I"
        if is_plain and reparandum > certain:
            kinds.append("old")
        elif is_plain and filler > certain and index not in in_repair:
            kinds.append("filler")
        elif index in suspects:
            return None
        else:
            kinds.append("fluent")
    hesitations, corrections = [], []
    for kind, words in runs_of(kinds):
        if kind == "fluent":
            continue
        probability = disfluency[words, 1:].max(1).min().item()
        if not window.is_whole(words):
            return None
        if kind == "filler":
            hesitations.append(window.hesitation(words, probability))
            continue
        resumed = next((index for index in range(words.stop, len(kinds)) if kinds[index] != "filler"), len(kinds))
        repair = Repair(old=words, term=range(resumed, resumed), new=range(resumed, resumed), p=probability)
        if repair.kind(window.spellings) != "repeat":
            return None
        corrections.append(window.correction(repair))
    return Disfluencies(hesitations=tuple(hesitations), corrections=tuple(corrections))


def judged_repairs(
    window: ContextWindow, scores: ContextScores, content: Container[int], act_cancels: bool, thresholds: Thresholds
) -> Disfluencies:
    """From the context network's scores. `content` has the indices of the words that it would be costly to lose."""
    fillers = [
        (words, probability)
        for words, probability in likely_fillers(scores.hesitation.tolist())
        if probability > thresholds.hesitation and window.is_whole(words)
    ]
    hesitant = {index for words, _ in fillers for index in words}
    applied: list[Repair] = []
    unapplied: list[Repair] = []
    for repair in likely_repairs(scores, window.first, hesitant, thresholds.doubt):
        is_costly = _is_costly(repair, window.spellings, content, hesitant)
        needed = thresholds.costly_repair if is_costly else thresholds.harmless_repair
        if repair.cancels and act_cancels:
            needed = thresholds.agreed_cancellation
        parts = [repair.old, repair.term, *([repair.new] if is_distant(repair, hesitant) else [])]
        is_free = not applied or repair.term.start > applied[-1].anchor
        is_applied = is_free and repair.p > needed and all(map(window.is_whole, parts))
        (applied if is_applied else unapplied).append(repair)
    removed = {at for repair in applied if repair.old.start >= window.first for at in (*repair.old, *repair.term)}
    own = [(words, p) for words, p in fillers if words.start >= window.first and words.start not in removed]
    return Disfluencies(
        hesitations=tuple(window.hesitation(words, probability) for words, probability in own),
        corrections=tuple(map(window.correction, applied)),
        doubts=tuple(map(window.correction, _distinct(unapplied, applied, hesitant))),
    )


def _is_costly(repair: Repair, spellings: Sequence[str], content: Container[int], hesitant: Container[int]) -> bool:
    """Whether applying it would change the meaning, were the words meant after all."""
    if repair.cancels or any(index not in hesitant for index in range(repair.old.stop, repair.term.stop)):
        return True
    following = spellings[repair.anchor : repair.anchor + len(repair.old) + _RESAID_WITHIN]
    weighty = [
        spellings[index]
        for index in repair.old
        if (index in content or spellings[index] in _NEGATIONS) and not spellings[index].endswith("-")
    ]
    lost = [word for word in weighty if not any(later.startswith(word) for later in following)]
    # Such words alone may be meant twice: "Bora Bora", "four four".
    return bool(lost) or (len(weighty) == len(repair.old) and all(word in following for word in weighty))


def _distinct(unapplied: Sequence[Repair], applied: Sequence[Repair], hesitant: set[int]) -> list[Repair]:
    """Less those whose old words are gone already, and all but the likeliest with the same old words."""
    gone = hesitant.union(*(repair.old for repair in applied), *(repair.term for repair in applied))
    likeliest = {repair.old: repair for repair in sorted(unapplied, key=lambda repair: repair.p)}
    return [repair for repair in unapplied if likeliest[repair.old] is repair and not gone.issuperset(repair.old)]
