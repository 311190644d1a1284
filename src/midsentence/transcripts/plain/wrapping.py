"""Text with no speakers or times: each line stands alone, unless it was wrapped or cut into a recogniser's segments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from midsentence.text.hyphenation import joined_lines
from midsentence.transcripts.lines import Line
from midsentence.transcripts.notation.markup import spoken
from midsentence.transcripts.passages import Passage, section_break

_MOST_WRAPPED_LINES = 20
_SHORTEST_WRAPPED_LINE = 30  # characters; a shorter line before a capital is a title or a label
_WIDEST = 132
_SENTENCE_END = re.compile(r"""[.?!…]["'”’)\]]*$""")
_MID_PHRASE = re.compile(r"(?:,|\b(?:an?|the|my|your|our|their|of|to|from|with|at|by|and|or|but|who|i|we|they|was))$")


def unwrapped(lines: Iterable[Line], sample: Sequence[Line]) -> Iterator[Passage]:
    texts = [line.text.rstrip() for line in sample]
    if width := _wrapping_width(texts):
        return _by_width(lines, width)
    return _running(lines) if _runs_on([text.lstrip() for text in texts]) else _by_punctuation(lines)


def _passage(number: int, text: str, closes: bool = True) -> Passage:
    return Passage(line=number, speaker=None, pieces=[(spoken(text), None, None)], closes=closes)


def _is_full(line: str, following: str, width: int) -> bool:
    return bool(following) and len(line) + 1 + len(following.split(None, 1)[0]) > width


def _wrapping_width(texts: list[str]) -> int | None:
    """The width at which the lines were broken, if nearly all of them are as full as that allows."""
    width = max(map(len, texts), default=0)
    pairs = [(line, following) for line, following in pairwise(texts) if line and following]
    if not _SHORTEST_WRAPPED_LINE <= width <= _WIDEST or not pairs:
        return None
    # The lines of a list can be full too, but they do not break off in the middle of a phrase.
    broken = sum(bool(_MID_PHRASE.search(line[-8:])) for line, _ in pairs)
    full = sum(_is_full(*pair, width) for pair in pairs)
    return width if full >= 0.75 * len(pairs) and broken >= 0.12 * len(pairs) else None


def _by_width(lines: Iterable[Line], width: int) -> Iterator[Passage]:
    before = ""
    for line in lines:
        text = line.text.rstrip()
        if not _is_full(before, text, width):
            yield section_break(line.number)
        yield _passage(line.number, text, closes=False)
        before = text


def _runs_on(texts: list[str]) -> bool:
    """Whether lines often break inside sentences, as Whisper's do."""
    pairs = [(line, following) for line, following in pairwise(texts) if line and following]
    unstopped = [(line, following) for line, following in pairs if not _SENTENCE_END.search(line[-8:])]
    broken = sum(bool(_MID_PHRASE.search(line[-8:])) for line, _ in unstopped)
    if broken >= max(3, 0.12 * len(pairs)):
        return True
    # Where sentences start with capitals, a line that starts without one goes on from the last.
    after_stop = [following for line, following in pairs if _SENTENCE_END.search(line[-8:])]
    capitals = sum(following[0].isupper() for following in after_stop)
    continued = sum(following[0].islower() for _, following in unstopped)
    return capitals >= max(2, 0.8 * len(after_stop), 0.1 * len(pairs)) and continued >= max(2, len(unstopped) / 2)


def _running(lines: Iterable[Line]) -> Iterator[Passage]:
    """Lines are joined up to a full stop, since whole sentences parse faster than a stream."""
    first, waiting = 0, list[str]()
    for line in lines:
        text = line.text.strip()
        first = first if waiting else line.number
        waiting.append(text)
        closes = not line.continues and (not text or bool(_SENTENCE_END.search(text[-8:])))
        if closes or line.continues or len(waiting) == _MOST_WRAPPED_LINES:
            yield _passage(first, joined_lines(waiting), closes)
            waiting = []
    yield _passage(first, joined_lines(waiting))


def _by_punctuation(lines: Iterable[Line]) -> Iterator[Passage]:
    waiting: list[tuple[int, str]] = []  # lines that a full stop may yet show to be one sentence
    in_long_line = False
    for line in lines:
        text, is_long, in_long_line = line.text.strip(), in_long_line or line.continues, line.continues
        after_title = len(waiting) == 1 and len(waiting[0][1]) < _SHORTEST_WRAPPED_LINE and text[:1].isupper()
        if is_long or not text or after_title or len(waiting) == _MOST_WRAPPED_LINES:
            yield from (_passage(*entry) for entry in waiting)
            waiting = []
        if is_long:
            yield _passage(line.number, text, closes=not line.continues)
        elif text:
            waiting.append((line.number, text))
            if _SENTENCE_END.search(text[-8:]):
                if not waiting[0][1].islower():  # a list of lower-case commands is not a wrapped sentence
                    waiting = [(waiting[0][0], joined_lines(words for _, words in waiting))]
                yield from (_passage(*entry) for entry in waiting)
                waiting = []
    yield from (_passage(*entry) for entry in waiting)
