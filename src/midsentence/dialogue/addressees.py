"""Says who is spoken to, in a transcript with just two speakers."""

from collections.abc import Iterator
from itertools import chain

from midsentence.transcripts.passages import Passage

MOST_HELD = 300_000  # characters of a transcript: five hours of speech

Addressees = dict[str | None, str | None]  # by speaker


def find_addressees(passages: Iterator[Passage]) -> tuple[Addressees, Iterator[Passage]]:
    """Read ahead to count the speakers. Give each one's addressee, and all the passages again.

    A third speaker may come at the very end, so nobody is addressed in a transcript that is too long to hold.
    """
    held: list[Passage] = []
    speakers: set[str | None] = set()
    size = 0
    for passage in passages:
        held.append(passage)
        size += passage.size
        if passage.pieces and (passage.speaker or passage.is_timed):  # a title or a header is not a speaker
            speakers.add(passage.speaker)
        if len(speakers) > 2 or size > MOST_HELD:
            return {}, chain(held, passages)
    if len(speakers) < 2 or None in speakers:
        return {}, iter(held)
    first, second = speakers
    return {first: second, second: first}, iter(held)
