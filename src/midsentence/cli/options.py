"""Options that several commands share."""

from pathlib import Path

import click

from midsentence.formats.output import Output

PATH = click.Path(path_type=Path, readable=False)  # whoever opens it reports what is wrong, and lets the rest go on
model_option = click.option(
    "--model", metavar="MODEL", help="A model file, jain1989 or jain1990.  [default: the bundled English model]"
)
to_option = click.option(
    "--to", default="pretty", type=click.Choice(Output, case_sensitive=False), help="The form of the results."
)
split_option = click.option(
    "--split/--no-split", default=True, help="Find where utterances end, or take a text as one."
)
