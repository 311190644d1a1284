"""A fluent utterance's tree, in the form that phrases and clauses are read from."""

from midsentence.decoding.segment import Segment
from midsentence.results import Word


class Tree:
    """Its indices are token indices. `spoken` and `children` leave out punctuation."""

    __slots__ = ("children", "edges", "relations", "spoken", "text", "words")

    def __init__(self, segment: Segment, words: list[Word], relations: list[str]) -> None:
        """`relations` are universal ones, without their subtypes."""
        self.spoken, self.words, self.relations = segment.token_indices, words, relations
        children: list[list[int]] = [[] for _ in words]
        for index in self.spoken:
            if (head := words[index].head) is not None:
                children[head].append(index)
        text, edges = "", []  # edges: where each token starts in the text
        for token in segment.tokens:
            if text and not token.glued:
                text += " "
            edges.append(len(text))
            text += token.text
        self.children, self.text, self.edges = children, text, edges

    def extent(self, top: int) -> tuple[int, int]:
        """The first and last word of a subtree."""
        children, first, last = self.children, top, top
        while (under := children[first]) and under[0] < first:
            first = under[0]
        while (under := children[last]) and under[-1] > last:
            last = under[-1]
        return first, last

    def quote(self, first: int, last: int) -> str:
        """The speaker's spelling of the words from `first` to `last`."""
        return self.text[self.edges[first] : self.edges[last] + len(self.words[last].text)]
