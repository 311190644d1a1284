"""What a value's surroundings add to its words, and how that is written in `Value.context`."""

from typing import NamedTuple

PAST, FUTURE, BIRTH, EXPIRY, AM, PM = "past", "future", "birth", "expiry", "a.m.", "p.m."
_HINTS = (PAST, FUTURE, BIRTH, EXPIRY, AM, PM)
_LIKELY, _DOUBT, _ENDING = "probably ", "in doubt", "+"
_MOST_NOTES = 8


class Context(NamedTuple):
    """It is written as notes with semicolons between them, such as "probably past; + of june".

    Attributes:
        hint: A date's direction, or a time's half of the day.
        hint_is_sure: If False, the hint only gives the likeliest reading.
        unit: The unit of a bare amount, or the shape of a code.
        endings: Words that complete the span, such as "million" or "of june". Several are alternatives, the
            likeliest first, and an empty one leaves the span as it was said.
        in_doubt: Whether the surroundings cast doubt on any reading.
    """

    hint: str | None = None
    hint_is_sure: bool = True
    unit: str | None = None
    endings: tuple[str, ...] = ()
    in_doubt: bool = False

    def written(self) -> str | None:
        """The form that `Value.context` holds. A date is in the future unless it says otherwise."""
        hint = self.hint and (self.hint if self.hint_is_sure else _LIKELY + self.hint)
        endings = (f"{_ENDING} {ending}".strip() for ending in self.endings)
        notes = (None if hint == FUTURE else hint, self.unit, *endings, _DOUBT if self.in_doubt else None)
        return "; ".join(filter(None, notes)) or None


def read_context(written: str | None) -> Context:
    """The inverse of `Context.written`."""
    context = Context()
    for note in (written or "").split("; ")[:_MOST_NOTES]:
        if (hint := note.removeprefix(_LIKELY)) in _HINTS:
            context = context._replace(hint=hint, hint_is_sure=hint == note)
        elif note.startswith(_ENDING):
            context = context._replace(endings=(*context.endings, note.removeprefix(_ENDING).strip()))
        elif note == _DOUBT:
            context = context._replace(in_doubt=True)
        elif note:
            context = context._replace(unit=note)
    return context
