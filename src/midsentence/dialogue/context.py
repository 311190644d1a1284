"""Ties each utterance to the passages that it was read from, and to the person addressed."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from midsentence.dialogue.conversation import parse_transcript
from midsentence.engine.protocol import Model
from midsentence.results import Utterance
from midsentence.text.hyphenation import written
from midsentence.transcripts.passages import Passage

MOST_HELD = 300_000  # characters of a transcript: five hours of speech

Addressed = tuple[Passage, str | None]  # with the other speaker, if there are just two


class Origin(NamedTuple):
    """Where a word is from."""

    order: int  # of its passage in the transcript
    passage: Passage
    addressee: str | None


class Spoken(NamedTuple):
    """An utterance in its transcript."""

    utterance: Utterance
    origins: list[Origin]  # of each word
    place: str  # unique in its file: the line on which it begins, and its number there

    @property
    def origin(self) -> Origin:
        return self.origins[0]


def size_of(passage: Passage) -> int:
    return 1 + sum(len(text) for text, _, _ in passage.pieces)


def with_addressees(passages: Iterator[Passage]) -> Iterator[Addressed]:
    """A third speaker may come at the very end, so nobody is addressed in a transcript too long to hold."""
    held: list[Passage] = []
    speakers: set[str | None] = set()
    size, other_of = 0, {}
    for passage in passages:
        held.append(passage)
        size += size_of(passage)
        if passage.pieces and (passage.speaker or passage.is_timed):  # a title or a header is nobody's voice
            speakers.add(passage.speaker)
        if len(speakers) > 2 or size > MOST_HELD:
            break
    else:
        if len(speakers) == 2 and None not in speakers:
            first, second = speakers
            other_of = {first: second, second: first}
    for passage in chain(held, passages):
        yield passage, other_of.get(passage.speaker)


@dataclass
class _Unparsed:
    origin: Origin
    characters: int  # that no utterance has had yet, not counting spaces


def parse_in_context(model: Model, passages: Iterable[Addressed], split: bool) -> Iterator[Spoken]:
    """A speaker's utterances spell that speaker's passages exactly, so counting characters pairs them."""
    unparsed: dict[str | None, deque[_Unparsed]] = {}

    def noted() -> Iterator[Passage]:
        for order, (passage, addressee) in enumerate(passages):
            if characters := sum(len(word) for text, _, _ in passage.pieces for word in text.split()):
                origin = Origin(order=order, passage=passage, addressee=addressee)
                unparsed.setdefault(passage.speaker or None, deque()).append(_Unparsed(origin, characters))
            yield passage

    last_line = number = 0
    for line, utterance in parse_transcript(model, noted(), split):
        own, origins = unparsed[utterance.speaker], []
        for word in utterance.words:
            origins.append(own[0].origin)
            own[0].characters -= sum(map(len, written(word.text).split()))
            if own[0].characters <= 0:
                own.popleft()
        if not own:
            del unparsed[utterance.speaker]
        # Lines of a CTM file come out of order, but each starts at most one utterance.
        last_line, number = line, number + 1 if line == last_line else 1
        yield Spoken(utterance=utterance, origins=origins, place=f"{line}-{number}")


def heard_live(utterance: Utterance, number: int, prompt: str | None = None) -> Spoken:
    """An utterance of a stream, which has no file."""
    passage = Passage(line=number, speaker=utterance.speaker, pieces=(), prompt=prompt)
    origin = Origin(order=number, passage=passage, addressee=None)
    return Spoken(utterance=utterance, origins=[origin] * len(utterance.words), place=str(number))
