"""A value with what lies around it, and how it is linked to the values on either side."""

from enum import Enum
from typing import NamedTuple

from midsentence.values.context import Context
from midsentence.values.reading import Words, phrases, words_of

_RANGE_LINKS = phrases("to, till, til, until, through, thru, through to, through until, up to, up until, -")
_CHOICE_LINKS = phrases("or, and, nor, or else, or even, by, x")
_CONTRAST_LINKS = phrases("not, and not, but not, rather than, instead of, no, sorry, no sorry, i mean")
_IDLE_WORDS = ("at", "on", "about", "around", "maybe", "say", "the", "perhaps", "possibly", "like", "roughly")
_CORRECTING = ("no", "nope", "not", "sorry", "said", "meant", "mean", "wrong", "actually", "rather", "should")


class Link(Enum):
    """How two values are joined."""

    RANGE = "two to three"
    CHOICE = "two or three"
    CONTRAST = "two, not three"


class Said(NamedTuple):
    """A value's words and labels, wherever it stands."""

    kind: str
    text: str
    rejected: bool
    bound: str | None
    hint: str | None
    hint_is_sure: bool

    @property
    def words(self) -> Words:
        """Its plain words."""
        return words_of(self.text)


class Neighbour(NamedTuple):
    """The nearest value of the same family on one side. Only an earlier one has its context yet."""

    said: Said
    gap: Words  # the words between the two, less those of other values
    link: Link | None
    context: Context = Context()


class Surroundings(NamedTuple):
    """All that the context of one value depends on."""

    said: Said
    before: str  # the last of what the speaker said before it
    after: str
    previous: Neighbour | None
    following: Neighbour | None
    earlier_text: str  # what the speaker said before this utterance
    prompt: str
    region: str | None

    @property
    def is_correcting(self) -> bool:
        """Whether the speaker seems to be putting something right."""
        is_contrast = any(other and other.link == Link.CONTRAST for other in (self.previous, self.following))
        return is_contrast or any(word in _CORRECTING for word in words_of(self.before))


def link_between(first: Said, second: Said, gap: Words, before_first: Words) -> Link | None:
    """How two values are joined, by their labels or by the words between them."""
    words = tuple(word for word in gap if word not in _IDLE_WORDS)
    is_between = words == ("and",) and "between" in before_first[-3:]
    has_bounds = (first.bound, second.bound) == ("from", "to") and first.kind == second.kind
    if has_bounds or is_between or words in _RANGE_LINKS:
        # "Move it from Monday to Friday" names no range.
        return Link.RANGE if first.rejected == second.rejected else Link.CONTRAST
    if words in _CONTRAST_LINKS or (not words and first.rejected != second.rejected):
        return Link.CONTRAST
    return Link.CHOICE if words in _CHOICE_LINKS else None


def last_question(prompt: Words) -> Words:
    """The prompt from its last question word on."""
    starts = [at for at, word in enumerate(prompt) if word in ("when", "what", "what's", "which")]
    return prompt[starts[-1] :] if starts and len(prompt) - starts[-1] > 4 else prompt
