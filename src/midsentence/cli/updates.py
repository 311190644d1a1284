"""Shows a stream's updates: redrawn in place in a terminal, and one after another elsewhere."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, count

from midsentence.dialogue.spoken import Spoken, heard_live
from midsentence.engine.protocol import Model
from midsentence.formats.escaping import json_line
from midsentence.formats.output import Output
from midsentence.formats.pretty import pretty, pretty_update
from midsentence.formats.subtitles.layout import USUAL_LIMITS, CueLimits
from midsentence.update import Update

Heard = tuple[str, Update]  # what came, and what it led to


def show(
    model: Model,
    updates: Iterable[Heard],
    output: Output,
    name: str,
    prompt: str | None = None,
    limits: CueLimits = USUAL_LIMITS,
) -> None:
    """As `pretty` and `jsonl` every update is shown. The other forms show the finished utterances."""
    if output is Output.PRETTY and sys.stdout.isatty():
        return _redraw(updates)
    if output is Output.PRETTY:
        texts: Iterable[str] = (pretty_update(heard, update) for heard, update in updates)
    elif output is Output.JSONL:
        texts = (json_line(update.to_dict()) for _, update in updates)
    else:
        parts = (part for turn in _turns(updates, prompt) for part in output.parts(model, turn, None, name))
        texts = chain([output.header], output.assemble(parts, limits, is_live=True))
    for text in texts:
        sys.stdout.write(text)
        sys.stdout.flush()


def _turns(updates: Iterable[Heard], prompt: str | None) -> Iterator[Iterator[Spoken]]:
    """The finished utterances, up to each point where none is open. No correction reaches back past that."""
    rest, numbers = iter(updates), count(1)

    def turn(first: Heard) -> Iterator[Spoken]:
        for _, update in chain([first], rest):
            yield from (heard_live(utterance, next(numbers), prompt) for utterance in update.finished)
            if update.finished and not update.open:
                return

    return map(turn, rest)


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
