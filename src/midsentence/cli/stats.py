"""midsentence stats"""

import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from midsentence.cli import options
from midsentence.cli.messages import reported_faults
from midsentence.cli.tables import aligned, write_table
from midsentence.corpus import statistics
from midsentence.corpus.statistics import SpeakerStats
from midsentence.formats.escaping import printable

_SPEAKER_COLUMNS = [column for column in SpeakerStats._fields if column not in ("file", "format", "timed")]


@click.command()
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@click.option("--by-speaker", is_flag=True, help="Add up each speaker's figures over all the files.")
@options.table_option
@options.from_option
@options.column_option
@options.model_option
@options.jobs_option
@options.scheduler_option
def stats(paths: tuple[Path, ...], by_speaker: bool, to: str, **settings: Any) -> None:
    """Show what was read, and how fluent each speaker is.

    PATHS are transcripts, and folders of them. Rates are in 100 words.
    """
    from midsentence.cli.progress import file_progress

    with reported_faults() as report, file_progress() as progress:
        rows = statistics.stats(paths, on_error=report, progress=progress, **settings)
        if by_speaker:
            totals = sorted(statistics.by_speaker(rows), key=lambda row: -row.words)
            write_table(to, _SPEAKER_COLUMNS, map(_speaker_cells, totals))
        elif to == "pretty":
            _write_pretty(rows)
        else:
            write_table(to, SpeakerStats._fields, rows)


def _speaker_cells(row: SpeakerStats) -> list[object]:
    return [getattr(row, column) for column in _SPEAKER_COLUMNS]


def _write_pretty(rows: Iterable[SpeakerStats]) -> None:
    files = words = 0
    for (file, form), run in groupby(rows, lambda row: (row.file, row.format)):
        own = list(run)
        own_words = sum(row.words for row in own)
        facts = [form, _count(sum(row.speaker is not None for row in own), "speaker"), _count(own_words, "word")]
        facts.append("timed" if any(row.timed for row in own) else "not timed")
        table = "".join("  " + line for line in aligned(_SPEAKER_COLUMNS, [_speaker_cells(row) for row in own]))
        sys.stdout.write(f"{printable(file)}: {', '.join(facts)}\n{table}\n")
        files, words = files + 1, words + own_words
    sys.stdout.write(f"{_count(files, 'file')}, {_count(words, 'word')}\n")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
