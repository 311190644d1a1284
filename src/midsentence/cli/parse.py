"""midsentence parse"""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from midsentence.cli.options import ModelOption, SplitOption
from midsentence.corpus.inputs import Results, find_files
from midsentence.corpus.run import STANDARD_INPUT, parse_files
from midsentence.corpus.workers import Job, parser_for, workers, written
from midsentence.errors import InputError
from midsentence.formats.output import Output


def parse(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Text files and folders. [default: standard input]")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Parse this text.")] = None,
    to: Annotated[Output, typer.Option(help="The form of the results.", case_sensitive=False)] = Output.PRETTY,
    model: ModelOption = None,
    split: SplitOption = True,
    out: Annotated[Path | None, typer.Option(help="A folder for a result per file. Run again to resume.")] = None,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="How many processes to parse in.")] = 1,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address, to parse on its workers.")] = None,
) -> None:
    """Parse text, files or standard input."""
    if text is not None and files:
        raise InputError("give --text or files, not both")
    if out and (not files or STANDARD_INPUT in files):
        raise InputError("--out needs files or folders to read; redirect standard output instead")
    if scheduler and model and Path(model).exists():
        model = str(Path(model).absolute())  # workers have their own working folders
    job = Job(model, to, split)
    parser = parser_for(job)  # a bad model is refused before any work starts
    if text is not None:
        sys.stdout.writelines(written(job, "text", 1, parser.parse(text, split=split)))
        return
    results = Results(out, files, job) if out and files else None
    found = find_files(files or [STANDARD_INPUT], out)
    if not found:
        raise InputError(f"no files in {', '.join(map(str, files or ()))}")
    if not _parse_all([file for file in found if not (results and results.has(file))], job, results, jobs, scheduler):
        raise typer.Exit(1)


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
            print(f"midsentence: {message}", file=sys.stderr)  # noqa: T201  (a bar redirects print, but not typer)
            all_read = False
    return all_read
