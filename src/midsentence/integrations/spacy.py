"""The spaCy component: `nlp.add_pipe("midsentence")`. spaCy finds it through an entry point."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from operator import attrgetter
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from midsentence.parser import load
from midsentence.results import Clause, Utterance, Value, Word
from midsentence.text.tokens import end_of

_GROUPS = "roles", "actions", "values", "corrections", "disfluencies", "utterances"
_START = attrgetter("start_char")


@Language.factory("midsentence", default_config={"model": None, "split": True})
class Component:
    """Adds the span groups `roles`, `actions`, `values`, `corrections`, `disfluencies` and `utterances` to a `Doc`.

    Args:
        nlp: The pipeline, which spaCy gives.
        name: Its name there.
        model: As for `midsentence.load`.
        split: As for `Parser.parse`.
    """

    def __init__(self, nlp: Language, name: str, model: str | None, split: bool) -> None:
        self._arguments, self._parser, self._split = (nlp, name, model, split), load(model), split
        _add_extensions(force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its runtime cannot be pickled, so another process loads the model again."""
        return Component, (None, *self._arguments[1:])

    def __call__(self, doc: Doc) -> Doc:
        return _annotated(doc, self._parser.parse(doc.text, split=self._split))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """Annotates `docs` in batches of the parser's own size, whatever `batch_size` is."""
        docs, ahead = tee(docs)
        return map(_annotated, docs, self._parser.pipe((doc.text for doc in ahead), split=self._split))


class _Annotator:
    """A span's details are JSON in its ID, since spaCy drops extension data when it saves or joins docs."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        self.spans: dict[str, list[Span]] = {name: [] for name in _GROUPS}

    def add_utterance(self, utterance: Utterance) -> None:
        words = utterance.words
        self._add("utterances", self._span(*_extent(words), utterance.mood), {"act": utterance.act})
        for word in words:
            if word.disfluency:
                self._add("disfluencies", self._span(*_extent([word]), word.disfluency), {})
        for value in utterance.values:
            span = self._span(*_extent(words[slice(*value.span)]), value.kind, value.unit)
            self._add("values", span, value.to_dict())
        for correction in utterance.corrections:
            new = correction.new and correction.new.text
            span = self._span(correction.old.start, correction.old.end, correction.kind, new)
            self._add("corrections", span, {"p": correction.p})
        for clause in utterance.clauses:
            self._add_clause(clause, words)

    def _add_clause(self, clause: Clause, words: Sequence[Word]) -> None:
        action = clause.word and self._span(*_extent([clause.word]), clause.verb, clause.frame)
        self._add("actions", action, {"status": clause.status, "tense": clause.tense, "negated": clause.negated})
        for role in clause.roles:
            span = self._span(*_extent(words[slice(*role.span)]), role.role, role.label)
            if span is not None:
                # A distance stays true when `Doc.from_docs` moves the text.
                distance = None if action is None else action.start_char - span.start_char
                # The vocabulary keeps every ID for good, so the usual text is left out.
                fluent = {} if role.text == span.text else {"text": role.text}
                self._add("roles", span, {"to_action": distance} | fluent)

    def _span(self, start: int, end: int, label: str | None, kb_id: str | None = None) -> Span | None:
        """spaCy may cut words differently, so a span grows to whole tokens."""
        return self._doc.char_span(start, end, label or "", kb_id or "", alignment_mode="expand")

    def _add(self, group: str, span: Span | None, details: dict[str, Any]) -> None:
        if span is not None:
            span.id_ = json.dumps(details)
            self.spans[group].append(span)


def _annotated(doc: Doc, utterances: list[Utterance]) -> Doc:
    annotator = _Annotator(doc)
    for utterance in utterances:
        annotator.add_utterance(utterance)
    annotator.spans["actions"].sort(key=_START)
    doc.spans.update({name: SpanGroup(doc, name=name, spans=spans) for name, spans in annotator.spans.items()})
    doc._.midsentence = [utterance.to_dict() for utterance in utterances]  # plain data, so that a Doc can be saved
    return doc


def _extent(words: Sequence[Word]) -> tuple[int, int]:
    return words[0].offset, end_of(words[-1])


def _details(span: Span) -> dict[str, Any]:
    details: dict[str, Any] = json.loads(span.id_) if span.id_.startswith("{") else {}
    return {"text": span.text} | details if "to_action" in details else details


def _action(role: Span) -> Span | None:
    distance = _details(role).get("to_action")
    if distance is None:
        return None
    start, actions = role.start_char + distance, role.doc.spans.get("actions", ())
    index = bisect_left(actions, start, key=_START)
    return actions[index] if index < len(actions) and actions[index].start_char == start else None


def _value(span: Span) -> Value | None:
    details = _details(span)
    return Value(**details)._replace(span=tuple(details["span"])) if "kind" in details else None


def _add_extensions(force: bool) -> None:
    Doc.set_extension("midsentence", default=None, force=True)
    Span.set_extension("midsentence", getter=_details, force=True)
    Span.set_extension("midsentence_value", getter=_value, force=True)
    if force or not Span.has_extension("action"):
        Span.set_extension("action", getter=_action, force=True)


# spaCy imports this module when it makes any pipeline, so saved docs can be read without the component.
_add_extensions(force=False)
