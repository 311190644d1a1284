"""The columns that a user names, where a table's own names and contents do not tell."""

from collections.abc import Mapping

from midsentence.errors import InputError

Named = Mapping[str, str | int | None]  # for a kind of column: its name, its number from 1, or None if there is none
KINDS = ("text", "speaker", "start", "end", "duration", "conversation")


def checked_columns(named: object) -> Named:
    """The columns that a user names, refused unless each is of a known kind."""
    if named is None:
        return {}
    if not isinstance(named, Mapping):
        raise InputError('columns must be a mapping, such as {"speaker": "who", "text": "said"}')
    for kind, name in named.items():
        if kind not in KINDS:
            raise InputError(f"{kind!r} is not a kind of column; choose from {', '.join(KINDS)}")
        if not isinstance(name, str | int | None) or name == 0 or (kind == "text" and not name):
            raise InputError(f"the {kind} column needs a name, or a number from 1, not {name!r}")
    return dict(named)
