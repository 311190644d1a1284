"""Works out how a plain text gives its speakers and times, and reads the start of a line by that."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from midsentence.transcripts.notation.labels import (
    BOLD,
    LONGEST_LABEL,
    NAME,
    TIMES,
    Label,
    as_label,
    label_of,
    times_in,
)
from midsentence.transcripts.notation.markup import spoken
from midsentence.transcripts.notation.names import is_name
from midsentence.transcripts.notation.speakers import Speakers, find_speakers
from midsentence.transcripts.notation.times import clock_seconds

_LEADING_TIME = re.compile(rf"(?:[-*] |#{{1,6}} )?{BOLD}{TIMES}{BOLD}(?: [-–|]|:| \{{#[\d:]+\}})?(?:\s++|$)")
_QUESTION_OR_ANSWER = re.compile(r"(?P<name>[QA])(?:\.\s++|\s{2,}+)")
# A name and a time on a line of their own, with the words on the lines below.
_HEADINGS = [
    re.compile(pattern)
    for pattern in (
        rf"{BOLD}\[(?P<name>[^\[\]]{{1,80}})\]{BOLD}\s{{1,9}}{TIMES}",  # [Agent] 10:00:12
        rf"{BOLD}{NAME}{BOLD}(?:\s{{2,20}}|\t| [-–|•] | (?=[\[(])){TIMES}{BOLD}",  # Agent  0:12
        rf"{BOLD}@?{TIMES} [-–|] {NAME}{BOLD}",  # 0:12 - Agent
        rf"{BOLD}{NAME}{BOLD} {TIMES}{BOLD}",  # Agent 0:12
        rf"{BOLD}{TIMES}{BOLD}\s{{1,9}}{BOLD}{NAME}{BOLD}",  # 00:00:12 Agent
    )
]
_UNMISTAKABLE_HEADINGS = 2  # the first of those; the others can be speech, such as "see you at 10:30"


class Opening(NamedTuple):
    """How a line starts, and the rest of it."""

    name: str | None
    start: float | None
    end: float | None
    rest: str

    @property
    def starts_turn(self) -> bool:
        return self.name is not None or self.start is not None


class _TimeStyle(NamedTuple):
    is_bracketed: bool  # or a range; either way it cannot be speech
    is_alone: bool


@dataclass(frozen=True)
class Layout:
    """How a text writes its speakers and times. Whatever does not follow that is speech.

    Attributes:
        time_styles: How the times that start its lines are written.
        heading: The pattern of its lines that hold only a name and a time.
        heading_speakers: Who is named in those.
        speakers: Who is named before the words, on their line.
        is_testimony: Whether "Q." and "A." are speakers.
    """

    time_styles: frozenset[_TimeStyle]
    heading: re.Pattern[str] | None
    heading_speakers: Speakers | None
    speakers: Speakers | None
    is_testimony: bool

    @property
    def is_named(self) -> bool:
        return bool(self.heading or self.speakers)

    def opening(self, text: str, *, expects_words: bool) -> Opening:
        """Split a line's name and times from its words.

        `expects_words` says that the line before held a name or a time alone, so a bare "10:30" is what was said.
        """
        heading = _heading(self.heading, text) if self.heading else None
        if heading and self.heading_speakers and self.heading_speakers.accepts(heading):
            return Opening(name=heading.name, start=heading.start, end=heading.end, rest="")
        opening = Opening(name=None, start=None, end=None, rest=text)
        time = _LEADING_TIME.match(text)
        if time and _style(time) in self.time_styles and not (expects_words and _could_be_said(time)):
            start, end = times_in(time)
            opening = Opening(name=None, start=start, end=end, rest=text[time.end() :])
        label = _label(opening.rest, self.is_testimony) if self.speakers else None
        if label and self.speakers and self.speakers.accepts(label):
            timed = label if opening.start is None else opening
            return Opening(name=label.name, start=timed.start, end=timed.end, rest=label.rest)
        return opening


def find_layout(texts: Sequence[str]) -> Layout:
    """Work out the layout from a text's lines, stripped and without the empty ones."""
    is_testimony = has_questions_and_answers(texts)
    heading, heading_speakers = _find_headings(texts)
    others = [text for text in texts if not (heading and _heading(heading, text))]
    time_styles = _find_time_styles(others)
    labels = _labels(others, time_styles, is_testimony)
    # Under headings, "Ann: ..." is somebody quoting, unless it is the commoner way to name a speaker.
    is_quoting = heading and 2 * sum(map(bool, labels)) < len(texts) - len(others) + 2
    return Layout(
        time_styles=time_styles,
        heading=heading,
        heading_speakers=heading_speakers,
        speakers=None if is_quoting else find_speakers(labels),
        is_testimony=is_testimony,
    )


def has_questions_and_answers(texts: Sequence[str]) -> bool:
    return {found["name"] for text in texts if (found := _QUESTION_OR_ANSWER.match(text))} == {"Q", "A"}


def is_time(text: str) -> bool:
    return bool((time := _LEADING_TIME.match(text)) and time.end() == len(text))


def _find_headings(texts: Sequence[str]) -> tuple[re.Pattern[str] | None, Speakers | None]:
    best: tuple[re.Pattern[str] | None, Speakers | None] = None, None
    most = 0
    for rank, pattern in enumerate(_HEADINGS):
        headings = [_heading(pattern, text) for text in texts]
        names = [heading.name for heading in headings if heading]
        above_words = sum(bool(heading and not following) for heading, following in pairwise(headings))
        if above_words < 0.6 * len(names) or not names:
            continue
        counts = Counter(names)
        if rank < _UNMISTAKABLE_HEADINGS:
            speakers = find_speakers(list(filter(None, headings))) if len(names) > 1 or any(headings[:10]) else None
        else:
            recurring = frozenset(name for name in counts if counts[name] > 1 and name[-1] not in ".,")
            speakers = Speakers(recurring=recurring, share=0.5)
            likely = sum(name in recurring or is_name(name) for name in names)
            is_usual = likely >= max(2, 0.7 * len(names)) and (any(map(is_name, recurring)) or likely == len(names))
            speakers = speakers if is_usual and len(names) >= len(texts) / 50 else None
        if speakers and len(names) > most:
            best, most = (pattern, speakers), len(names)
    return best


def _heading(pattern: re.Pattern[str], text: str) -> Label | None:
    found = pattern.fullmatch(text) if len(text) <= LONGEST_LABEL and ":" in text else None
    return as_label(found) if found else None


def _find_time_styles(texts: Sequence[str]) -> frozenset[_TimeStyle]:
    by_style: defaultdict[_TimeStyle, list[re.Match[str]]] = defaultdict(list)
    for before, text in pairwise(["", *texts]):
        time = _LEADING_TIME.match(text)
        if time and not (_could_be_said(time) and (before.endswith(":") or is_time(before))):
            by_style[_style(time)].append(time)
    return frozenset(style for style, times in by_style.items() if style.is_bracketed or _are_timestamps(times, texts))


def _are_timestamps(times: Sequence[re.Match[str]], texts: Sequence[str]) -> bool:
    """Spoken times, as in "10:30 suits me", are few and round, and do not count up from zero."""
    labels = [_label(time.string[time.end() :], is_testimony=False) for time in times]
    if 2 * sum(bool(label and is_name(label.name)) for label in labels) > len(times):
        return True
    starts = [clock_seconds(time["start"]) for time in times]
    if sum(earlier > later for earlier, later in pairwise(starts)) > len(starts) / 10:
        return False
    if starts[0] < 60 and (len(starts) > 1 or not times[0].string[times[0].end() :][:1].islower()):
        return True
    if sum(not _could_be_said(time) for time in times) > 1:
        return True
    return len(starts) >= max(5, len(texts) / 20) and 2 * sum(start % 5 != 0 for start in starts) >= len(starts)


def _style(time: re.Match[str]) -> _TimeStyle:
    return _TimeStyle(is_bracketed=bool(time["open"] or time["end"]), is_alone=time.end() == len(time.string))


def _could_be_said(time: re.Match[str]) -> bool:
    return bool(re.fullmatch(r"(?:[01]?[1-9]|10|2[0-3]):\d\d", time[0].strip()))


def _labels(texts: Sequence[str], time_styles: frozenset[_TimeStyle], is_testimony: bool) -> list[Label | None]:
    """The label, or None, of each line that could have had one."""
    labels: list[Label | None] = []
    expects_words = False
    for text in texts:
        time = _LEADING_TIME.match(text)
        rest = text[time.end() :] if time and _style(time) in time_styles else text
        label = _label(rest, is_testimony)
        if label or (spoken(rest[:LONGEST_LABEL]) and not expects_words):
            labels.append(label)
        expects_words = bool(label and not label.rest)
    return labels


def _label(text: str, is_testimony: bool) -> Label | None:
    if is_testimony and (found := _QUESTION_OR_ANSWER.match(text)):
        return as_label(found)
    return label_of(text)
