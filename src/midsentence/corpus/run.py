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
from midsentence.dialogue.addressees import MOST_HELD, Addressees, find_addressees
from midsentence.dialogue.conversation import parse_transcript
from midsentence.dialogue.spoken import Spoken
from midsentence.engine.protocol import Model
from midsentence.errors import InputError, MidsentenceError
from midsentence.parser import load_once
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.passages import Passage

STANDARD_INPUT = Path("-")
_BATCH_CHARACTERS = 20_000
Item = TypeVar("Item")
Progress = Callable[[float, Path], None]  # is given the share of the input that is done, and the file in hand


class Source(NamedTuple):
    """What all the batches of one transcript share."""

    file: str | None  # None for standard input
    form: str
    addressees: Addressees


class Batch(NamedTuple):
    """A stretch of one transcript, parsed. No turn or prompt runs past its ends."""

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

    def run(self, source: Source, passages: Iterable[Passage]) -> Iterable[Item]:
        """Parse the passages and do the task, lazily."""
        model = load_once(self.model, self.region).model
        speech = parse_transcript(model, passages, self.split, self.prompt, source.addressees)
        return self.task(Batch(speech=speech, file=source.file, form=source.form, model=model))

    def run_whole(self, source: Source, passages: list[Passage]) -> list[Item]:
        """`run`, with a result that another process can send back."""
        return list(self.run(source, passages))


class _Part(NamedTuple, Generic[Item]):
    """Some of a file's result."""

    file: Path
    items: Callable[[], list[Item]]  # waits for them, or raises what went wrong
    characters: int = 0  # of the input


def run_job(
    files: Sequence[Path], job: Job[Item], workers: Workers, progress: Progress | None = None
) -> Iterator[tuple[Path, Iterator[Item]]]:
    """Give each file with its results. Reading those raises any fault of the file, so that the others can go on."""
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
    """Turn any error inside the block into an `InputError` that names the file."""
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
    """Reports progress: by a file's characters of speech while it is parsed, and by its size once it is done."""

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
    """Keep `count` batches under way, and no more in memory. A batch is submitted when its part is made."""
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
                addressees, passages = find_addressees(transcript.passages)
                source = Source(file=None if is_piped else str(file), form=transcript.form, addressees=addressees)
                yield from _batches(file, source, passages, job, workers, meter)
    except InputError as error:
        failure = error

        def fail() -> list[Item]:
            raise failure

        yield _Part(file, fail)


def _batches(
    file: Path, source: Source, passages: Iterator[Passage], job: Job[Item], workers: Workers, meter: _Meter
) -> Iterator[_Part[Item]]:
    """Send a transcript to the workers in batches. A conversation that is too long to hold is parsed here instead."""
    marked = _with_batch_ends(passages)

    def until_batch_end() -> Iterator[Passage]:
        for passage, may_end in marked:
            yield passage
            if may_end:
                return

    def metered(long: Iterable[Passage]) -> Iterator[Passage]:
        for passage in long:
            yield passage
            meter.advance(file, passage.size)

    batch: list[Passage] = []
    size = 0
    for passage, may_end in marked:
        batch.append(passage)
        size += passage.size
        if size >= _BATCH_CHARACTERS and may_end:
            yield _Part(file, workers.submit(partial(job.run_whole, source, batch)), size)
            batch, size = [], 0
        elif size >= MOST_HELD:
            for item in job.run(source, metered(chain(batch, until_batch_end()))):
                yield _Part(file, [item].copy)
            batch, size = [], 0
    yield _Part(file, workers.submit(partial(job.run_whole, source, batch)), size)


def _with_batch_ends(passages: Iterable[Passage]) -> Iterator[tuple[Passage, bool]]:
    """Say of each passage whether a batch may end with it: no turn is open, and no named speaker can be a prompt."""
    has_names = False
    for passage in passages:
        has_names = (has_names or passage.speaker is not None) and not passage.is_section_break
        yield passage, passage.closes and not has_names
