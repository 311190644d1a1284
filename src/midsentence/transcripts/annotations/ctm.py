"""NIST's CTM: a word a line, as recording, channel, start, duration and word. RT's form adds the speaker."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from midsentence.transcripts.lines import Line, whole_lines
from midsentence.transcripts.notation.markup import spoken
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.passages import LineError, Passage, on_line, section_break

_NUMBER = r"\d++(?:[.,]\d*+)?(?:e-\d++)?|\.\d++"
ROW = re.compile(rf"(\S+)\s+(\S+)\s+({_NUMBER})\s+({_NUMBER})\s+(\S+)(?:\s+(?:-?(?:{_NUMBER})|NA)((?:\s+\S+){{0,2}}))?")
_PRONUNCIATION = re.compile(r"(?<=.)\(\d\)$")


class _Row(NamedTuple):
    start: float
    line: int
    end: float
    speaker: str
    word: str


def read_ctm(lines: Iterable[Line]) -> Iterator[Passage]:
    """A speaker is named by the channel, and by the recording too if the file has several."""
    recordings = groupby(_rows(lines), lambda entry: entry[0])
    current, several = next(recordings, None), False
    while current:
        name, rows = current[0], sorted(row for _, row in current[1])  # the file has one channel after the other
        current = next(recordings, None)
        several = several or current is not None
        prefix = f"{name} " if several else ""
        yield from (Passage(row.line, prefix + row.speaker, [(row.word, row.start, row.end)]) for row in rows)
        yield section_break(rows[-1].line)


def _rows(lines: Iterable[Line]) -> Iterator[tuple[str, _Row]]:
    in_alternative = False
    for number, text, _ in whole_lines(lines):
        text = text.strip()
        if not text or text.startswith((";;", "#")):
            continue
        if tag := re.search(r"\s<ALT(_BEGIN|_END)?>", text):  # of several readings, the first is taken
            in_alternative = tag[1] is None
        elif not (row := ROW.fullmatch(text)):
            raise LineError(number, f"expected recording, channel, start, duration and word, not {text[:60]!r}")
        elif not in_alternative and row[5] != "@":
            kind, speaker = [*(row[6] or "").split(), None, None][:2]
            with on_line(number):
                start, duration = (in_seconds(value.replace(",", ".")) or 0.0 for value in (row[3], row[4]))
            word = "" if kind in ("non-lex", "un-lex") else _word(row[5])
            named = speaker if speaker and speaker.lower() not in ("null", "unknown", "na") else row[2]
            yield row[1], _Row(start, number, round(start + duration, 3), named, word)


def _word(written: str) -> str:
    """Brackets make a word optional in scoring, though it was said. "%" starts the name of a class of sounds."""
    word = spoken(_PRONUNCIATION.sub("", written))
    if word.startswith("(") and word.endswith(")"):
        word = word[1:-1].strip()
    return "" if re.fullmatch(r"%[A-Za-z]+", word) else word
