"""Tells speakers' labels from speech that ends in a colon, by how the whole file uses them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from midsentence.transcripts.notation.markup import ends_sentence

Label = re.Match[str]  # at the start of a line or cue, with the group `name`
# Anything that people call themselves in a meeting: "Bo | Acme", "dee smith", "Lind, Bo (she/her)", "+1 555 0100".
LABEL = r"[^\s:*\[\]<>{}\"“](?:[^:*?!<>{}\t]{0,78}?[^\s:*?!<>{}])??"
_NAME_WORD = r"(?:[^\W\d_a-z][\w.'’-]*+|#?\d++|[&|/-]|d[aeiu]|de[lnr]|v[ao]n|l[ae]|bin|al|of)"
# Capitalised words, or one word of any case, with or without a number: "Dr. de Vries", "SPEAKER_01", "caller 2".
_NAME = re.compile(rf"(?:[^\W\d_a-z][\w.'’-]*+(?:,? {_NAME_WORD}){{0,5}}|[a-z]\w*+(?: \w\d?)?)(?: ?\([^()]*\))*")
# Words that start a line of a header or a list, and name nobody.
_CAPTION = re.compile(
    r"(?:\w+ )?(?:first|second|third|next|last|finally|also|again|listen|look|remember|notes?|warning|example|"
    r"step \w+|id|ps|re|title|subject|topic|date|time|duration|length|location|place|language|source|file|url|link|"
    r"agenda|summary|transcript|attendees|participants|present|speakers|keywords|items|by)",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou|[Ii]t|[Tt]h(?:is|at|ese)|[Hh]ere|[Ww]hat|the|an?|is|was|are|so|to|in|for|like|sa(?:y|ys|id))\b"
    r"|^[^(]*[a-z]{4}\. "
)


def is_name(label: str) -> bool:
    """Whether it has the shape of a name. That is weak evidence: people call themselves all sorts of things."""
    return bool(_NAME.fullmatch(label)) and not _CAPTION.fullmatch(label)


@dataclass(frozen=True)
class Speakers:
    """What a file's labels show.

    Attributes:
        recurring: The labels that come more than once.
        share: The share of its cues or lines that have a label.
        spoken: The labels that are the first word of their sentence.
        bold: The labels that are set in bold, if recurring ones are.
    """

    recurring: frozenset[str]
    share: float
    spoken: frozenset[str] = frozenset()
    bold: frozenset[str] = frozenset()

    def accepts(self, label: str) -> bool:
        """Whether the label that starts a cue or line is a speaker's."""
        if label in self.recurring:
            return True
        if label in self.spoken or _CAPTION.fullmatch(label):
            return False
        if self.share == 1:
            return True
        return self.resembles(label) or ((self.share >= 0.5 or label in self.bold) and not _CLAUSE.search(label))

    def resembles(self, label: str) -> bool:
        """Whether it is a speaker's label, or is written as theirs are."""
        if label in self.recurring:
            return True
        return is_name(label) and (not self._cases or (label.isupper(), label.islower()) in self._cases)

    @cached_property
    def _cases(self) -> set[tuple[bool, bool]]:
        return {(name.isupper(), name.islower()) for name in self.recurring}


def find_speakers(found: Sequence[Label | None]) -> Speakers | None:
    """From the label, or None, of each cue or line. The result is None if labels are not the file's habit."""
    spoken = _spoken_labels(found)
    labels = [label["name"] if label and label["name"] not in spoken else None for label in found]
    counts = Counter(label for label in labels if label and not _CAPTION.fullmatch(label))
    if not counts:
        return None
    first = next(index for index, label in enumerate(labels) if label in counts)
    body = labels[first:]  # a header may be of any length
    share = sum(label is not None for label in body) / len(body)
    recurring = {label for label, count in counts.items() if count > 1}
    if share < 0.5:
        recurring = {label for label in recurring if is_name(label) or not _CLAUSE.search(label)}
    names = [label for label in counts if is_name(label)]
    if counts.total() == 1:
        is_habit = len(labels) == 1 and bool(names)
    elif share >= 0.5:
        is_habit = any(label in recurring or label in names or not _CLAUSE.search(label) for label in counts)
    else:
        recurring_names = recurring.intersection(names)
        is_habit = len(recurring_names) > 1 or (bool(recurring_names) and share >= 0.05)
        is_habit = is_habit or sum(name.isupper() or name[-1].isdigit() for name in names) > 1
    bold = frozenset(label["name"] for label in found if label and label[0].startswith("**"))
    bold = bold if bold & recurring else frozenset()
    return Speakers(recurring=frozenset(recurring), share=share, spoken=spoken, bold=bold) if is_habit else None


def _spoken_labels(found: Sequence[Label | None]) -> frozenset[str]:
    """Where turns start with capitals, "Monday: we pack." is one sentence, unless every line is labelled."""
    labels = list(filter(None, found))
    if not labels or (all(found[found.index(labels[0]) :]) and len(labels) > 1):
        return frozenset()
    counts = Counter(label["name"] for label in labels)
    running_on = [label for label in labels if label.string[label.end() : label.end() + 1].islower()]
    if any(counts[label["name"]] > 1 for label in running_on):
        return frozenset()
    names = (label["name"] for label in running_on if ends_sentence(label.string))
    return frozenset(name for name in names if len(name) > 1 and name.isalpha() and not name.islower())
