"""Words and segments as structured formats list them, and the steps that such formats share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from midsentence.transcripts.notation.markup import spoken
from midsentence.transcripts.passages import CueTimes, Passage, section_break
from midsentence.transcripts.text import plain_string

_LOOKAHEAD = 8  # words that may differ in a row between a text and its timed words: "$25" and "twenty five dollars"
_SKIPS = sorted(product(range(_LOOKAHEAD + 1), repeat=2), key=sum)
_SOME_WORDS = re.compile(r"(?:\S++\s*+){1,2000}")


class Entry(NamedTuple):
    """A word, a part of one, or a segment.

    Attributes:
        text: As the file has it.
        start: In seconds.
        end: In seconds.
        speaker: A name or a number.
        attaches: Whether it follows the entry before with no space, as punctuation and word pieces do.
        cue: The times of the segment that it is, or is part of.
    """

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | int | None = None
    attaches: bool = False
    cue: CueTimes | None = None


def segment(text: str, start: float | None, end: float | None, speaker: str | int | None = None) -> Entry:
    cue = None if start is None and end is None else (start, end)
    return Entry(text=text, start=start, end=end, speaker=speaker, cue=cue)


def on_channel(channel: str | int | None, speaker: str | int | None) -> str | int | None:
    """A speaker's name in a recording of several channels."""
    return speaker if channel is None else f"channel {channel}" + ("" if speaker is None else f" speaker {speaker}")


def joined(entries: Iterable[Entry]) -> Iterator[Entry]:
    """With whatever attaches made part of its word. Punctuation takes no time."""
    word: Entry | None = None
    texts: list[str] = []
    for entry in entries:
        has_letters = any(map(str.isalnum, entry.text))
        if word and entry.attaches and (entry.speaker == word.speaker or not has_letters):
            texts.append(entry.text)
            word = word._replace(end=entry.end) if has_letters and entry.end is not None else word
        else:
            if word:
                yield word._replace(text="".join(texts), attaches=False)
            word, texts = entry, [entry.text]
    if word:
        yield word._replace(text="".join(texts), attaches=False)


def by_time(entries: Iterable[Entry]) -> list[Entry]:
    """Merges channels or tiers that are listed one after another. An entry with no time stays after the one before."""
    keyed, time = [], 0.0
    for entry in joined(entries):
        time = time if entry.start is None else entry.start
        keyed.append((time, entry))
    return [entry for _, entry in sorted(keyed, key=lambda pair: pair[0])]


def with_word_times(segments: Iterable[Entry], timed: Sequence[Entry]) -> list[Entry]:
    """The segments' words, with the times of a second list that lacks their punctuation or spells numbers out."""
    if not timed:
        return list(segments)
    words = [entry._replace(text=text, start=None, end=None) for entry in segments for text in entry.text.split()]
    if not words:
        return list(timed)
    ours, theirs = ([_letters(word.text) for word in side] + [None] for side in (words, timed))
    here = there = 0
    while here < len(words) and there < len(timed):
        step_here, step_there = _next_agreement(
            ours[here : here + _LOOKAHEAD + 1], theirs[there : there + _LOOKAHEAD + 1]
        )
        if step_there:
            start, end = timed[there].start, timed[there + step_there - 1].end
            words[here : here + step_here] = [w._replace(start=start, end=end) for w in words[here : here + step_here]]
        here, there = here + step_here, there + step_there
    return words


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


def _next_agreement(ours: Sequence[str | None], theirs: Sequence[str | None]) -> tuple[int, int]:
    """How many words of each list belong together. None stands for the end of a list."""
    if ours[0] != theirs[0]:
        for here, there in _SKIPS:
            if here < len(ours) and there < len(theirs) and ours[here] == theirs[there]:
                return here, there
    return 1, 1


def passages_of(entries: Iterable[Entry], line: int, *, has_overlaps: bool = False) -> Iterator[Passage]:
    """A passage for each entry, or for each 2,000 words of a long one."""
    for speaker, run in groupby(joined(entries), lambda entry: entry.speaker):
        name = None if speaker in (None, "") else plain_string(str(speaker))
        for entry in run:
            text = plain_string(entry.text).lstrip()
            if text.startswith(">>"):  # a captioner's sign for a new voice
                text = text.lstrip(">")
                yield section_break(line)
            for words in _SOME_WORDS.findall(spoken(text, has_overlaps=has_overlaps)):
                yield Passage(line=line, speaker=name, pieces=[(words.rstrip(), entry.start, entry.end)], cue=entry.cue)
