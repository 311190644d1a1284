"""Lines for the user on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from midsentence.formats.escaping import printable


def tell(message: object) -> None:
    """Always one line, whatever a file's name or words hold."""
    print(f"midsentence: {printable(str(message))}", file=sys.stderr)  # noqa: T201  (a bar redirects print, but not click)


@contextmanager
def reported_faults() -> Iterator[Callable[[Exception], None]]:
    """Gives a function that reports a bad file. The command goes on, and fails at the end of the block."""
    count = 0

    def report(error: Exception) -> None:
        nonlocal count
        count += 1
        tell(error)

    yield report
    if count:
        raise click.exceptions.Exit(1)
