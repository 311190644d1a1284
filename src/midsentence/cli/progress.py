"""Progress on standard error: a bar in a terminal, and an occasional line in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn

_LOG_SECONDS = 30


@contextmanager
def progress(log: bool = True) -> Iterator[Callable[[str, float, str], None]]:
    """Gives a function that takes a task's name, the share of it that is done, and a remark."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    name, note = (TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[remark]}"))
    columns = name, BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), note
    tasks: dict[str, TaskID] = {}
    last_line = 0.0
    with Progress(*columns, console=console, disable=not console.is_terminal, redirect_stdout=False) as bars:

        def report(task: str, done: float, remark: str) -> None:
            nonlocal last_line
            is_news = task not in tasks or done == 1 or time.monotonic() - last_line > _LOG_SECONDS
            if task not in tasks:
                tasks[task] = bars.add_task(task, total=1, remark="")
            bars.update(tasks[task], completed=done, remark=remark[:40])
            if log and is_news and not console.is_terminal:
                console.print(f"{task}: {done:.1%} {remark}", soft_wrap=True)
                last_line = time.monotonic()

        yield report
