"""SLOG's sentences, with the agents, themes and recipients of their logical forms."""

import re
from typing import NamedTuple

from benchmarks.texts import Text
from midsentence.text.annotation import Labelled
from midsentence.transcripts.text import read_lines

_LABELS = {"agent": "ARG0", "theme": "ARG1", "recipient": "ARG2"}
_RELATION = re.compile(r"\. (agent|theme|recipient|ccomp|xcomp) \( x _ (\d+) , (?:x _ (\d+)|(\S+)) \)")


class Structure(NamedTuple):
    text: Text
    roles: set[tuple[int, int, str]]
    clauses: set[int]  # the verbs of complements, which have no such role

    def scored(self, roles):
        return {role for role in roles if role[2] in _LABELS.values() and role[1] not in self.clauses}


def read_slog(data):
    rows = (line.split("\t") for line in read_lines(data / "slog/dev.tsv.xz"))
    return list(filter(None, (structure_of(sentence, form) for sentence, form, _ in rows)))


def structure_of(sentence, form):
    """None if a name is said twice, since the form does not say which is meant."""
    words = sentence.split()[:-1]
    text = Text([Labelled(key=key, text=word) for key, word in enumerate(words)])
    roles, clauses = set(), set()
    for relation, verb, index, name in _RELATION.findall(form):
        if words.count(name) > 1:
            return None
        head = text.offsets[int(index) if index else 0 if name == "?" else words.index(name)]
        if relation in _LABELS:
            roles.add((text.offsets[int(verb)], head, _LABELS[relation]))
        else:
            clauses.add(head)
    return Structure(text=text, roles=roles, clauses=clauses)
