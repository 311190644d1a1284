"""SRT and WebVTT: voices, word times, and captions that roll."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from midsentence.transcripts.cues import Cue, read_cues
from midsentence.transcripts.markup import CLOCK, NAME, seconds, spoken
from midsentence.transcripts.passages import Line, Passage, sampled

_VOICE_OR_TIME = re.compile(rf"<v(?:\.[\w.-]+)?\s+([^<>]*)>|<({CLOCK})>")
_STYLING = re.compile(r"<rt>.*?</rt>|</?(?:[ibuc]|font)\b[^<>]*>|\{\\[^{}]*\}", re.IGNORECASE)
_NEW_VOICE = re.compile(r"(?:>>+|(?:&gt;){2,}|-(?![\d-]))\s*")
_LABEL = re.compile(rf"\[?({NAME})\]?:(?:\s+|$)")
_SOUND_NOTE = re.compile(r"^\([^()]*\)$|\([A-Z ,'-]{5,}\)")


class _Word(NamedTuple):
    text: str
    speaker: str | None
    start: float
    end: float
    starts_row: bool
    new_voice: bool  # a dash or ">>" says that someone else speaks, but not who


def read_subtitles(lines: Iterable[Line]) -> Iterator[Passage]:
    sample, cues = sampled(read_cues(lines))
    labelled = sum(any(_LABEL.match(_STYLING.sub("", row)) for row in cue.rows) for cue in sample)
    is_named = labelled >= max(2, len(sample) / 10) or labelled == len(sample)
    rolls = _rolls([_words(cue, None, is_named) for cue in sample])
    shown: list[_Word] = []
    speaker = None
    for cue in cues:
        words = _words(cue, speaker, is_named)
        new = words[_repeated(shown, words) if rolls else 0 :]
        for (voice, start, end), group in groupby(new, lambda word: word[1:4]):
            pieces: list[str] = []
            for word in group:
                if word.new_voice and voice == speaker:
                    yield Passage(cue.line, voice, [(" ".join(pieces), start, end)], closes=True)
                    pieces = []
                pieces.append(word.text)
                speaker = voice
            yield Passage(cue.line, voice, [(" ".join(pieces), start, end)])
        shown = words


def _words(cue: Cue, speaker: str | None, is_named: bool) -> list[_Word]:
    words: list[_Word] = []
    start = cue.start
    for row in re.sub(r"\[[^\[\]]*\](?!:)", lambda note: note[0].replace("\n", " "), "\n".join(cue.rows)).split("\n"):
        row, starts_row = _STYLING.sub("", row).strip(), True
        if new_voice := _NEW_VOICE.match(row):
            row = row[new_voice.end() :]
        if (label := _LABEL.match(row)) and (is_named or (label[1].isupper() and not row[label.end() :].isupper())):
            speaker, row = label[1], row[label.end() :]
        parts = _VOICE_OR_TIME.split(_SOUND_NOTE.sub(" ", row))
        for voice, time, text in zip([None, *parts[1::3]], [None, *parts[2::3]], parts[::3], strict=True):
            speaker = html.unescape(voice).strip() if voice else speaker
            if time:
                start, before = seconds(time), start
                words = [word._replace(end=start) if word.start == before else word for word in words]
            for word in spoken(text).split():
                words.append(_Word(word, speaker, start, cue.end, starts_row, starts_row and bool(new_voice)))
                starts_row = False
    return words


def _repeated(before: list[_Word], words: list[_Word]) -> int:
    """How many of a cue's first words are the last rows of the cue before it."""
    texts = [word.text for word in words]
    tails = ([word.text for word in before[at:]] for at, word in enumerate(before) if word.starts_row)
    return next((len(tail) for tail in tails if tail == texts[: len(tail)]), 0)


def _rolls(cues: list[list[_Word]]) -> bool:
    """Whether cues carry rows over as a habit. Elsewhere, a repeat is something that was said twice."""
    pairs = [(a, b) for a, b in pairwise(cues) if a and b and [w.text for w in a] != [w.text for w in b]]
    carried = [count for pair in pairs if (count := _repeated(*pair))]
    return len(carried) >= 0.4 * len(pairs) and (len(carried) > 1 or sum(carried) > 2)
