"""Lists the clauses of transcripts, as they stand once the speaker's corrections are applied."""

import datetime
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from midsentence.arguments import optional_text
from midsentence.corpus.asking import OnError, Paths, ask
from midsentence.corpus.due_dates import due_date
from midsentence.corpus.query import Choices, Query, lexicon_of, query_of, verb_of
from midsentence.corpus.run import Batch, Job, Progress
from midsentence.corpus.tasks import TASK_STATUSES, tasks_among
from midsentence.dialogue.agents import called_name, with_implied_agent
from midsentence.dialogue.pronouns import referent, with_name
from midsentence.dialogue.settling import Settled, settle
from midsentence.docstrings import documented
from midsentence.engine.protocol import Model
from midsentence.errors import InputError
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
        due: The day by which a request or commitment is to be done, if it says so and `find` was given the date.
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
    due: datetime.date | None = None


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
    date: datetime.date | None = None,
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
    out, and what they correct is given as corrected. If only requests or commitments are asked for, each task has one
    row, however many verbs it was said with.

    Args:
        paths: Transcripts, and folders of them.
        verb: A lemma, such as "call", which also finds "call back"; or a roleset, such as "call.02".
        status: "request", "commitment", "question", "condition" or "statement".
        tense: "past", "present" or "future".
        speaker: A name, or whole words of one.
        negated: True for only the negated clauses, and False for only the others.
        role: For a role's name or label, words that it must hold: {"recipient": "Ann"}. With "", any words will do.
        value: A kind of value that one of its roles holds, such as "money".
        date: The day on which the words were spoken, from which `due` is counted.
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
    if not isinstance(date, datetime.date | None):
        raise InputError(f"date must be a datetime.date, not {type(date).__name__}")
    today = date and datetime.date(date.year, date.month, date.day)  # a datetime is a date too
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
        task=partial(_findings, query, today),
        model=name,
        form=optional_text(form, "a form"),
        columns=checked_columns(columns),
    )
    return ask(paths, job, iter, jobs=jobs, scheduler=scheduler, on_error=on_error, progress=progress)


def _findings(query: Query, today: datetime.date | None, batch: Batch) -> Iterator[Finding]:
    for settled in settle(spoken for spoken in batch.speech if query.accepts_speaker(spoken.utterance.speaker)):
        said, origin = settled.spoken.utterance, settled.spoken.origin
        rows = [
            row
            for meant in _as_meant(settled, batch.model)
            for row in _rows(query, today, batch.model, meant, settled.spoken.addressee)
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


def _as_meant(settled: Settled, model: Model) -> list[Utterance]:
    """Parse an utterance again if it corrects another, or is corrected by one."""
    said = settled.spoken.utterance
    if not settled.is_amended:
        return [said]
    (parsed,) = model.parse([model.tokens(settled.text, 0, None, None)], False, [settled.spoken.prompt])
    return [utterance._replace(speaker=said.speaker) for utterance in parsed]


def _rows(
    query: Query, today: datetime.date | None, model: Model, utterance: Utterance, addressee: str | None
) -> Iterator[dict[str, Any]]:
    clauses = [clause for clause in utterance.clauses if clause.word is not None]
    chosen = [with_implied_agent(clause, utterance) for clause in clauses if query.accepts_verb(clause)]
    if chosen and query.wants_tasks:
        lexicon = lexicon_of(model)
        chosen = tasks_among(chosen, utterance, lexicon.verbs if lexicon else None)
    for clause in filter(query.accepts_tense_and_negation, chosen):
        values, you = _values([clause]), _you(clause, utterance, addressee)
        meant = [with_name(role, referent(role, utterance, you)) for role in clause.roles]
        if query.accepts_values(values) and query.accepts_roles(clause, meant):
            due = due_date(clause, today) if today and clause.status in TASK_STATUSES else None
            yield _cells(clause, meant) | {"values": listed(values) or None, "due": due}
    if query.wants_lone_values:
        in_roles = _values(clauses)
        lone = [value for value in utterance.values if value not in in_roles]
        if query.accepts_values(lone):
            yield {"values": listed(lone)}


def _you(clause: Clause, utterance: Utterance, addressee: str | None) -> str | None:
    """Whom a clause is said to. The file's own name for them is preferred, since it may be fuller."""
    called = called_name(clause, utterance)
    if called is None or (addressee and set(called.text.casefold().split()) <= set(addressee.casefold().split())):
        return addressee
    return called.text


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
