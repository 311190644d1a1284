"""Sends batches out as the files are read, and gives their results in order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from midsentence.corpus.workers import Workers
from midsentence.dialogue.context import MOST_HELD, Addressed, Spoken, parse_in_context, size_of, with_addressees
from midsentence.engine.protocol import Model
from midsentence.errors import InputError, MidsentenceError
from midsentence.parser import load_once
from midsentence.transcripts.named_columns import Named

STANDARD_INPUT = Path("-")
_BATCH_CHARACTERS = 20_000
Item = TypeVar("Item")
Progress = Callable[[float, Path], None]  # is given the share of the input that is done, and the file in hand


class Batch(NamedTuple):
    """A stretch of one transcript, parsed. No speaker's turn runs past its ends."""

    speech: Iterable[Spoken]
    file: str | None  # None for standard input
    form: str
    model: Model


class Job(NamedTuple, Generic[Item]):
    """What is to be made of each batch, and how. It is sent to other processes."""

    task: Callable[[Batch], Iterable[Item]]
    model: str | None
    split: bool = True
    form: str | None = None  # of the transcripts
    columns: Named | None = None  # of those that are tables
    prompt: str | None = None  # for speech that follows no other speaker's
    region: str | None = None

    def each(self, file: str | None, form: str, passages: Iterable[Addressed]) -> Iterable[Item]:
        if self.prompt:
            passages = ((one._replace(prompt=one.prompt or self.prompt), addressee) for one, addressee in passages)
        model = load_once(self.model, self.region).model
        return self.task(Batch(speech=parse_in_context(model, passages, self.split), file=file, form=form, model=model))

    def all(self, file: str | None, form: str, passages: list[Addressed]) -> list[Item]:
        return list(self.each(file, form, passages))


class _Part(NamedTuple, Generic[Item]):
    """Some of a file's result."""

    file: Path
    items: Callable[[], list[Item]]  # waits for them, or raises what went wrong
    characters: int = 0  # of the input


def run_job(
    files: Sequence[Path], job: Job[Item], workers: Workers, progress: Progress | None = None
) -> Iterator[tuple[Path, Iterator[Item]]]:
    """Each file with its items. A fault in a file is raised by its items, so that the other files can go on."""
    meter = _Meter(files, progress)

    def items(file: Path, parts: Iterator[_Part[Item]]) -> Iterator[Item]:
        with blamed_on(file):
            for part in parts:
                yield from part.items()
                meter.advance(file, part.characters)

    parts = (part for file in files for part in _parts(file, job, workers, meter))
    for file, its_parts in groupby(_read_ahead(parts, 3 * workers.size), lambda part: part.file):
        yield file, items(file, its_parts)
        meter.finish(file)


@contextmanager
def blamed_on(file: Path) -> Iterator[None]:
    """Whatever one file causes inside the block becomes an `InputError` that names it."""
    name = _name(file)
    try:
        yield
    except InputError as error:
        if str(error).startswith(name):
            raise
        raise InputError(f"{name}: {error}") from error
    except (MidsentenceError, BrokenPipeError):
        raise
    except OSError as error:
        raise InputError(f"{name}: {error}") from error
    except Exception as error:
        raise InputError(f"{name}: midsentence failed on this file ({error!r:.200})") from error


def _name(file: Path) -> str:
    return "standard input" if file == STANDARD_INPUT else str(file)


class _Meter:
    """Counts a file's words while it is in hand, and its whole size, with the markup, once it is done."""

    def __init__(self, files: Sequence[Path], progress: Progress | None) -> None:
        self._progress = progress
        self._left = {file: file.stat().st_size for file in files if progress and os.path.isfile(file)}
        self._total, self._done = sum(self._left.values()), 0

    def advance(self, file: Path, characters: int) -> None:
        if self._progress and (step := min(characters, self._left.get(file, 0))):
            self._left[file] -= step
            self._done += step
            self._progress(self._done / self._total, file)

    def finish(self, file: Path) -> None:
        self.advance(file, self._total)


def _read_ahead(parts: Iterable[_Part[Item]], count: int) -> Iterator[_Part[Item]]:
    """Making a part starts its work, so this keeps `count` batches under way, and no more in memory."""
    waiting: deque[_Part[Item]] = deque()
    for part in parts:
        waiting.append(part)
        if len(waiting) > count:
            yield waiting.popleft()
    yield from waiting


def _parts(file: Path, job: Job[Item], workers: Workers, meter: _Meter) -> Iterator[_Part[Item]]:
    from midsentence.transcripts.reading import open_transcript, piped_transcript  # on use: `--text` need not wait

    try:
        with blamed_on(file):
            is_piped = file == STANDARD_INPUT
            piped = (
                nullcontext(piped_transcript(sys.stdin.buffer, _name(file), job.form, job.columns))
                if is_piped
                else None
            )
            with piped or open_transcript(file, job.form, job.columns) as transcript:
                yield from _batches(file, transcript.form, with_addressees(transcript.passages), job, workers, meter)
    except InputError as error:
        failure = error

        def fail() -> list[Item]:
            raise failure

        yield _Part(file, fail)


def _batches(
    file: Path, form: str, passages: Iterator[Addressed], job: Job[Item], workers: Workers, meter: _Meter
) -> Iterator[_Part[Item]]:
    """A batch can end only where nobody is in the middle of speaking, since a speaker's state runs on."""
    name = None if file == STANDARD_INPUT else str(file)
    marked = _with_silences(passages)

    def until_silence() -> Iterator[Addressed]:
        for addressed, is_silent in marked:
            yield addressed
            if is_silent:
                return

    def metered(long: Iterable[Addressed]) -> Iterator[Addressed]:
        for addressed in long:
            yield addressed
            meter.advance(file, size_of(addressed[0]))

    batch: list[Addressed] = []
    size = 0
    for addressed, is_silent in marked:
        batch.append(addressed)
        size += size_of(addressed[0])
        if size >= _BATCH_CHARACTERS and is_silent:
            yield _Part(file, workers.submit(partial(job.all, name, form, batch)), size)
            batch, size = [], 0
        elif size >= MOST_HELD:  # so this process parses it as it is read
            for item in job.each(name, form, metered(chain(batch, until_silence()))):
                yield _Part(file, [item].copy)
            batch, size = [], 0
    yield _Part(file, workers.submit(partial(job.all, name, form, batch)), size)


def _with_silences(passages: Iterable[Addressed]) -> Iterator[tuple[Addressed, bool]]:
    """Each with whether it leaves nobody in the middle of speaking."""
    speaking: set[str | None] = set()
    for addressed in passages:
        passage = addressed[0]
        if passage.is_section_break:
            speaking.clear()
        (speaking.discard if passage.closes else speaking.add)(passage.speaker)
        yield addressed, not speaking
