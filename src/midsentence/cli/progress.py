"""Progress on standard error: a bar in a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn

from midsentence.formats.escaping import printable

_LOG_SECONDS = 30


@contextmanager
def progress() -> Iterator[Callable[[str, float, str], None]]:
    """Gives a function that takes a task's name, the share of it that is done, and a remark."""
    tasks: dict[str, TaskID] = {}
    last_line = 0.0
    with _bars(transient=False) as bars:
        console = bars.console

        def report(task: str, done: float, remark: str) -> None:
            nonlocal last_line
            is_news = task not in tasks or done == 1 or time.monotonic() - last_line > _LOG_SECONDS
            if task not in tasks:
                tasks[task] = bars.add_task(task, total=1, remark="")
            bars.update(tasks[task], completed=done, remark=remark[:40])
            if is_news and not console.is_terminal:
                console.print(f"{task}: {done:.1%} {remark}")
                last_line = time.monotonic()

        yield report


@contextmanager
def file_progress() -> Iterator[Callable[[float, Path], None]]:
    """A bar, in a terminal only, that stays below any results and goes at the end."""
    with _bars(transient=True) as bars:
        task = bars.add_task("parsing", total=1, remark="")
        yield lambda done, file: bars.update(task, completed=done, remark=printable(file.name)[:40])


def _bars(transient: bool) -> Progress:
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    name, note = (TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[remark]}"))
    columns = name, BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), note
    return Progress(
        *columns,
        console=console,
        disable=not console.is_terminal,
        transient=transient,
        redirect_stdout=sys.stdout.isatty(),
    )
