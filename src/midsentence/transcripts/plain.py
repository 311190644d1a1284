"""Plain text, with or without speakers' names and times."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from midsentence.transcripts.markup import CLOCK, NAME, seconds, spoken
from midsentence.transcripts.passages import Line, Passage, sampled
from midsentence.transcripts.wrapping import unwrapped

_TIMES = rf"[\[(]?(?P<start>{CLOCK})(?: *(?:-->|->|-|–) *(?P<end>{CLOCK}))?[\])]?"
_NAME = rf"(?:>> *)?(?:\*\*|\[)?(?P<name>{NAME})(?:\*\*|\])?"
_COLON = r" ?:(?:\*\*)?(?:\s+|$|(?=[A-Z]))"
_HEADINGS = [
    re.compile(pattern)
    for pattern in (
        rf"{_TIMES}(?: -)?\s+{_NAME}{_COLON}",  # [00:12] Agent: ...
        rf"{_NAME}\s+{_TIMES}{_COLON}",  # Agent (00:12): ...
        rf"{_NAME}(?:\s\s+|\t|\s(?=[\[(])|(?<=\d) ){_TIMES}$",  # "Agent  0:12", with the words on the next line
        rf"{_NAME}{_COLON}(?:(?=[\[(]){_TIMES}\s*)?",  # Agent: [00:12] ...
        r"\[(?P<name>(?i:speaker)[ _]?\w+)\]\s*",
        rf"{_TIMES}(?: -|:)?(?:\s+|$)",  # 0:12 ...
    )
]
_TITLE_LINES = 6


class _Heading(NamedTuple):
    name: str | None
    start: float | None
    end: float | None
    rest: str


def read_plain(lines: Iterable[Line]) -> Iterator[Passage]:
    sample, lines = sampled(lines)
    texts = [text for line in sample if (text := line.text.strip())]
    headings = [_heading(text) for text in texts]
    starts = [heading.start for heading in headings if heading and heading.start is not None]
    is_named = _is_convention([bool(heading and heading.name) for heading in headings])
    # "10:30 suits me" starts with a time too, but such times are few, bare, and in no order.
    is_timed = _is_convention([bool(heading and heading.start is not None) for heading in headings]) and (
        any(re.match(r"[\[(]\d|\d+:\d+[:.]\d|[\d:]+$", text) for text in texts)
        or (len(starts) > 2 and all(earlier <= later for earlier, later in pairwise(starts)))
    )
    return _turns(lines, is_named, is_timed) if is_named or is_timed else unwrapped(lines, sample)


def _heading(text: str) -> _Heading | None:
    if ":" not in text[:120] and not text.startswith("["):
        return None
    for pattern in _HEADINGS:
        if found := pattern.match(text):
            start, end = (seconds(time) if (time := found.groupdict().get(key)) else None for key in ("start", "end"))
            return _Heading(found.groupdict().get("name"), start, end, text[found.end() :])
    return None


def _is_convention(marked: list[bool]) -> bool:
    """Whether lines that begin so are the file's habit, and not the odd "Listen: ..." in running text."""
    return any(marked[:_TITLE_LINES]) and (sum(marked) >= max(2, len(marked) / 20) or all(marked))


def _turns(lines: Iterable[Line], is_named: bool, is_timed: bool) -> Iterator[Passage]:
    speaker, start, end, in_title, in_long_line = None, None, None, True, False
    for line in lines:
        text = line.text.strip()
        heading = None if in_long_line else _heading(text)
        if heading and (is_named if heading.start is None else is_timed or heading.name):
            if in_title:
                yield Passage(line.number, None, (), closes=True)
            name, start, end, text = heading
            speaker, in_title = name or speaker, False
        in_long_line = line.continues
        if words := spoken(text):
            yield Passage(line.number, speaker, [(words, start, end)])
