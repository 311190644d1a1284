"""CSV, with a row for each clause."""

import csv
import io
from collections.abc import Iterable

from midsentence.formats.pretty import printable
from midsentence.results import Clause, Utterance

_OWN_COLUMNS = ("agent", "patient", "recipient")
COLUMNS = (
    *("utterance", "speaker", "start", "end", "text", "fluent", "mood", "complete"),
    *("clause", "verb", "frame", "negated", "link", *_OWN_COLUMNS, "other_roles"),
)


def header() -> str:
    return _lines([COLUMNS])


def to_csv(utterance: Utterance, utterance_id: str) -> str:
    """An utterance with no verb has one row too, so that no words are lost."""
    u = utterance
    shared = [utterance_id, u.speaker, u.start, u.end, u.text, u.fluent, u.mood, u.complete]
    clauses = [[number, *_cells(clause)] for number, clause in enumerate(u.clauses, 1)]
    return _lines([*shared, *cells] for cells in clauses or [[None] * (len(COLUMNS) - len(shared))])


def _cells(clause: Clause) -> list[object]:
    own = ["; ".join(role.text for role in clause.roles if role.role == name) for name in _OWN_COLUMNS]
    others = "; ".join(str(role) for role in clause.roles if role.role not in _OWN_COLUMNS)
    verb = clause.verb or (clause.word and clause.word.text)
    return [verb, clause.frame, clause.negated, clause.link and clause.link.kind, *own, others]


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoted throughout, since a spreadsheet may be set to split at semicolons.
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows([map(_inert, row) for row in rows])
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(tuple("=+-@＝＋－＠")) + printable(cell)
