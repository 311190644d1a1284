"""Tables of figures, in Markdown."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    """A float is shown to one decimal place, and None as an empty cell."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def __str__(self):
        header, *rows = (f"| {' | '.join(map(_cell, row))} |" for row in (self.header, *self.rows))
        return "\n".join([header, "|---" * len(self.header) + "|", *rows])


def with_table(page, name, table):
    """The page with `table` in place of the one that follows the comment `<!-- name -->`."""
    comment = f"<!-- {name} -->\n\n"
    page, count = re.subn(re.escape(comment) + r"(?:\|.*\n)*", lambda _: f"{comment}{table}\n", page)
    if count != 1:
        raise SystemExit(f"the page must have the comment {comment.strip()} once, and a blank line after it")
    return page


def _cell(value):
    if isinstance(value, float):
        return f"{value:.1f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
