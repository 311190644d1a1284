"""Reads a file's lines in bounded memory."""

import re
from collections.abc import Iterator
from typing import IO

from midsentence.transcripts.passages import Line, LineError
from midsentence.transcripts.text import LONGEST_WORD

_PIECE = 20_000  # characters read at a time
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in output that was saved from a terminal


def read_pieces(file: IO[str]) -> Iterator[Line]:
    """Lines, with the very long ones in pieces that end between words."""
    line, carried, continues, at_spaces = 1, "", False, True
    while piece := file.readline(_PIECE):
        if "\0" in piece:
            raise LineError(line, "not UTF-8 text (it holds a NUL byte); save it as UTF-8")
        continues = len(piece) == _PIECE and not piece.endswith("\n")
        text, carried = carried + piece, ""
        if continues and not text[-1].isspace():
            # Minified JSON may have no spaces at all.
            at_spaces = at_spaces and not (line == 1 and text.lstrip().startswith(('{"', '[{"')))
            carried = text.rsplit(None, 1)[-1] if at_spaces else ""
            if len(carried) > LONGEST_WORD:
                raise LineError(line, f"more than {LONGEST_WORD:,} characters with no space")
        text = text[: len(text) - len(carried)].replace("\xa0", " ")
        yield Line(line, _COLOUR.sub("", text), continues)
        line += not continues
    if continues:
        yield Line(line, carried)
