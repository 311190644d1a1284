"""midsentence train"""

from pathlib import Path

import click

from midsentence.cli.options import PATH
from midsentence.errors import needs_extra


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--out", required=True, type=PATH, help="The model file to write.")
@click.option("--base", type=PATH, help="The model to start from.  [default: the bundled one]")
@click.option("--scratch", is_flag=True, help="Start from nothing but the fixed word vectors.")
@click.option("--epochs", type=click.IntRange(1, 10_000), help="Passes over the data.  [default: 10; from scratch 30]")
def train(files: tuple[Path, ...], out: Path, base: Path | None, scratch: bool, epochs: int | None) -> None:
    """Train a model on your own treebank.

    FILES are CoNLL-U, with or without roles. If training is stopped, run the same command to go on.
    """
    with needs_extra("train"):
        from midsentence.training.custom import train_model
        from midsentence.training.loop import share_cores
    from midsentence.cli.progress import progress

    with progress() as report:
        train_model(files, out, base=base, scratch=scratch, epochs=epochs, report=report, threads=share_cores())
    click.echo(f"wrote {out}", err=True)
