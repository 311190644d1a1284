"""`midsentence reproduce`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from midsentence.errors import needs_extra


class Paper(StrEnum):
    JAIN_1989 = "1989"
    JAIN_WAIBEL_1990 = "1990"


def reproduce(
    paper: Annotated[Paper, typer.Argument(help="Jain (1989), or Jain and Waibel (1990).", show_default=False)],
    out: Annotated[Path, typer.Option(help="The folder for the report, its pictures and the weights.")],
    seeds: Annotated[int, typer.Option(min=1, help="How many networks to train.")] = 5,
) -> None:
    """Train a paper's network from scratch, and test each of the paper's claims."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    with needs_extra("papers"):
        from midsentence.papers.experiments import pictures, reproduction  # noqa: F401 (pictures needs matplotlib)

    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task("compiling", total=1)
        result = reproduction.reproduce(
            int(paper),
            out,
            seeds=seeds,
            progress=lambda doing, share: bar.update(task, description=doing, completed=share),
        )
    typer.echo(f"{result.claims_held} of {result.claims} claims hold: see {result.report}")
