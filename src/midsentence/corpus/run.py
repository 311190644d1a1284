"""Sends batches out as the files are read, and writes their results in order."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, nullcontext
from itertools import chain, groupby
from pathlib import Path
from typing import IO, NamedTuple

from midsentence.corpus.inputs import Results, check_plain
from midsentence.corpus.workers import Job, Workers, parser_for, written
from midsentence.errors import InputError
from midsentence.files import atomic_path
from midsentence.formats.text import Passage, open_text, read_passages, reading

STANDARD_INPUT = Path("-")
_BATCH_CHARACTERS = 20_000


class _Part(NamedTuple):
    """Some of a file's result."""

    file: Path
    text: Callable[[], str]  # waits for it, or raises what went wrong
    characters: int = 0  # of the input


def parse_files(
    files: Sequence[Path], job: Job, workers: Workers, out: IO[str] | Results, advance: Callable[[Path, int], None]
) -> Iterator[str]:
    """Write each file's result to `out`, and yield a message for each file that could not be read."""
    parts = (part for file in files for part in _parts(file, job, workers))
    for file, its_parts in groupby(_read_ahead(parts, 3 * workers.size), lambda part: part.file):
        try:
            with ExitStack() as stack:
                if isinstance(out, Results):
                    partial = stack.enter_context(atomic_path(out.path(file)))
                    sink: IO[str] = stack.enter_context(partial.open("w", encoding="utf-8", newline="\n"))
                else:
                    sink = out
                for part in its_parts:
                    sink.write(part.text())
                    advance(file, part.characters)
        except InputError as error:
            yield str(error) if str(error).startswith(_name(file)) else f"{_name(file)}: {error}"


def _name(file: Path) -> str:
    return "standard input" if file == STANDARD_INPUT else str(file)


def _read_ahead(parts: Iterable[_Part], count: int) -> Iterator[_Part]:
    """Making a part starts its work, so this keeps `count` batches under way, and no more in memory."""
    waiting: deque[_Part] = deque()
    for part in parts:
        waiting.append(part)
        if len(waiting) > count:
            yield waiting.popleft()
    yield from waiting


def _parts(file: Path, job: Job, workers: Workers) -> Iterator[_Part]:
    try:
        check_plain(file)
        with reading(file):
            opened = nullcontext(sys.stdin) if file == STANDARD_INPUT else open_text(file)
        with opened as source:
            yield from _batches(file, read_passages(source, _name(file)), job, workers)
    except InputError as error:
        failure = error

        def fail() -> str:
            raise failure

        yield _Part(file, fail)


def _batches(file: Path, passages: Iterator[Passage], job: Job, workers: Workers) -> Iterator[_Part]:
    name = "input" if file == STANDARD_INPUT else str(file)
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        if not passage.continues:
            batch.append(passage)
            size += len(passage.text) + 1
        if passage.continues or size >= _BATCH_CHARACTERS:
            yield _Part(file, workers.submit(job, name, batch), size)
            batch, size = [], 0
        if passage.continues:
            # One speaker's state runs through a long line, so it cannot be shared out.
            pieces = _rest_of_line(chain([passage], passages))
            for text in written(job, name, passage.line, parser_for(job).parse_pieces(pieces, split=job.split)):
                yield _Part(file, text.__str__)
    yield _Part(file, workers.submit(job, name, batch), size)


def _rest_of_line(pieces: Iterator[Passage]) -> Iterator[str]:
    for piece in pieces:
        yield piece.text
        if not piece.continues:
            return
