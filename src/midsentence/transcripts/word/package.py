"""Finds the parts of a Word document in its zip archive."""

import io
import posixpath
import zipfile
import zlib
from typing import IO
from urllib.parse import unquote

from midsentence.errors import InputError
from midsentence.transcripts.word.body import Body
from midsentence.transcripts.word.formatting import Styles
from midsentence.transcripts.xml_tree import check_xml_size, read_xml, stream_xml

_NOT_WORD = "this archive is not a Word document; unpack it, or save a spreadsheet as CSV"
_LARGEST = 200_000_000  # bytes, pictures included


def document_text(file: IO[bytes]) -> IO[str]:
    """A line for each paragraph, and for each row of a table, with tabs between its cells."""
    content = file.read(_LARGEST + 1)
    if len(content) > _LARGEST:
        raise InputError(f"a Word document of more than {_LARGEST:,} bytes is not read; split the file")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _text(archive)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise InputError(f"not a Word document that can be read: {error}") from error


def _text(archive: zipfile.ZipFile) -> IO[str]:
    main = _related(archive, "", "officeDocument") or "word/document.xml"
    if main not in archive.namelist():
        raise InputError(_NOT_WORD)
    styles = Styles()
    if (styles_part := _related(archive, main, "styles")) in archive.namelist():
        with _open(archive, styles_part) as part:
            styles = Styles(read_xml(part))
    body = Body(styles)
    with _open(archive, main) as part:
        stream_xml(part, body)
    if not body.is_document:
        raise InputError(_NOT_WORD)
    return body.text()


def _related(archive: zipfile.ZipFile, source: str, kind: str) -> str:
    """The name of the part that `source` has this kind of relationship to, or "". The package itself is ""."""
    folder, name = posixpath.split(source)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in archive.namelist():
        return ""
    with _open(archive, listing) as part:
        targets = [one.get("Target", "") for one in read_xml(part) if one.get("Type", "").endswith(f"/{kind}")]
    return posixpath.normpath(posixpath.join(folder, unquote(targets[0]))).lstrip("/") if targets else ""


def _open(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    check_xml_size(archive.getinfo(name).file_size)
    return archive.open(name)
