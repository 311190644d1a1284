"""Labels a turn from spans of its text, and brings other corpora's spans to this project's conventions.

A value leaves out the preposition or hedge before it. A span that plain code cannot read is dropped, so that its words
are left unknown: a wrong label is worse than none.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from midsentence.text.annotation import NO_VALUE, Labelled, Sentence
from midsentence.text.tokens import Splitter
from midsentence.values import is_well_formed
from midsentence.values.trimming import trimmings
from recipes.english.corpora.plain import sentences_of

_HEDGES = re.compile(
    r"(?:(?:at|on|for|by|from|until|till|to|about|around|approximately|roughly|nearly|almost|over|just|only|later) )*",
    re.IGNORECASE,
)
_TITLE = re.compile(r"(?:(?:mr|mrs|ms|miss|dr|doctor|prof|professor|sir|president|aunt|uncle)\.? )*", re.IGNORECASE)
_HALF_OF_DAY = re.compile(r" ?[ap]\.?m\b| o['\"]clock| in the (?:morning|afternoon|evening)", re.IGNORECASE)
_TODAY = re.compile(r" (this (?:morning|afternoon|evening)|tonight)$", re.IGNORECASE)
_WHICH_DAY = re.compile(r"\b(?:(?<!the )(?:next|last)|this|(?:mon|tues|wednes|thurs|fri|satur|sun)day,?) $", re.I)
_WHICH_PERIOD = re.compile(r"(?:the\W+)?(?:next|last|past) ", re.IGNORECASE)
_COUNTED = re.compile(r"(?:in )?(?:about |around )?(.*?(?:hour|minute|min|half)s?)(?: ago| from now| time)?", re.I)
_COUNT = re.compile(r"\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|one)\b", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d")
_VAGUE = ("now", "right now", "day", "week", "weekend", "month", "year")
# Beside a whole value, these are surely no part of one. They show the network where values end.
_OUTSIDE = frozenset(
    ("at", "on", "for", "by", "from", "is", "it", "i", "we", "please", "around", "about", "with", "my")
)


class Span(NamedTuple):
    """A value's place in a text, in characters."""

    start: int
    end: int
    kind: str


def label_turn(
    text: str,
    spans: Iterable[Span],
    splitter: Splitter,
    *,
    typed: bool = True,
    prompt: str | None = None,
    act: str | None = None,
    end_of_turn: float | None = None,
) -> list[Sentence]:
    """The sentences of one turn. Of overlapping spans, the first counts."""
    sentences = list(sentences_of([text], splitter, typed=typed))
    words = [word for sentence in sentences for word in sentence.words]
    tags = _tags(words, word_offsets(text, words), spans)
    tagged = iter(word._replace(value=tag) for word, tag in zip(words, tags, strict=True))
    turn: list[Sentence] = []
    for sentence in sentences:
        own = tuple(next(tagged) for _ in sentence.words)
        if (own[0].value or "").startswith("I-"):  # the stop of "Aug. 4" ends no sentence
            own = tuple(word._replace(key=key) for key, word in enumerate(turn.pop().words + own))
        turn.append(sentence._replace(words=own, act=act))
    if turn:
        turn[0] = turn[0]._replace(opens_turn=True, prompt=prompt)
        turn[-1] = turn[-1]._replace(end_of_turn=end_of_turn)
    return turn


def word_offsets(text: str, words: Iterable[Labelled]) -> list[int]:
    offsets, end = [], 0
    for word in words:
        offsets.append(text.index(word.text, end))
        end = offsets[-1] + len(word.text)
    return offsets


def conform(text: str, span: Span) -> list[Span]:
    """The values in another corpus's span."""
    start, end, kind = span
    said = text[start:end]
    start += len(said) - len(said.lstrip())
    end = start + len(said.strip().rstrip(".,?! "))
    if kind in ("person", "date") and text[start:end].endswith("'s"):
        end -= 2
    if kind == "person":
        start = title.end() if (title := _TITLE.match(text, start, end)) else start
        if re.fullmatch(r"[A-Z][a-z]+ \S+", text) and span.start:
            return []  # only half of the name was marked
    elif kind == "place":
        return [Span(*part.span(), kind) for part in re.compile(r"[^, ][^,]*").finditer(text, start, end)]
    elif kind != "organisation":
        start = hedges.end() if (hedges := _HEDGES.match(text, start, end)) else start
    if kind in ("date", "time", "duration"):
        return list(_dates_and_times(text, Span(start, end, kind)))
    return [Span(start, end, kind)] if is_well_formed(kind, text[start:end]) else []


def counts_in(text: str, start: int, end: int) -> list[Span]:
    """The numbers in such as "two adults and 3 children", unless one of them has several words."""
    found = [Span(*count.span(), "number") for count in _COUNT.finditer(text, start, end)]
    return [] if re.search(r"ty\b|\d[-:.]\d|hundred|\+", text[start:end].replace("party", "")) else found


def _dates_and_times(text: str, span: Span) -> Iterator[Span]:
    start, end, kind = span
    counted = _COUNTED.fullmatch(text, start, end)
    if counted and _is_exact("duration", counted[1]):
        yield Span(*counted.span(1), "duration")
        return
    if kind == "time" and (today := _TODAY.search(text, start, end)):
        yield Span(*today.span(1), "date")
        end = today.start()
    while kind == "time" and (half := _HALF_OF_DAY.match(text, end)):
        end = half.end()
    while kind == "date" and (which := _WHICH_DAY.search(text, 0, start)):
        start = which.start()
    if kind == "duration":
        start += 4 * text[start:end].lower().startswith("the ")
        if " " not in text[start:end].replace("-", " ") or text[start:end].lower().startswith("good "):
            return
    if kind == "date" and text[max(start - 4, 0) : start].lower() == "the " and not _YEAR.fullmatch(text, start, end):
        if not re.match(r"\d|day |\S*(?:st|nd|rd|th)\b(?<!august)(?<!last)|twenty|thirty", text[start:end].lower()):
            return  # "the Friday show", "the next day"
        start -= 4
        start = weekday.start() if (weekday := _WHICH_DAY.search(text, 0, start)) else start
    if text[start:end].lower().removeprefix("the ") not in _VAGUE and _is_exact(kind, text[start:end]):
        yield Span(start, end, kind)


def _is_exact(kind: str, said: str) -> bool:
    """The readers forgive a span that is a word too wide; a label may not be."""
    is_wide = trimmings(said.lower().removeprefix("in ")) or (kind == "duration" and _WHICH_PERIOD.match(said))
    return not is_wide and is_well_formed(kind, said)


def _tags(words: list[Labelled], offsets: list[int], spans: Iterable[Span]) -> list[str | None]:
    tags: list[str | None] = [None] * len(words)
    for span in spans:
        inside = [at for at, offset in enumerate(offsets) if span.start <= offset < span.end]
        if not inside or offsets[inside[0]] != span.start or any(tags[at] not in (None, NO_VALUE) for at in inside):
            continue
        for at in inside:
            tags[at] = f"{'I' if at > inside[0] else 'B'}-{span.kind}"
        for at in (inside[0] - 1, inside[-1] + 1):
            if 0 <= at < len(words) and tags[at] is None and words[at].text.lower() in _OUTSIDE:
                tags[at] = NO_VALUE
    return tags
