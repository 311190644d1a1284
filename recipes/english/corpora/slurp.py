"""SLURP: commands to a voice assistant, as they were spoken, with their slots."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from midsentence.text.annotation import Sentence
from midsentence.text.tokens import Splitter
from midsentence.transcripts.text import read_lines
from recipes.english.corpora.spans import Span, conform, label_turn

_KINDS = {
    **{"date": "date", "time": "time", "email_address": "email", "person": "person", "place_name": "place"},
    **{"business_name": "organisation", "transport_agency": "organisation"},
}
_SLOT = re.compile(r"\[(\w+) : (.*?)\]")


def read_slurp(data: Path, splitter: Splitter) -> list[Sentence]:
    marked = [json.loads(line)["sentence_annotation"] for line in read_lines(data / "slurp-slots/annotated.jsonl.xz")]
    marked = list(dict.fromkeys(line.lower() for line in marked))
    # Its slots for names also hold "home", "my doctor" and "the airport". Everyday words occur outside them too.
    everyday = {word for line in marked for word in _SLOT.sub(_unless_name, line).split()}
    # "Orlando Florida" is marked as one place, and here it would be two.
    places = {slot[2] for line in marked for slot in _SLOT.finditer(line) if slot[1] == "place_name"}
    everyday |= {place for place in places if " " in place and places & {place.split()[0], place.split()[-1]}}
    sentences: list[Sentence] = []
    for line in marked:
        text = _SLOT.sub(r"\2", line)
        sentences += label_turn(text, _spans(line, text, everyday), splitter, end_of_turn=1.0)
    return sentences


def _unless_name(slot: re.Match[str]) -> str:
    return "" if slot[1].endswith(("person", "_name", "agency", "topic", "author")) else slot[2]


def _spans(line: str, text: str, everyday: set[str]) -> Iterator[Span]:
    for slot in _SLOT.finditer(line):
        start = len(_SLOT.sub(r"\2", line[: slot.start()]))
        span = Span(start, start + len(slot[2]), _KINDS.get(slot[1], ""))
        is_name = not everyday & {slot[2], *slot[2].split()} and not re.search(r"\b(the|my|a) $", text[:start])
        if span.kind == "time":
            yield from conform(text, span) or conform(text, span._replace(kind="duration"))
        elif span.kind in ("date", "email") or (span.kind and is_name):
            yield from conform(text, span)
