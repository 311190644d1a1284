"""The `midsentence` command: arguments, printing and exit codes. Commands import what is heavy only when they run."""

import io
import os
import sys

import click

from midsentence.cli.evaluate import evaluate
from midsentence.cli.find import find
from midsentence.cli.listen import listen
from midsentence.cli.messages import tell
from midsentence.cli.parse import parse
from midsentence.cli.reproduce import reproduce
from midsentence.cli.serve import serve
from midsentence.cli.stats import stats
from midsentence.cli.stream import stream
from midsentence.cli.trace import trace
from midsentence.cli.train import train
from midsentence.errors import MidsentenceError
from midsentence.transcripts.text import ENCODING


@click.group(
    commands=[parse, find, stats, stream, listen, serve, trace, train, evaluate, reproduce],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="midsentence")
def app() -> None:
    """Parse spoken English while it is being spoken."""


def main() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=ENCODING, errors="strict", newline=None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")  # CoNLL-U allows no CR
    try:
        status = app(prog_name="midsentence", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except click.Abort:  # Ctrl-C
        sys.exit(130)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        sys.exit(2)
    except click.ClickException as error:
        tell(" ".join(error.format_message().split()))
        sys.exit(2)
    except (MidsentenceError, OSError) as error:
        tell(error)
        sys.exit(1)
    sys.exit(status)
