"""midsentence trace"""

from pathlib import Path

import click

from midsentence.cli.options import PATH, model_option, prompt_option, split_option
from midsentence.parser import load


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--out", required=True, type=PATH, help="The picture to write: .svg or .png.")
@prompt_option
@split_option
@model_option
def trace(text: tuple[str, ...], out: Path, prompt: str | None, split: bool, model: str | None) -> None:
    """Plot each role's activation, word by word."""
    load(model).trace(" ".join(text), prompt, split=split).save(out)
    click.echo(f"wrote {out}", err=True)
