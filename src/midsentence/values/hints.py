"""Guesses a date's direction and a time's half of the day from nearby words, for a network that gives no hints."""

import datetime
import re
from collections.abc import Iterator
from functools import lru_cache

from midsentence import values
from midsentence.values.contexts.surroundings import last_question
from midsentence.values.reading import Words, words_of

_NEAR = 80  # characters on each side
_BIRTH = re.compile(r"\b(?:birth|born|birthdate|dob|d o b)\b")
_EXPIRY = re.compile(r"\b(?:expir(?!ed)|valid (?:until|thru|through))")
# "When did you want to come in?" is polite, not past.
_PAST_QUESTION = re.compile(
    r"\b(?:when|what (?:day|date|month|year)|which (?:day|date)) (?:did|was|were)\b"
    r"(?!.*\b(?:want|need|wish|hop|think|look|plan|mind|like|say|said|that again|it again|due|going to|supposed))"
)
# The hours that each part of the day may mean.
_HOURS = {
    **dict.fromkeys(("morning", "breakfast"), range(3, 12)),
    **dict.fromkeys(("lunch", "lunchtime"), range(11, 16)),
    "afternoon": range(12, 19),
    **dict.fromkeys(("evening", "dinner"), range(16, 24)),
    **dict.fromkeys(("night", "tonight"), range(18, 28)),
}


def guess_hint(kind: str, text: str, start: int, end: int, prompt: str | None, is_past_tense: bool) -> str | None:
    """The hint of the mention that lies from `start` to `end` in a text."""
    if kind not in ("date", "time"):
        return None
    before, after = text[max(start - _NEAR, 0) : start], text[end : end + _NEAR]
    if kind == "date":
        return _date_hint(before, (prompt or "")[-300:], is_past_tense)
    return _time_hint(text[start:end], before, after, (prompt or "")[-300:])


@lru_cache(maxsize=256)
def _date_hint(earlier: str, prompt: str, is_past_tense: bool) -> str:
    before, question = words_of(earlier), words_of(prompt)
    nearby = " ".join(before[-6:])
    # Of "Your date of birth is on file. When would you like to come?", only the question counts.
    asked = " ".join(last_question(question))
    if _BIRTH.search(nearby.replace("born", "")) or (_BIRTH.search(asked) and not _EXPIRY.search(nearby)):
        return "birth"
    if _EXPIRY.search(nearby) or _EXPIRY.search(asked):
        return "expiry"
    is_past = before[-1:] == ("since",) or "born" in before[-6:] or (len(before) <= 3 and _PAST_QUESTION.search(asked))
    return "past" if is_past or is_past_tense else "future"


@lru_cache(maxsize=256)
def _time_hint(text: str, before: str, after: str, prompt: str) -> str | None:
    said = values.resolve("time", text)
    if not isinstance(said, datetime.time):
        return None
    nearby, asked = (*words_of(before)[-6:], *words_of(after)[:4]), words_of(prompt)
    is_waking = any(word in ("alarm", "wake") for word in (*words_of(before), *asked))  # set tonight, for the morning
    for source in (nearby, asked):
        if parts := [word for word in _parts_of_day(source) if not is_waking or word == "morning"]:
            hours = [{hour % 24 for hour in _HOURS[part] if hour % 12 == said.hour % 12} for part in parts]
            if not hours[0] or hours.count(hours[0]) < len(hours):
                return None
            return "am" if min(hours[0]) < 12 else "pm"
    return None


def _parts_of_day(words: Words) -> Iterator[str]:
    for previous, word in zip(("", *words), words, strict=False):
        is_stay = word == "night" and previous not in ("at", "last", "tomorrow") and not previous.endswith("day")
        if word in _HOURS and previous != "good" and not is_stay:
            yield word
