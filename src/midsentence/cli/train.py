"""midsentence train"""

from pathlib import Path
from typing import Annotated

import typer

from midsentence.errors import InputError, needs_extra


def train(
    files: Annotated[list[Path], typer.Argument(help="CoNLL-U files, with or without roles.")],
    out: Annotated[Path, typer.Option(help="The model file to write.")],
    base: Annotated[Path | None, typer.Option(help="The model to start from. [default: the bundled one]")] = None,
    scratch: Annotated[bool, typer.Option("--scratch", help="Start from nothing but the fixed word vectors.")] = False,
    epochs: Annotated[
        int | None, typer.Option(min=1, max=10_000, help="Passes over the data. [default: 10, or 30 from scratch]")
    ] = None,
) -> None:
    """Train a model on your own treebank. If it is stopped, run the same command to go on."""
    if out.is_dir():
        raise InputError(f"{out} is a folder; --out names the model file")
    if any(out.resolve() == file.resolve() for file in files):
        raise InputError(f"{out} is the training data; choose another --out")
    with needs_extra("train"):
        from midsentence.training.custom import train_model
        from midsentence.training.loop import share_cores
    from midsentence.cli.progress import progress

    with progress() as report:
        train_model(files, out, base=base, scratch=scratch, epochs=epochs, report=report, threads=share_cores())
    typer.echo(f"wrote {out}", err=True)
