"""CSV, with a row for each clause."""

import csv
import io
from collections.abc import Iterable

from midsentence.formats.escaping import printable
from midsentence.formats.values import listed
from midsentence.results import Clause, Utterance

_OWN_COLUMNS = ("agent", "patient", "recipient")
COLUMNS = (
    *("utterance", "speaker", "start", "end", "text", "fluent", "mood", "complete"),
    *("clause", "verb", "frame", "negated", "link", *_OWN_COLUMNS, "other_roles", "status", "tense"),
    *("act", "end_of_turn", "values", "corrections", "file"),
)


def to_csv(utterance: Utterance, utterance_id: str, file: str | None) -> str:
    """An utterance with no verb has one row too, so that no words are lost."""
    u = utterance
    first = [utterance_id, u.speaker, u.start, u.end, u.text, u.fluent, u.mood, u.complete]
    last = [u.act, u.end_of_turn, listed(u.values), "; ".join(map(str, u.corrections)), file]
    clauses = [[number, *_cells(clause)] for number, clause in enumerate(u.clauses, 1)]
    no_clause: list[object] = [None] * (len(COLUMNS) - len(first) - len(last))
    return csv_lines([*first, *cells, *last] for cells in clauses or [no_clause])


def _cells(clause: Clause) -> list[object]:
    own = ["; ".join(role.text for role in clause.roles if role.role == name) for name in _OWN_COLUMNS]
    others = "; ".join(str(role) for role in clause.roles if role.role not in _OWN_COLUMNS)
    verb, link = clause.verb or (clause.word and clause.word.text), clause.link and clause.link.kind
    return [verb, clause.frame, clause.negated, link, *own, others, clause.status, clause.tense]


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoted throughout, since a spreadsheet may be set to split at semicolons.
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows([map(_inert, row) for row in rows])
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(tuple("=+-@＝＋－＠")) + printable(cell)
