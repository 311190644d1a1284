"""Holds each utterance back until no correction can reach it, and then gives it as it was meant."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from midsentence.dialogue.spoken import Spoken
from midsentence.editing.draft import draft_of
from midsentence.editing.spelling import clean_utterances, spelled_slots
from midsentence.results import Utterance

_MOST_WAITING = 256  # utterances; a speaker who has been silent through so many has lost the floor


class _Group:
    """Consecutive utterances of one speaker, that corrections tie together. Most are alone."""

    def __init__(self, utterances: list[Utterance]) -> None:
        self.utterances = utterances

    @cached_property
    def texts(self) -> list[str]:
        first, *others = self.utterances
        return clean_utterances(self.utterances) if others or first.corrections or first.hesitations else [first.text]

    @cached_property
    def slots(self) -> list[list[str]]:
        slots = spelled_slots(draft_of(self.utterances))
        if opening := next((at + 1 for at, slot in enumerate(slots) if slot), 0):
            slots[opening - 1] = " " + slots[opening - 1]
        rest = iter(slots)
        return [list(islice(rest, len(utterance.words))) for utterance in self.utterances]


_NO_GROUP = _Group([])


@dataclass
class Settled:
    """An utterance that no later correction can reach, with the others that correct it or that it corrects."""

    spoken: Spoken
    group: _Group = _NO_GROUP  # until it is settled
    index: int = 0  # in the group

    @property
    def text(self) -> str:
        """Its words as they were meant: none, if all were taken back or were moved into an earlier utterance."""
        return self.group.texts[self.index]

    @property
    def is_amended(self) -> bool:
        """Whether a correction between it and another utterance changes its words."""
        return len(self.group.utterances) > 1 and [self.text] != clean_utterances([self.spoken.utterance])

    @property
    def slots(self) -> list[str]:
        """For each of its words, the text that is shown there once corrected, with any space before it."""
        return self.group.slots[self.index]


def settle(speech: Iterable[Spoken]) -> Iterator[Settled]:
    """Give each utterance once no correction can reach it, in the same order and in bounded memory."""
    from midsentence.decoding.segment import REACH  # on use: the command's help need not wait for ONNX Runtime

    waiting: deque[Settled] = deque()
    unsettled: dict[str | None, list[Settled]] = {}  # each speaker's
    for spoken in speech:
        speaker, entry = spoken.utterance.speaker, Settled(spoken)
        own = unsettled.get(speaker, [])
        if own and _start(entry) <= own[-1].spoken.utterance.words[-1].offset:  # offsets start afresh with a turn
            _settle_all(own)
            own = []
        own.append(entry)
        if len(own) > REACH and not _reach_before(own[-REACH:]):
            _settle_all(own[:-REACH])
            own = own[-REACH:]
        unsettled[speaker] = own
        waiting.append(entry)
        while waiting and (waiting[0].group is not _NO_GROUP or len(waiting) > _MOST_WAITING):
            if waiting[0].group is _NO_GROUP:
                _settle_all(unsettled.pop(waiting[0].spoken.utterance.speaker))
            yield waiting.popleft()
    for own in unsettled.values():
        _settle_all(own)
    yield from waiting


def _start(entry: Settled) -> int:
    return entry.spoken.utterance.words[0].offset


def _reach_before(entries: Sequence[Settled]) -> bool:
    """Whether any of them corrects words before the first."""
    corrections = (correction for entry in entries for correction in entry.spoken.utterance.corrections)
    return any(correction.old.start < _start(entries[0]) for correction in corrections)


def _settle_all(entries: Sequence[Settled]) -> None:
    """Settle one speaker's utterances, starting a new group wherever no correction reaches back."""
    end = len(entries)
    for first in reversed(range(end)):
        if first == 0 or not _reach_before(entries[first:end]):
            group = _Group([entry.spoken.utterance for entry in entries[first:end]])
            for index, entry in enumerate(entries[first:end]):
                entry.group, entry.index = group, index
            end = first
