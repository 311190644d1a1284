"""Shows a stream's updates: redrawn in place in a terminal, and one after another elsewhere."""

import sys
from collections.abc import Iterable
from itertools import count

from midsentence.formats.output import Output, json_line
from midsentence.formats.pretty import pretty, pretty_update
from midsentence.results import Update

Heard = tuple[str, Update]  # what came, and what it led to


def show(updates: Iterable[Heard], output: Output, name: str) -> None:
    """As `pretty` and `jsonl` every update is shown. The other forms show the finished utterances."""
    if output is Output.PRETTY and sys.stdout.isatty():
        return _redraw(updates)
    numbers = count(1)
    sys.stdout.write(output.header)
    for heard, update in updates:
        if output is Output.PRETTY:
            sys.stdout.write(pretty_update(heard, update))
        elif output is Output.JSONL:
            sys.stdout.write(json_line(update.to_dict()))
        else:
            sys.stdout.writelines(output.write(utterance, f"{name}-{next(numbers)}") for utterance in update.finished)
        sys.stdout.flush()


def _redraw(updates: Iterable[Heard]) -> None:
    from rich.live import Live
    from rich.text import Text

    from midsentence.pictures.colours import colour_of

    def coloured(parse: str) -> Text:
        text = Text(parse)
        text.highlight_regex(r"(?m)^\S.*", "bold")
        text.highlight_regex(r"(?m)(?<=^    )\w+", colour_of)
        return text

    with Live(auto_refresh=False, redirect_stdout=False, redirect_stderr=False) as live:
        for _, update in updates:
            live.update(coloured("\n".join(map(pretty, update.open))))
            for utterance in update.finished:
                live.console.print(coloured(pretty(utterance)))
            live.refresh()
