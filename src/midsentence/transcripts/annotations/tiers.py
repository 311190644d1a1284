"""Finds the speech among the tiers of an annotation, as Praat and ELAN keep them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from midsentence.transcripts.entries import Entry, by_time, passages_of
from midsentence.transcripts.notation.markup import brackets_mark_overlaps
from midsentence.transcripts.passages import Passage


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{words})s?(?![^\W_])", re.IGNORECASE)


SPEECH = _any_word("word|phrase|utterance|sentence|transcript|transcription|text|speech|orthography|ortho|ort|tx")
_NOT_SPEECH = _any_word(
    "phoneme|phonetic|ipa|syllable|syll|(?-i:ToBI|MAU|KAN)|morph|morpheme|lemma|gloss|translation|comment|gesture|gaze|"
    "noise|(?:tone|note|marker|event|language|ref)s"
)
# These name kinds of annotation too, but may describe a speaker: "Caller (phone)", "Note taker".
_PHONE = _any_word("phone")
_MAYBE_NOT_SPEECH = _any_word("tone|pitch|stress|pos|ft|ref|note|marker|event|language")
# The start of a word, and not of a phone's symbol.
_WORD = re.compile(r"[A-Za-z][a-z'’-]{2,}|[A-Z'’]{4,}|[A-Za-z]+[.,?!]$|(?i:i[nst]|o[fnk]|[dgnst]o|[bhmw]e|at|my|up)$")
_SILENCE = {"", "sp", "sil", "spn", "#", "_"}  # as aligners label it


class Tier(NamedTuple):
    name: str
    speaker: str | None
    entries: list[Entry]


def speaker_in(name: str) -> str | None:
    """Who a tier's name stands for: "Ann - words" is Ann's, and "words" is nobody's."""
    return _without(SPEECH, name) or None


def _without(kind: re.Pattern[str], name: str) -> str:
    return re.sub(r"\(\s*\)|\[\s*\]", "", kind.sub("", name)).strip(" -_@.:")


def read_tiers(tiers: Iterable[Tier]) -> Iterator[Passage]:
    tiers = [
        tier._replace(entries=[entry for entry in tier.entries if entry.text.strip() not in _SILENCE]) for tier in tiers
    ]
    by_speaker: defaultdict[str | None, list[list[Entry]]] = defaultdict(list)
    speakers = {tier.speaker for tier in tiers if not _MAYBE_NOT_SPEECH.search(tier.name)}
    for tier in tiers:
        if tier.entries and _is_speech(tier, speakers):
            by_speaker[tier.speaker].append([entry._replace(speaker=tier.speaker) for entry in tier.entries])
    entries = by_time(entry for own in by_speaker.values() for entry in _once(own))
    return passages_of(entries, line=1, has_overlaps=brackets_mark_overlaps(entry.text for entry in entries))


def _is_speech(tier: Tier, speakers: set[str | None]) -> bool:
    name = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", tier.name)
    if _NOT_SPEECH.search(name):
        return False
    if _MAYBE_NOT_SPEECH.search(name):
        owner = _without(_MAYBE_NOT_SPEECH, name)
        is_annotation = not owner or owner in speakers or (tier.speaker is not None and tier.speaker in speakers)
        return not is_annotation and _holds_words(tier)
    return not _PHONE.search(name) or _holds_words(tier)


def _holds_words(tier: Tier) -> bool:
    words = [word for entry in tier.entries for word in entry.text.split()]
    return 2 * sum(bool(_WORD.match(word)) for word in words) >= len(words)


def _spans(tier: list[Entry]) -> list[tuple[float, float]]:
    return sorted({(entry.start, entry.end) for entry in tier if entry.start is not None and entry.end is not None})


def _once(tiers: list[list[Entry]]) -> list[Entry]:
    """Of one speaker's tiers that cover the same stretches, such as words and phrases, the fullest and finest."""
    best = max(tiers, key=lambda tier: (sum(len(entry.text.split()) for entry in tier), len(_spans(tier))))
    spans = _spans(best)

    def is_covered(entry: Entry) -> bool:
        if entry.start is None or entry.end is None:
            return True
        before = bisect_right(spans, (entry.end,))
        return before > 0 and spans[before - 1][1] > entry.start

    others = [tier for tier in tiers if tier is not best and 2 * sum(map(is_covered, tier)) < len(tier)]
    return [entry for tier in [best, *others] for entry in tier]
