"""Earnings-21: verbatim earnings calls. Their entity tags came from a tagger, so only the plain cases are kept."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from random import Random

from midsentence import values
from midsentence.text.annotation import Sentence
from midsentence.text.tokens import Splitter
from midsentence.values.quantities import UNITS
from recipes.english.augmentation.spoken_numbers import spell_money, spell_number, spell_percent
from recipes.english.augmentation.spoken_times import spell_year
from recipes.english.corpora.archives import read_members
from recipes.english.corpora.ordinary_words import with_ordinary_words
from recipes.english.corpora.spans import Span, conform, label_turn

_AMOUNTS = {
    "money": re.compile(
        r"(?<!\S)[$€£]\d[\d,]*(?:\.\d+)?(?: (?:thousand|million|billion|trillion))?"
        r"(?![\w-]|[.,]? ?\d| dollars| [Ee]uros| [mb]illion)"
    ),
    "percent": re.compile(r"(?<!\S)\d+(?:\.\d+)?%"),
}
_KINDS = {
    **{"DATE": "date", "YEAR": "date", "TIME": "time", "PERCENT": "percent", "QUANTITY": "quantity"},
    **{"WEBSITE": "url", "PERSON": "person", "GPE": "place", "LOC": "place", "ORG": "organisation"},
}
_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}")
_VAGUE_DATE = re.compile(r"(?:the )?(?:(?!(?:19|20)\d\d$)[\d ]+|[a-z -]+(?<!today)(?<!s)(?<!ago)(?<!t year))")
_SPOKEN_SHARE = 0.6
_LEAST_CALLS = 3  # a real place is named in several calls; a firm that was taken for one, in its own alone
_LONGEST = 50  # words


def read_earnings(data: Path, splitter: Splitter) -> list[Sentence]:
    """The sentences that hold a value. In most of them, figures are spelled as they would have been said."""
    files = read_members(data / "earnings21-entities/transcripts.tar.xz", r"\.nlp$|\.wer_tag\.json$")
    calls = []
    for name in (name for name in files if name.endswith(".nlp")):
        tags = json.loads(files[name.replace("nlp_references", "wer_tags").replace(".nlp", ".wer_tag.json")])
        calls.append(list(_tagged_sentences(files[name].decode(), tags)))
    places = Counter(
        place
        for call in calls
        for place in {text[start:end] for text, spans in call for start, end, kind in spans if kind == "place"}
    )
    random, sentences = Random(0), []
    for text, tagged in (sentence for call in calls for sentence in call):
        spans = list(_values(text, tagged, places))
        if spans and text.count(" ") < _LONGEST and "<" not in text:
            if random.random() < _SPOKEN_SHARE:
                text, spans = _spoken(text, spans, random)
            sentences += label_turn(text, spans, splitter, typed=False)
    return with_ordinary_words(sentences)


def _tagged_sentences(table: str, tags: dict[str, dict[str, str]]) -> Iterator[tuple[str, list[Span]]]:
    text = ""
    spans: dict[str, Span] = {}
    for line in table.splitlines()[1:]:
        word, _, _, _, punctuation, _, _, entities = line.split("|")
        for entity in re.findall(r"\d+", entities):
            if kind := _KINDS.get(tags.get(entity, {}).get("entity_type", "")):
                spans[entity] = spans.get(entity, Span(len(text), 0, kind))._replace(end=len(text) + len(word))
        text += f"{word}{punctuation} "
        if punctuation in (".", "?", "!"):
            yield text.strip(), list(spans.values())
            text, spans = "", {}


def _values(text: str, tagged: list[Span], places: Counter[str]) -> Iterator[Span]:
    found = [Span(*amount.span(), kind) for kind, pattern in _AMOUNTS.items() for amount in pattern.finditer(text)]
    for span in sorted(tagged, key=lambda span: span.start - span.end):
        said, before, after = text[span.start : span.end], text[: span.start], text[span.end :]
        is_name = _NAME.fullmatch(said) and not re.search(r"[A-Z]\w* $", before) and not re.match(r" [A-Z&]", after)
        is_greeted = re.search(r"(?:Thanks|you|Hi|Hey|morning),? $", before)
        may_be_firm = re.search(r"[A-Z]\w+,? (?:from|with|of|at) $", before) or re.match(
            r" and [A-Z]\w+\b(?! [A-Z])", after
        )
        is_plain = {
            "person": is_name and (" " in said or is_greeted) and not may_be_firm,
            "place": is_name and places[said] >= _LEAST_CALLS and said not in ("North", "South", "East", "West"),
            "organisation": is_name and re.search(r"[A-Z]\w+,? (?:from|with) $", before) and after[:1] == ".",
            "quantity": (said.split()[-1],) in UNITS,
            "time": ":" in said,
            "percent": said.endswith("percent"),
            "date": not _VAGUE_DATE.fullmatch(said) and not re.match(r"the (?:\d{4}|next|last|year)\b", said),
        }
        if is_plain.get(span.kind, True):
            found += (span.kind == "date" and conform(text, span._replace(kind="duration"))) or conform(text, span)
    kept: list[Span] = []
    for span in found:
        if not any(span.start < other.end and other.start < span.end for other in kept):
            kept.append(span)
    yield from sorted(kept)


def _spoken(text: str, spans: list[Span], random: Random) -> tuple[str, list[Span]]:
    spoken, moved, end = "", [], 0
    for span in spans:
        spoken += text[end : span.start]
        said = _in_words(span.kind, text[span.start : span.end], random)
        moved.append(Span(len(spoken), len(spoken) + len(said), span.kind))
        spoken, end = spoken + said, span.end
    return spoken + text[end:], moved


def _in_words(kind: str, written: str, random: Random) -> str:
    if kind == "date":
        return re.sub(r"\b(19|20)\d\d\b", lambda year: spell_year(int(year[0]), random), written)
    amount = values.resolve(kind, written)
    if kind not in _AMOUNTS or not isinstance(amount, int | Decimal) or amount * 100 % 1 or not amount:
        return written
    if kind == "percent":
        return spell_percent(amount, random)
    if amount >= 10**6 and random.random() < 0.4:
        return spell_number(amount, random, written=False)  # large sums often go without their currency
    currency, _ = values.describe(kind, written)
    return written if currency is None else spell_money(amount, currency, random)
