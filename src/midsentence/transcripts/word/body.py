"""Collects a Word document's text as its XML is read, with tracked changes accepted."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import IO

from midsentence.errors import InputError
from midsentence.transcripts.notation.names import is_name, tidy_name
from midsentence.transcripts.word.formatting import Formatting, Styles, as_seen, attribute, formatting_in
from midsentence.transcripts.xml_tree import Target, local_name

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted words, former formatting, pictures and text boxes, second copies for old programs, and phonetic guides.
_SKIPPED = {"del", "moveFrom", "rPrChange", "pPrChange", "drawing", "pict", "txbxContent", "Fallback", "rt"}
_BREAK_IN_CELL = "\v"  # `str.splitlines` takes it for a line break, and a file's `readline` does not
_DEEPEST = 500  # elements
_MOST_CELLS = 1000  # in a row; Word allows 63


@dataclass
class _Table:
    cells: list[io.StringIO] = field(default_factory=list)  # of the row being read
    merged_upward: set[int] = field(default_factory=set)  # the indices of those that continue the cell above
    above: list[str] = field(default_factory=list)


class Body(Target):
    """Keeps only the text, so that memory does not grow with the markup."""

    def __init__(self, styles: Styles) -> None:
        self.is_document = False
        self._styles = styles
        self._output = io.TextIOWrapper(io.BytesIO(), "utf-8")
        self._path = [""]  # the names of the open elements
        self._skipped_depth: int | None = None
        self._is_placeholder = False  # the content control shows a prompt such as "Click here to enter text"
        self._paragraph: Formatting = {}
        self._run: Formatting = {}
        self._tables: list[_Table] = []

    def text(self) -> IO[str]:
        self._output.seek(0)
        return self._output

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, parent = local_name(tag), self._path[-1]
        self._path.append(name)
        if len(self._path) > _DEEPEST:
            raise InputError("the Word document is nested too deeply")
        if self._skipped_depth is not None:
            return
        if name in _SKIPPED or (name == "sdtContent" and self._is_placeholder and "tr" not in self._path[-3:-1]):
            self._skipped_depth = len(self._path)
        elif parent == "r":
            self._start_in_run(name, attributes)
        elif self._path[-3:-1] == ["r", "rPr"]:
            is_style = name == "rStyle"
            self._run |= (
                self._styles.formatting(attribute(attributes, "val")) if is_style else formatting_in(name, attributes)
            )
        else:
            self._start_structure(name, attributes)

    def data(self, text: str) -> None:
        if self._path[-1] == "t" and self._skipped_depth is None:
            self._write(as_seen(text, self._run))

    def end(self, tag: str) -> None:
        depth, name = len(self._path), self._path.pop()
        if self._skipped_depth is not None:
            self._skipped_depth = None if depth == self._skipped_depth else self._skipped_depth
        elif name == "p":
            self._write("\n")
        elif name == "tr" and self._tables:
            self._end_row(self._tables[-1])
        elif name == "tbl":
            self._tables.pop()

    def _start_in_run(self, name: str, attributes: Mapping[str, str]) -> None:
        if name in _CHARACTERS:
            self._write(as_seen(_CHARACTERS[name], self._run | {"symbol": False}))
        elif name == "sym":
            character = chr(int(attribute(attributes, "char"), 16) & 0xFFFF)
            self._write(as_seen(character, self._run | {"symbol": attribute(attributes, "font") == "Symbol"}))

    def _start_structure(self, name: str, attributes: Mapping[str, str]) -> None:
        match name:
            case "document":
                self.is_document = True
            case "p":
                self._paragraph = {}
            case "pStyle":
                self._paragraph = self._styles.formatting(attribute(attributes, "val"))
            case "r":
                self._run = dict(self._paragraph)
            case "sdt" | "showingPlcHdr":
                self._is_placeholder = name == "showingPlcHdr"
            case "tbl":
                self._tables.append(_Table())
            case "tc" if self._tables:
                if len(self._tables[-1].cells) == _MOST_CELLS:
                    raise InputError(f"a row of the Word document has more than {_MOST_CELLS} cells")
                self._tables[-1].cells.append(io.StringIO())
            case "vMerge" if self._tables and attribute(attributes, "val") != "restart":
                self._tables[-1].merged_upward.add(len(self._tables[-1].cells) - 1)
            case "altChunk":
                raise InputError("the Word document embeds another file; open it in Word and save it again")

    def _write(self, text: str) -> None:
        cell = next((table.cells[-1] for table in reversed(self._tables) if table.cells), None)
        (cell or self._output).write(text)

    def _end_row(self, table: _Table) -> None:
        """Cells merged across make a short row, which the table reader places. A name merged down is repeated."""
        texts = [cell.getvalue() for cell in table.cells]
        for at, above in enumerate(table.above[: len(texts) - 1]):
            if at in table.merged_upward and is_name(tidy_name(above)):
                texts[at] = above
        table.cells, table.merged_upward, table.above = [], set(), texts
        self._write("\t".join(map(_on_one_line, texts)) + "\n" if len(texts) > 1 else "".join(texts))


def _on_one_line(cell: str) -> str:
    return cell.strip().replace("\t", " ").replace("\n", _BREAK_IN_CELL)
