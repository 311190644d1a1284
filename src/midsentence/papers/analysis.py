"""A parse in the papers' terms, and the one-line notation in which the corpora give it.

    [the dog]1R [who]2A [ate]2V [the snake]2P [was given]1V [a bone]1P [near the tree]1>6 | 2 relative 1

A phrase is followed by its clause, then its role (Agent, Patient, Recipient, or V for the action) or `>` and the
phrase it modifies. A link names a clause, then the phrase it is relative to or the clause it is subordinate to.
The notation counts from 1 and the records from 0.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from midsentence.papers.lexicon import FeatureLexicon

ROLE_LETTERS = {"A": "agent", "P": "patient", "R": "recipient", "V": "action"}
NOUN_ROLES = ("agent", "patient", "recipient")
_PHRASE = re.compile(r"\[([^\]]+)\](\d?)([APRV]?)(?:>(\d+))?")


@dataclass(frozen=True)
class Block:
    """A phrase. If it was read from a network, it also has its words' positions and its role units' outputs."""

    words: tuple[str, ...]
    clause: int | None
    role: str | None = None
    modifies: int | None = None
    word_indices: tuple[int, ...] = field(default=(), compare=False)
    strength: float = field(default=1.0, compare=False)
    outputs: tuple[float, ...] = field(default=(), compare=False)  # of a noun block's units for NOUN_ROLES

    def __str__(self) -> str:
        clause = "" if self.clause is None else self.clause + 1
        letter = next((letter for letter, role in ROLE_LETTERS.items() if role == self.role), "")
        return f"[{' '.join(self.words)}]{clause}{letter}" + ("" if self.modifies is None else f">{self.modifies + 1}")


@dataclass(frozen=True)
class ClauseLink:
    """The link from a dependent clause to the phrase or clause that it depends on."""

    clause: int
    kind: Literal["relative", "subordinate"]
    target: int  # a phrase if relative, a clause if subordinate


@dataclass(frozen=True)
class Analysis:
    """The parse of a sentence. Two are equal if their blocks, clauses, roles, attachments and links all are."""

    blocks: tuple[Block, ...]
    links: tuple[ClauseLink, ...] = ()
    expected: tuple[tuple[int, str], ...] = field(default=(), compare=False)  # (clause, role) active on empty blocks

    @classmethod
    def from_text(cls, line: str) -> "Analysis":
        """Read one line of the notation."""
        phrases, *link_texts = line.split("|")
        if _PHRASE.sub("", phrases).strip():
            raise ValueError(f"cannot read the phrases of {line!r}")
        blocks = tuple(
            Block(tuple(words.lower().split()), _index(clause), ROLE_LETTERS.get(letter), _index(modifies))
            for words, clause, letter, modifies in _PHRASE.findall(phrases)
        )
        links = []
        for clause, kind, target in map(str.split, link_texts):
            if kind not in ("relative", "subordinate"):
                raise ValueError(f"{kind!r} is no kind of link, in {line!r}")
            links.append(
                ClauseLink(int(clause) - 1, "relative" if kind == "relative" else "subordinate", int(target) - 1)
            )
        return cls(blocks, tuple(sorted(links, key=lambda link: link.clause)))

    def __str__(self) -> str:
        links = (f"{link.clause + 1} {link.kind} {link.target + 1}" for link in self.links)
        return " | ".join([" ".join(map(str, self.blocks)), *links])

    @property
    def words(self) -> list[str]:
        """The words of all the phrases, in order."""
        return [word for block in self.blocks for word in block.words]

    @property
    def clause_count(self) -> int:
        """How many clauses have a phrase."""
        return len({block.clause for block in self.blocks} - {None})

    @property
    def longest_clause(self) -> int:
        """The most phrases that any one clause has."""
        return max(Counter(block.clause for block in self.blocks).values())

    @property
    def skeleton(self) -> tuple[tuple[int | None, str | None], ...]:
        """Each phrase's clause and role, without its words."""
        return tuple((block.clause, block.role) for block in self.blocks)

    def with_words(self, phrase: int, words: tuple[str, ...]) -> "Analysis":
        """Return the same parse with other words in one phrase."""
        changed = replace(self.blocks[phrase], words=words)
        return replace(self, blocks=(*self.blocks[:phrase], changed, *self.blocks[phrase + 1 :]))

    def roles(self, lexicon: FeatureLexicon) -> Counter[tuple[str | None, str, str]]:
        """Count the (verb, role, head word) triples. Function words, attachment and links are ignored."""
        heads = [block.words[head_of(block.words, lexicon)] for block in self.blocks]
        verbs = {block.clause: head for block, head in zip(self.blocks, heads, strict=True) if block.role == "action"}
        return Counter(
            (verbs.get(block.clause), block.role, head)
            for block, head in zip(self.blocks, heads, strict=True)
            if block.role
        )


def head_of(words: tuple[str, ...], lexicon: FeatureLexicon) -> int:
    """Return the index of a phrase's last noun or verb, or else of its last word."""
    heads = [place for place, word in enumerate(words) if lexicon.features_of(word) & {"noun", "verb"}]
    return heads[-1] if heads else len(words) - 1


def read_corpus(text: str) -> list[Analysis]:
    """Read one sentence from each line that is neither empty nor a comment."""
    return [Analysis.from_text(line) for line in text.splitlines() if line and not line.startswith("#")]


def _index(number: str) -> int | None:
    return int(number) - 1 if number else None
