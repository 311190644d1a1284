"""An utterance's tree, in the form that phrases and clauses are read from."""

from collections.abc import Container, Sequence

from midsentence.results import Word
from midsentence.tokens import Token


class Tree:
    """Places count all of the utterance's tokens. `meant` and `children` leave out marks and disfluent words."""

    __slots__ = ("children", "edges", "meant", "places", "relations", "text", "words")

    def __init__(self, tokens: Sequence[Token], places: Sequence[int], words: list[Word], relations: list[str]) -> None:
        """`places` are those of the network's words; `relations` are universal ones, without their subtypes."""
        self.places, self.words, self.relations = places, words, relations
        self.meant = [at for at in places if not words[at].disfluency]
        children: list[list[int]] = [[] for _ in words]
        for at in self.meant:
            if (head := words[at].head) is not None:
                children[head].append(at)
        self.children = children
        self.text, self.edges = _fluent_text(tokens, _dropped(tokens, words) if len(self.meant) < len(places) else ())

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


def _fluent_text(tokens: Sequence[Token], dropped: Container[int]) -> tuple[str, list[int]]:
    """The text without its dropped tokens, and where each token that is kept starts in it."""
    text, edges, spaced = "", [], False
    for at, (spelling, _, is_punctuation, glued, _, _) in enumerate(tokens):
        if at in dropped:
            edges.append(len(text))
            spaced = spaced or not glued
            continue
        if text and (not glued or (spaced and not is_punctuation)):
            text += " "
        edges.append(len(text))
        text += spelling
        spaced = False
    return text, edges


def _dropped(tokens: Sequence[Token], words: list[Word]) -> set[int]:
    """Disfluent words, and the commas and dashes that set them off."""
    dropped = {at for at, word in enumerate(words) if word.disfluency}
    if all(token.is_punctuation or at in dropped for at, token in enumerate(tokens)):
        return set(range(len(tokens)))
    pauses = [token.is_punctuation and (token.text[0] in ",-–—…" or ".." in token.text) for token in tokens]
    for at in sorted(dropped):
        after = at + 1
        while after < len(tokens) and pauses[after]:
            dropped.add(after)
            after += 1
        # "is, um, here" loses both commas; "Well, the, the end" keeps the first.
        is_aside = words[at].disfluency == "filler" and (
            after == len(tokens) or tokens[after].is_punctuation or after > at + 1
        )
        first = at
        while first and words[first - 1].disfluency == "filler":
            first -= 1
        if is_aside and first and pauses[first - 1]:
            dropped.add(first - 1)
    return dropped
