"""The HTTP part of the API. Each function is a job that answers one request, with JSON text."""

import datetime
import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from midsentence.engine.rescoring import WEIGHT
from midsentence.engine.texts import Editing, cleaning, formatting
from midsentence.errors import InputError
from midsentence.parser import Parser
from midsentence.pictures.plot import WIDTH
from midsentence.regions import checked_region
from midsentence.results import Resolved, Utterance, Value
from midsentence.text.annotation import VALUE_KINDS
from midsentence.web.messages import Record, calendar, field, is_number, optional_text
from midsentence.web.workers import Job

_BATCH_WINDOWS = 1  # of a long text, between two chances for other work
MOST_ALTERNATIVES, MOST_ALTERNATIVE_CHARACTERS = 200, 50_000


def parse(parser: Parser, request: Record) -> Job[str]:
    parts = []
    for utterance in _utterances(parser, request, split=field(request, "split", bool, True)):
        # An utterance at a time, since one long call to the JSON encoder would hold up every other thread.
        parts.append(json.dumps(utterance.to_dict()))
        yield
    return f'{{"utterances": [{", ".join(parts)}]}}'


def clean(parser: Parser, request: Record) -> Job[str]:
    text, prompt = field(request, "text", str), optional_text(request, "prompt")
    return _edited(cleaning(parser.model, text, prompt, batch_windows=_BATCH_WINDOWS))


def format_text(parser: Parser, request: Record) -> Job[str]:
    options = {name: field(request, name, bool, True) for name in ("clean", "numbers")}
    text, prompt = field(request, "text", str), optional_text(request, "prompt")
    return _edited(formatting(parser.model, text, prompt, batch_windows=_BATCH_WINDOWS, **options))


def _edited(editing: Editing) -> Job[str]:
    edited = yield from editing
    return json.dumps({"text": edited.text, "edits": [edit._asdict() for edit in edited.edits]})


def rescore(parser: Parser, request: Record) -> Job[str]:
    alternatives = [_alternative(entry) for entry in field(request, "alternatives", list)]
    characters = sum(len(text) for text, _ in alternatives)
    if len(alternatives) > MOST_ALTERNATIVES or characters > MOST_ALTERNATIVE_CHARACTERS:
        raise InputError(
            f"rescore takes at most {MOST_ALTERNATIVES} alternatives, "
            f"with {MOST_ALTERNATIVE_CHARACTERS:,} characters in all"
        )
    weight = WEIGHT if request.get("weight") is None else request["weight"]
    if not is_number(weight):
        raise InputError("weight must be a number")
    yield
    return json.dumps({"alternatives": parser.rescore(alternatives, optional_text(request, "prompt"), weight=weight)})


def resolve(parser: Parser, request: Record) -> Job[str]:
    now, day_first = calendar(request)
    resolved = []
    for entry in field(request, "values", list):
        resolved.append(_as_text(_value(entry).resolve(now, day_first, optional_text(request, "prefer"))))
        yield
    return json.dumps({"resolved": resolved})


def trace(parser: Parser, request: Record) -> Job[str]:
    text, prompt = field(request, "text", str), optional_text(request, "prompt")
    found = parser.trace(text, prompt, split=field(request, "split", bool, True))
    yield
    series = [line._asdict() for line in found.series]
    return json.dumps({"words": found.words, "series": series, "svg": found.to_svg(plot_width(request))})


def plot_width(request: Record) -> int:
    return min(field(request, "width", int, WIDTH), 4 * WIDTH)


def _utterances(parser: Parser, request: Record, split: bool) -> Iterator[Utterance]:
    return parser.parse_pieces([field(request, "text", str)], optional_text(request, "prompt"), split=split)


def _alternative(entry: Any) -> tuple[str, float]:
    match entry:
        case [str(text), score] if is_number(score):
            return text, score
    raise InputError(f"an alternative must be [text, score]; got {json.dumps(entry):.60}")


def _value(entry: object) -> Value:
    if not isinstance(entry, dict) or entry.get("kind") not in VALUE_KINDS:
        raise InputError(f"a value must be an object whose kind is one of {', '.join(VALUE_KINDS)}")
    return Value(
        kind=entry["kind"],
        span=(0, 0),
        text=field(entry, "text", str),
        p=1.0,
        context=optional_text(entry, "context"),
        past=field(entry, "past", bool, False),
        region=checked_region(entry.get("region")),
    )


def _as_text(resolved: Resolved | None) -> str | None:
    """Amounts are text too, since most JSON readers would round a number."""
    if isinstance(resolved, datetime.timedelta):
        return f"{resolved.total_seconds():.15g}"
    if isinstance(resolved, Decimal):
        return f"{resolved:f}"
    return None if resolved is None else str(resolved)
