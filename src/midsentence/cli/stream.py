"""midsentence stream"""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from midsentence.cli.options import ModelOption, SplitOption
from midsentence.formats.output import json_line
from midsentence.formats.pretty import pretty_update
from midsentence.formats.text import read_live_words
from midsentence.parser import load


class Form(StrEnum):
    PRETTY = "pretty"
    JSONL = "jsonl"


def stream(
    to: Annotated[Form, typer.Option(help="The form of the updates.", case_sensitive=False)] = Form.PRETTY,
    model: ModelOption = None,
    split: SplitOption = True,
) -> None:
    """Read words from standard input, and write an update after each.

    An empty line, or the end of the input, ends the speech.
    """
    speech = load(model).stream(split=split)
    for word in read_live_words(sys.stdin, "standard input"):
        update = speech.feed(word) if word else speech.finish()
        if word or update.finished:
            sys.stdout.write(
                json_line(update.to_dict()) if to is Form.JSONL else pretty_update(word or "(end)", update)
            )
            sys.stdout.flush()
