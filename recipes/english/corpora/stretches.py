"""Cuts a text into stretches of words with the same marks."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from midsentence.engine.slot_features import written_words
from midsentence.text.tokens import Splitter
from midsentence.training.data.marked import Mark, Stretch


class Place(NamedTuple):
    """The characters of a mark or of a call."""

    start: int
    end: int
    mark: Mark | None = None
    call: int | None = None


def stretches_of(text: str, places: Sequence[Place], splitter: Splitter) -> tuple[Stretch, ...]:
    """A mark that holds no word comes last, in a stretch of its own."""
    tokens = splitter.tokens(text)
    around = [
        [place for place in places if place.start < token.offset + len(token.text) and token.offset < place.end]
        for token in tokens
        if not token.is_punctuation
    ]
    stretches = [
        Stretch(
            words=tuple(word for word, _ in run),
            marks=tuple(place.mark for place in own if place.mark),
            call=next((place.call for place in own if place.call is not None), None),
        )
        for own, run in groupby(zip(written_words(tokens), around, strict=True), lambda pair: pair[1])
    ]
    unplaced = tuple(place.mark for place in places if place.mark and not any(place in own for own in around))
    return (*stretches, Stretch(words=(), marks=unplaced)) if unplaced else tuple(stretches)
