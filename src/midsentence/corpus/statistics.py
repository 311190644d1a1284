"""Says what was read from each transcript, and how fluent each speaker is."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from midsentence.arguments import optional_text
from midsentence.corpus.asking import OnError, Paths, ask
from midsentence.corpus.run import Batch, Job, Progress
from midsentence.docstrings import documented
from midsentence.parser import load_once, model_name
from midsentence.text.annotation import REPARANDUM
from midsentence.transcripts.named_columns import Named, checked_columns


@documented
class SpeakerStats(NamedTuple):
    """One speaker in one transcript.

    Attributes:
        file: The transcript's path, or "-" for standard input.
        format: What it was read as.
        speaker: The name that the file gives. None for words that are nobody's, such as a title.
        timed: Whether any of these words has a time.
        utterances: How many sentences they spoke.
        words: How many words, as written and with the disfluent ones: "don't" is one.
        hesitations: How many fillers, such as "um".
        corrections: How many times they took words back, or said them again.
        hesitation_rate: Hesitations in 100 words.
        correction_rate: Corrections in 100 words.
    """

    file: str
    format: str
    speaker: str | None
    timed: bool
    utterances: int
    words: int
    hesitations: int
    corrections: int
    hesitation_rate: float = 0.0
    correction_rate: float = 0.0


def stats(
    paths: Paths,
    *,
    model: str | os.PathLike[str] | None = None,
    form: str | None = None,
    columns: Named | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    on_error: OnError | None = None,
    progress: Progress | None = None,
) -> Iterator[SpeakerStats]:
    """A row for each speaker of each transcript, lazily and in the order that they first speak.

    Args:
        paths: Transcripts, and folders of them.
        model: As for `load`.
        form: As for `find`.
        columns: As for `Parser.read`.
        jobs: As for `find`.
        scheduler: As for `find`.
        on_error: As for `find`.
        progress: As for `find`.

    Example:
        >>> [(row.speaker, row.words) for row in midsentence.stats("examples/call.vtt")]
        [('Caller', 10), ('Agent', 5)]
    """
    job = Job(
        task=_tallies, model=model_name(model), form=optional_text(form, "a form"), columns=checked_columns(columns)
    )
    load_once(job.model)  # a bad model is refused now
    return ask(paths, job, by_speaker, jobs=jobs, scheduler=scheduler, on_error=on_error, progress=progress)


def by_speaker(rows: Iterable[SpeakerStats]) -> list[SpeakerStats]:
    """The sum of each speaker's rows, under the file and format of the first."""
    sums: dict[str | None, SpeakerStats] = {}
    for row in rows:
        sums[row.speaker] = _added(sums[row.speaker], row) if row.speaker in sums else row
    return [_with_rates(row) for row in sums.values()]


def _added(first: SpeakerStats, second: SpeakerStats) -> SpeakerStats:
    return first._replace(
        timed=first.timed or second.timed,
        utterances=first.utterances + second.utterances,
        words=first.words + second.words,
        hesitations=first.hesitations + second.hesitations,
        corrections=first.corrections + second.corrections,
    )


def _with_rates(row: SpeakerStats) -> SpeakerStats:
    hundreds = max(row.words, 1) / 100
    return row._replace(
        hesitation_rate=round(row.hesitations / hundreds, 2), correction_rate=round(row.corrections / hundreds, 2)
    )


def _tallies(batch: Batch) -> Iterator[SpeakerStats]:
    for spoken in batch.speech:
        utterance = spoken.utterance
        # A model of format 1 has no corrections, and lists the words taken back among the hesitations.
        taken_back = {word.offset for word in utterance.words if word.disfluency == REPARANDUM}
        fillers = sum(hesitation.start not in taken_back for hesitation in utterance.hesitations)
        yield SpeakerStats(
            file=batch.file or "-",
            format=batch.form,
            speaker=utterance.speaker,
            timed=any(word.start is not None for word in utterance.words),
            utterances=1,
            words=sum(any(map(str.isalnum, written)) for written in utterance.text.split()),
            hesitations=fillers,
            corrections=len(utterance.corrections) + len(utterance.hesitations) - fillers,
        )
