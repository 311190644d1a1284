"""Parses a transcript with a stream for each speaker, and gives the utterances in the order that they began."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from midsentence.model import Listener, Model
from midsentence.results import Utterance
from midsentence.tokens import Token
from midsentence.transcripts.said import Said

_BATCH_TOKENS = 4000
_BACKCHANNEL = 3  # words, such as "oh i see", that leave the floor to the speaker
_PAUSE = 2.0  # seconds of silence that end a complete utterance
_GIVEN_UP_WORDS, _GIVEN_UP_SECONDS = 100, 20.0  # of others' speech or of silence: even an incomplete one is over

Placed = tuple[int, Utterance]  # with the line on which it begins
_Begun = tuple[int, int]  # the order of a `Said` in the transcript, and its line


@dataclass
class _Speaker:
    listener: Listener
    offset: int = 0
    begun: list[tuple[int, _Begun]] = field(default_factory=list)  # by offset, for the words not yet given out
    end: float | None = None
    words_since: int = 0  # said by others
    was_asked: bool = False


def parse_transcript(model: Model, saids: Iterable[Said], split: bool) -> Iterator[Placed]:
    conversation = _Conversation(model, split)
    batch: list[tuple[Said, list[Token]]] = []  # passages that stand alone, which parse faster side by side
    size = 0
    for said in saids:
        stands_alone = said.closes and not conversation.speakers
        if batch and (not stands_alone or size > _BATCH_TOKENS or (said.pieces and said.whole != batch[0][0].whole)):
            yield from _parse_batch(model, batch, split)
            batch, size = [], 0
        if not stands_alone:
            yield from conversation.hear(said)
        elif tokens := _tokens(model, said, 0)[0]:
            batch.append((said, tokens))
            size += len(tokens)
    yield from _parse_batch(model, batch, split)
    yield from conversation.finish()


def _parse_batch(model: Model, batch: list[tuple[Said, list[Token]]], split: bool) -> Iterator[Placed]:
    parses = model.parse([tokens for _, tokens in batch], split and not any(said.whole for said, _ in batch))
    for (said, _), utterances in zip(batch, parses, strict=True):
        yield from ((said.line, u._replace(speaker=said.speaker) if said.speaker else u) for u in utterances)


def _tokens(model: Model, said: Said, offset: int) -> tuple[list[Token], int]:
    tokens: list[Token] = []
    for text, start, end in said.pieces:
        tokens += model.tokens(text, offset, start, end)
        offset += len(text) + bool(text)
    return tokens, offset


class _Conversation:
    def __init__(self, model: Model, split: bool) -> None:
        self._model, self._split = model, split
        self.speakers: dict[str | None, _Speaker] = {}  # those with an open utterance
        self._done: list[tuple[_Begun, int, Utterance]] = []  # a heap of those that wait for an earlier one
        self._order = count()

    def hear(self, said: Said) -> Iterator[Placed]:
        if any(text for text, _, _ in said.pieces):
            if said.speaker in self.speakers and _has_stopped(self.speakers[said.speaker], said.pieces[0][1]):
                self._close(said.speaker)
            self._listen(said)
        if said.closes and said.speaker in self.speakers:
            self._close(said.speaker)
        return self._ready()

    def finish(self) -> Iterator[Placed]:
        for name in list(self.speakers):
            self._close(name)
        return self._ready()

    def _listen(self, said: Said) -> None:
        if said.speaker not in self.speakers:
            self.speakers[said.speaker] = _Speaker(self._model.listener(self._split and not said.whole))
        speaker = self.speakers[said.speaker]
        speaker.begun.append((speaker.offset, (next(self._order), said.line)))
        tokens, speaker.offset = _tokens(self._model, said, speaker.offset)
        speaker.listener.hear(tokens)
        speaker.end, speaker.words_since, speaker.was_asked = said.pieces[-1][2], 0, False
        self._keep(said.speaker, speaker.listener.release())
        words = sum(not token.glued for token in tokens)
        for name, other in list(self.speakers.items()):
            if other is not speaker:
                other.words_since += words
                other.was_asked = other.was_asked or said.pieces[-1][0].endswith("?")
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
