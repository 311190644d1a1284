"""Parses the XML of ELAN and Word."""

from typing import IO
from xml.etree import ElementTree

from midsentence.errors import InputError

_LARGEST = 100_000_000  # bytes; the tree takes about ten times as much memory


class _Builder(ElementTree.TreeBuilder):
    def doctype(self, name: str, public: str | None, system: str | None) -> None:
        raise InputError("XML with a DOCTYPE is not read")  # its entities could expand without bound


def read_xml(file: IO[bytes]) -> ElementTree.Element:
    content = file.read(_LARGEST + 1)
    if len(content) > _LARGEST:
        raise InputError(f"XML of more than {_LARGEST:,} bytes is not read; split the file")
    try:
        return ElementTree.fromstring(content.lstrip(), ElementTree.XMLParser(target=_Builder()))
    except InputError:
        raise
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"not valid XML: {error}") from error
