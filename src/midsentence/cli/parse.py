"""midsentence parse"""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from midsentence.batch.inputs import Results, find_files
from midsentence.batch.run import STANDARD_INPUT, parse_files
from midsentence.batch.workers import Job, parser_for, workers, written
from midsentence.cli.options import PATH, model_option, split_option, to_option
from midsentence.errors import InputError
from midsentence.formats.output import Output
from midsentence.transcripts import FORMS


@click.command()
@click.argument("files", nargs=-1, type=PATH)
@click.option("--text", help="Parse this text.")
@click.option(
    "--from", "form", type=click.Choice(FORMS, case_sensitive=False), help="The files' format, if not evident."
)
@to_option
@model_option
@split_option
@click.option("--out", type=PATH, help="A folder for a result per file. Run again to resume.")
@click.option("--jobs", default=1, type=click.IntRange(1, 256), help="How many processes to parse in.")
@click.option("--scheduler", metavar="ADDRESS", help="A Dask scheduler, to parse on its workers.")
def parse(
    files: tuple[Path, ...],
    text: str | None,
    form: str | None,
    to: Output,
    model: str | None,
    split: bool,
    out: Path | None,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Parse text, transcripts or standard input.

    FILES are transcripts, and folders of them. With none, standard input is read.
    """
    if text is not None and files:
        raise InputError("give --text or files, not both")
    if files and _is_sentence(files[0]):
        raise InputError(f"{files[0]}: no such file; to parse the words themselves, use --text")
    if out and (not files or STANDARD_INPUT in files):
        raise InputError("--out needs files or folders to read; redirect standard output instead")
    if scheduler and model and Path(model).exists():
        model = str(Path(model).absolute())  # workers have their own working folders
    job = Job(model, to, split, form)
    parser = parser_for(job)  # a bad model is refused before any work starts
    if text is not None:
        sys.stdout.writelines([to.header, *written(to, "text", ((1, u) for u in parser.parse(text, split=split)))])
        return
    results = Results(out, files, job) if out and files else None
    found = find_files(files or [STANDARD_INPUT], out)
    if not found:
        raise InputError(f"no files in {', '.join(map(str, files))}")
    if not _parse_all([file for file in found if not (results and results.has(file))], job, results, jobs, scheduler):
        raise click.exceptions.Exit(1)


def _is_sentence(path: Path) -> bool:
    return " " in path.name and not path.suffix and not os.path.lexists(path)


def _parse_all(files: list[Path], job: Job, results: Results | None, jobs: int, scheduler: str | None) -> bool:
    from midsentence.cli.progress import progress

    total, done, all_read = sum(file.stat().st_size for file in files if file.is_file()), 0, True
    # A bar would be torn by results on the same terminal.
    shown = total and (results or not sys.stdout.isatty())
    with progress(log=False) if shown else nullcontext() as report, workers(jobs, scheduler) as pool:

        def advance(file: Path, characters: int) -> None:
            nonlocal done
            done += characters
            if report:
                report("parsing", min(done / total, 1.0), file.name)

        for message in parse_files(files, job, pool, results or sys.stdout, advance):
            print(f"midsentence: {message}", file=sys.stderr)  # noqa: T201  (a bar redirects print, but not click)
            all_read = False
    return all_read
