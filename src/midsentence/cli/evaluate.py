"""midsentence evaluate"""

import json
from pathlib import Path

import click

from midsentence.cli.options import PATH, model_option
from midsentence.parser import load


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@model_option
@click.option("--streaming/--no-streaming", default=True, help="Also score the parse after every word (slower).")
def evaluate(files: tuple[Path, ...], model: str | None, streaming: bool) -> None:
    """Score a model on your own treebank.

    FILES are CoNLL-U, with the right answers. The figures are printed as JSON.
    """
    from midsentence import evaluation
    from midsentence.transcripts.labelled import read_treebank

    sentences = [sentence for file in files for sentence in read_treebank(file)]
    click.echo(json.dumps(evaluation.evaluate(load(model), sentences, streaming=streaming), indent=1))
