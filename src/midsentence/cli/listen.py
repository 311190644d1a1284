"""midsentence listen"""

import signal
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from midsentence.cli.options import PATH, model_option, prompt_option, region_option, subtitle_options, to_option
from midsentence.cli.updates import show
from midsentence.formats.output import Output
from midsentence.formats.subtitles.layout import CueLimits
from midsentence.parser import load

if TYPE_CHECKING:
    from midsentence.speech.audio import Samples


@click.command()
@click.argument("audio", required=False, type=PATH)
@click.option(
    "--recogniser",
    "--recognizer",
    default="whisper",
    type=click.Choice(["whisper", "sphinx"], case_sensitive=False),
    help="Whisper is far more accurate. PocketSphinx needs no download.",
)
@click.option("--whisper", default="base", metavar="NAME|FOLDER", help="The faster-whisper model.")
@to_option
@subtitle_options
@prompt_option
@click.option("--partials/--no-partials", default=True, help="Show words before the speaker pauses (slower).")
@model_option
@region_option
def listen(
    audio: Path | None,
    recogniser: str,
    whisper: str,
    to: Output,
    limits: CueLimits,
    prompt: str | None,
    partials: bool,
    model: str | None,
    region: str | None,
) -> None:
    """Recognise and parse speech as it is heard.

    AUDIO is a sound or video file. Without it, the microphone is heard until Ctrl-C.
    """
    parser = load(model, region=region)
    from midsentence import speech

    sound = speech.read_audio(audio) if audio else speech.microphone()
    first = list(islice(sound, 1))  # a bad file is refused before any model is downloaded
    ears = speech.Whisper(whisper) if recogniser == "whisper" else speech.Sphinx()
    if not audio:
        click.echo("Listening. Ctrl-C stops.", err=True)
    heard = chain(first, sound) if audio else _until_interrupted(chain(first, sound))
    shows_partials = partials and to in (Output.PRETTY, Output.JSONL)
    updates = speech.listen(parser, ears, heard, partials=shows_partials, prompt=prompt)
    labelled = ((update.current.text.split()[-1] if update.current else "(end)", update) for update in updates)
    show(parser.model, labelled, to, "audio", prompt, limits)


def _until_interrupted(sound: "Iterator[Samples]") -> "Iterator[Samples]":
    """Ctrl-C ends the sound, and what was said is still finished."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, interrupt)
    for chunk in sound:
        yield chunk
        if interrupted:
            return
