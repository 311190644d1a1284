"""Formats a transcript's or a stream's utterances, a paragraph at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice

from midsentence.dialogue.settling import Settled
from midsentence.editing.passes import finished
from midsentence.engine.protocol import Model
from midsentence.engine.texts import formatting
from midsentence.formats.escaping import printable
from midsentence.results import CleanText

_PARAGRAPH_WORDS = 80  # after so many, a paragraph ends with its next utterance

Spelled = tuple[Settled, Sequence[str]]  # with what stands in the place of each of its words


def formatted_lines(model: Model, speech: Iterable[Settled]) -> Iterator[str]:
    """A line for each paragraph, after its speaker's name."""
    for paragraph in _paragraphs(speech):
        speaker, text = paragraph[0].spoken.utterance.speaker, _formatted(model, paragraph).text.strip()
        if text:
            yield printable(f"{speaker}: {text}" if speaker else text) + "\n"


def formatted_if_bare(model: Model, speech: Iterable[Settled]) -> Iterator[Spelled]:
    """Each utterance's words as they were meant, and formatted too in a paragraph that has no punctuation."""
    for paragraph in _paragraphs(speech):
        slots = [slot for settled in paragraph for slot in settled.slots]
        if model.restores and not any(slot in (".", ",", "?", "!") for slot in slots):
            slots = _shared_out(_formatted(model, paragraph), slots)
        rest = iter(slots)
        yield from ((settled, list(islice(rest, len(settled.slots)))) for settled in paragraph)


def _paragraphs(speech: Iterable[Settled]) -> Iterator[list[Settled]]:
    paragraph: list[Settled] = []
    for settled in speech:
        utterance = settled.spoken.utterance
        if paragraph and (utterance.speaker != paragraph[0].spoken.utterance.speaker or not utterance.words[0].offset):
            yield paragraph
            paragraph = []
        paragraph.append(settled)
        is_last_of_group = settled.index + 1 == len(settled.group.utterances)
        if is_last_of_group and sum(len(entry.slots) for entry in paragraph) >= _PARAGRAPH_WORDS:
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph


def _formatted(model: Model, paragraph: Sequence[Settled]) -> CleanText:
    text = "".join(slot for settled in paragraph for slot in settled.slots)
    return finished(formatting(model, text, paragraph[0].spoken.prompt))


def _shared_out(formatted: CleanText, slots: Sequence[str]) -> list[str]:
    """The slots with the edits made. An edit's text goes to the slot in which it starts, or after which it is put."""
    characters: list[str] = list("".join(slots))
    for edit in formatted.edits:
        if edit.start == edit.end:
            characters[edit.start - 1] += edit.text
        else:
            characters[edit.start : edit.end] = [edit.text, *[""] * (edit.end - edit.start - 1)]
    ends = list(accumulate(map(len, slots)))
    return ["".join(characters[end - len(slot) : end]) for slot, end in zip(slots, ends, strict=True)]
