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
    "phone|phoneme|phonetic|ipa|syllable|syll|tone|(?-i:ToBI|MAU|KAN)|pitch|stress|morph|morpheme|lemma|pos|gloss|translation|ft|ref|"
    "comment|note|gesture|gaze|marker|noise|event|language"
)
_SILENCE = {"sp", "sil", "spn", "#", "_"}  # as aligners label it


class Tier(NamedTuple):
    name: str
    speaker: str | None
    entries: list[Entry]


def speaker_in(name: str) -> str | None:
    """Who a tier's name stands for: "Ann - words" is Ann's, and "words" is nobody's."""
    return SPEECH.sub("", name).strip(" -_@.:()[]") or None


def read_tiers(tiers: Iterable[Tier]) -> Iterator[Passage]:
    by_speaker: defaultdict[str | None, list[list[Entry]]] = defaultdict(list)
    for tier in tiers:
        entries = [entry for entry in tier.entries if entry.text.strip() and entry.text.strip() not in _SILENCE]
        if entries and not _NOT_SPEECH.search(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", tier.name)):
            by_speaker[tier.speaker].append([entry._replace(speaker=tier.speaker) for entry in entries])
    entries = by_time(entry for own in by_speaker.values() for entry in _once(own))
    return passages_of(entries, line=1, has_overlaps=brackets_mark_overlaps(entry.text for entry in entries))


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
