"""What a parse is: frozen records that print readably and can be walked without indices."""

import datetime
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from midsentence.docstrings import documented
from midsentence.errors import InputError

Span = tuple[int, int]  # indices in Utterance.words: the first, and one past the last
Resolved = int | Decimal | datetime.date | datetime.time | datetime.timedelta | str


@documented
class Word(NamedTuple):
    """A Universal Dependencies (UD) word or a punctuation mark: "don't" is two words.

    Attributes:
        text: Its spelling in the input.
        offset: The position of its first character in the input.
        start: When the written word that it is part of began, in seconds, if that was given.
        end: When that word ended.
        pos: Its UD part of speech.
        head: The index of its head in `Utterance.words`. None for the root, and while the head has not been heard.
        dep: Its UD relation to that head.
        disfluency: None, "filler" for a hesitation or an editing term, or "reparandum" for a word taken back.
    """

    text: str
    offset: int
    start: float | None = None
    end: float | None = None
    pos: str | None = None
    head: int | None = None
    dep: str | None = None
    disfluency: str | None = None

    def __str__(self) -> str:
        return self.text


@documented
class Phrase(NamedTuple):
    """One of the papers' blocks, a head with the small words around it: [the dog] [was given] [to the vet].

    Attributes:
        kind: "noun", "verb" or "other".
        words: The indices of its words, in the order that they were meant.
        head: The index of its head word.
        modifies: The index of the phrase that it is attached to, or None.
        text: Its fluent spelling.
    """

    kind: str
    words: tuple[int, ...]
    head: int
    modifies: int | None
    text: str

    def __str__(self) -> str:
        return self.text


@documented
class Value(NamedTuple):
    """Words that a program can act on: an amount, a date, a code or a name. `resolve` reads them.

    Attributes:
        kind: "number", "ordinal", "percent", "money", "quantity", "date", "time", "duration", "code", "email", "url",
            "person", "place" or "organisation".
        span: The index of its first word, and one past its last.
        text: Its fluent spelling.
        p: The probability that these words are a value of this kind.
        unit: A currency's code or a unit's symbol, such as "USD" or "mg"; otherwise None.
        ambiguous: Whether a careful listener would check it, as with "seven thirty" and "3 4 1979".
        context: What the prompt or the rest of the utterance adds to the words, such as the month; otherwise None.
        past: Whether it is a date that the speaker looks back to.
        rejected: Whether the speaker turns it down or rules it out, as Friday is in "Saturday, not Friday".
        bound: "from" for a lower limit or the start of a range, "to" for an upper limit or an end; otherwise None.
        region: The country that the parser was given, such as "GB"; otherwise None.
    """

    kind: str
    span: Span
    text: str
    p: float
    unit: str | None = None
    ambiguous: bool = False
    context: str | None = None
    past: bool = False
    rejected: bool = False
    bound: str | None = None
    region: str | None = None

    def readings(self, now: datetime.date | None = None, day_first: bool | None = None) -> tuple[Resolved, ...]:
        """Every reading that the words allow, the likeliest first. There is none if they cannot be read.

        Args:
            now: As for `resolve`.
            day_first: As for `resolve`.

        Example:
            >>> [str(time) for time in Value("time", (0, 1), "nine", 1.0).readings()]
            ['09:00:00', '21:00:00']
        """
        return self._readings(now, day_first, None)

    def resolve(
        self, now: datetime.date | None = None, day_first: bool | None = None, prefer: str | None = None
    ) -> Resolved | None:
        """The likeliest reading of the words, or None if they cannot be read.

        Args:
            now: The day that "tomorrow" counts from. The default is the clock's.
            day_first: Whether "3 4 1979" is the third of April. The default is the region's, and otherwise False.
            prefer: "future" or "past", to set the direction of a date whose own words leave it open, such as "Friday".

        Returns:
            An int or Decimal for an amount, a date, a time, a timedelta for a duration, and otherwise a str.

        Example:
            >>> Value("money", (0, 4), "two hundred and fifty dollars", 1.0).resolve()
            250
        """
        if prefer not in (None, "future", "past"):
            raise InputError(f'prefer must be "future", "past" or None; got {prefer!r:.40}')
        return next(iter(self._readings(now, day_first, prefer)), None)

    def in_doubt(self, now: datetime.date | None = None) -> bool:
        """Whether to ask again before acting on it: it is ambiguous, or it cannot be read.

        Args:
            now: Today's date, to check also what depends on it, such as whether "Friday the 14th" is a Friday.
                Without it, the clock is not consulted.
        """
        from midsentence import values

        if self.ambiguous:
            return True
        if now is not None:
            return not self.readings(now)
        return not values.is_readable(self.kind, self.text, self.context, self.region)

    def written(self) -> str | None:
        """The value as people write it, such as "$250" or "7:30 p.m.", or None if it is better left in words."""
        from midsentence import values

        return values.write(self.kind, self.text, self.context, self.region)

    def _readings(self, now: datetime.date | None, day_first: bool | None, prefer: str | None) -> tuple[Resolved, ...]:
        from midsentence import values  # here, so that a program that reads no value does not wait for it

        return values.readings(
            self.kind,
            self.text,
            now=now,
            day_first=day_first,
            past=self.past,
            context=self.context,
            region=self.region,
            prefer=prefer,
        )

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. It holds what was said, and never depends on the clock."""
        return self._asdict() | {"span": list(self.span)}

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


@documented
class Role(NamedTuple):
    """A part that a phrase plays in a clause.

    Attributes:
        role: Its plain name, such as "agent", "patient" or "time".
        label: Its PropBank label, such as "ARG0".
        head: The index of its head word.
        span: The index of its first word, and one past its last.
        text: Its fluent spelling, with any preposition and with corrections applied.
        p: The probability that the head word has this label.
        word: The word at `head`.
        values: The values among its words.
    """

    role: str
    label: str | None
    head: int
    span: Span
    text: str
    p: float
    word: Word
    values: tuple[Value, ...] = ()

    def __str__(self) -> str:
        return f"{self.role}: {self.text}"


@documented
class Link(NamedTuple):
    """How a clause hangs from another.

    Attributes:
        kind: "relative", "subordinate" or "coordinate".
        clause: The index of the clause that it hangs from, or None if that has no verb.
        phrase: The index of the phrase that a relative clause modifies.
    """

    kind: str
    clause: int | None
    phrase: int | None = None


@documented
class Clause(NamedTuple):
    """A verb and its roles. Before the verb is heard, `action` is None and the roles are a guess.

    Attributes:
        action: The index of the verb.
        verb: Its lemma with its particle, such as "switch on".
        frame: Its PropBank roleset, or None for a verb that PropBank lacks.
        negated: Whether the speaker denies it or does not want it: `open` in "i don't want you to open it".
        phrases: The indices of its own phrases.
        link: How it hangs from another clause, or None.
        expects: In an open utterance, the names of the roles that are likely still to come.
        roles: Its roles, in the order of their words.
        word: The word at `action`.
        status: "request", "commitment", "question", "condition" or "statement".
        tense: "past", "present", "future", or None for a verb with no time of its own.
    """

    action: int | None
    verb: str | None
    frame: str | None
    negated: bool | None
    phrases: tuple[int, ...]
    link: Link | None
    expects: tuple[str, ...]
    roles: tuple[Role, ...]
    word: Word | None
    status: str | None = None
    tense: str | None = None

    def role(self, name: str) -> Role | None:
        """The first role whose plain name or PropBank label is `name`, or None."""
        return next((role for role in self.roles if name in (role.role, role.label)), None)

    @property
    def agent(self) -> Role | None:
        """Who does it, or None."""
        return self.role("agent")

    @property
    def patient(self) -> Role | None:
        """What it is done to, or None."""
        return self.role("patient")

    @property
    def recipient(self) -> Role | None:
        """Who receives it, or None."""
        return self.role("recipient")

    def __str__(self) -> str:
        verb = "?" if self.word is None else self.verb or self.word.text
        return f"{'not ' if self.negated else ''}{verb}({', '.join(map(str, self.roles))})"

    def __repr__(self) -> str:
        return f"<Clause {self}>"


@documented
class Excerpt(NamedTuple):
    """A run of the speaker's words.

    Attributes:
        start: The position of its first character, counted like `Word.offset`.
        end: The position after its last character.
        text: The words as written.
    """

    start: int
    end: int
    text: str

    def __str__(self) -> str:
        return self.text


@documented
class Correction(NamedTuple):
    """Words that the speaker took back. It is applied whole: `old` and `term` go, and `new` takes the place of `old`.

    Attributes:
        kind: "replace", "restart", "repeat" or "cancel".
        old: The words taken back. They may lie in one of the speaker's last two utterances.
        new: The words that replace them. None for a restart or a cancellation.
        p: The probability of this correction, against every other reading.
        term: The editing term, such as "no sorry", or None.
    """

    kind: str
    old: Excerpt
    new: Excerpt | None
    p: float
    term: Excerpt | None = None

    @property
    def end(self) -> int:
        """The position after its last character."""
        return (self.new or self.term or self.old).end

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        excerpts = {"old": self.old, "new": self.new, "term": self.term}
        return self._asdict() | {name: excerpt and excerpt._asdict() for name, excerpt in excerpts.items()}

    def __str__(self) -> str:
        return f"{self.kind}: {self.old}" + (f" -> {self.new}" if self.new else "")


@documented
class Hesitation(NamedTuple):
    """A filler that is no part of a correction, such as "um" or an empty "you know".

    Attributes:
        start: The position of its first character, counted like `Word.offset`.
        end: The position after its last character.
        text: The words as written.
        p: The probability that they were not meant.
    """

    start: int
    end: int
    text: str
    p: float


@documented
class Utterance(NamedTuple):
    """A spoken sentence. What the model has not learned is None, or an empty tuple.

    Attributes:
        text: The words as written, with one space wherever the input had any.
        fluent: The same without hesitations, and with the corrections made within it applied.
        speaker: The name given to the stream, or in the transcript.
        start: When its first word began, in seconds, if that was given.
        end: When its last word ended.
        complete: The probability that its grammar needs nothing more.
        mood: "statement", "question", "command" or "fragment".
        words: Its words and punctuation marks, the disfluent ones included.
        phrases: Its phrases, in order.
        clauses: Its clauses. The first is the main one.
        corrections: The corrections that are made in it, in order.
        hesitations: Its fillers, less those that belong to a correction.
        values: Its values, in order. None comes from words that it takes back.
        act: "yes", "no", "backchannel", "hold", "cancel" or None.
        end_of_turn: The probability that the speaker now waits for an answer.
        doubts: The corrections that are suspected, but are not sure enough to be applied. Their words all stay.
    """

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
    corrections: tuple[Correction, ...] = ()
    hesitations: tuple[Hesitation, ...] = ()
    values: tuple[Value, ...] = ()
    act: str | None = None
    end_of_turn: float | None = None
    doubts: tuple[Correction, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "text": self.text,
            "fluent": self.fluent,
            "speaker": self.speaker,
            "start": self.start,
            "end": self.end,
            "complete": self.complete,
            "end_of_turn": self.end_of_turn,
            "mood": self.mood,
            "act": self.act,
            "words": [
                {"text": t, "offset": at, "start": s, "end": e, "pos": pos, "head": head, "dep": dep, "disfluency": d}
                for t, at, s, e, pos, head, dep, d in self.words
            ],
            "phrases": [
                {"kind": kind, "words": list(words), "head": head, "modifies": modifies}
                for kind, words, head, modifies, _ in self.phrases
            ],
            "clauses": list(map(_clause_dict, self.clauses)),
            "corrections": list(map(Correction.to_dict, self.corrections)),
            "doubts": list(map(Correction.to_dict, self.doubts)),
            "hesitations": list(map(Hesitation._asdict, self.hesitations)),
            "values": list(map(Value.to_dict, self.values)),
        }

    def __str__(self) -> str:
        return "\n".join([self.text, *(f"  {clause}" for clause in self.clauses)])

    def __repr__(self) -> str:
        return f"<Utterance {self.text!r}: {'; '.join(map(str, self.clauses))}>"


def _clause_dict(clause: Clause) -> dict[str, Any]:
    action, verb, frame, negated, phrases, link, expects, roles, _, status, tense = clause
    return {
        "action": action,
        "verb": verb,
        "frame": frame,
        "negated": negated,
        "status": status,
        "tense": tense,
        "phrases": list(phrases),
        "link": link and {"kind": link.kind, "clause": link.clause, "phrase": link.phrase},
        "expects": list(expects),
        "roles": [
            {
                "role": role,
                "label": label,
                "head": head,
                "span": list(span),
                "text": text,
                "p": p,
                "values": [value.to_dict() for value in values] if values else [],
            }
            for role, label, head, span, text, p, _, values in roles
        ],
    }


class Utterances(list[Utterance]):
    """A list that draws itself in a notebook."""


@documented
class Edit(NamedTuple):
    """One change that `clean` or `format` made: `text` stands for the input's characters from `start` to `end`.

    Attributes:
        start: The position of the first character replaced.
        end: The position after the last.
        text: What takes their place, which is often nothing.
        kind: "hesitation", the kind of the correction that it applies, "punctuation", "capital" or "value".
        p: The probability of that change. An edit that makes several has the kind and `p` of the weightiest.
    """

    start: int
    end: int
    text: str
    kind: str
    p: float


@documented
class CleanText(NamedTuple):
    """A text as it was meant, from `Parser.clean` or `Parser.format`.

    Attributes:
        text: The whole text, without hesitations and with its corrections applied.
        edits: The changes that make `text` from the input. They are in order, and never overlap.
    """

    text: str
    edits: tuple[Edit, ...]

    def __str__(self) -> str:
        return self.text


@documented
class Activation(NamedTuple):
    """How strongly a word is taken to fill a role.

    Attributes:
        offset: The word's offset.
        word: Its spelling.
        label: The role's label, which is the same under any verb.
        role: The role's plain name.
        value: The activation, from 0 to 1.
    """

    offset: int
    word: str
    label: str
    role: str
    value: float


@documented
class Change(NamedTuple):
    """A role that came or went.

    Attributes:
        kind: "added" or "withdrawn".
        action: The verb, or None for a guess made before it was heard.
        role: The role.
    """

    kind: Literal["added", "withdrawn"]
    action: Word | None
    role: Role

    def __str__(self) -> str:
        return f"{'+' if self.kind == 'added' else '-'} {self.action or '?'} {self.role}"


@documented
class Doubt(NamedTuple):
    """Something in a turn to ask about again.

    Attributes:
        reason: "correction" for words that the speaker may have taken back. "value" for a value that is ambiguous,
            cannot be read, or is touched by such a correction. "condition" for a request that depends on something.
        excerpt: The words in doubt.
        value: The value, if that is the reason; otherwise None.
        correction: The suspected correction, if its parts are known; otherwise None.
    """

    reason: str
    excerpt: Excerpt
    value: Value | None = None
    correction: Correction | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "reason": self.reason,
            "excerpt": self.excerpt._asdict(),
            "value": self.value and self.value.to_dict(),
            "correction": self.correction and self.correction.to_dict(),
        }

    def __str__(self) -> str:
        return f"{self.reason}: {self.excerpt}"


@documented
class Turn(NamedTuple):
    """What a program may act on in one speaker's turn.

    Attributes:
        text: The turn without hesitations, and with its corrections applied.
        values: The values that stand. None of them is corrected, cancelled, rejected or in doubt.
        requests: The clauses that ask for something now, as corrected. None is negated, cancelled, conditional or in
            doubt, and their roles hold only values that stand.
        doubts: What to ask about again, in order.
        confirmed: True for an unqualified yes, False for a no, and otherwise None.
        end_of_turn: The probability that the speaker now waits for an answer.
        utterances: The parse of the turn as it was said.
    """

    text: str
    values: tuple[Value, ...]
    requests: tuple[Clause, ...]
    doubts: tuple[Doubt, ...]
    confirmed: bool | None
    end_of_turn: float | None
    utterances: tuple[Utterance, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "text": self.text,
            "values": list(map(Value.to_dict, self.values)),
            "requests": list(map(_clause_dict, self.requests)),
            "doubts": list(map(Doubt.to_dict, self.doubts)),
            "confirmed": self.confirmed,
            "end_of_turn": self.end_of_turn,
            "utterances": list(map(Utterance.to_dict, self.utterances)),
        }

    def __str__(self) -> str:
        return self.text
