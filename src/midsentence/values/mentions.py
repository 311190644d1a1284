"""What the network says of a value, and what reading it among its neighbours adds."""

from typing import NamedTuple


class Mention(NamedTuple):
    """A value's place in a text, with the network's labels.

    Attributes:
        kind: The value's kind.
        start: The position of its first character.
        end: The position after its last character.
        rejected: Whether the speaker turns it down.
        bound: "from", "to" or None.
        hint: For a date, "past", "future", "birth" or "expiry". For a time, "am" or "pm". None if it is not known.
        hint_is_sure: If False, the hint only says which reading is the likeliest, and the other stays open.
    """

    kind: str
    start: int
    end: int
    rejected: bool = False
    bound: str | None = None
    hint: str | None = None
    hint_is_sure: bool = True


class Interpretation(NamedTuple):
    """The fields of a `Value` that depend on its surroundings."""

    context: str | None
    unit: str | None
    ambiguous: bool
    past: bool
