"""Options that several commands share."""

import logging
import math
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from midsentence.errors import InputError
from midsentence.formats.output import Output
from midsentence.formats.subtitles.layout import USUAL_LIMITS, CueLimits
from midsentence.regions import checked_region
from midsentence.transcripts import FORMS
from midsentence.transcripts.named_columns import Named, checked_columns

PATH = click.Path(path_type=Path, readable=False)  # whoever opens it reports what is wrong, and lets the rest go on
model_option = click.option(
    "--model", metavar="MODEL", help="A model file, jain1989 or jain1990.  [default: the bundled English model]"
)
region_option = click.option(
    "--region",
    metavar="COUNTRY",
    callback=lambda context, option, region: checked_region(region),
    help="The speakers' country, such as US or GB, for dates, holidays and dollars.",
)
to_option = click.option(
    "--to", default="pretty", type=click.Choice(Output, case_sensitive=False), help="The form of the results."
)
table_option = click.option(
    "--to",
    default="pretty",
    type=click.Choice(["pretty", "csv", "jsonl"], case_sensitive=False),
    help="The form of the results.",
)
split_option = click.option(
    "--split/--no-split", default=True, help="Find where utterances end, or take a text as one."
)
prompt_option = click.option("--prompt", metavar="TEXT", help="The question that the speech answers, as context.")
from_option = click.option(
    "--from", "form", type=click.Choice(FORMS, case_sensitive=False), help="The files' format, if not evident."
)
jobs_option = click.option("--jobs", default=1, type=click.IntRange(1, 256), help="How many processes to parse in.")


def subtitle_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that limit a cue. The command, which also has `--to`, gets them as one `limits`."""

    @click.option(
        "--line-length",
        default=USUAL_LIMITS.line_length,
        type=click.IntRange(10, 200),
        help="The most characters in a line of subtitles.",
    )
    @click.option("--cue-lines", default=USUAL_LIMITS.lines, type=click.IntRange(1, 4), help="The most lines in a cue.")
    @click.option(
        "--cue-seconds", default=USUAL_LIMITS.seconds, type=click.FloatRange(1, 60), help="The longest a cue is shown."
    )
    @wraps(command)
    def with_limits(line_length: int, cue_lines: int, cue_seconds: float, to: Output, **others: Any) -> None:
        limits = CueLimits(line_length=line_length, lines=cue_lines, seconds=cue_seconds)
        if math.isnan(cue_seconds):
            raise InputError("--cue-seconds must be a number")
        if limits != USUAL_LIMITS and not to.is_subtitles:
            raise InputError("--line-length, --cue-lines and --cue-seconds need --to srt or --to vtt")
        command(to=to, limits=limits, **others)

    return with_limits


def _named_columns(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> Named:
    if malformed := [pair for pair in given if "=" not in pair]:
        raise click.BadParameter(f"expected KIND=NAME, such as speaker=who, not {malformed[0]!r}")
    pairs = (pair.partition("=") for pair in given)
    return checked_columns({kind.strip().lower(): name.strip() or None for kind, _, name in pairs})


column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="KIND=NAME",
    callback=_named_columns,
    help="A column of a table or a field of JSON, if not evident, such as speaker=who or text=3.",
)


def _quieten_dask(context: click.Context, option: click.Parameter, address: str | None) -> str | None:
    """Its client logs tracebacks for a lost scheduler, which the command tells in a line."""
    if address:
        logging.disable()
    return address


scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", callback=_quieten_dask, help="A Dask scheduler, to parse on its workers."
)
