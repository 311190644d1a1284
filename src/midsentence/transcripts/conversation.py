"""Parses a transcript with a stream for each speaker, and gives the utterances in the order that they began."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from midsentence.model import Listener, Model
from midsentence.results import Utterance
from midsentence.tokens import Token
from midsentence.transcripts.passages import Passage

_BATCH_TOKENS = 4000
_BACKCHANNEL = 3  # words, such as "oh i see", that leave the floor to the speaker
_PAUSE = 2.0  # seconds of silence that end a complete utterance
_GIVEN_UP_WORDS, _GIVEN_UP_SECONDS = 100, 20.0  # of others' speech or of silence: even an incomplete one is over

Placed = tuple[int, Utterance]  # with the line on which it begins
_Begun = tuple[int, int]  # the order of a `Passage` in the transcript, and its line


@dataclass
class _Speaker:
    listener: Listener
    offset: int = 0
    begun: list[tuple[int, _Begun]] = field(default_factory=list)  # by offset, for the words not yet given out
    end: float | None = None
    words_since: int = 0  # said by others
    was_asked: bool = False


def parse_transcript(model: Model, passages: Iterable[Passage], split: bool) -> Iterator[Placed]:
    conversation = _Conversation(model, split)
    batch: list[tuple[Passage, list[Token]]] = []  # passages that stand alone, which parse faster side by side
    size = 0
    for passage in passages:
        stands_alone = passage.closes and not conversation.speakers
        if batch and (
            not stands_alone or size > _BATCH_TOKENS or (passage.pieces and passage.whole != batch[0][0].whole)
        ):
            yield from _parse_batch(model, batch, split)
            batch, size = [], 0
        if not stands_alone:
            yield from conversation.hear(passage)
        elif tokens := _tokens(model, passage, 0)[0]:
            batch.append((passage, tokens))
            size += len(tokens)
    yield from _parse_batch(model, batch, split)
    yield from conversation.finish()


def _parse_batch(model: Model, batch: list[tuple[Passage, list[Token]]], split: bool) -> Iterator[Placed]:
    parses = model.parse([tokens for _, tokens in batch], split and not any(passage.whole for passage, _ in batch))
    for (passage, _), utterances in zip(batch, parses, strict=True):
        yield from ((passage.line, u._replace(speaker=passage.speaker) if passage.speaker else u) for u in utterances)


def _tokens(model: Model, passage: Passage, offset: int) -> tuple[list[Token], int]:
    tokens: list[Token] = []
    for text, start, end in passage.pieces:
        tokens += model.tokens(text, offset, start, end)
        offset += len(text) + bool(text)
    return tokens, offset


class _Conversation:
    def __init__(self, model: Model, split: bool) -> None:
        self._model, self._split = model, split
        self.speakers: dict[str | None, _Speaker] = {}  # those with an open utterance
        self._done: list[tuple[_Begun, int, Utterance]] = []  # a heap of those that wait for an earlier one
        self._order = count()

    def hear(self, passage: Passage) -> Iterator[Placed]:
        if any(text for text, _, _ in passage.pieces):
            if passage.speaker in self.speakers and _has_stopped(self.speakers[passage.speaker], passage.pieces[0][1]):
                self._close(passage.speaker)
            self._listen(passage)
        if passage.closes and passage.speaker in self.speakers:
            self._close(passage.speaker)
        return self._ready()

    def finish(self) -> Iterator[Placed]:
        for name in list(self.speakers):
            self._close(name)
        return self._ready()

    def _listen(self, passage: Passage) -> None:
        if passage.speaker not in self.speakers:
            self.speakers[passage.speaker] = _Speaker(self._model.listener(self._split and not passage.whole))
        speaker = self.speakers[passage.speaker]
        speaker.begun.append((speaker.offset, (next(self._order), passage.line)))
        tokens, speaker.offset = _tokens(self._model, passage, speaker.offset)
        speaker.listener.hear(tokens)
        speaker.end, speaker.words_since, speaker.was_asked = passage.pieces[-1][2], 0, False
        self._keep(passage.speaker, speaker.listener.release())
        words = sum(not token.glued for token in tokens)
        for name, other in list(self.speakers.items()):
            if other is not speaker:
                other.words_since += words
                other.was_asked = other.was_asked or passage.pieces[-1][0].endswith("?")
                if other.words_since > _GIVEN_UP_WORDS:
                    self._close(name)

    def _close(self, name: str | None) -> None:
        self._keep(name, self.speakers[name].listener.finish())
        del self.speakers[name]

    def _keep(self, name: str | None, utterances: list[Utterance]) -> None:
        begun = self.speakers[name].begun
        for utterance in utterances:
            first, after = utterance.words[0].offset, utterance.words[-1].offset + len(utterance.words[-1].text) + 1
            place = max(entry for entry in begun if entry[0] <= first)[1]
            heapq.heappush(self._done, (place, first, utterance._replace(speaker=name)))
            del begun[: sum(offset <= after for offset, _ in begun) - 1]

    def _ready(self) -> Iterator[Placed]:
        earliest = min((speaker.begun[0][1] for speaker in self.speakers.values()), default=None)
        while self._done and (earliest is None or self._done[0][0] <= earliest):
            (_, line), _, utterance = heapq.heappop(self._done)
            yield line, utterance


def _has_stopped(speaker: _Speaker, now: float | None) -> bool:
    """Whether the speaker's next words start afresh: they had lost the floor or paused, and had said enough."""
    silence = 0.0 if now is None or speaker.end is None else now - speaker.end
    if abs(silence) > _GIVEN_UP_SECONDS and (silence > 0 or speaker.words_since):
        return True
    if speaker.words_since <= _BACKCHANNEL and not speaker.was_asked and silence < _PAUSE:
        return False
    *_, last = speaker.listener.read()
    return last.text[-1] in ".?!" or last.complete is None or last.complete >= 0.5
