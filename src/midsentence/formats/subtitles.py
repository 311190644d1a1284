"""Cleaned subtitles, as SRT or WebVTT, with the transcript's own times and speakers."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from midsentence.dialogue.context import Origin
from midsentence.dialogue.settling import Settled
from midsentence.errors import InputError
from midsentence.formats.escaping import printable
from midsentence.results import Word
from midsentence.transcripts.passages import CueTimes

_TWO_LINES = 84  # characters in a cue that is made from words' times
_LONGEST_PAUSE = 1.5  # seconds within such a cue
_LONGEST_KEPT = 15  # seconds; a longer cue is a whole turn, and is divided if its words have their own times
_SECONDS_A_CHARACTER = 0.07  # for a cue whose end nothing gives
_MOST_ROWS = 1000  # that are held for one cue, or before the first time
_MOST_AT_ONCE = 8  # cues
_SRT_MARKUP = re.compile(r"<(?=[/a-zA-Z])|\{(?=\\)|--(?=>)")
_WORD_JOINER = "\u2060"  # SRT has no escapes; this cannot be seen, and breaks a tag


class Row(NamedTuple):
    """One speaker's part of a cue."""

    start: float | None
    end: float | None
    speaker: str | None
    text: str
    starts_voice: bool  # it starts a turn, as the words after a subtitle's dash do


class _Slot(NamedTuple):
    text: str
    word: Word
    origin: Origin


def rows_of(speech: Iterable[Settled]) -> Iterator[Row]:
    """In the transcript's order, although a sentence may run across another speaker's cue."""
    pending: dict[tuple[int, int], Row] = {}  # by passage, and by offset unless its cue is kept
    for settled in speech:
        spoken = settled.spoken
        begun = _key(_Slot("", spoken.utterance.words[0], spoken.origin))
        for key in sorted(key for key in pending if key < begun):
            yield pending.pop(key)
        slots = map(_Slot, settled.slots, spoken.utterance.words, spoken.origins)
        for run in _runs(slot for slot in slots if slot.text):
            key, passage = _key(run[0]), run[0].origin.passage
            start, end = _kept_cue(run[0]) or _word_times(run)
            starts_voice = passage.speaker is None and spoken.utterance.words[0].offset == 0 and key == begun
            row = pending.get(key, Row(start, end, passage.speaker, text="", starts_voice=starts_voice))
            pending[key] = row._replace(text=row.text + "".join(slot.text for slot in run))
    yield from (pending[key] for key in sorted(pending))


def _key(slot: _Slot) -> tuple[int, int]:
    return slot.origin.order, 0 if _kept_cue(slot) else slot.word.offset


def _kept_cue(slot: _Slot) -> CueTimes | None:
    cue, word = slot.origin.passage.cue, slot.word
    if cue is None or cue[0] is None or cue[1] is None or word.start is None or (word.start, word.end) == cue:
        return cue
    return cue if cue[1] - cue[0] <= _LONGEST_KEPT else None


def _word_times(run: list[_Slot]) -> CueTimes:
    starts = [slot.word.start for slot in run if slot.word.start is not None]
    ends = [slot.word.end for slot in run if slot.word.end is not None]
    return min(starts, default=None), max(ends, default=None)


def _runs(slots: Iterable[_Slot]) -> Iterator[list[_Slot]]:
    """An utterance's share of each cue. Punctuation stays with the word before it."""
    run: list[_Slot] = []
    for slot in slots:
        if run and slot.text.startswith(" ") and _starts_cue(slot, run):
            yield run
            run = []
        run.append(slot)
    if run:
        yield run


def _starts_cue(slot: _Slot, run: list[_Slot]) -> bool:
    if _kept_cue(slot) or _kept_cue(run[0]):
        return slot.origin is not run[0].origin or _kept_cue(slot) != _kept_cue(run[0])
    word, last = slot.word, run[-1].word
    if word.start is None or word.start == last.start:
        return False
    is_full = sum(len(earlier.text) for earlier in run) + len(slot.text) > _TWO_LINES
    return is_full or (last.end is not None and word.start - last.end > _LONGEST_PAUSE)


class _Cue(NamedTuple):
    start: float
    end: float | None
    rows: list[Row]


def write_cues(rows: Iterable[Row], is_vtt: bool) -> Iterator[str]:
    for number, (start, end, own) in enumerate(_with_ends(_cues(rows)), 1):
        timing = f"{_clock(start, is_vtt)} --> {_clock(max(start, end), is_vtt)}"
        lines = [timing] if is_vtt else [str(number), timing]
        yield "\n".join([*lines, *_lines(own, is_vtt)]) + "\n\n"


def _cues(rows: Iterable[Row]) -> Iterator[_Cue]:
    """Rows with the same times make one cue. Those with none, such as a title, join the cue before or the first."""
    showing: list[_Cue] = []  # several, where speakers talk at once and their words alternate
    untimed: list[Row] = []
    for row in rows:
        if row.start is None and not showing:
            untimed.append(row)
            if len(untimed) == _MOST_ROWS:
                break
            continue
        same = (cue for cue in reversed(showing) if row.start is None or (row.start, row.end) == (cue.start, cue.end))
        cue = next(same, None)
        if cue and len(cue.rows) < _MOST_ROWS:
            cue.rows.append(row)
            continue
        start, end = (cue.start, cue.end) if cue else (row.start or 0.0, row.end)
        while showing and (len(showing) == _MOST_AT_ONCE or (showing[0].end or 0) <= start):
            yield showing.pop(0)
        showing.append(_Cue(start=start, end=end, rows=[*untimed, row]))
        untimed = []
    if untimed:
        raise InputError("subtitles need times, and these words have none; use --to fluent")
    yield from showing


def _with_ends(cues: Iterator[_Cue]) -> Iterator[tuple[float, float, list[Row]]]:
    """A cue with no end lasts until the next. The last lasts as long as it takes to read."""
    for cue, following in pairwise(chain(cues, [None])):
        assert cue is not None
        if cue.end is not None:
            yield cue.start, cue.end, cue.rows
        elif following and following.start > cue.start:
            yield cue.start, following.start, cue.rows
        else:
            characters = sum(len(row.text) for row in cue.rows)
            yield cue.start, cue.start + max(1, _SECONDS_A_CHARACTER * characters), cue.rows


def _clock(seconds: float, is_vtt: bool) -> str:
    whole, milliseconds = divmod(round(1000 * max(seconds, 0)), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{'.' if is_vtt else ','}{milliseconds:03}"


def _lines(rows: list[Row], is_vtt: bool) -> Iterator[str]:
    voices: list[tuple[str | None, list[str]]] = []
    for row in rows:
        if not voices or row.speaker != voices[-1][0] or row.starts_voice:
            voices.append((row.speaker, []))
        voices[-1][1].append(row.text)
    for speaker, texts in voices:
        text = "- " * (speaker is None and len(voices) > 1) + printable("".join(texts).strip())
        name = printable(speaker or "")
        if is_vtt:
            text, name = html.escape(text, quote=False), html.escape(name, quote=False)
            yield f"<v {name}>{text}</v>" if name else text
        else:
            yield _SRT_MARKUP.sub(rf"\g<0>{_WORD_JOINER}", f"{name}: {text}" if name else text)
