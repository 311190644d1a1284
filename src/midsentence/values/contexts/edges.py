"""Notices a span that stops short of words that would change its value, such as a sign, a scale or an offset."""

import re

from midsentence.values.contexts.surroundings import Surroundings
from midsentence.values.dates.grammar import Dialect, parse_date
from midsentence.values.dates.words import plain_date_words
from midsentence.values.numbers import SCALES, is_number_word

_FLAGS = re.IGNORECASE
_LENGTH = r"(?:day|week|fortnight|month|year)s?"
_AMOUNT_BEFORE = re.compile(r"(?:(?:^|[\s(])[-−]|\b(?:minus|negative|few|several|couple(?: of)?) )$", _FLAGS)
_AMOUNT_AFTER = re.compile(
    r" ?(?:(?:degrees? )?below (?:zero|freezing)|overdrawn|in the red|and a (?:half|quarter)|point (?:\d|oh|zero))\b",
    _FLAGS,
)
_SCALE_AFTER = re.compile(rf" ?(?:{'|'.join(SCALES)})\b", _FLAGS)
# "For two weeks from Friday" starts on Friday.
_DATE_BEFORE = re.compile(
    rf"(?:\b{_LENGTH} (?:before|after|prior to)|(?<!for )\b\w+ {_LENGTH} from|day (?:before|after)) (?:the )?$", _FLAGS
)
_WHICH_BEFORE = re.compile(r"\b(?:next|last|previous|following) $", _FLAGS)
_TIME_BEFORE = re.compile(
    r"\b(?:(?:minutes?|hours?) (?:before|after|past)|(?:half|quarter) (?:past|to|after)|half) $", _FLAGS
)
_VAGUE_AFTER = re.compile(r" or two\b", _FLAGS)
_LONGEST_GAP = 5  # words between the halves of one date; trying to read a whole clause as a date is very slow


def is_cut_short(around: Surroundings) -> bool:
    """Whether the words beside a value seem to be part of it."""
    kind, before, after, following = around.said.kind, around.before, around.after, around.following
    if _VAGUE_AFTER.match(after) and not (following and following.link):
        return kind != "code"
    if kind == "date":
        is_offset = _DATE_BEFORE.search(before) and around.said.bound is None
        return bool(is_offset or _WHICH_BEFORE.search(before)) or _is_half_a_date(around)
    if kind == "time":
        return bool(_TIME_BEFORE.search(before)) and around.said.bound is None
    if kind in ("number", "percent", "money", "quantity", "duration"):
        if before.lower().endswith(("half a ", "half an ")):
            return not (around.previous and len(around.previous.gap) <= 1)  # "half a fifty milligram tablet"
        is_next_value = following is not None and not following.gap  # as in "two hundred dollar bills"
        return bool(
            _AMOUNT_BEFORE.search(before)
            or _AMOUNT_AFTER.match(after)
            or (_SCALE_AFTER.match(after) and not is_next_value)
        )
    return False


def _is_half_a_date(around: Surroundings) -> bool:
    """Whether it makes one date with its neighbour, as "Friday" does with "June 5th"."""
    said = around.said
    for neighbour, is_later in ((around.previous, False), (around.following, True)):
        if neighbour is None or neighbour.link or neighbour.said.bound or neighbour.said.rejected != said.rejected:
            continue
        if len(neighbour.gap) > _LONGEST_GAP:
            continue
        first, last = (said.words, neighbour.said.words) if is_later else (neighbour.said.words, said.words)
        whole = parse_date(plain_date_words(first + neighbour.gap + last), Dialect(knows_holidays=False))
        is_list = all(any(map(is_number_word, words)) for words in (first, last)) and not neighbour.gap
        # The half that states the day is right as it is.
        own = parse_date(plain_date_words(said.words), Dialect(knows_holidays=False))
        stated = [(day.number, day.month, day.year) for day in (*own[:1], *whole[:1])]
        if whole and not is_list and not (own and own[0].number and stated[0] == stated[1]):
            return True
    return False
