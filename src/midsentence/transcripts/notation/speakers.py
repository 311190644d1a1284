"""Tells speakers' labels from speech and notes that look like them, by how the whole file uses them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from midsentence.transcripts.notation.labels import Label, Style
from midsentence.transcripts.notation.markup import ends_sentence
from midsentence.transcripts.notation.names import is_field, is_name, is_person, is_role

_CLAUSE = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou|[Ii]t|[Tt]h(?:is|at|ese)|[Hh]ere|[Ww]hat|the|an?|is|was|are|so|to|in|for|like|sa(?:y|ys|id))\b"
    r"|^[^(]*[a-z]{4}\. "
)
_DESCRIPTION = re.compile(r"(?:.* )?[a-z]+(?:ing|ly)|.* [a-z]+s|in [A-Z]\w+")  # "softly", "dog growls", "in French"


@dataclass(frozen=True)
class Speakers:
    """How a file labels its speakers.

    Attributes:
        recurring: The names that come more than once.
        share: The share of its cues or lines that have a label.
        style: How it writes its labels.
        sentence_openers: Words before a colon that start a sentence, as in "Monday: we pack."
        bold: The names that are set in bold, if recurring ones are.
    """

    recurring: frozenset[str]
    share: float
    style: Style = Style.PLAIN
    sentence_openers: frozenset[str] = frozenset()
    bold: frozenset[str] = frozenset()

    @property
    def labels_every_turn(self) -> bool:
        """False of subtitles for the deaf, which put a name in brackets only when the speaker is not seen."""
        return self.style is not Style.BRACKETS or self.share >= 0.25

    def accepts(self, label: Label) -> bool:
        """Whether the label that starts a cue or line is a speaker's."""
        name = label.name
        if label.style is Style.TAG:
            return True
        if label.style is not self.style:
            return name in self.recurring and label.style is not Style.BULLET
        if name in self.recurring:
            return True
        if name in self.sentence_openers or is_field(name):
            return False
        if self.style is Style.BRACKETS:
            is_alike = self._resembles(name) and not _DESCRIPTION.fullmatch(name)
            return is_alike or is_person(name) or self.share == 1
        if self.share == 1:
            return True
        return self._resembles(name) or ((self.share >= 0.5 or name in self.bold) and not _CLAUSE.search(name))

    def accepts_inside_cue(self, label: Label) -> bool:
        """Whether a label on a later row of a cue is a speaker's. That takes more evidence."""
        return label.name in self.recurring or (label.style is self.style and self._resembles(label.name))

    def _resembles(self, name: str) -> bool:
        """Whether it is a name in the same case as a known speaker's."""
        return is_name(name) and (not self._cases or (name.isupper(), name.islower()) in self._cases)

    @cached_property
    def _cases(self) -> set[tuple[bool, bool]]:
        return {(name.isupper(), name.islower()) for name in self.recurring}


def find_speakers(found: Sequence[Label | None]) -> Speakers | None:
    """Takes the label, or None, of each cue or line. Returns None if the file does not label its speakers."""
    candidates = []
    for style in Style:
        # A line that is only a note in brackets is not an unlabelled turn.
        lines = [label for label in found if not _is_lone_bracket(label) or style is Style.BRACKETS]
        labels = [label if label and label.style is style else None for label in lines]
        if speakers := _speakers_in_style(labels, style):
            # Lists and notes can outnumber the turns, so recurring names outweigh them.
            takes_turns = style is not Style.BULLET and len(speakers.recurring) > 1
            candidates.append(((style is Style.TAG or takes_turns, sum(map(bool, labels))), speakers))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def _is_lone_bracket(label: Label | None) -> bool:
    return label is not None and label.style is Style.BRACKETS and not label.rest


def _speakers_in_style(found: Sequence[Label | None], style: Style) -> Speakers | None:
    openers = _sentence_openers(found) if style in (Style.PLAIN, Style.BULLET) else frozenset()
    found = _without_notes(found) if style is Style.BRACKETS else found
    names = [label.name if label and label.name not in openers else None for label in found]
    counts = Counter(name for name in names if name and not is_field(name))
    if not counts:
        return None
    first = next(index for index, name in enumerate(names) if name in counts)
    body = names[first:]  # a header may be of any length
    share = sum(name is not None for name in body) / len(body)
    recurring = {name for name, count in counts.items() if count > 1}
    if share < 0.5:
        recurring = {name for name in recurring if is_name(name) or not _CLAUSE.search(name)}
    if style is Style.BRACKETS and not _brackets_hold_speakers(found, counts, recurring):
        return None
    if style is not Style.TAG and not _labels_are_usual(counts, recurring, share, len(names)):
        return None
    bold = frozenset(label.name for label in found if label and label.written.startswith("**"))
    return Speakers(
        recurring=frozenset(recurring),
        share=share,
        style=style,
        sentence_openers=openers,
        bold=bold if bold & recurring else frozenset(),
    )


def _without_notes(found: Sequence[Label | None]) -> Sequence[Label | None]:
    """Drops the brackets that describe, such as "[softly]", and those in lower case among capitalised names."""
    names = [label.name for label in found if label]
    notes = {name for name in names if _DESCRIPTION.fullmatch(name)}
    if 2 * sum(name.islower() for name in names) < len(names):
        notes |= {name for name in names if name.islower()}
    elif all(label and label.rest for label in found) and 2 * len(notes) <= len(set(names)):
        return found  # every line starts with a name in lower case, such as "[emily]"
    return [label if label and (label.name not in notes or is_role(label.name)) else None for label in found]


def _brackets_hold_speakers(found: Sequence[Label | None], counts: Counter[str], recurring: set[str]) -> bool:
    """They do if names in them take turns, or name people directly before their words."""
    if len(recurring) > 1 or (len(counts) > 1 and all(label and label.rest for label in found)):
        return True
    people = [label for label in found if label and is_person(label.name)]
    return any(label.rest for label in people) or (len(counts) > 1 and 2 * len(people) >= len(found))


def _labels_are_usual(counts: Counter[str], recurring: set[str], share: float, lines: int) -> bool:
    names = [label for label in counts if is_name(label)]
    if counts.total() == 1:
        return lines == 1 and bool(names)
    if share >= 0.5:
        return any(label in recurring or label in names or not _CLAUSE.search(label) for label in counts)
    recurring_names = recurring.intersection(names)
    if len(recurring_names) > 1 or (recurring_names and share >= 0.05):
        return True
    return sum(name.isupper() or name[-1].isdigit() for name in names) > 1


def _sentence_openers(found: Sequence[Label | None]) -> frozenset[str]:
    """Where turns start with capitals, "Monday: we pack." is one sentence, unless every line is labelled."""
    labels = list(filter(None, found))
    if not labels or (all(found[found.index(labels[0]) :]) and len(labels) > 1):
        return frozenset()
    counts = Counter(label.name for label in labels)
    running_on = [label for label in labels if label.rest[:1].islower()]
    if any(counts[label.name] > 1 for label in running_on):
        return frozenset()
    names = (label.name for label in running_on if ends_sentence(label.rest))
    return frozenset(name for name in names if len(name) > 1 and name.isalpha() and not name.islower())
