"""Parses texts side by side, which is faster than one at a time, and stays lazy."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from midsentence.engine.protocol import Model
from midsentence.results import Utterance
from midsentence.text.tokens import Token

_BATCH_TOKENS = 10_000  # enough to fill batches of each length, and little enough to stay lazy
_MOST_TOKENS = 16_000
_BATCH_TEXTS = 16  # texts are stepped side by side, so a batch of long ones may grow until it has this many
Source = TypeVar("Source")


def parse_in_batches(
    model: Model, texts: Iterable[tuple[Source, list[Token], str | None]], split: bool
) -> Iterator[tuple[Source, list[Utterance]]]:
    """Each text is its source, which comes back with its utterances, its tokens, and its prompt."""
    for batch in _batches(texts):
        sources, tokens, prompts = zip(*batch, strict=True)
        yield from zip(sources, model.parse(tokens, split, prompts), strict=True)


def _batches(
    texts: Iterable[tuple[Source, list[Token], str | None]],
) -> Iterator[list[tuple[Source, list[Token], str | None]]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text[1]) + 1
        if size >= (_BATCH_TOKENS if len(batch) >= _BATCH_TEXTS else _MOST_TOKENS):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
