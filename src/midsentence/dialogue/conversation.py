"""Parses a transcript's turns in batches, and gives the utterances in the order that they began."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import count, groupby

from midsentence.dialogue.addressees import Addressees
from midsentence.dialogue.segmenting import TurnSegmenter, UnparsedTurn, with_endings
from midsentence.dialogue.spoken import Origin, Spoken
from midsentence.engine.batching import parse_in_batches
from midsentence.engine.protocol import Model
from midsentence.results import Utterance
from midsentence.transcripts.passages import Passage, section_break

_WINDOW = 20_000  # characters parsed together; twice as many are a few percent faster, and take 20 MB more
_LONG_TURN = 5_000  # tokens; a turn that is still open at this length is streamed, so that memory stays bounded


def parse_transcript(
    model: Model,
    passages: Iterable[Passage],
    split: bool,
    prompt: str | None = None,
    addressees: Addressees | None = None,
) -> Iterator[Spoken]:
    """Parse a transcript lazily. `prompt` is for the turns that follow no other speaker's."""
    last_line = number = 0
    for turn, utterance, origins in _in_order(model, passages, TurnSegmenter(model, split, prompt)):
        # Lines of a CTM file come out of order, but each starts at most one utterance.
        line = origins[0].passage.line
        last_line, number = line, number + 1 if line == last_line else 1
        yield Spoken(
            utterance=utterance._replace(speaker=turn.speaker) if turn.speaker else utterance,
            origins=origins,
            place=f"{line}-{number}",
            prompt=turn.prompt,
            addressee=(addressees or {}).get(turn.speaker),
        )


def _in_order(
    model: Model, passages: Iterable[Passage], segmenter: TurnSegmenter
) -> Iterator[tuple[UnparsedTurn, Utterance, list[Origin]]]:
    turns: list[UnparsedTurn] = []
    waiting: list[tuple[int, int, UnparsedTurn, Utterance, list[Origin]]] = []  # a heap, by where they began
    orders = count()
    for window in _windows(with_endings(passages)):
        endings = _parse_endings(model, (ending for _, ending in window if ending))
        for passage, ending in window:
            if turn := segmenter.add(Origin(order=next(orders), passage=passage), endings.get(ending)):
                turns.append(turn)
        for turn, utterances in _parse_turns(model, turns):
            for utterance in utterances:
                origins = [turn.origins.popleft() for _ in utterance.words]
                heapq.heappush(waiting, (origins[0].order, utterance.words[0].offset, turn, utterance, origins))
        turns = [turn for turn in turns if not turn.is_over]
        unparsed = min((turn.origins[0].order for turn in turns if turn.origins), default=None)
        while waiting and (unparsed is None or waiting[0][0] <= unparsed):
            yield heapq.heappop(waiting)[2:]


def _windows(passages: Iterable[tuple[Passage, str]]) -> Iterator[list[tuple[Passage, str]]]:
    """Group passages, each with its ending. The last window closes with a section break, to end every turn."""
    window, size = [], 0
    for passage, ending in passages:
        window.append((passage, ending))
        size += passage.size
        if size >= _WINDOW:
            yield window
            window, size = [], 0
    yield [*window, (section_break(0), "")]


def _parse_endings(model: Model, endings: Iterable[str]) -> dict[str, Utterance]:
    """Give the last utterance of each ending. Many are the same "yeah", which is parsed only once."""
    texts = ((ending, model.tokens(ending, 0, None, None), None) for ending in dict.fromkeys(endings))
    return {ending: utterances[-1] for ending, utterances in parse_in_batches(model, texts, split=True)}


def _parse_turns(model: Model, turns: list[UnparsedTurn]) -> Iterator[tuple[UnparsedTurn, list[Utterance]]]:
    """Parse the turns that are over, and as much of each long one as has come."""
    whole = [turn for turn in turns if turn.is_over and turn.listener is None]
    for split, alike in groupby(whole, lambda turn: turn.split):
        yield from parse_in_batches(model, ((turn, turn.tokens, turn.prompt) for turn in alike), split)
    for turn in turns:
        if turn.listener is None and not turn.is_over and len(turn.tokens) >= _LONG_TURN:
            turn.listener = model.listener(turn.split, turn.prompt)
        if turn.listener is not None:
            turn.listener.hear(turn.tokens)
            turn.tokens = []
            yield turn, turn.listener.finish() if turn.is_over else turn.listener.release()
