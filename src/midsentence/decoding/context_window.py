"""The words that the context network reads at once, and how ranges of them become results."""

from collections.abc import Sequence
from itertools import pairwise

from midsentence.decoding.segment import MOST_EARLIER_WORDS, Segment
from midsentence.editing.repairs import Repair, repeated_length
from midsentence.results import Correction, Excerpt, Hesitation
from midsentence.text.tokens import Token, end_of, joined, normalise, spell


class ContextWindow:
    """An utterance's words, after some earlier ones. Its ranges count words, and not punctuation."""

    def __init__(self, segment: Segment, earlier: Sequence[Segment] = ()) -> None:
        self._tokens: list[Token] = []
        indices: list[int] = []
        for part in (*earlier, segment):
            indices += [len(self._tokens) + index for index in part.token_indices]
            self._tokens += part.tokens
        self._indices = indices[-len(segment.token_indices) - MOST_EARLIER_WORDS :]
        self.first = len(self._indices) - len(segment.token_indices)  # the utterance's own first word
        self.words = [self._tokens[index] for index in self._indices]
        self.texts = [word.text for word in self.words]
        self.spellings = list(map(normalise, self.texts))
        ends = pairwise([*self._indices, len(self._tokens)])
        self.punctuation = [joined(self._tokens[index + 1 : following]) for index, following in ends]
        self.glued = [bool(at and word.glued and not self.punctuation[at - 1]) for at, word in enumerate(self.words)]

    def is_whole(self, words: range) -> bool:
        """A written word stays or goes whole, but for a stutter such as the "w-" of "w-what"."""
        edges = (edge for edge in (words.start, words.stop) if edge < len(self.words))
        return not any(self.glued[edge] and not self.texts[edge - 1].endswith("-") for edge in edges)

    def excerpt(self, words: range) -> Excerpt:
        tokens = self._tokens[self._indices[words[0]] : self._indices[words[-1]] + 1]
        return Excerpt(start=tokens[0].offset, end=end_of(tokens[-1]), text=spell(tokens))

    def hesitation(self, words: range, probability: float) -> Hesitation:
        return Hesitation(*self.excerpt(words), p=round(probability, 3))

    def correction(self, repair: Repair) -> Correction:
        kind = repair.kind(self.spellings)
        new = repair.new
        if kind == "repeat" and not repair.term:
            length = repeated_length(self.spellings[repair.old.start : repair.old.stop], self.spellings[new.start :])
            new = range(new.start, new.start + length)
        return Correction(
            kind=kind,
            old=self.excerpt(repair.old),
            new=self.excerpt(new) if new else None,
            p=round(repair.p, 3),
            term=self.excerpt(repair.term) if repair.term else None,
        )
