"""Writes a text as it was meant, keeping its line breaks, its code and the speaker's spelling."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from midsentence.editing.draft import Cause, Draft
from midsentence.editing.passes import Window
from midsentence.editing.spelling import spelled_slots
from midsentence.results import Correction, Edit, Utterance
from midsentence.text.tokens import end_of

_LINE_BREAKS = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")  # those of `str.splitlines`


def cleaning_edits(window: Window, utterances: Sequence[Utterance]) -> list[Edit]:
    """The edits for the hesitations and corrections that are made in a window's own part, and touch no code.

    `utterances` are the parse of its speech.
    """
    hesitations = [
        hesitation
        for utterance in utterances
        for hesitation in utterance.hesitations
        if hesitation.start in window.own and not window.is_code(hesitation.start, hesitation.end)
    ]
    corrections = [
        correction
        for utterance in utterances
        for correction in utterance.corrections
        if (correction.term or correction.old).start in window.own
        and not window.is_code(correction.old.start, correction.end)
    ]
    if not hesitations and not corrections:
        return []
    words = [word for utterance in utterances for word in utterance.words]
    return list(draft_edits(window.text, Draft(words=words, hesitations=hesitations, corrections=corrections)))


def draft_edits(text: str, draft: Draft) -> Iterator[Edit]:
    """An edit for each run of slots that one cause changed. A slot's characters start where the word before it ends."""
    ends = [0, *map(end_of, draft.words)]
    rewritten = _rewritten(text, draft, ends)
    causes: list[Cause | None] = []
    cause = None
    for slot, new in enumerate(rewritten):
        cause = draft.causes.get(slot, cause)  # a later slot may get another space or capital by it
        is_changed = new != text[ends[slot] : ends[slot + 1]]
        causes.append(cause if is_changed or _is_disturbed(draft, slot) else None)
    for cause, run in groupby(range(len(causes)), causes.__getitem__):
        if cause:
            slots = list(run)
            first, stop = slots[0], slots[-1] + 1
            yield from _trimmed(text, ends[first], ends[stop], "".join(rewritten[first:stop]), cause)


def _is_disturbed(draft: Draft, slot: int) -> bool:
    return slot in draft.causes or slot - 1 in draft.causes


def _rewritten(text: str, draft: Draft, ends: Sequence[int]) -> list[str]:
    """The new characters of each slot. The line breaks among removed words go before the next word that stays."""
    kept = set(draft.order())
    rewritten = []
    owed = ""  # line breaks, or the text's own margin
    is_first = True
    for slot, spelled in enumerate(spelled_slots(draft, text)):
        space = text[ends[slot] : draft.words[slot].offset]
        starts_line = bool(_LINE_BREAKS.search(space))
        if slot == 0 or starts_line:
            owed = owed.rstrip(" \t") + space
        if slot not in kept:
            owed += "".join(_LINE_BREAKS.findall(text, draft.words[slot].offset, ends[slot + 1]))
        keeps_line = starts_line and draft.slots[slot][:1] == [slot]
        if spelled and (is_first or keeps_line or spelled[0] == " "):
            usual = "" if is_first else " " if _is_disturbed(draft, slot) else space
            spelled = (owed or usual) + spelled.removeprefix(" ")
            owed, is_first = "", False
        rewritten.append(spelled)
    if owed:
        rewritten[-1] += owed
    return rewritten


def _trimmed(text: str, start: int, end: int, new: str, cause: Cause) -> Iterator[Edit]:
    """The edit less the space that it starts with and the whole word that it ends with, if those do not change."""
    last_word = new.split()[-1] if new[-1:].strip() else ""
    if last_word and text.endswith(last_word, start, end) and not text[start : end - len(last_word)][-1:].isalnum():
        end, new = end - len(last_word), new.removesuffix(last_word)
    same = 0
    while same < min(len(new), end - start) and new[same] == text[start + same] and new[same].isspace():
        same += 1
    if text[start:end] != new:
        kind = cause.kind if isinstance(cause, Correction) else "hesitation"
        yield Edit(start=start + same, end=end, text=new[same:], kind=kind, p=cause.p)
