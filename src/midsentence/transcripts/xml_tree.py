"""Parses the XML of ELAN and Word, within limits."""

from typing import IO, Any
from xml.etree import ElementTree

from midsentence.errors import InputError

_LARGEST = 100_000_000  # bytes
_MOST_TAGS = 5_000_000  # each costs time, and memory in a tree, however short it is in the file
_CHUNK = 1_000_000  # bytes


class Target:
    """What receives a document's elements, as the target of `xml.etree.ElementTree.XMLParser` does."""

    def doctype(self, name: str, public: str | None, system: str | None) -> None:
        raise InputError("XML with a DOCTYPE is not read")  # its entities could expand without bound


class _Builder(Target, ElementTree.TreeBuilder):
    """Builds the whole tree."""


def stream_xml(file: IO[bytes], target: Target) -> Any:
    """Give the target each element as it is read. Returns what its `close` does."""
    parser = ElementTree.XMLParser(target=target)
    size = tags = 0
    try:
        while chunk := file.read(_CHUNK):
            parser.feed(chunk if size else chunk.lstrip())
            size += len(chunk)
            check_xml_size(size)
            tags += chunk.count(b"<")
            if tags > _MOST_TAGS:
                raise InputError(f"XML of more than {_MOST_TAGS:,} tags is not read; split the file")
        return parser.close()
    except InputError:
        raise
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"not valid XML: {error}") from error


def check_xml_size(size: int) -> None:
    if size > _LARGEST:
        raise InputError(f"XML of more than {_LARGEST:,} bytes is not read; split the file")


def read_xml(file: IO[bytes]) -> ElementTree.Element:
    root: ElementTree.Element = stream_xml(file, _Builder())
    return root


def local_name(name: str) -> str:
    """A tag's or attribute's name without its namespace."""
    return name.rpartition("}")[2]
