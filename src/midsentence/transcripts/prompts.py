"""Gives each passage the last words that someone else had said."""

from collections import deque
from collections.abc import Iterable, Iterator

from midsentence.transcripts.passages import Passage

BACKCHANNEL = 3  # words, such as "oh i see", that leave the floor to the speaker
_PROMPT_WORDS = 40
_MOST_SPEAKERS = 8  # whose last words are remembered
_OVERLAP = 0.3  # seconds by which an answer may start before the question's end, or files may time it so


class _Turn:
    def __init__(self) -> None:
        self.words: deque[tuple[str, float | None]] = deque(maxlen=2 * _PROMPT_WORDS)  # each with its end
        self.words_since = 0  # said by others

    def said_by(self, now: float | None) -> str:
        words = [word for word, end in self.words if now is None or end is None or end <= now + _OVERLAP]
        return " ".join(words[-_PROMPT_WORDS:])


def with_prompts(passages: Iterable[Passage]) -> Iterator[Passage]:
    """This is done in reading, so that a passage parses alike whichever process is given it."""
    turns: dict[str, _Turn] = {}  # each speaker's last, the latest last
    for passage in passages:
        if passage.is_section_break:
            turns.clear()
        if passage.speaker is None or not passage.pieces:
            yield passage
            continue
        turn = turns.pop(passage.speaker, None)
        if turn is None or turn.words_since > BACKCHANNEL or (turn.words_since and turn.words[-1][0].endswith("?")):
            turn = _Turn()
        prompts = (other.said_by(passage.pieces[0][1]) for other in reversed(turns.values()))
        yield passage._replace(prompt=next(filter(None, prompts), None))
        words = [(word, end) for text, _, end in passage.pieces for word in text.split()]
        for other in turns.values():
            other.words_since += len(words)
        turn.words.extend(words)
        turn.words_since = 0
        turns[passage.speaker] = turn
        if len(turns) > _MOST_SPEAKERS:
            del turns[next(iter(turns))]
