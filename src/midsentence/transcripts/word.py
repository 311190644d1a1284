"""The text of a Word document, with tracked changes accepted. python-docx leaves their inserted words out."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from midsentence.errors import InputError
from midsentence.transcripts.xml_tree import read_xml

_LARGEST = 200_000_000  # bytes, pictures included
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"pPr", "rPr", "del", "moveFrom", "Fallback"}  # formatting, deleted words, and second copies of text boxes


def document_text(file: IO[bytes]) -> str:
    """A line for each paragraph, and for each row of a table, with tabs between its cells."""
    content = file.read(_LARGEST + 1)
    if len(content) > _LARGEST:
        raise InputError(f"a Word document of more than {_LARGEST:,} bytes is not read; split the file")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open("word/document.xml") as part:
            return "".join(_texts(read_xml(part)))
    except KeyError:
        raise InputError("this archive is not a Word document; unpack it, or save a spreadsheet as CSV") from None
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise InputError(f"not a Word document that can be read: {error}") from error


def _texts(element: Element) -> Iterator[str]:
    name = _name(element)
    if name == "t":
        yield element.text or ""
    elif name in _CHARACTERS:
        yield _CHARACTERS[name]
    elif name == "tr" and len(cells := [cell for cell in element if _name(cell) == "tc"]) > 1:
        yield "\t".join(" ".join("".join(_texts(cell)).split()) for cell in cells) + "\n"
    elif name not in _UNSEEN:
        for child in element:
            yield from _texts(child)
        if name == "p":
            yield "\n"


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
