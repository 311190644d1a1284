"""Praat's TextGrid, long or short. Praat itself reads only a file's numbers and quoted strings, and so does this."""

import re
from collections.abc import Iterator
from typing import IO

from midsentence.errors import InputError
from midsentence.transcripts.annotations.tiers import Tier, read_tiers, speaker_in
from midsentence.transcripts.entries import segment
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.passages import LineError, Passage
from midsentence.transcripts.text import read_whole

_VALUE = re.compile(r'"((?:[^"]++|"")*+)"|![^\n]*+|(?<![^\s=])([-+]?\d[\d.eE+-]*+)(?!\S)')


class _Values:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found = (found for found in _VALUE.finditer(text) if found.lastindex)

    def _next(self, group: int, kind: str) -> str:
        found = next(self._found, None)
        if found is None:
            raise InputError("the TextGrid ends before its last tier does")
        if found[group] is None:
            raise LineError(self._text.count("\n", 0, found.start()) + 1, f"expected {kind}, not {found[0][:40]!r}")
        return found[group]

    def string(self) -> str:
        return self._next(1, "a quoted text").replace('""', '"')

    def time(self) -> float | None:
        return in_seconds(self._next(2, "a time"))

    def count(self) -> int:
        return int(in_seconds(self._next(2, "a count")) or 0)

    def expect_end(self) -> None:
        if found := next(self._found, None):
            raise LineError(self._text.count("\n", 0, found.start()) + 1, "the TextGrid has more than its sizes say")


def read_textgrid(file: IO[str]) -> Iterator[Passage]:
    values = _Values(read_whole(file, "a TextGrid"))
    if not values.string().startswith("ooTextFile") or values.string() != "TextGrid":
        raise InputError('not a TextGrid; in Praat, choose "Save as text file"')
    values.time(), values.time()
    tiers = [_tier(values) for _ in range(values.count())]
    values.expect_end()
    return read_tiers(tiers)


def _tier(values: _Values) -> Tier:
    has_intervals, name = values.string() == "IntervalTier", values.string()
    values.time(), values.time()
    entries = []
    for _ in range(values.count()):
        start = values.time()
        end = values.time() if has_intervals else None
        text = values.string()
        if has_intervals:  # points mark tones and events, not speech
            entries.append(segment(text, start, end))
    return Tier(name=name, speaker=speaker_in(name), entries=entries)
