"""Cleans and formats whole texts with a model."""

from collections.abc import Generator, Sequence
from functools import partial

from midsentence.editing.formatting import Networks, clean_windows, format_windows
from midsentence.editing.passes import BATCH_WINDOWS, edit_in_passes
from midsentence.engine.protocol import Detail, Model
from midsentence.errors import ModelError
from midsentence.results import CleanText, Utterance
from midsentence.text.tokens import Token

Editing = Generator[None, None, CleanText]  # `editing.passes.finished` runs one to its end


def cleaning(model: Model, text: str, prompt: str | None, *, batch_windows: int = BATCH_WINDOWS) -> Editing:
    return edit_in_passes(text, partial(clean_windows, _networks(model, prompt, Detail.DISFLUENCIES)), batch_windows)


def formatting(
    model: Model,
    text: str,
    prompt: str | None,
    *,
    clean: bool = True,
    numbers: bool = True,
    batch_windows: int = BATCH_WINDOWS,
) -> Editing:
    require_formatting(model)
    networks = _networks(model, prompt, Detail.VALUES if numbers else Detail.DISFLUENCIES)
    return edit_in_passes(text, partial(format_windows, networks, clean=clean, numbers=numbers), batch_windows)


def require_formatting(model: Model) -> None:
    if not model.restores:
        raise ModelError("this model has not learned punctuation and capitals, so it cannot format text")


def _networks(model: Model, prompt: str | None, detail: Detail) -> Networks:
    def tokens(text: str) -> list[Token]:
        return model.tokens(text, 0, None, None)

    def parse(texts: Sequence[str]) -> list[list[Utterance]]:
        return model.parse(list(map(tokens, texts)), True, [prompt] * len(texts), detail)

    return Networks(tokens=tokens, parse=parse, restore=model.restore)
