"""Cuts SRT, WebVTT and SBV into cues. The subtitle libraries take a damaged time for text, and name no line."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from midsentence.transcripts.lines import LONGEST_LINE, Line, whole_lines
from midsentence.transcripts.notation.times import clock_seconds
from midsentence.transcripts.passages import LineError

_CLOCK = r"(?:\d{1,3}:)?\d{1,3}:[0-5]?\d(?:[.,]\d{1,6})?"
TIMING = re.compile(rf"({_CLOCK})\s*+-->\s*+({_CLOCK})(?:\s++\w++:\S++)*")
SBV_TIMING = re.compile(r"(\d{1,3}:\d\d:\d\d\.\d{3}),(\d{1,3}:\d\d:\d\d\.\d{3})")
_UNPADDED = re.compile(r":\d(?!\d)")  # Teams writes no leading zeros: "0:0:4.10" is 4 seconds and 10 milliseconds
_DAMAGED_TIMING = re.compile(r"[\d:.,]*\d:\d[\w:.,]*\s*[-–—]+ ?>|.*-->\s*\d+:\d|\d+:\d+:\d+[.,]\d+(?:[\s\d:.,-]*)$")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)\b")
_MOST_LINES = 1000
_LONGEST_TIMING = 100  # characters


class Cue(NamedTuple):
    line: int
    start: float
    end: float
    rows: list[str]
    settings: str = ""  # what follows the times, such as "align:start line:0"


def read_cues(lines: Iterable[Line]) -> Iterator[Cue]:
    cue, is_vtt, in_note, after_gap, has_text = None, False, False, True, False
    last_after_gap, is_unpadded, size = False, False, 0
    for number, raw, _ in whole_lines(lines):
        text = raw.strip().lstrip("\ufeff")
        is_vtt = is_vtt or (after_gap and text.startswith("WEBVTT"))
        if timing := TIMING.fullmatch(text) or SBV_TIMING.fullmatch(text):
            if cue:
                if cue.rows and not in_note and _is_identifier(cue.rows[-1], is_vtt, last_after_gap, after_gap):
                    cue.rows.pop()
                yield cue
            is_unpadded = is_unpadded or bool(_UNPADDED.search(timing[1]))
            start, end = (_seconds(clock, is_unpadded) for clock in timing.groups())
            cue = Cue(line=number, start=start, end=end, rows=[], settings=text[timing.end(2) :].strip())
            in_note, size = False, 0
            if cue.end < cue.start:
                raise LineError(number, "the cue ends before it starts")
        elif not text:
            in_note = False
        elif in_note or (is_vtt and after_gap and _NOT_A_CUE.match(text)):
            in_note = True
        elif _DAMAGED_TIMING.match(text[:_LONGEST_TIMING]):
            raise LineError(number, f"expected times like 00:00:01,000 --> 00:00:02,500, not {text[:60]!r}")
        elif cue:
            cue.rows.append(text)
            last_after_gap = after_gap
            size += len(text)
            if len(cue.rows) > _MOST_LINES or size > LONGEST_LINE:
                raise LineError(cue.line, f"the cue has more than {_MOST_LINES} lines or {LONGEST_LINE:,} characters")
        else:
            has_text = True
        after_gap = not raw.strip("\n") if is_vtt else not text  # in WebVTT, a line of spaces is part of its cue
    if cue:
        yield cue
    elif has_text:
        raise LineError(1, "no cue times, such as 00:00:01,000 --> 00:00:02,500, were found")


def _seconds(clock: str, is_unpadded: bool) -> float:
    whole, dot, fraction = clock.partition(".")
    return clock_seconds(f"{whole}.{fraction:0>3}" if dot and is_unpadded else clock)


def _is_identifier(row: str, is_vtt: bool, gap_before: bool, gap_after: bool) -> bool:
    """Whether the last row before a timing is that cue's number or name, and not the words of the cue before."""
    return (gap_before or not gap_after) if row.isdecimal() else is_vtt and gap_before and not gap_after
