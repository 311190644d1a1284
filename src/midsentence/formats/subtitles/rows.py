"""Reads the words to show off a parsed transcript, with the times that the transcript gives them."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from midsentence.dialogue.spoken import Origin, Spoken
from midsentence.formats.escaping import printable
from midsentence.formats.formatted import Spelled
from midsentence.formats.subtitles.breaks import INSIDE_PHRASE, break_costs
from midsentence.results import Word
from midsentence.transcripts.passages import CueTimes

# Gives the text that stands in the place of each of an utterance's words, with any space before it.
_NO_TIMES: CueTimes = (None, None)


class WrittenWord(NamedTuple):
    """A run of non-space characters. Its times may be shared with its neighbours, or missing."""

    text: str
    start: float | None
    end: float | None
    break_cost: int  # of ending a line before it


class Row(NamedTuple):
    """An utterance's part of one of the transcript's cues, or as much of it as has its words' own times."""

    words: list[WrittenWord]
    cue: CueTimes | None  # None if the words have their own times
    speaker: str | None
    starts_turn: bool  # the speaker starts afresh, which is all that tells unnamed voices apart
    settings: str


class _Source(NamedTuple):
    """What the words of one row have in common."""

    cue: CueTimes | None
    settings: str
    order: int | None  # of the passage, if its cue's times are all that the words have


def rows_of(speech: Iterable[Spelled]) -> Iterator[Row]:
    """The rows in the transcript's order, although a sentence may run across another speaker's cue."""
    waiting: list[tuple[int, int, Row]] = []  # a heap, by passage
    numbers = count()
    starting: set[str | None] = set()  # speakers whose new turn has shown no word yet
    for settled, slots in speech:
        spoken, speaker = settled.spoken, settled.spoken.origin.passage.speaker
        while waiting and waiting[0][0] <= spoken.origin.order:
            yield heapq.heappop(waiting)[-1]
        if spoken.utterance.words[0].offset == 0:
            starting.add(speaker)
        for source, run in groupby(_written(spoken, slots), lambda entry: entry[0]):
            _, orders, words = zip(*run, strict=True)
            starts_turn = speaker is None and speaker in starting
            row = Row(list(words), cue=source.cue, speaker=speaker, starts_turn=starts_turn, settings=source.settings)
            heapq.heappush(waiting, (orders[0], next(numbers), row))
            starting.discard(speaker)
    yield from (row for _, _, row in sorted(waiting))


def _written(spoken: Spoken, slots: Sequence[str]) -> list[tuple[_Source, int, WrittenWord]]:
    """Each written word, with its source and its passage's place. Marks and clitics stay with the word before."""
    words, costs = spoken.utterance.words, break_costs(spoken.utterance)
    own_times = list(map(_own_times, words, spoken.origins))
    finely_timed = {origin.passage.cue for origin, times in zip(spoken.origins, own_times, strict=True) if times}
    times = next(filter(None, own_times), _NO_TIMES)  # a word that lacks times among timed ones shares a neighbour's
    found: list[tuple[_Source, int, WrittenWord]] = []
    for slot, origin, own, cost in zip(slots, spoken.origins, own_times, costs, strict=True):
        times = own or times
        texts = [printable(text) for text in slot.split()]
        if texts and found and not slot[0].isspace():
            source, order, last = found.pop()
            found.append((source, order, last._replace(text=last.text + texts.pop(0))))
        passage = origin.passage
        source = _Source(cue=None, settings=passage.cue_settings, order=None)
        if passage.cue not in finely_timed:
            source = source._replace(cue=passage.cue or _NO_TIMES, order=origin.order)
        for number, text in enumerate(texts):
            word = WrittenWord(text=text, start=times[0], end=times[1], break_cost=INSIDE_PHRASE if number else cost)
            found.append((source, origin.order, word))
    return found


def _own_times(word: Word, origin: Origin) -> CueTimes | None:
    times = word.start, word.end
    return None if word.start is None or times == origin.passage.cue else times
