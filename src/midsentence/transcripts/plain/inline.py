"""Turns that follow one another on one line, as in "Ann: Ready? Bo: Yes. Ann: Good"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from midsentence.transcripts.notation.labels import LONGEST_LABEL, label_of
from midsentence.transcripts.notation.names import is_name, is_role

# Where a label could start in the middle of a line: at a bracket, or after the end of a sentence.
_LABEL_START = re.compile(r"(?<=\s)(?=[\[<])|(?<=[.?!…])\s++(?=[^\s:.]{1,30}\.?(?: [^\s:.]{1,30}){0,2}:\s)")


def inline_speakers(texts: Sequence[str]) -> set[str]:
    """The speakers' names, if at least half of the turns start in the middle of a line."""
    first = [label.name for text in texts if (label := label_of(text))]
    if not first:
        return set()
    later = [name for text in texts for _, name in _inner_labels(text) if is_name(name) or is_role(name)]
    counts = Counter(first + later)
    names = {name for name, count in counts.items() if count > 1 or is_role(name)}
    if len(counts) < 2 or sum(name in names for name in later) < len(first):
        return set()
    return names if len(names) > 1 else set(counts)


def split_turns(text: str, names: set[str]) -> list[str]:
    """Cut a line before each label of one of these speakers."""
    cuts = [offset for offset, name in _inner_labels(text) if name in names] if names else []
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _inner_labels(text: str) -> Iterator[tuple[int, str]]:
    first = label_of(text)
    for place in _LABEL_START.finditer(text, len(first.written) + 1 if first else 0):
        if label := label_of(text[place.end() : place.end() + LONGEST_LABEL]):
            yield place.end(), label.name
