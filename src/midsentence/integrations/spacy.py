"""The spaCy component: `nlp.add_pipe("midsentence")`. spaCy finds it through an entry point."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from midsentence.parser import load
from midsentence.results import Utterance, Word


@Language.factory("midsentence", default_config={"model": None, "split": True})
class Component:
    """Adds the span groups `roles`, `actions`, `disfluencies` and `utterances`, and the JSON as `_.midsentence`."""

    def __init__(self, nlp: Language, name: str, model: str | None, split: bool) -> None:
        self._arguments, self._parser, self._split = (nlp, name, model, split), load(model), split
        Doc.set_extension("midsentence", default=None, force=True)
        Span.set_extension("action", getter=_action, force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its runtime cannot be pickled, so another process loads the model again."""
        return Component, (None, *self._arguments[1:])

    def __call__(self, doc: Doc) -> Doc:
        return _annotated(doc, self._parser.parse(doc.text, split=self._split))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        docs, ahead = tee(docs)
        return map(_annotated, docs, self._parser.pipe((doc.text for doc in ahead), split=self._split))


def _annotated(doc: Doc, utterances: list[Utterance]) -> Doc:
    groups = {name: SpanGroup(doc, name=name) for name in ("roles", "actions", "disfluencies", "utterances")}

    def add(group: str, words: Sequence[Word], label: str | None, kb_id: str | None = None, action: str = "") -> None:
        first, last = words[0].offset, words[-1].offset + len(words[-1].text)
        # spaCy may cut words differently, so a span grows to whole tokens.
        span = doc.char_span(first, last, label or "", kb_id or "", alignment_mode="expand", span_id=action)
        if span is not None:
            groups[group].append(span)

    for utterance in utterances:
        add("utterances", utterance.words, utterance.mood)
        for word in utterance.words:
            if word.disfluency:
                add("disfluencies", [word], word.disfluency)
        for clause in utterance.clauses:
            action = "" if clause.word is None else str(clause.word.offset)
            if clause.word:
                add("actions", [clause.word], clause.verb, clause.frame, action)
            for role in clause.roles:
                add("roles", utterance.words[slice(*role.span)], role.role, role.label, action)
    doc.spans.update(groups)
    doc._.midsentence = [utterance.to_dict() for utterance in utterances]  # plain data, so that a Doc can be saved
    return doc


def _action(role: Span) -> Span | None:
    return next((action for action in role.doc.spans.get("actions", ()) if action.id_ == role.id_), None)
