"""What a parse is: frozen records that print readably and can be walked without indices."""

from typing import Any, Literal, NamedTuple

from midsentence.pictures import blocks

Span = tuple[int, int]  # places in Utterance.words: the first, and one past the last


class Word(NamedTuple):
    """A UD word: "don't" is two. `head` is None for the root, and while the head has not been heard."""

    text: str
    offset: int
    start: float | None = None
    end: float | None = None
    pos: str | None = None
    head: int | None = None
    dep: str | None = None
    disfluency: str | None = None  # "filler" or "reparandum"

    def __str__(self) -> str:
        return self.text


class Phrase(NamedTuple):
    """One of the papers' blocks: a head with the small words around it. `modifies` is another phrase's place."""

    kind: str  # "noun", "verb" or "other"
    words: tuple[int, ...]
    head: int
    modifies: int | None
    text: str

    def __str__(self) -> str:
        return self.text


class Role(NamedTuple):
    """A part in a clause. `word` is the word at `head`; `span` and `text` cover the whole of it."""

    role: str
    label: str | None
    head: int
    span: Span
    text: str
    p: float
    word: Word

    def __str__(self) -> str:
        return f"{self.role}: {self.text}"


class Link(NamedTuple):
    """How a clause hangs from another. `clause` is None if that has no verb; `phrase` is what a relative modifies."""

    kind: str  # "relative", "subordinate" or "coordinate"
    clause: int | None
    phrase: int | None = None


class Clause(NamedTuple):
    """A verb and its roles. Before the verb is heard, `action` is None and the roles are a guess."""

    action: int | None
    verb: str | None
    frame: str | None
    negated: bool | None
    phrases: tuple[int, ...]
    link: Link | None
    expects: tuple[str, ...]
    roles: tuple[Role, ...]
    word: Word | None  # the word at `action`

    def role(self, name: str) -> Role | None:
        """The first role with this plain name or PropBank label."""
        return next((role for role in self.roles if name in (role.role, role.label)), None)

    @property
    def agent(self) -> Role | None:
        return self.role("agent")

    @property
    def patient(self) -> Role | None:
        return self.role("patient")

    @property
    def recipient(self) -> Role | None:
        return self.role("recipient")

    def __str__(self) -> str:
        verb = "?" if self.word is None else self.verb or self.word.text
        return f"{'not ' if self.negated else ''}{verb}({', '.join(map(str, self.roles))})"

    def __repr__(self) -> str:
        return f"<Clause {self}>"


class Utterance(NamedTuple):
    """A spoken sentence. Its first clause is the main one. What the model has not learned is None."""

    text: str
    fluent: str
    speaker: str | None
    start: float | None
    end: float | None
    complete: float | None
    mood: str | None
    words: tuple[Word, ...]
    phrases: tuple[Phrase, ...]
    clauses: tuple[Clause, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "text": self.text,
            "fluent": self.fluent,
            "speaker": self.speaker,
            "start": self.start,
            "end": self.end,
            "complete": self.complete,
            "mood": self.mood,
            "words": [
                {"text": t, "offset": at, "start": s, "end": e, "pos": pos, "head": head, "dep": dep, "disfluency": d}
                for t, at, s, e, pos, head, dep, d in self.words
            ],
            "phrases": [
                {"kind": kind, "words": list(words), "head": head, "modifies": modifies}
                for kind, words, head, modifies, _ in self.phrases
            ],
            "clauses": [
                {
                    "action": action,
                    "verb": verb,
                    "frame": frame,
                    "negated": negated,
                    "phrases": list(phrases),
                    "link": link and {"kind": link.kind, "clause": link.clause, "phrase": link.phrase},
                    "expects": list(expects),
                    "roles": [
                        {"role": role, "label": label, "head": head, "span": list(span), "text": text, "p": p}
                        for role, label, head, span, text, p, _ in roles
                    ],
                }
                for action, verb, frame, negated, phrases, link, expects, roles, _ in self.clauses
            ],
        }

    def __str__(self) -> str:
        return "\n".join([self.text, *(f"  {clause}" for clause in self.clauses)])

    def __repr__(self) -> str:
        return f"<Utterance {self.text!r}: {'; '.join(map(str, self.clauses))}>"

    def _repr_html_(self) -> str:
        return blocks.styled([self.to_dict()])


class Utterances(list[Utterance]):
    """A list that draws itself in a notebook."""

    def _repr_html_(self) -> str:
        return blocks.styled([utterance.to_dict() for utterance in self])


class Activation(NamedTuple):
    """How strongly the word at `offset` is taken to fill a role, from 0 to 1. `label` is the same under any verb."""

    offset: int
    word: str
    label: str
    role: str
    value: float


class Change(NamedTuple):
    """A role that came or went. `action` is None for a guess made before the verb."""

    kind: Literal["added", "withdrawn"]
    action: Word | None
    role: Role

    def __str__(self) -> str:
        return f"{'+' if self.kind == 'added' else '-'} {self.action or '?'} {self.role}"


class Update(NamedTuple):
    """A stream's answer to one call."""

    open: tuple[Utterance, ...]
    finished: tuple[Utterance, ...]
    changes: tuple[Change, ...]

    @property
    def current(self) -> Utterance | None:
        return self.open[-1] if self.open else None

    def _repr_html_(self) -> str:
        return blocks.styled([utterance.to_dict() for utterance in (*self.finished, *self.open)])

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. Changes name their words by offset."""
        return {
            "open": [utterance.to_dict() for utterance in self.open],
            "finished": [utterance.to_dict() for utterance in self.finished],
            "changes": [
                {
                    "kind": kind,
                    "action": action and action.offset,
                    "role": role.role,
                    "label": role.label,
                    "head": role.word.offset,
                    "text": role.text,
                }
                for kind, action, role in self.changes
            ],
        }
