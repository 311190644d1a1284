"""midsentence find"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from midsentence.cli import options
from midsentence.cli.messages import reported_faults, tell
from midsentence.cli.tables import write_table
from midsentence.corpus import finding
from midsentence.corpus.finding import ROLE_COLUMNS, Finding
from midsentence.corpus.query import TENSE_NAMES
from midsentence.errors import InputError
from midsentence.formats.escaping import printable
from midsentence.text.annotation import STATUSES, VALUE_KINDS


def _split(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    return [choice.strip() for choices in given for choice in choices.split(",")]


_list_option = partial(click.option, multiple=True, callback=_split)  # it may be given again, or list with commas


@click.command()
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@_list_option("--verb", metavar="VERB", help="A lemma, such as send, or a roleset, such as send.01.")
@_list_option("--status", metavar="STATUS", help=f"Of: {', '.join(STATUSES)}.")
@_list_option("--tense", metavar="TENSE", help=f"Of: {', '.join(TENSE_NAMES)}.")
@click.option("--speaker", multiple=True, metavar="NAME", help="A speaker's name, or whole words of it.")
@click.option("--negated/--not-negated", default=None, help="Only negated clauses, or only the others.")
@click.option("--role", "roles", multiple=True, metavar="NAME[=WORDS]", help="A role, and words that it holds.")
@_list_option("--value", metavar="KIND", help=f"Of: {', '.join(VALUE_KINDS)}.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="The meeting's, for due dates.")
@_list_option("--count-by", metavar="COLUMN", help="Count the clauses by a column, such as speaker, verb or file.")
@options.table_option
@options.from_option
@options.column_option
@options.model_option
@options.jobs_option
@options.scheduler_option
def find(paths: tuple[Path, ...], roles: tuple[str, ...], count_by: list[str], to: str, **settings: Any) -> None:
    """List the clauses of transcripts, with corrections applied.

    PATHS are transcripts, and folders of them. A clause must meet every option given, and an option may be given
    several times for several choices. What was undertaken in a meeting: find meeting.vtt --status commitment
    """
    from midsentence.cli.progress import file_progress

    count_by = list(dict.fromkeys(column.lower() for column in count_by))
    if unknown := [column for column in count_by if column not in Finding._fields]:
        raise InputError(f"cannot count by {unknown[0]!r}; choose from {', '.join(Finding._fields)}")
    role: dict[str, list[str]] = {}
    for name, _, words in (given.partition("=") for given in roles):
        role.setdefault(name.lower(), []).append(words)
    is_answered = True
    with reported_faults() as report, file_progress() as progress:
        rows = finding.find(paths, role=role, on_error=report, progress=progress, **settings)
        if count_by:
            write_table(to, [*count_by, "count"], _counted(rows, count_by))
        elif to == "pretty":
            is_answered = _write_pretty(rows)
        else:
            write_table(to, Finding._fields, rows)
    if not is_answered:
        tell("no clause was found")


def _counted(rows: Iterable[Finding], columns: Sequence[str]) -> list[tuple[object, ...]]:
    counts = Counter(tuple(getattr(row, column) for column in columns) for row in rows)
    return [(*cells, count) for cells, count in counts.most_common()]


def _write_pretty(rows: Iterable[Finding]) -> bool:
    """Write each utterance once, after its file and line, and then its clauses. Say whether there were any."""
    last_heading = None
    for row in rows:
        clock = "" if row.start is None else f"[{_clock(row.start)}] "
        heading = f"{row.file}:{row.line}: {clock}{row.speaker + ': ' if row.speaker else ''}{row.text}"
        lines = ["    " + _clause(row)] if heading == last_heading else [heading, "    " + _clause(row)]
        sys.stdout.write("".join(printable(line) + "\n" for line in lines))
        last_heading = heading
    return last_heading is not None


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def _clause(row: Finding) -> str:
    values = f"[{row.values}]" if row.values else None
    if row.verb is None:
        return values or ""
    roles = [f"{name}: {text}" for name in ROLE_COLUMNS if (text := getattr(row, name))]
    clause = f"{'not ' if row.negated else ''}{row.verb}({'; '.join(filter(None, [*roles, row.other_roles]))})"
    facts = ", ".join(filter(None, [row.status, row.tense, f"due {row.due}" if row.due else None]))
    return "  ".join(filter(None, [clause, facts, values]))
