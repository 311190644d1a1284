"""Finds the dates and times in a prompt or an earlier utterance, where the network has marked none."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from midsentence.values.clock import HOURS
from midsentence.values.dates.grammar import Dialect, parse_date
from midsentence.values.dates.placing import Day
from midsentence.values.dates.stated import MONTHS
from midsentence.values.dates.words import NEAR_DAYS, PERIODS, STEPS, WEEKDAYS
from midsentence.values.numbers import is_number_word, ordinal
from midsentence.values.reading import Words, words_of
from midsentence.values.times import Clock, parse_time

_SENTENCE_END = re.compile(r"[?!;]|(?<=\w\w)(?<![A-Z]\w\w)\.\s+(?=[^\d])|\.\s+(?=[A-Z])")
_MOST_WORDS = 9
_LOOKALIKES = ("may", "march", "mar", "sat", "sun", "wed", "jan", "april", "june", "august")  # verbs and names
_BEFORE_MONTH = ("in", "of", "for", "during", "until", "from", "to", "or", "and", "early", "late", "mid", "about")
_BEFORE_DAY = ("on", "for", "do", "is", "by", "until", "from", "to", "or", "about", "have")
_BEFORE_HOUR = ("at", "for", "from", "until", "till", "by", "to", "about", "around", "or", "and", "is", "between")
_AFTER_HOUR = (
    "on",
    "or",
    "and",
    "to",
    "until",
    "till",
    "today",
    "tomorrow",
    "then",
    "please",
    "ok",
    "okay",
    "work",
    "suit",
)
_LOOSE_ENDS = ("the", "on", "in", "at", "of", "a", "an", "and", "later", "earlier", "/", "-")


class NamedDate(NamedTuple):
    """A date, with the words of its sentence."""

    words: Words
    day: Day
    sentence: Words


class NamedTime(NamedTuple):
    """A time."""

    words: Words
    clock: Clock


@lru_cache(maxsize=64)
def named_dates(text: str, dialect: Dialect) -> tuple[NamedDate, ...]:
    """The dates of a text, in order."""

    def is_date(sentence: Words, start: int, end: int) -> bool:
        words = sentence[start:end]
        if words[0] in _LOOSE_ENDS or words[-1] in _LOOSE_ENDS or not _is_clearly_date(sentence, start, end):
            return False
        return bool(parse_date(_without_the(words), dialect))

    found = [(_without_the(words), sentence) for words, sentence in _longest_runs(text, is_date)]
    return tuple(
        NamedDate(words=words, day=parse_date(words, dialect)[0], sentence=sentence) for words, sentence in found
    )


@lru_cache(maxsize=64)
def named_times(text: str) -> tuple[NamedTime, ...]:
    """The times of a text, in order."""
    runs = ((words, parse_time(words)) for words, _ in _longest_runs(text, _is_time))
    return tuple(NamedTime(words=words, clock=clock) for words, clock in runs if clock)


def _longest_runs(text: str, fits: Callable[[Words, int, int], bool]) -> Iterator[tuple[Words, Words]]:
    for sentence in map(words_of, _SENTENCE_END.split(text)):
        start = 0
        while start < len(sentence):
            ends = range(min(start + _MOST_WORDS, len(sentence)), start, -1)
            end = next((end for end in ends if fits(sentence, start, end)), None)
            if end is not None:
                yield sentence[start:end], sentence
            start = end or start + 1


def _without_the(words: Words) -> Words:
    return tuple(word for word in words if word != "the")


def _is_clearly_date(sentence: Words, start: int, end: int) -> bool:
    """A lone "may", "second" or "2019" is too often something else."""
    words, previous, following = sentence[start:end], sentence[max(start - 1, 0) : start], sentence[end : end + 1]
    if following in ((":",), ("am",), ("pm",), ("o'clock",)) or sentence[end : end + 2] in (("a", "m"), ("p", "m")):
        return False  # its last number is an hour
    if len(words) == 1 and words[0] in _LOOKALIKES:
        return words[0] in MONTHS and any(word in _BEFORE_MONTH for word in previous)
    if any(word in MONTHS for word in words) or words.count("/") == 2:
        return True
    if words[1:2] == ("/",):  # "4/15", but not "open 24/7"
        return any(word in _BEFORE_DAY for word in previous)
    if any(is_number_word(word) for word in words) and not any(ordinal((word,)) for word in words):
        return False  # as in "ten thirty on Monday"
    if any(word in WEEKDAYS or word in NEAR_DAYS for word in words):
        return True
    if any(word in PERIODS for word in words):
        return len(words) > 1 and (words[0] in STEPS or words[0] in PERIODS)
    return previous == ("the",) and (ordinal(words) or 0) > 0 and (words[0][0].isdigit() or (ordinal(words) or 0) > 3)


def _is_time(sentence: Words, start: int, end: int) -> bool:
    words = sentence[start:end]
    if words[-1] in (*_LOOSE_ENDS, "this") or not (
        is_number_word(words[0]) or words[0] in ("noon", "midday", "midnight")
    ):
        return False
    clock = parse_time(words)
    if clock is None or ("to" in words and not clock.is_half_open and words[0].isdigit()):  # "10 to 2 p.m."
        return False
    if words[-1] in HOURS:  # "three hours" is no time, but "fourteen hundred hours" is
        return "hundred" in words or (len(words[0]) == 4 and words[0].isdigit())
    if not all(map(is_number_word, words)):
        return True
    # A bare "three" or "three thirty" is a time only where one would stand.
    follows = sentence[end : end + 1]
    return (
        start > 0 and sentence[start - 1] in _BEFORE_HOUR and (not follows or follows[0] in (*_AFTER_HOUR, *WEEKDAYS))
    )
