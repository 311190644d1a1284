"""Lists the clauses of transcripts, as they stand once the speaker's corrections are applied."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from midsentence.arguments import optional_text
from midsentence.corpus.asking import OnError, Paths, ask
from midsentence.corpus.query import Choices, Query, query_of, verb_of
from midsentence.corpus.run import Batch, Job, Progress
from midsentence.dialogue.pronouns import referent, with_name
from midsentence.dialogue.settling import Settled, settle
from midsentence.docstrings import documented
from midsentence.engine.protocol import Model
from midsentence.formats.values import listed
from midsentence.parser import load_once, model_name
from midsentence.results import Clause, Utterance, Value
from midsentence.transcripts.named_columns import Named, checked_columns

ROLE_COLUMNS = ("agent", "patient", "recipient", "time", "place", "source", "destination")
_UNLISTED_ROLES = ("negation", "discourse")  # one has its column, and "so" or "yeah" says nothing of the event


@documented
class Finding(NamedTuple):
    """A clause as a table's row. In a role, "I" and "you" give way to a name where it is certain who is meant.

    Attributes:
        file: The transcript's path, or "-" for standard input.
        line: The line on which the utterance begins.
        speaker: Who said it, if the file says.
        start: When the utterance began, in seconds, if the file says.
        end: When it ended.
        verb: The lemma with its particle. None for values that are in no clause.
        frame: Its PropBank roleset.
        status: "request", "commitment", "question", "condition" or "statement".
        tense: "past", "present", "future" or None.
        negated: Whether the speaker denies it or does not want it.
        agent: Who does it. Like each role, it is None if not said, and several are joined by semicolons.
        patient: What it is done to.
        recipient: Who receives it.
        time: When it is done.
        place: Where it is done.
        source: Where from.
        destination: Where to.
        other_roles: The rest, each after its name, less negation and discourse words.
        values: The values in its roles, each after its kind.
        text: The whole utterance, as it was meant.
    """

    file: str
    line: int
    speaker: str | None
    start: float | None
    end: float | None
    verb: str | None
    frame: str | None
    status: str | None
    tense: str | None
    negated: bool | None
    agent: str | None
    patient: str | None
    recipient: str | None
    time: str | None
    place: str | None
    source: str | None
    destination: str | None
    other_roles: str | None
    values: str | None
    text: str


_BLANK = Finding._make([None] * len(Finding._fields))


def find(
    paths: Paths,
    *,
    verb: Choices = None,
    status: Choices = None,
    tense: Choices = None,
    speaker: Choices = None,
    negated: bool | None = None,
    role: Mapping[str, Choices] | None = None,
    value: Choices = None,
    model: str | os.PathLike[str] | None = None,
    form: str | None = None,
    columns: Named | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    on_error: OnError | None = None,
    progress: Progress | None = None,
) -> Iterator[Finding]:
    """The clauses that meet every condition given, lazily and in order. They go straight into a pandas or Polars frame.

    A condition is one choice, or a list of which any will do. Case does not matter. What the speaker cancels is left
    out, and what they correct is given as corrected.

    Args:
        paths: Transcripts, and folders of them.
        verb: A lemma, such as "call", which also finds "call back"; or a roleset, such as "call.02".
        status: "request", "commitment", "question", "condition" or "statement".
        tense: "past", "present" or "future".
        speaker: A name, or whole words of one.
        negated: True for only the negated clauses, and False for only the others.
        role: For a role's name or label, words that it must hold: {"recipient": "Ann"}. With "", any words will do.
        value: A kind of value that one of its roles holds, such as "money".
        model: As for `load`.
        form: The files' format, where that is not evident.
        columns: As for `Parser.read`.
        jobs: How many processes to parse in. With several, a script needs `if __name__ == "__main__":`.
        scheduler: The address of a Dask scheduler, to parse on its workers.
        on_error: Is given the error of each file that cannot be read, and the rest go on. By default it is raised.
        progress: Is given the share of the input that is done, and the file in hand.

    Raises:
        InputError: For an unknown status, tense, role or kind of value.
        ModelError: If the model has not learned what a condition needs.
        WorkerError: If a process or the cluster is lost.

    Example:
        >>> [(row.agent, row.patient) for row in midsentence.find("examples/call.vtt", verb="send")]
        [('Caller', 'a cheque')]
    """
    name = model_name(model)
    query = query_of(
        load_once(name).model,
        verb=verb,
        status=status,
        tense=tense,
        speaker=speaker,
        negated=negated,
        role=role,
        value=value,
    )
    job = Job(
        task=partial(_findings, query), model=name, form=optional_text(form, "a form"), columns=checked_columns(columns)
    )
    return ask(paths, job, iter, jobs=jobs, scheduler=scheduler, on_error=on_error, progress=progress)


def _findings(query: Query, batch: Batch) -> Iterator[Finding]:
    for settled in settle(spoken for spoken in batch.speech if query.accepts_speaker(spoken.utterance.speaker)):
        said, origin = settled.spoken.utterance, settled.spoken.origin
        rows = [
            row for meant in _standing(settled, batch.model) for row in _rows(query, meant, settled.spoken.addressee)
        ]
        if rows:
            shared = _BLANK._replace(
                file=batch.file or "-",
                line=origin.passage.line,
                speaker=said.speaker,
                start=said.start,
                end=said.end,
                text=settled.text,
            )
            yield from (shared._replace(**row) for row in rows)


def _standing(settled: Settled, model: Model) -> list[Utterance]:
    """An utterance that corrects another, or is corrected by one, is parsed again as it was meant."""
    said = settled.spoken.utterance
    if not settled.is_amended:
        return [said]
    (parsed,) = model.parse([model.tokens(settled.text, 0, None, None)], False, [settled.spoken.prompt])
    return [utterance._replace(speaker=said.speaker) for utterance in parsed]


def _rows(query: Query, utterance: Utterance, addressee: str | None) -> Iterator[dict[str, Any]]:
    clauses = [clause for clause in utterance.clauses if clause.word is not None]
    for clause in filter(query.accepts_verb, clauses):
        values = _values([clause])
        if query.accepts_values(values):
            meant = [with_name(role, referent(role, utterance, addressee)) for role in clause.roles]
            if query.accepts_roles(clause, meant):
                yield _cells(clause, meant) | {"values": listed(values) or None}
    if query.wants_lone_values:
        in_roles = _values(clauses)
        lone = [value for value in utterance.values if value not in in_roles]
        if query.accepts_values(lone):
            yield {"values": listed(lone)}


def _values(clauses: Sequence[Clause]) -> list[Value]:
    return list(dict.fromkeys(value for clause in clauses for role in clause.roles for value in role.values))


def _cells(clause: Clause, meant: Sequence[str]) -> dict[str, Any]:
    texts: dict[str, list[str]] = {}
    for role, text in zip(clause.roles, meant, strict=True):
        if role.role in ROLE_COLUMNS:
            texts.setdefault(role.role, []).append(text)
        elif role.role not in _UNLISTED_ROLES:
            texts.setdefault("other_roles", []).append(f"{role.role}: {text}")
    facts = {"frame": clause.frame, "status": clause.status, "tense": clause.tense, "negated": clause.negated}
    return {"verb": verb_of(clause), **facts, **{name: "; ".join(own) for name, own in texts.items()}}
