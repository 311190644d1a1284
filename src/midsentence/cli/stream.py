"""midsentence stream"""

import sys
from collections.abc import Callable, Iterator

import click

from midsentence.cli.keys import typed_lines
from midsentence.cli.options import model_option, prompt_option, region_option, split_option, to_option
from midsentence.cli.updates import Heard, show
from midsentence.errors import InputError
from midsentence.formats.output import Output
from midsentence.parser import load
from midsentence.stream import Stream
from midsentence.transcripts.text import read_live_words
from midsentence.update import Update


@click.command()
@to_option
@prompt_option
@model_option
@region_option
@split_option
def stream(to: Output, prompt: str | None, model: str | None, region: str | None, split: bool) -> None:
    """Parse standard input word by word.

    An update is written after each word. An empty line, or the end of the input, ends the speech.
    """
    if to.is_subtitles:
        raise InputError("subtitles need times, and typed words have none; use --to fluent")
    parser = load(model, region=region)
    speech = parser.stream(prompt, split=split)

    def finish() -> Update:
        update = speech.finish()
        speech.prompt(prompt)
        return update

    is_typed = to is Output.PRETTY and sys.stdin.isatty() and sys.stdout.isatty()
    show(parser.model, (_typed if is_typed else _piped)(speech, finish), to, "input", prompt)


def _piped(speech: Stream, finish: Callable[[], Update]) -> Iterator[Heard]:
    for word in read_live_words(sys.stdin, "standard input"):
        update = speech.feed(word) if word else finish()
        if word or update.finished:
            yield word or "(end)", update


def _typed(speech: Stream, finish: Callable[[], Update]) -> Iterator[Heard]:
    """Key by key, since a terminal would otherwise hold the words back until Enter."""
    click.echo("Type a sentence. Enter ends it, and Ctrl-D quits.", err=True)
    for text, is_entered in typed_lines():
        try:
            yield text, speech.revise(text)
        except InputError:
            if is_entered:  # until then, a word that a paper network does not know may be half typed
                raise
        if is_entered:
            yield text, finish()
