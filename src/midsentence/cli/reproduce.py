"""midsentence reproduce"""

from pathlib import Path
from typing import Literal

import click

from midsentence.cli.options import PATH
from midsentence.errors import needs_extra


@click.command()
@click.argument("paper", type=click.Choice(["1989", "1990"]))
@click.option("--out", required=True, type=PATH, help="The folder for the report, its pictures and the weights.")
@click.option("--seeds", default=5, type=click.IntRange(1, 100), help="How many networks to train.")
@click.option(
    "--training",
    default="tuned",
    type=click.Choice(["tuned", "papers"]),
    help="This project's training, or the papers' own: plain descent, a short window, and no forced gates.",
)
def reproduce(paper: str, out: Path, seeds: int, training: Literal["tuned", "papers"]) -> None:
    """Retrain a paper's network and test its claims.

    The papers are Jain (1989), and Jain and Waibel (1990).
    """
    from midsentence.cli.progress import progress

    with needs_extra("papers"):
        from midsentence.papers.experiments import pictures, reproduction  # noqa: F401 (pictures needs matplotlib)

    with progress() as report:
        result = reproduction.reproduce(
            int(paper),
            out,
            seeds=seeds,
            training=training,
            progress=lambda doing, share: report("reproducing", share, doing),
        )
    click.echo(f"{result.claims_held} of {result.claims} claims hold: see {result.report}")
