"""Sends batches out as the files are read, and writes their results in order."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, groupby
from pathlib import Path
from typing import IO, NamedTuple

from midsentence.batch.inputs import Results
from midsentence.batch.workers import Job, Workers, render_each
from midsentence.errors import InputError
from midsentence.files import atomic_path
from midsentence.transcripts.passages import Passage

STANDARD_INPUT = Path("-")
_BATCH_CHARACTERS = 20_000
_LONGEST_BATCH = 300_000  # characters: five hours of speech


class _Part(NamedTuple):
    """Some of a file's result."""

    file: Path
    text: Callable[[], str]  # waits for it, or raises what went wrong
    characters: int = 0  # of the input


def parse_files(
    files: Sequence[Path], job: Job, workers: Workers, out: IO[str] | Results, advance: Callable[[Path, int], None]
) -> Iterator[str]:
    """Write each file's result to `out`, and yield a message for each file that could not be read."""
    if not isinstance(out, Results):
        out.write(job.output.header)
    parts = (part for file in files for part in _parts(file, job, workers))
    for file, its_parts in groupby(_read_ahead(parts, 3 * workers.size), lambda part: part.file):
        try:
            with ExitStack() as stack:
                if isinstance(out, Results):
                    partial = stack.enter_context(atomic_path(out.path(file)))
                    sink: IO[str] = stack.enter_context(partial.open("w", encoding="utf-8", newline="\n"))
                    sink.write(job.output.header)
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
    from midsentence.transcripts.reading import read_file, read_open_file  # on use: `--text` need not wait for them

    try:
        is_piped = file == STANDARD_INPUT
        passages = read_open_file(sys.stdin.buffer, _name(file), job.form) if is_piped else read_file(file, job.form)
        yield from _batches(file, passages, job, workers)
    except InputError as error:
        failure = error

        def fail() -> str:
            raise failure

        yield _Part(file, fail)


def _batches(file: Path, passages: Iterator[Passage], job: Job, workers: Workers) -> Iterator[_Part]:
    """A batch can end only where nobody is in the middle of speaking, since a speaker's state runs on."""
    name = "input" if file == STANDARD_INPUT else str(file)
    marked = _with_silences(passages)

    def until_silence() -> Iterator[Passage]:
        for passage, is_silent in marked:
            yield passage
            if is_silent:
                return

    batch: list[Passage] = []
    size = 0
    for passage, is_silent in marked:
        batch.append(passage)
        size += _size(passage)
        if size >= _BATCH_CHARACTERS and is_silent:
            yield _Part(file, workers.submit(job, name, batch), size)
            batch, size = [], 0
        elif size >= _LONGEST_BATCH:  # too much to hold, so this process parses it as it is read
            yield from (_Part(file, text.__str__) for text in render_each(job, name, chain(batch, until_silence())))
            batch, size = [], 0
    yield _Part(file, workers.submit(job, name, batch), size)


def _with_silences(passages: Iterable[Passage]) -> Iterator[tuple[Passage, bool]]:
    """Each with whether it leaves nobody in the middle of speaking."""
    speaking: set[str | None] = set()
    for passage in passages:
        if passage.is_section_break:
            speaking.clear()
        (speaking.discard if passage.closes else speaking.add)(passage.speaker)
        yield passage, not speaking


def _size(passage: Passage) -> int:
    return 1 + sum(len(text) for text, _, _ in passage.pieces)
