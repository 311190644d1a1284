"""Writes a text as it was meant, keeping its line breaks and the speaker's spelling."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from midsentence.editing.draft import Cause, Draft, draft_of, is_stop
from midsentence.results import CleanText, Correction, Edit, Utterance, Word


def clean_text(text: str, utterances: Sequence[Utterance]) -> CleanText:
    """`utterances` are the parse of `text`."""
    edits = tuple(_edits(text, draft_of(utterances)))
    pieces, position = [], 0
    for edit in edits:
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return CleanText(text="".join(pieces) + text[position:], edits=edits)


def clean_utterances(utterances: Sequence[Utterance]) -> list[str]:
    """The text of each of one speaker's consecutive utterances, with the corrections of the later ones applied."""
    draft = draft_of(utterances)
    slots = spelled_slots(draft)
    ends = list(accumulate(len(utterance.words) for utterance in utterances))
    texts: list[str] = []
    open_sentence: int | None = None  # the utterance whose end a correction has removed
    for first, end in zip([0, *ends], ends, strict=False):
        text = "".join(slots[first:end])
        if open_sentence is not None and not draft.slots[first]:
            texts[open_sentence] += text
            text = ""
        elif text:
            open_sentence = len(texts)
        if draft.slots[end - 1] or not isinstance(draft.causes[end - 1], Correction):
            open_sentence = None
        texts.append(text.lstrip())
    return texts


def spelled_slots(draft: Draft) -> list[str]:
    """What stands in each slot, with the space before it and with its capitals mended."""
    words, spaces = draft.words, dict(draft.spaced())
    spelled, previous = [], -1
    for slot, indices in enumerate(draft.slots):
        pieces = []
        for index in indices:
            text = words[index].text
            if index != previous + 1:
                text = _recased(draft, index, previous, slot)
            pieces.append(" " * spaces[index] + text)
            previous = index
        spelled.append("".join(pieces))
    return spelled


def _recased(draft: Draft, index: int, previous: int, slot: int) -> str:
    """The word at `index` now follows another than it did: it may have come to the head of a sentence, or left it."""
    words, text = draft.words, draft.words[index].text
    first_gone = slot
    while first_gone and not draft.slots[first_gone - 1]:
        first_gone -= 1
    if previous < 0 or _precedes_sentence(words, previous):
        is_capitalised = words[first_gone].text[0].isupper() and (previous < 0 or words[first_gone].text != "I")
        return text[0].upper() + text[1:] if is_capitalised and text.islower() else text
    led_sentence = index > 0 and is_stop(words[index - 1])
    is_name = words[index].pos == "PROPN" or text == "I" or (text[1:] != text[1:].lower())
    replaces_capital = words[first_gone].text[0].isupper() and words[first_gone].text != "I"
    return text[0].lower() + text[1:] if led_sentence and not is_name and not replaces_capital else text


def _precedes_sentence(words: Sequence[Word], index: int) -> bool:
    while index >= 0 and words[index].pos == "PUNCT" and words[index].text in "\"'“”‘’([":
        index -= 1
    return index < 0 or is_stop(words[index])


def _edits(text: str, draft: Draft) -> Iterator[Edit]:
    """An edit for each run of slots that one cause changed, and the slot after, whose space or capital may change."""
    words, spelled = draft.words, spelled_slots(draft)
    ends = [0, *(word.offset + len(word.text) for word in words)]
    causes = [draft.causes.get(slot) or draft.causes.get(slot - 1) for slot in range(len(words))]
    space = ""  # the line breaks, or the text's own margin, that removed words leave to the next word
    for cause, run in groupby(range(len(words)), causes.__getitem__):
        slots = list(run)
        if cause is None:
            continue
        pieces = []
        for slot in slots:
            before = text[ends[slot] : words[slot].offset]
            if slot == 0 or _breaks_line(before):
                space = space.rstrip(" \t") + before
            if spelled[slot]:
                is_undisturbed = slot > 0 and draft.slots[slot - 1] and draft.slots[slot] == [slot]
                is_punctuation = words[draft.slots[slot][0]].pos == "PUNCT" and spelled[slot][0] != " "
                if is_punctuation and space:
                    pieces.append(spelled[slot] + space * (not _breaks_line(text[ends[slot + 1] : ends[slot + 1] + 2])))
                else:
                    kept_space = space or (before if is_undisturbed else "")
                    pieces.append(kept_space + spelled[slot].lstrip(" ") if kept_space else spelled[slot])
                space = ""
        if slots[-1] == len(words) - 1:
            pieces.append(space)
        yield from _trimmed(text, ends[slots[0]], ends[slots[-1] + 1], "".join(pieces), cause)


def _breaks_line(space: str) -> bool:
    return "\n" in space or "\r" in space


def _trimmed(text: str, start: int, end: int, new: str, cause: Cause) -> Iterator[Edit]:
    """The edit less the space that it starts with and the whole word that it ends with, if those do not change."""
    last_word = new.split()[-1] if new.strip() else ""
    if last_word and text.endswith(last_word, start, end) and not text[start : end - len(last_word)][-1:].isalnum():
        end, new = end - len(last_word), new[: -len(last_word)]
    while new and start < end and new[0] == text[start] and new[0].isspace():
        start, new = start + 1, new[1:]
    if text[start:end] != new:
        kind = cause.kind if isinstance(cause, Correction) else "hesitation"
        yield Edit(start=start, end=end, text=new, kind=kind, p=cause.p)
