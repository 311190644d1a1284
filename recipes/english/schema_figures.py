"""Scores forms, tools and confirmations on the schemas that were held out, through the public API.

The right values are what the marks give when they are applied as if the network had been sure of them.
"""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from midsentence.actions.beliefs import Setting
from midsentence.actions.definitions import read_definition
from midsentence.actions.fields import NUMBERS, Field, Schema
from midsentence.actions.filling import fill
from midsentence.actions.labels import EFFECTS, FIELD_HINTS, IMPLIED, OPERATIONS
from midsentence.actions.matching import FieldScores
from midsentence.actions.sheet import Sheet, sheet_of
from midsentence.actions.speech import Speech
from midsentence.engine.slot_reader import slot_reader_for
from midsentence.parser import Parser
from midsentence.training.data.marked import OTHER, Domain, Mark, MarkedTurn, Stretch, words_in

NOW = datetime.datetime(2026, 5, 13, 10)


class FormCase(NamedTuple):
    schema: dict[str, Any]
    turns: list[tuple[str, str]]  # what is said, and its prompt
    wanted: Sheet


class ToolCase(NamedTuple):
    tools: list[dict[str, Any]]
    text: str
    prompt: str
    wanted: list[Sheet]


class Cases(NamedTuple):
    """Every second one is in lower case with no punctuation, as a streaming recogniser gives it."""

    forms: list[FormCase]
    tools: list[ToolCase]


def cases_of(parser: Parser, domains: Sequence[Domain]) -> Cases:
    cases = Cases(forms=[], tools=[])
    for domain in domains:
        written = {schema.name: _as_json(schema) for schema in domain.schemas}
        blanks = {name: sheet_of(read_definition(tool)) for name, tool in written.items()}
        for turn in domain.turns:
            if not domain.is_form:
                wanted = [_marked(parser, blanks[n], turn, call) for call, n in enumerate(turn.calls) if n != OTHER]
                cases.tools.append(ToolCase(list(written.values()), *_texts(turn, len(cases.tools)), wanted))
                continue
            if turn.earlier is None:
                cases.forms.append(FormCase(*written.values(), [], *blanks.values()))
            case = cases.forms.pop()
            turns = [*case.turns, _texts(turn, len(cases.forms))]
            cases.forms.append(case._replace(turns=turns, wanted=_marked(parser, case.wanted, turn, 0)))
    return cases


def form_outcomes(parser: Parser, cases: Sequence[FormCase]) -> Iterator[tuple[str, Any]]:
    """For each case, "right", "wrong" or "unsure", and the form."""
    for case in cases:
        form = parser.form(case.schema, now=NOW)
        for text, prompt in case.turns:
            form.hear(text, prompt)
        found, wanted = _plain(form.values), _plain(case.wanted.values)
        is_wrong = any(wanted.get(name) != value for name, value in found.items())
        yield "wrong" if is_wrong else "right" if found == wanted else "unsure", form


def tool_outcomes(parser: Parser, cases: Sequence[ToolCase]) -> Iterator[tuple[str, Any]]:
    """The same, and the calls. Where no call can be run, the outcome is "false call" or "no call"."""
    for case in cases:
        calls = parser.tools(case.tools, now=NOW).match(case.text, case.prompt)
        found = [(call.name, _plain(call.arguments)) for call in calls if call.sure]
        wanted = [(s.definition.schema.name, _plain(s.values)) for s in case.wanted if not s.missing and not s.doubts]
        is_wrong = any(call not in wanted for call in found)
        if not wanted:
            yield "false call" if found else "no call", calls
        else:
            yield "wrong" if is_wrong else "right" if all(call in found for call in wanted) else "unsure", calls


def form_figures(parser: Parser, cases: Cases) -> dict[str, float]:
    counts = Counter(outcome for outcome, _ in form_outcomes(parser, cases.forms))
    return {name: _percent(counts[name], counts.total()) for name in ("right", "wrong")}


def tool_figures(parser: Parser, cases: Cases) -> dict[str, float]:
    counts = Counter(outcome for outcome, _ in tool_outcomes(parser, cases.tools))
    unwanted = counts["false call"] + counts["no call"]
    figures = {name: _percent(counts[name], counts.total() - unwanted) for name in ("right", "wrong")}
    return figures | {"false_calls": _percent(counts["false call"], unwanted)}


def confirmation_figures(parser: Parser, turns: Sequence[MarkedTurn]) -> dict[str, float]:
    answers = {"yes": True, "no": False, "none": None}
    pairs = [(answers[t.confirmation or "none"], parser.turn(*_texts(t, at)).confirmed) for at, t in enumerate(turns)]
    return {
        "right": _percent(sum(wanted is found for wanted, found in pairs), len(pairs)),
        "false_yes": _percent(sum(bool(found and not wanted) for wanted, found in pairs), len(pairs)),
    }


def _percent(count: int, total: int) -> float:
    return round(100 * count / max(total, 1), 1)


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    def spelling(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower().removeprefix("the ").removeprefix("a ").removeprefix("my ")))

    return {name: spelling(value) if isinstance(value, str) else value for name, value in values.items()}


def _texts(turn: MarkedTurn, number: int) -> tuple[str, str]:
    return _text(turn.said, is_bare=bool(number % 2)), _text(turn.prompt)


def _text(stretches: tuple[Stretch, ...], is_bare: bool = False) -> str:
    words = words_in(stretches)
    spelled = (word.text.lower() if is_bare else word.text + word.punctuation for word in words)
    return "".join(" " * (not word.glued) + text for word, text in zip(words, spelled, strict=True)).strip()


def _as_json(schema: Schema) -> dict[str, Any]:
    required = [field.name for field in schema.fields if field.is_required]
    parameters = {"properties": {field.name: _property(field) for field in schema.fields}, "required": required}
    return {
        "name": schema.name,
        "description": schema.description,
        "examples": schema.examples,
        "parameters": parameters,
    }


def _property(field: Field) -> dict[str, Any]:
    given = {
        "type": field.kind if field.kind in (*NUMBERS, "boolean") else "string",
        "format": field.kind if field.kind in ("date", "time", "duration", "email", "phone") else None,
        "enum": field.options or None,
        **{name: getattr(field, name) for name in ("description", "pattern", "minimum", "maximum")},
    }
    return {keyword: value for keyword, value in given.items() if value is not None}


def _marked(parser: Parser, sheet: Sheet, turn: MarkedTurn, call: int) -> Sheet:
    reader, (text, prompt) = slot_reader_for(parser.model), _texts(turn, 0)
    speech = Speech(reader, prompt, text, reader.lexicon.splitter.tokens(text))
    speech.values = []
    marks = [stretch.marks for stretch in turn.stretches for _ in stretch.words]
    marks = ([()] * len(speech.passage.whole) + marks)[-len(speech.passage.whole) :]
    fields = sheet.definition.schema.fields
    own = [[next((m for m in some if (m.field, m.call) == (f.name, call)), None) for some in marks] for f in fields]
    entries = fill(fields, list(map(_sure_scores, own)), sheet.entries, speech, Setting(now=NOW), reader.thresholds)
    return sheet_of(sheet.definition, entries)


def _sure_scores(marks: list[Mark | None]) -> FieldScores:
    """`marks` has each word's mark for one field."""

    def chosen(names: Sequence[str], name: str | None, otherwise: str) -> Any:
        return np.eye(len(names), dtype=np.float32)[names.index(name if name in names else otherwise)]

    last = next(filter(None, reversed(marks)), Mark("", "none"))
    return FieldScores(
        operations=np.array([chosen(OPERATIONS, mark and mark.operation, "none") for mark in marks]),
        effects=chosen(EFFECTS, last.operation, "change"),
        hints=chosen(FIELD_HINTS, last.hint, "none"),
        implied=chosen(IMPLIED, last.meant, "said"),
        options={last.meant: 1.0} if last.meant else {},
    )
