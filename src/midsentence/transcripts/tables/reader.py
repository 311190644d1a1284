"""Tables in text, with cells parted by commas, semicolons, tabs or pipes."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile

from midsentence.transcripts.lines import Line, sampled_lines, whole_lines
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.passages import LineError, Passage
from midsentence.transcripts.tables.rows import Row, read_rows
from midsentence.transcripts.tables.shape import Shape, table_shape

_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_RULE = re.compile(r"[\s|:+`-]*+")  # under the header of a Markdown table, or the fence around one


def read_table(lines: Iterable[Line], named: Named) -> Iterator[Passage]:
    sample, lines = sampled_lines(whole_lines(lines))
    if not any(line.text.strip() for line in sample):
        return
    shape = table_shape(sample, named)
    below_header = dropwhile(lambda line: line.number <= shape.header_line, lines)
    if _has_row_a_line(sample, shape):
        rows = _split_lines(below_header, shape.separator)
    else:
        is_padded = any(re.search(rf'{re.escape(shape.separator)} +"(?!")', line.text) for line in sample)
        rows = _split_csv(below_header, shape.separator, is_padded)
    yield from read_rows(shape.names, (row for row in rows if _holds_data(row, shape)), named, shape.separator)


def _holds_data(row: Row, shape: Shape) -> bool:
    """Whether it is other than empty, a rule, or the header again."""
    return [cell.strip() for cell in row.cells] != shape.names and not _RULE.fullmatch("".join(row.cells))


def _has_row_a_line(sample: Sequence[Line], shape: Shape) -> bool:
    """Whether each line is a row. Whisper and Markdown quote no cells, so a quotation mark there is the speaker's."""
    texts = [line.text for line in sample if line.number > shape.header_line and line.text.strip()]
    if shape.separator not in "\t|":
        return False
    uneven = [text for text in texts if text.count(shape.separator) != len(shape.names) - 1 and '"' in text]
    return all(text.count('"') % 2 == 0 and text.count(shape.separator) < len(shape.names) for text in uneven)


def _split_lines(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    for line in lines:
        yield Row(line=line.number, cells=[_unquoted(cell) for cell in line.text.rstrip("\n").split(separator)])


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell.strip())) else cell


def _split_csv(lines: Iterable[Line], separator: str, is_padded: bool) -> Iterator[Row]:
    """`is_padded` says that spaces may stand before a cell's opening quotation mark."""
    numbers: list[int] = []  # of the lines of the row being read

    def texts() -> Iterator[str]:
        for line in lines:
            numbers[1:] = [] if numbers else [line.number]
            yield line.text.rstrip(" \n") + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=separator, skipinitialspace=is_padded, strict=True):
            yield Row(line=numbers.pop(), cells=cells)
    except csv.Error as error:
        raise LineError(numbers[0], f"the row has a stray quotation mark, or too long a cell ({error})") from error
