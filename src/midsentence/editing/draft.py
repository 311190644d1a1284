"""Applies hesitations and corrections to a speaker's words, and mends the punctuation around them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from midsentence.results import Correction, Excerpt, Hesitation, Utterance, Word
from midsentence.text.tokens import end_of

Cause = Correction | Hesitation
_STOPS, _PAUSES = ".!?。！？", ",;:-–—…，、"
_OPENING = "([{“‘«¿¡"


def is_stop(word: Word) -> bool:
    """Whether it is punctuation that ends a sentence."""
    return word.pos == "PUNCT" and word.text[-1] in _STOPS and ".." not in word.text


def _is_pause(word: Word) -> bool:
    return word.pos == "PUNCT" and (word.text[0] in _PAUSES or ".." in word.text)


class Draft:
    """Each word has a slot, which it leaves when it is removed or moved. All indices count in `words`."""

    def __init__(
        self,
        words: Sequence[Word],
        hesitations: Iterable[Hesitation],
        corrections: Iterable[Correction],
        always_move: bool = False,
    ) -> None:
        """A correction whose old words are not among `words` is passed over.

        With `always_move`, new words go to the old ones' slot even where removing the old ones would give that order.
        """
        self.words, self._always_move = words, always_move
        self.slots = [[index] for index in range(len(words))]  # the words that now stand at each word's place
        self.causes: dict[int, Cause] = {}  # of each slot that has changed
        self._offsets = [word.offset for word in words]
        self._slot_of: list[int | None] = list(range(len(words)))
        for hesitation in hesitations:
            self._drop_hesitation(hesitation)
        for correction in corrections:
            self._correct(correction)

    def order(self) -> list[int]:
        """The words and punctuation that stay, as they were meant."""
        return [index for slot in self.slots for index in slot]

    def _indices(self, excerpt: Excerpt | Hesitation) -> range:
        return range(bisect_left(self._offsets, excerpt.start), bisect_left(self._offsets, excerpt.end))

    def _kept(self, indices: Iterable[int]) -> list[int]:
        return [index for index in indices if self._slot_of[index] is not None]

    def _remove(self, indices: Iterable[int], cause: Cause) -> None:
        for index in indices:
            if (slot := self._slot_of[index]) is not None:
                self.slots[slot].remove(index)
                self.causes[slot], self._slot_of[index] = cause, None

    def _neighbours(self, index: int, step: int) -> tuple[list[int], int | None]:
        """The stops and pauses that stand on one side of a word, and what stands beyond them."""
        found: list[int] = []
        index += step
        while 0 <= index < len(self.words):
            for kept in self.slots[index][::step]:
                if not (is_stop(self.words[kept]) or _is_pause(self.words[kept])):
                    return found, kept
                found.append(kept)
            index += step
        return found, None

    def _has_stop(self, indices: Iterable[int]) -> bool:
        return any(is_stop(self.words[index]) for index in indices)

    def _drop_hesitation(self, hesitation: Hesitation) -> None:
        self._drop_aside(self._indices(hesitation), hesitation)

    def _drop_aside(self, indices: range, cause: Cause) -> None:
        """Remove words with the punctuation that set them off: "is, um, here" loses both commas."""
        before, previous = self._neighbours(indices[0], -1)
        after, following = self._neighbours(indices[-1], 1)
        self._remove(indices, cause)
        if previous is None or self._has_stop(before):
            self._remove(after, cause)
        elif following is None or self._has_stop(after):
            self._remove(before, cause)
        elif after:
            self._remove(after, cause)
            tags = self.words[previous].pos, self.words[following].pos
            if tags[0] != "INTJ" and tags != ("NUM", "NUM"):  # "Yes, um, two, um, three" needs its commas
                self._remove(before, cause)

    def _correct(self, correction: Correction) -> None:
        if not self.words or correction.old.start < self._offsets[0]:
            return
        old = self._indices(correction.old)
        if not self._kept(old):
            return
        term = self._indices(correction.term) if correction.term else range(0)
        new = self._indices(correction.new) if correction.new else range(0)
        if correction.kind == "cancel":
            self._drop_aside(term, correction)
            self._drop_aside(old, correction)
        elif new and term and (self._always_move or self._must_move(old, term, new)):
            self._move(old, term, new, correction)
        else:
            last = max(old.stop, term.stop) - 1
            self._remove([*range(old.start, last + 1), *self._neighbours(last, 1)[0]], correction)

    def _must_move(self, old: range, term: range, new: range) -> bool:
        """Otherwise it is enough to remove all from the old words to the new."""
        between = self._kept(range(old.stop, term.start))
        if any(self._slot_of[index] != index for index in self._kept(old)):
            return True
        if any(not (is_stop(self.words[index]) or _is_pause(self.words[index])) for index in between):
            return True
        after, following = self._neighbours(new[-1], 1)
        return self._has_stop(between) and (following is None or self._has_stop(after))  # a question keeps its mark

    def _move(self, old: range, term: range, new: range, correction: Correction) -> None:
        before, _ = self._neighbours(term[0], -1)
        after, _ = self._neighbours(new[-1], 1)
        first, moved = self._kept(old)[0], self._kept(new)
        slot = self._slot_of[first]
        assert slot is not None
        place = self.slots[slot].index(first)
        self._remove([*old, *range(term.start, new.stop)], correction)
        self._remove(after if self._has_stop(before) else before, correction)
        self.slots[slot][place:place] = moved
        for index in moved:
            self._slot_of[index] = slot
        if moved and self.words[moved[-1]].text.endswith("."):  # the dot of "p.m." also ends its sentence
            self._remove(
                [index for index in self._neighbours(old[-1], 1)[0] if self.words[index].text == "."], correction
            )

    def spaced(self) -> list[tuple[int, bool]]:
        """`order`, with whether a space comes before each."""
        words, found = self.words, list[tuple[int, bool]]()
        for slot, indices in enumerate(self.slots):
            for index in indices:
                if not found:
                    is_spaced = False
                elif index == (previous := found[-1][0]) + 1 or words[index].pos == "PUNCT":
                    is_spaced = self._follows_space(index)
                elif words[previous].pos == "PUNCT" and self._opens(previous):
                    is_spaced = False
                else:
                    is_clitic = slot == index and not self._follows_space(index) and words[index - 1].pos != "PUNCT"
                    is_spaced = not is_clitic
                found.append((index, is_spaced))
        return found

    def _follows_space(self, index: int) -> bool:
        return index == 0 or end_of(self.words[index - 1]) < self.words[index].offset

    def _opens(self, index: int) -> bool:
        is_quote = self.words[index].text in "\"'" and self._follows_space(index)
        return is_quote or self.words[index].text in _OPENING


def draft_of(utterances: Sequence[Utterance], always_move: bool = False) -> Draft:
    """Of one speaker's consecutive utterances."""
    return Draft(
        words=[word for utterance in utterances for word in utterance.words],
        hesitations=[hesitation for utterance in utterances for hesitation in utterance.hesitations],
        corrections=[correction for utterance in utterances for correction in utterance.corrections],
        always_move=always_move,
    )
