"""Reads the written forms, sets of tools and confirmations. examples/README.md describes their markup."""

import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from midsentence.actions.fields import FIELD_KINDS, NUMBERS, Field, Schema
from midsentence.engine.slot_reader import CONFIRMATIONS
from midsentence.text.tokens import Splitter
from midsentence.training.data.marked import OTHER, Domain, Mark, MarkedTurn, Stretch, as_dialogue, words_in
from recipes.english.corpora.markup import example_lines
from recipes.english.corpora.stretches import Place, stretches_of

_BRACKET = re.compile(r"([\[{])(\S+) |([\]}])")
_MARK = re.compile(
    r"(?:(?P<calls>\d+(?:,\d+)*)\.)?(?P<field>\w+)(?:<>(?P<other>\w+))?"
    r"(?P<operation>~end|~start|~old|~more|[~+!?-]|)(?:=(?P<meant>.+?))?(?::(?P<hint>am|pm|past))?"
)
_HINT_FIRST = re.compile(r"(:(?:am|pm|past))([~?])$")
_RANGE = re.compile(r"(-?[\d.]*?\d)?\.\.(-?[\d.]+)?")
_OPERATIONS = {"": "set", "?": "unsure", "!": "clear", "+": "up", "-": "down", "~": "part"}


class MarkupError(ValueError):
    """Lists every faulty line of a folder."""


class _Listed(NamedTuple):
    """A schema as its file gives it."""

    schema: Schema
    past: frozenset[str] = frozenset()  # the names of the dates that always look back


def read_forms(examples: Path, splitter: Splitter) -> list[Domain]:
    return _read_folder(examples / "forms", "= ", splitter)


def read_tools(examples: Path, splitter: Splitter) -> list[Domain]:
    return _read_folder(examples / "tools", "# ", splitter)


def read_confirmations(examples: Path, splitter: Splitter) -> list[MarkedTurn]:
    turns, prompt = [], ""
    for line in example_lines(examples / "confirmations"):
        label, *texts = map(str.strip, line.split("|"))
        if label not in CONFIRMATIONS or len(texts) != 2 or not words_in(stretches_of(texts[1], (), splitter)):
            raise MarkupError(f"a confirmation must be 'label | prompt | caller': {line}")
        prompt = prompt if texts[0] == "^" else texts[0]
        asked, said = stretches_of(prompt, (), splitter), stretches_of(texts[1], (), splitter)
        turns.append(MarkedTurn(prompt=asked, said=said, confirmation=label))
    return turns


def _read_folder(folder: Path, heading: str, splitter: Splitter) -> list[Domain]:
    domains: list[Domain] = []
    faults: list[str] = []
    for file in sorted(folder.glob("*.txt")):
        lines = list(enumerate(map(str.strip, file.read_text(encoding="utf-8").splitlines()), 1))
        starts = [at for at, (_, line) in enumerate(lines) if line.startswith(heading)]
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            reader = _DomainReader(splitter, is_form=heading == "= ")
            for number, line in lines[start:end]:
                try:
                    reader.read(line)
                except MarkupError as error:
                    faults.append(f"{file}:{number}: {error}")
            domains.append(reader.domain())
    if faults:
        raise MarkupError("\n".join(faults))
    return domains


class _DomainReader:
    def __init__(self, splitter: Splitter, is_form: bool) -> None:
        self._splitter, self._is_form = splitter, is_form
        self._listed: list[_Listed] = []
        self._dialogues: list[list[MarkedTurn]] = [[]]

    def domain(self) -> Domain:
        turns = tuple(turn for dialogue in self._dialogues for turn in as_dialogue(dialogue))
        return Domain(schemas=tuple(listed.schema for listed in self._listed), turns=turns, is_form=self._is_form)

    def read(self, line: str) -> None:
        if not line or line.startswith("# "):
            self._dialogues.append([])
        elif line.startswith("= "):
            name, _, description = map(str.strip, line[2:].partition("|"))
            self._listed.append(_Listed(Schema(name=name, description=description)))
        elif line.startswith("> "):
            schema, past = self._listed[-1]
            self._listed[-1] = _Listed(schema._replace(examples=(*schema.examples, line[2:])), past)
        elif line.startswith("- "):
            (schema, past), (field, looks_back) = self._listed[-1], _field(line[2:])
            self._listed[-1] = _Listed(
                schema._replace(fields=(*schema.fields, field)), past | {field.name} if looks_back else past
            )
        elif self._is_form:
            self._dialogues[-1].append(self._turn(line))
        else:
            self._dialogues.append([self._turn(line)])

    def _turn(self, line: str) -> MarkedTurn:
        if line.count("|") != 1:
            raise MarkupError("a turn must be 'prompt | caller'")
        sides = [_unmarked(side.strip()) for side in line.split("|")]
        calls = tuple(label for bracket, label, _ in sides[1][1] if bracket == "{")
        known = {OTHER, *(listed.schema.name for listed in self._listed)}
        if unknown := set(calls) - known or (self._is_form and set(calls)):
            raise MarkupError(f"there is no tool {min(unknown)}")
        prompt, said = (stretches_of(text, list(self._places(spans, calls)), self._splitter) for text, spans in sides)
        if not words_in(said):
            raise MarkupError("the caller says nothing")
        return _with_swaps_made(MarkedTurn(prompt=prompt, said=said, calls=calls))

    def _places(self, spans: list[tuple[str, str, range]], calls: tuple[str, ...]) -> Iterator[Place]:
        of_calls = [span for bracket, _, span in spans if bracket == "{"]
        yield from (Place(span.start, span.stop, call=call) for call, span in enumerate(of_calls))
        for bracket, label, span in spans:
            if bracket == "[":
                around = [call for call, whole in enumerate(of_calls) if span.start in whole]
                yield from (Place(span.start, span.stop, mark=mark) for mark in self._marks(label, around, calls))

    def _marks(self, label: str, around: list[int], calls: tuple[str, ...]) -> Iterator[Mark]:
        found = _MARK.fullmatch(_HINT_FIRST.sub(r"\2\1", label))
        if found is None:
            raise MarkupError(f"cannot read the mark {label}")
        served = [call for call, name in enumerate(calls) if name != OTHER]
        numbers = [int(number) - 1 for number in found["calls"].split(",")] if found["calls"] else around or served
        is_clear = len(numbers) == 1 or found["calls"]
        if not self._is_form and (not is_clear or not set(numbers) <= set(served)):
            raise MarkupError(f"{label} belongs to no one call")
        operation = "swap" if found["other"] else _OPERATIONS.get(found["operation"], found["operation"][1:])
        for call in [0] if self._is_form else numbers:
            schema, past = next(own for own in self._listed if self._is_form or own.schema.name == calls[call])
            for name in filter(None, (found["field"], found["other"])):
                field = next((field for field in schema.fields if field.name == name), None)
                if field is None:
                    raise MarkupError(f"{schema.name} has no field {name}")
                hint = found["hint"] or ("past" if name in past else "future" if field.kind == "date" else None)
                meant = _meant(field, operation, found["meant"])
                yield Mark(field=name, operation=operation, call=call, meant=meant, hint=hint)


def _field(line: str) -> tuple[Field, bool]:
    """And whether it is a date that always looks back."""
    name, written_type, description, *_ = *map(str.strip, line.split("|")), "", ""
    kind, _, rest = written_type.partition(" ")
    bounds = _RANGE.fullmatch(rest) if kind in NUMBERS else None
    if kind not in FIELD_KINDS or (rest and not bounds and kind not in ("enum", "pattern") and rest != "past"):
        raise MarkupError(f"cannot read the type {written_type}")
    minimum, maximum = (None if end is None else Decimal(end) for end in (bounds.groups() if bounds else (None, None)))
    field = Field(
        name=name.rstrip("*"),
        kind=kind,
        description=description,
        is_required=name.endswith("*"),
        options=tuple(option.strip() for option in rest.split(" / ")) if kind == "enum" else (),
        pattern=f"^(?:{rest})$" if kind == "pattern" else None,
        minimum=minimum,
        maximum=maximum,
    )
    return field, rest == "past"


def _meant(field: Field, operation: str, written: str | None) -> str | None:
    if field.kind not in ("enum", "boolean") or operation in ("clear", "swap"):
        return written
    if operation == "unsure" and written is None:
        return None
    options = {option.replace(" ", "_").lower(): option for option in field.options or ("true", "false")}
    if operation not in ("set", "unsure") or (written or "").lower() not in options:
        raise MarkupError(f"{field.name} must be set to one of its options")
    return options[(written or "").lower()]


def _unmarked(marked: str) -> tuple[str, list[tuple[str, str, range]]]:
    """The text, and the bracket, label and characters of each span in it."""
    text, position = "", 0
    spans: list[tuple[str, str, range]] = []
    waiting: list[tuple[str, str, int]] = []
    for found in _BRACKET.finditer(marked):
        text, position = text + marked[position : found.start()], found.end()
        if found[1]:
            waiting.append((found[1], found[2], len(text)))
        elif not waiting or waiting[-1][0] + found[3] not in ("[]", "{}"):
            raise MarkupError("the brackets do not match")
        else:
            bracket, label, start = waiting.pop()
            spans.append((bracket, label, range(start, len(text))))
    text += marked[position:]
    if waiting or re.search(r"[\[{]", text):
        raise MarkupError("the brackets do not match")
    return text, spans


def _with_swaps_made(turn: MarkedTurn) -> MarkedTurn:
    """Two fields that are set and then swapped in one turn are marked with their final values, as calls are."""
    swapped = [mark.field for mark in turn.marks if mark.operation == "swap"]
    if len(swapped) != 2 or not set(swapped) <= {mark.field for mark in turn.marks if mark.operation == "set"}:
        return turn
    other = dict(zip(swapped, reversed(swapped), strict=True))

    def final(stretch: Stretch) -> Stretch:
        kept = (mark for mark in stretch.marks if mark.operation != "swap")
        return stretch._replace(marks=tuple(mark._replace(field=other.get(mark.field, mark.field)) for mark in kept))

    return turn._replace(prompt=tuple(map(final, turn.prompt)), said=tuple(map(final, turn.said)))
