"""The `midsentence` command: arguments, printing and exit codes."""

import io
import os
import sys

import typer

from midsentence.cli.evaluate import evaluate
from midsentence.cli.parse import parse
from midsentence.cli.reproduce import reproduce
from midsentence.cli.stream import stream
from midsentence.cli.train import train
from midsentence.errors import MidsentenceError
from midsentence.formats.text import ENCODING

app = typer.Typer(
    help="Parse spoken English while it is being spoken.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (parse, stream, train, evaluate, reproduce):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=ENCODING, errors="strict", newline=None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = app(standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except typer.TyperException as error:
        typer.echo(error.format_message(), err=True)
        sys.exit(2)
    except (MidsentenceError, OSError) as error:
        typer.echo(f"midsentence: {error}", err=True)
        sys.exit(1)
    sys.exit(status)
