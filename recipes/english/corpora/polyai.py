"""PolyAI's corpora of what customers type: Restaurants-8k, NLU++ and Banking77."""

import csv
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from midsentence.text.annotation import NONE, Sentence
from midsentence.text.tokens import Splitter
from recipes.english.corpora.answers import may_have_act, opens_with_no, opens_with_yes
from recipes.english.corpora.archives import read_members
from recipes.english.corpora.ordinary_words import with_ordinary_words
from recipes.english.corpora.spans import Span, conform, counts_in, label_turn

_ARCHIVE = "polyai/train.tar.xz"
# The corpus names the slot that was asked for, but not the words.
_PROMPTS = {
    "date": ("What day would you like to come?", "Which date is that for?", "And on what day?", "When is the booking?"),
    "time": ("What time would you like?", "And at what time?", "What time is the booking?", "What time suits you?"),
    "people": ("For how many people?", "How many will be dining?", "How big is your party?", "How many guests?"),
    "name": ("What name is it under?", "Can I take your name?", "And your full name, please?", "Who is it for?"),
}
_NLU_KINDS = {
    **dict.fromkeys(("date", "date_from", "date_to"), "date"),
    **dict.fromkeys(("time", "time_from", "time_to"), "time"),
    **{"amount_of_money": "money", "person_name": "person", "company_name": "organisation"},
}
_NLU_COUNTS = ("adults", "kids", "people", "rooms", "number")


def read_restaurants(data: Path, splitter: Splitter, *, held_out: bool = False) -> list[Sentence]:
    """Nine tenths of Restaurants-8k, or the other tenth. Every name in it is marked.

    Turns with the same surname fall on the same side, since the corpus repeats its names.
    """
    (file,) = read_members(data / _ARCHIVE, r"restaurant8k/train_0\.json$").values()
    random, sentences = Random(0), []
    for example in json.loads(file):
        text = example["userInput"].get("text", "")
        slots = [
            Span(label["valueSpan"].get("startIndex", 0), label["valueSpan"]["endIndex"], label["slot"])
            for label in example.get("labels", ())
        ]
        asked = [slot.rpartition("_")[2] for slot in example.get("context", {}).get("requestedSlots", ())]
        prompt = " ".join(random.choice(_PROMPTS[slot]) for slot in dict.fromkeys(asked)) or None
        surname = next((text[start:end] for start, end, slot in slots if slot == "last_name"), text)
        if (zlib.crc32(surname.lower().encode()) % 10 == 0) == held_out:
            spans = _restaurant_spans(text, sorted(slots))
            act = None if may_have_act(text) else NONE
            sentences += label_turn(text, spans, splitter, prompt=prompt, act=act, end_of_turn=1.0)
    return with_ordinary_words(sentences)


def read_nlu_plus_plus(data: Path, splitter: Splitter) -> list[Sentence]:
    sentences: list[Sentence] = []
    for file in read_members(data / _ARCHIVE, r"nlupp/data/\w+/fold\d+\.json$").values():
        for example in json.loads(file):
            text, intents = example["text"], example.get("intents", ())
            act = None if may_have_act(text) or "affirm" in intents or "deny" in intents else NONE
            if "affirm" in intents and opens_with_yes(text):
                act = "yes"
            elif "deny" in intents and opens_with_no(text):
                act = "no"
            sentences += label_turn(text, _nlu_spans(example), splitter, act=act, end_of_turn=1.0)
    return with_ordinary_words(sentences)


def read_banking(data: Path, splitter: Splitter) -> list[Sentence]:
    """Banking77: fluent and finished turns, with no other labels."""
    (file,) = read_members(data / _ARCHIVE, r"banking_data/train\.csv$").values()
    texts = (row["text"] for row in csv.DictReader(io.StringIO(file.decode())))
    return [sentence for text in texts for sentence in label_turn(text, (), splitter, end_of_turn=1.0)]


def _restaurant_spans(text: str, slots: list[Span]) -> Iterator[Span]:
    names: list[Span] = []
    for start, end, slot in slots:
        if slot == "people":
            yield from counts_in(text, start, end)
        elif slot in ("date", "time"):
            yield from conform(text, Span(start, end, slot))
        elif names and not text[names[-1].end : start].strip():
            names[-1] = names[-1]._replace(end=end)
        else:
            names.append(Span(start, end, "person"))
    for name in names:
        yield from conform(text, name)


def _nlu_spans(example: dict[str, Any]) -> Iterator[Span]:
    text = example["text"]
    for slot, found in example.get("slots", {}).items():
        start, end = found["span"]
        if slot in _NLU_KINDS:
            yield from conform(text, Span(start, end, _NLU_KINDS[slot]))
        elif slot in _NLU_COUNTS:
            yield from counts_in(text, start, end)
        elif slot.endswith("_period") and text[max(start - 4, 0) : start] != "the ":
            yield from conform(text, Span(start, end, "duration")) or conform(text, Span(start, end, "date"))
