"""Spells a draft's words, with their spaces and capitals mended."""

from collections.abc import Sequence
from itertools import accumulate

from midsentence.editing.draft import Draft, draft_of, is_stop
from midsentence.results import Correction, Utterance, Word
from midsentence.text.tokens import end_of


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


def spelled_slots(draft: Draft, source: str | None = None) -> list[str]:
    """What stands in each slot, with the space before it and with its capitals mended.

    With the `source` that the words' offsets count in, each word has its very characters there.
    """
    words, spaces = draft.words, dict(draft.spaced())
    spelled, previous = [], -1
    for slot, indices in enumerate(draft.slots):
        pieces = []
        for index in indices:
            text = source[words[index].offset : end_of(words[index])] if source else words[index].text
            if index != previous + 1:
                text = _recased(text, draft, index, previous, slot, source)
            pieces.append(" " * spaces[index] + text)
            previous = index
        spelled.append("".join(pieces))
    return spelled


def _recased(text: str, draft: Draft, index: int, previous: int, slot: int, source: str | None) -> str:
    """Mend the capital of a word that now follows another than it did, and so may start a sentence or cease to."""
    words = draft.words
    first_gone = slot
    while first_gone and not draft.slots[first_gone - 1]:
        first_gone -= 1
    starts_line = source and first_gone and "\n" in source[end_of(words[first_gone - 1]) : words[first_gone].offset]
    if previous < 0 or starts_line or _precedes_sentence(words, previous):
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
