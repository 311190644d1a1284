"""Brings together the parts of a word that is hyphenated at the end of a line or a cue."""

from collections.abc import Iterable, Iterator

from midsentence.text.hyphenation import HYPHENATION, ends_with_hyphen, joint
from midsentence.transcripts.passages import Passage


def with_words_rejoined(passages: Iterable[Passage]) -> Iterator[Passage]:
    """The passages, with the rest of each such word moved back to the passage in which the word begins."""
    held = None
    for passage in passages:
        if held:
            held, passage = _rejoined(held, passage)
            yield held
        is_open = passage.pieces and not passage.closes
        held = passage if is_open and ends_with_hyphen(passage.pieces[-1][0]) else None
        if not held:
            yield passage
    if held:
        yield held


def _rejoined(first: Passage, second: Passage) -> tuple[Passage, Passage]:
    if first.speaker != second.speaker or not second.pieces:
        return first, second
    (before, start, end), (after, *times) = first.pieces[-1], second.pieces[0]
    is_timed_alone = start is not None and (start, end) != first.cue  # a recogniser's words are not on lines
    if is_timed_alone or not HYPHENATION.search(f"{before[-2:]}\n{after[:1]}") or joint(before, after) is None:
        return first, second
    rest, *others = after.split(None, 1)
    return (
        first._replace(pieces=[*first.pieces[:-1], (f"{before}\n{rest}", start, end)]),
        second._replace(pieces=[("".join(others), times[0], times[1]), *second.pieces[1:]]),
    )
