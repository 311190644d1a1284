"""What `find` is asked for, and whether a clause answers it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from midsentence.arguments import checked_text, several
from midsentence.corpus.tasks import TASK_STATUSES
from midsentence.engine.protocol import Model
from midsentence.errors import InputError, ModelError
from midsentence.results import Clause, Value
from midsentence.text.annotation import NONE, STATUSES, TENSES, VALUE_KINDS

if TYPE_CHECKING:
    from midsentence.engine.lexicon import Lexicon

Choices = str | Iterable[str] | None
TENSE_NAMES = tuple(tense for tense in TENSES if tense != NONE)
_WORD = re.compile(r"\w+|[^\w\s]")


class Query(NamedTuple):
    """A clause must meet every condition that is set, by any of its choices. All are in lower case."""

    verbs: frozenset[str]
    statuses: frozenset[str]
    tenses: frozenset[str]
    speakers: frozenset[str]  # as `_spaced` gives them
    negated: bool | None
    roles: dict[str, frozenset[str]]  # likewise
    values: frozenset[str]

    @property
    def wants_lone_values(self) -> bool:
        """Whether a value that is in no clause answers it, as "fifty dollars" does when it is all that is said."""
        return bool(self.values) and not (self.verbs or self.statuses or self.tenses or self.roles or self.negated)

    @property
    def wants_tasks(self) -> bool:
        """Whether it asks only for requests or commitments."""
        return bool(self.statuses) and self.statuses.issubset(TASK_STATUSES)

    def accepts_speaker(self, speaker: str | None) -> bool:
        return not self.speakers or _has_any(speaker or "", self.speakers)

    def accepts_values(self, values: Iterable[Value]) -> bool:
        return not self.values or any(value.kind in self.values for value in values)

    def accepts_verb(self, clause: Clause) -> bool:
        """Whether its verb and its status are among those asked for."""
        verb = verb_of(clause).lower()
        has_verb = not self.verbs or not self.verbs.isdisjoint([verb, verb.partition(" ")[0], clause.frame])
        return has_verb and (not self.statuses or clause.status in self.statuses)

    def accepts_tense_and_negation(self, clause: Clause) -> bool:
        return (not self.tenses or clause.tense in self.tenses) and self.negated in (None, clause.negated)

    def accepts_roles(self, clause: Clause, meant: Sequence[str]) -> bool:
        """`meant` is each role's text with a name for its pronoun. Either wording may match."""
        for name, words in self.roles.items():
            pairs = zip(clause.roles, meant, strict=True)
            named = [(role.text, text) for role, text in pairs if name in (role.role, (role.label or "").lower())]
            if not any(_has_any(text, words) for wordings in named for text in wordings):
                return False
        return True


def verb_of(clause: Clause) -> str:
    return clause.verb or (clause.word.text if clause.word else "")


def _spaced(text: str) -> str:
    """With one space around each word, so that a part of it is a run of whole words."""
    return " ".join(["", *_WORD.findall(text.casefold().replace("’", "'")), ""])


def _has_any(text: str, choices: Iterable[str]) -> bool:
    spaced = _spaced(text)
    return any(words in spaced for words in choices)


def query_of(
    model: Model,
    *,
    verb: Choices,
    status: Choices,
    tense: Choices,
    speaker: Choices,
    negated: bool | None,
    role: Mapping[str, Choices] | None,
    value: Choices,
) -> Query:
    """Check `find`'s conditions. One that could never match is refused, since no rows would look like an answer."""
    if negated not in (None, True, False):
        raise InputError(f"negated must be True, False or None, not {negated!r:.40}")
    if not isinstance(role, Mapping | None):
        raise InputError(f'role must be a mapping such as {{"agent": "Ann"}}, not {type(role).__name__}')
    lexicon = lexicon_of(model)
    learned = lexicon.labels.learned if lexicon else ("roles",)
    role_names = _role_names(lexicon) if lexicon and "roles" in learned else None
    roles = {}
    for name, words in (role or {}).items():
        (known,) = _choices(checked_text(name, "a role's name"), "role", role_names)
        roles[known] = frozenset(map(_spaced, _choices(words, "role") or [""]))
    query = Query(
        verbs=_with_lemmas(_choices(verb, "verb"), lexicon),
        statuses=_choices(status, "status", STATUSES),
        tenses=_choices(tense, "tense", TENSE_NAMES),
        speakers=frozenset(map(_spaced, _choices(speaker, "speaker"))),
        negated=negated,
        roles=roles,
        values=_choices(value, "value", VALUE_KINDS),
    )
    needs = {"status": query.statuses, "tense": query.tenses, "values": query.values, "roles": query.roles}
    if missing := [layer for layer, is_needed in needs.items() if is_needed and layer not in learned]:
        raise ModelError(f"this model has not learned {' or '.join(missing)}, so nothing would be found")
    return query


def _choices(given: Choices, name: str, known: Collection[str] | None = None) -> frozenset[str]:
    listed = [] if given is None else [given] if isinstance(given, str) else several(given, name)
    chosen = frozenset(" ".join(checked_text(choice, f"a {name}").lower().split()) for choice in listed)
    if known is not None and (unknown := chosen.difference(known)):
        plain = sorted(choice for choice in known if not choice.startswith("argm-"))
        raise InputError(f"{min(unknown)!r} is not a {name}; choose from {', '.join(plain)}")
    return chosen


def lexicon_of(model: Model) -> "Lexicon | None":
    """The model's words and labels, or None for a paper network."""
    from midsentence.engine.model import NeuralModel

    return model.lexicon if isinstance(model, NeuralModel) else None


def _with_lemmas(chosen: frozenset[str], lexicon: "Lexicon | None") -> frozenset[str]:
    """Add each verb's lemma: "send" for "sent", but not "see" for "saw", which is a lemma itself."""
    if lexicon is None:
        return chosen
    parts = [verb.partition(" ") for verb in chosen]
    verbs = lexicon.verbs
    return chosen | {verbs.lemma(form) + space + rest for form, space, rest in parts if form not in verbs.senses}


def _role_names(lexicon: "Lexicon") -> set[str]:
    """Every name and label that the model may give a role."""
    labels, verbs = lexicon.labels, lexicon.verbs
    names = {name.lower() for label in labels.roles[1:] for name in (label, verbs.role_name(label, None))}
    return names | {"recipient", *" ".join(set(verbs.meanings)).split(), *verbs.directions.values()}
