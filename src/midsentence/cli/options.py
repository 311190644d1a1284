"""Options that several commands share."""

from typing import Annotated

import typer

ModelOption = Annotated[
    str | None, typer.Option(help="A model file, jain1989 or jain1990. [default: the bundled English model]")
]
SplitOption = Annotated[bool, typer.Option(help="Find where utterances end, or take each text as one.")]
