"""midsentence parse"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path

import click

from midsentence.cli import options
from midsentence.cli.messages import reported_faults, tell
from midsentence.corpus.inputs import find_files
from midsentence.corpus.run import STANDARD_INPUT, Batch, Job, Source, blamed_on, run_job
from midsentence.corpus.workers import workers
from midsentence.errors import InputError
from midsentence.formats.escaping import printable
from midsentence.formats.output import Output, Part
from midsentence.formats.subtitles.layout import CueLimits
from midsentence.parser import load_once, model_name
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.passages import Passage


@click.command()
@click.argument("files", nargs=-1, type=options.PATH)
@click.option("--text", help="Parse this text.")
@options.from_option
@options.column_option
@options.to_option
@options.subtitle_options
@options.prompt_option
@options.model_option
@options.region_option
@options.split_option
@click.option("--out", type=options.PATH, help="A folder for a result per file. Run again to resume.")
@options.jobs_option
@options.scheduler_option
def parse(
    files: tuple[Path, ...],
    text: str | None,
    form: str | None,
    columns: Named,
    to: Output,
    limits: CueLimits,
    prompt: str | None,
    model: str | None,
    region: str | None,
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
    task = partial(_parts, to, "input" if text is None else "text")
    job = Job(task=task, model=model_name(model), split=split, form=form, columns=columns, prompt=prompt, region=region)
    load_once(job.model, region)  # a bad model is refused before any work starts
    if text is None:
        _parse_files(files or (STANDARD_INPUT,), job, to, limits, out, jobs, scheduler)
    else:
        passage = Passage(line=1, speaker=None, pieces=[(text, None, None)], closes=True)
        sys.stdout.writelines(
            [to.header, *to.assemble(job.run(Source(file=None, form="text", addressees={}), [passage]))]
        )


def _parts(to: Output, label: str, batch: Batch) -> Iterator[Part]:
    return to.parts(batch.model, batch.speech, batch.file, label)


def _is_sentence(path: Path) -> bool:
    return " " in path.name and not path.suffix and not os.path.lexists(path)


def _parse_files(
    paths: tuple[Path, ...],
    job: Job[Part],
    to: Output,
    limits: CueLimits,
    out: Path | None,
    jobs: int,
    scheduler: str | None,
) -> None:
    from midsentence.cli.progress import file_progress
    from midsentence.corpus.results import open_results

    files = find_files(paths, out)
    if to.is_subtitles and len(files) > 1 and not out:
        raise InputError("each file needs subtitles of its own; give --out and a folder for them")
    with reported_faults() as report, ExitStack() as stack:
        if out:
            waiting = partial(tell, f"waiting for another run that is writing to {out}")
            results = stack.enter_context(open_results(out, paths, to.suffix, job, limits, waiting))
            files = results.still_to_do(files, report)
        else:
            sys.stdout.write(to.header)
        # In a terminal, the results themselves show how far it has come.
        progress = stack.enter_context(file_progress()) if out or not sys.stdout.isatty() else None
        for file, parts in run_job(files, job, stack.enter_context(workers(jobs, scheduler)), progress):
            try:
                with blamed_on(file):
                    if out:
                        results.write(file, chain([to.header], to.assemble(parts, limits)))
                        continue
                    if to is Output.PRETTY and len(files) > 1:
                        sys.stdout.write(f"==> {printable(str(file))} <==\n")
                    sys.stdout.writelines(to.assemble(parts, limits))
            except InputError as error:
                report(error)
