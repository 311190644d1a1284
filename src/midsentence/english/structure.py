"""An utterance's tree, in the form that phrases and clauses are read from."""

from collections.abc import Sequence

from midsentence.results import Word
from midsentence.tokens import Token


class Tree:
    """Places count all of the utterance's tokens. `children` leaves out marks and disfluent words."""

    __slots__ = ("children", "edges", "meant", "text", "words")

    def __init__(self, tokens: Sequence[Token], words: list[Word], meant: list[int]) -> None:
        self.words, self.meant = words, meant
        self.children: list[list[int]] = [[] for _ in words]
        for at in meant:
            if (head := words[at].head) is not None:
                self.children[head].append(at)
        self.text, self.edges = _fluent_text(tokens, words, len(meant) == len(words))

    def extent(self, top: int) -> tuple[int, int]:
        """The first and last word of a subtree."""
        children, first, last = self.children, top, top
        while (under := children[first]) and under[0] < first:
            first = under[0]
        while (under := children[last]) and under[-1] > last:
            last = under[-1]
        return first, last

    def quote(self, first: int, last: int) -> str:
        """The speaker's spelling of the words from `first` to `last`, less the disfluent ones."""
        return self.text[self.edges[first] : self.edges[last] + len(self.words[last].text)]


def _fluent_text(tokens: Sequence[Token], words: list[Word], all_meant: bool) -> tuple[str, list[int]]:
    """The text without its disfluent words, and where each token that is kept starts in it."""
    dropped = () if all_meant else _dropped(tokens, words)
    pieces: list[str] = []
    edges, size, spaced = [], 0, False
    for at, token in enumerate(tokens):
        spaced = spaced or not token.glued
        if at in dropped:
            edges.append(size)
            continue
        if spaced and size and not (token.is_mark and token.glued):
            pieces.append(" ")
            size += 1
        pieces.append(token.text)
        edges.append(size)
        size += len(token.text)
        spaced = False
    return "".join(pieces), edges


def _dropped(tokens: Sequence[Token], words: list[Word]) -> set[int]:
    """Disfluent words, and the commas and dashes that set them off."""
    dropped = {at for at, word in enumerate(words) if word.disfluency}
    if not dropped:
        return dropped
    if all(token.is_mark or at in dropped for at, token in enumerate(tokens)):
        return set(range(len(tokens)))
    pauses = [token.is_mark and (token.text[0] in ",-–—…" or ".." in token.text) for token in tokens]
    for at in sorted(dropped):
        after = at + 1
        while after < len(tokens) and pauses[after]:
            dropped.add(after)
            after += 1
        # "is, um, here" loses both commas; "Well, the, the end" keeps the first.
        is_aside = words[at].disfluency == "filler" and (
            after == len(tokens) or tokens[after].is_mark or after > at + 1
        )
        first = at
        while first and words[first - 1].disfluency == "filler":
            first -= 1
        if is_aside and first and pauses[first - 1]:
            dropped.add(first - 1)
    return dropped
