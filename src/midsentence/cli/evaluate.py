"""midsentence evaluate"""

import json
from pathlib import Path
from typing import Annotated

import typer

from midsentence.cli.options import ModelOption
from midsentence.parser import load


def evaluate(
    files: Annotated[list[Path], typer.Argument(help="CoNLL-U files with the right answers.")],
    model: ModelOption = None,
    streaming: Annotated[bool, typer.Option(help="Also score the parse after every word, which is slower.")] = True,
) -> None:
    """Score a model on your own treebank, and print the figures as JSON."""
    from midsentence import evaluation
    from midsentence.formats.treebank import read_treebank

    sentences = [sentence for file in files for sentence in read_treebank(file)]
    typer.echo(json.dumps(evaluation.evaluate(load(model), sentences, streaming=streaming), indent=1))
