"""Works out a table's separator, and what its columns hold."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from midsentence.transcripts.lines import Line
from midsentence.transcripts.notation.speakers import is_name
from midsentence.transcripts.notation.times import CLOCK

_SEPARATORS = "\t,;|"
_TITLE_LINES = 50  # that may stand above the header
_UNIT = r"(?:time|timestamp|timecode|ts|offset)?(?:in)?(?:s|secs?|seconds|ms|msec|millis|milliseconds)?"
# The names of each kind of column, best first, in lower case and with only their letters.
_NAMES = {
    "text": [
        *("text", "transcript(?:ion)?(?:text)?", "utterance(?:text)?", "sentence", "speech", "dialog(?:ue)?"),
        *("content", "message", "captions?|subtitles?", "words?|token", "value", "line"),
    ],
    "speaker": ["speakername", "speakers?(?:label|id|tag)?|spkr?", "participant|who|character", "name|role", "channel"],
    "start": [f"(?:start|begin|onset|from){_UNIT}|timestart|sttime|in|tmin", f"(?=.){_UNIT}"],
    "end": [f"(?:end|stop|to){_UNIT}|timeend|entime|out|tmax"],
    "duration": [f"duration{_UNIT}"],
    "punctuation": ["punctuation"],
    "conversation": ["(?:conversation|call|dialog(?:ue)?|meeting|session|recording|episode|file)(?:id|name)?"],
}
_TIME = re.compile(rf"{CLOCK}|\d+[.,]\d+")


class Columns(NamedTuple):
    """A table's shape.

    Attributes:
        separator: What stands between its cells.
        header_line: The number of the line that names its columns, or 0 if none does.
        names: The cells of that line.
        width: How many cells a row has.
        by_kind: The column of each kind that it has: "text", "speaker", "start" and so on.
    """

    separator: str
    header_line: int
    names: list[str]
    width: int
    by_kind: dict[str, int]


def find_columns(sample: Sequence[Line], *, is_table: bool) -> Columns | None:
    """Unless the file is known to be a table, a header counts only above rows of its own width."""
    lines = [line for line in sample if line.text.strip()]
    for position, line in enumerate(lines[:_TITLE_LINES]):
        found = [columns for separator in _SEPARATORS if (columns := _header(line, separator))]
        for columns in sorted(found, key=lambda columns: -len(columns.by_kind)):
            below = [row.text.count(columns.separator) + 1 >= columns.width for row in lines[position + 1 :][:20]]
            has_rows = len(columns.by_kind) > 1 and 2 * sum(below) > len(below)
            # A title such as "Transcript" is no header if a better one follows.
            if has_rows or (is_table and not _has_better_header(lines[position + 1 : _TITLE_LINES], columns)):
                return columns
    return next(
        filter(None, (_without_header(lines, separator) for separator in _SEPARATORS[:: 1 if is_table else 3])), None
    )


def _has_better_header(lines: Sequence[Line], columns: Columns) -> bool:
    headers = (_header(line, separator) for line in lines for separator in _SEPARATORS)
    return any(header and len(header.by_kind) > len(columns.by_kind) for header in headers)


def _cells(text: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text[:10_000].rstrip("\n")], delimiter=separator), [])]


def _header(line: Line, separator: str) -> Columns | None:
    cells = _cells(line.text, separator)
    names = [re.sub(r"[^a-z]", "", cell.lower()) for cell in cells]
    by_kind = {}
    for kind, patterns in _NAMES.items():
        columns = (column for pattern in patterns for column, name in enumerate(names) if re.fullmatch(pattern, name))
        if (column := next(columns, None)) is not None:
            by_kind[kind] = column
    if "text" not in by_kind:
        return None
    return Columns(separator=separator, header_line=line.number, names=cells, width=len(cells), by_kind=by_kind)


def _without_header(lines: Sequence[Line], separator: str) -> Columns | None:
    """Rows of one width, in which one column holds sentences and the others hold names, times or codes."""
    rows = [_cells(line.text, separator) for line in lines[:200] if separator in line.text]
    width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[1], default=(0, 0))
    if width < 2 or count < max(2, 0.8 * len(lines[:200])):
        return None
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    words = [sum(len(cell.split()) for cell in column) for column in columns]
    text = words.index(max(words))
    times = [at for at, column in enumerate(columns) if all(map(_TIME.fullmatch, column))]
    names = [at for at, column in enumerate(columns) if at != text and at not in times and _are_names(column)]
    has_other_words = any(words[at] > count for at in range(width) if at != text and at not in names)
    if has_other_words or text in times or words[text] <= count or not names:
        return None
    by_kind = {"text": text, "speaker": names[0], **dict(zip(("start", "end"), times, strict=False))}
    return Columns(separator=separator, header_line=0, names=[], width=width, by_kind=by_kind)


def _are_names(cells: Sequence[str]) -> bool:
    names = set(cells) - {""}
    if not names or any(name.endswith(":") for name in names):
        return False
    is_short_list = len(cells) < 5 and all(is_name(name) and not name.islower() for name in names)
    return is_short_list or (len(names) <= 0.7 * len(cells) and 2 * sum(map(is_name, names)) >= len(names))
