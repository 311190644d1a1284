"""Parses a transcript with a listener for each turn, and gives the utterances in the order that they began."""

import heapq
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, groupby
from typing import NamedTuple

from midsentence.engine.batching import parse_in_batches
from midsentence.engine.protocol import Listener, Model
from midsentence.results import Utterance
from midsentence.text.tokens import Token, end_of
from midsentence.transcripts.passages import Passage
from midsentence.transcripts.prompts import BACKCHANNEL

_PAUSE = 2.0  # seconds of silence that end a complete utterance
_GIVEN_UP_WORDS, _GIVEN_UP_SECONDS = 100, 20.0  # of others' speech or of silence: even an incomplete one is over
_MOST_OPEN_PASSAGES = 300  # the model ends an utterance of that many words, but not one of "..." on line after line

Placed = tuple[int, Utterance]  # with the line on which it begins


class _Place(NamedTuple):
    """Of a passage in the transcript."""

    order: int
    line: int


@dataclass
class _Turn:
    """A speaker's words since they last started afresh. No correction reaches back past its start."""

    listener: Listener
    offset: int = 0
    places: list[tuple[int, _Place]] = field(default_factory=list)  # by offset, for the words not yet given out
    end: float | None = None
    words_since: int = 0  # said by others
    was_asked: bool = False


def parse_transcript(model: Model, passages: Iterable[Passage], split: bool) -> Iterator[Placed]:
    conversation = _Conversation(model, split)

    def batch_kind(passage: Passage) -> bool | None:
        """Whether to look for boundaries in a passage that stands alone; None for one that does not."""
        return split and not passage.whole if passage.closes and not conversation.turns else None

    needed = (passage for passage in passages if passage.pieces or conversation.turns)
    for splits, run in groupby(needed, batch_kind):
        if splits is None:
            for passage in run:
                yield from conversation.hear(passage)
        else:
            texts = ((passage, _tokens(model, passage, 0)[0], passage.prompt) for passage in run)
            for passage, utterances in parse_in_batches(model, texts, splits):
                yield from ((passage.line, _spoken_by(passage.speaker, utterance)) for utterance in utterances)
    yield from conversation.finish()


def _spoken_by(speaker: str | None, utterance: Utterance) -> Utterance:
    return utterance._replace(speaker=speaker) if speaker else utterance


def _tokens(model: Model, passage: Passage, offset: int) -> tuple[list[Token], int]:
    tokens: list[Token] = []
    for text, start, end in passage.pieces:
        tokens += model.tokens(text, offset, start, end)
        offset += len(text) + bool(text)
    return tokens, offset


class _Conversation:
    def __init__(self, model: Model, split: bool) -> None:
        self._model, self._split = model, split
        self.turns: dict[str | None, _Turn] = {}  # by speaker, of those with an open utterance
        self._done: list[tuple[_Place, int, Utterance]] = []  # a heap of those that wait for an earlier one
        self._order = count()

    def hear(self, passage: Passage) -> Iterator[Placed]:
        if passage.is_section_break:
            return self.finish()
        if any(text for text, _, _ in passage.pieces):
            if passage.speaker in self.turns and self._has_ended(self.turns[passage.speaker], passage.pieces[0][1]):
                self._close(passage.speaker)
            self._listen(passage)
        if passage.closes and passage.speaker in self.turns:
            self._close(passage.speaker)
        return self._ready()

    def finish(self) -> Iterator[Placed]:
        for speaker in list(self.turns):
            self._close(speaker)
        return self._ready()

    def _has_ended(self, turn: _Turn, now: float | None) -> bool:
        """Whether the speaker's next words start afresh: they had lost the floor or paused, and had said enough."""
        if len(turn.places) > _MOST_OPEN_PASSAGES:
            return True
        silence = 0.0 if now is None or turn.end is None else now - turn.end
        if abs(silence) > _GIVEN_UP_SECONDS and (silence > 0 or turn.words_since):
            return True
        if not turn.words_since and silence < _PAUSE:
            return False
        last = turn.listener.read()[-1]
        if last.text[-1] not in ".?!" and last.complete is not None and last.complete < 0.5:
            return False
        if turn.words_since > BACKCHANNEL or turn.was_asked or silence >= _PAUSE:
            return True
        # A few words take the floor if they answer a question, or ask one with no question mark.
        others = (other.listener.read()[-1] for other in self.turns.values() if other.words_since < turn.words_since)
        return _is_question(last) or any(map(_is_question, others))

    def _listen(self, passage: Passage) -> None:
        if passage.speaker not in self.turns:
            self.turns[passage.speaker] = _Turn(self._model.listener(self._split and not passage.whole, passage.prompt))
        turn = self.turns[passage.speaker]
        turn.places.append((turn.offset, _Place(order=next(self._order), line=passage.line)))
        tokens, turn.offset = _tokens(self._model, passage, turn.offset)
        turn.listener.hear(tokens)
        turn.end, turn.words_since, turn.was_asked = passage.pieces[-1][2], 0, False
        self._keep(passage.speaker, turn.listener.release())
        words = sum(not token.glued for token in tokens)
        for speaker, other in list(self.turns.items()):
            if other is not turn:
                other.words_since += words
                other.was_asked = other.was_asked or passage.pieces[-1][0].endswith("?")
                if other.words_since > _GIVEN_UP_WORDS:
                    self._close(speaker)

    def _close(self, speaker: str | None) -> None:
        self._keep(speaker, self.turns[speaker].listener.finish())
        del self.turns[speaker]

    def _keep(self, speaker: str | None, utterances: list[Utterance]) -> None:
        places = self.turns[speaker].places

        def index_at(offset: int) -> int:
            return bisect_right(places, offset, key=lambda entry: entry[0]) - 1

        for utterance in utterances:
            first, last = utterance.words[0], utterance.words[-1]
            heapq.heappush(
                self._done, (places[index_at(first.offset)][1], first.offset, _spoken_by(speaker, utterance))
            )
            del places[: index_at(end_of(last) + 1)]

    def _ready(self) -> Iterator[Placed]:
        earliest = min((turn.places[0][1] for turn in self.turns.values()), default=None)
        while self._done and (earliest is None or self._done[0][0] <= earliest):
            place, _, utterance = heapq.heappop(self._done)
            yield place.line, utterance


def _is_question(utterance: Utterance) -> bool:
    return utterance.text.endswith("?") or (utterance.mood == "question" and utterance.act != "backchannel")
