"""Makes labelled English sound spoken: hesitations, repairs, lost words and misheard words, with the labels kept."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random

from midsentence.text.annotation import FLUENT, NO_VALUE, Labelled, Sentence
from midsentence.training.data.conventions import INTENSIFIERS
from midsentence.training.data.numbers import spell_numbers
from midsentence.training.data.stumbles import (
    INSERTED,
    Stumbler,
    Words,
    break_word,
    editing_term,
    hesitate,
    pause,
    repeat,
    retracted,
    stutter,
)

Faults = dict[Callable[[Words, Random], Words], int]  # with how often each is tried
_CORRECTABLE = ("NOUN", "PROPN", "NUM", "ADJ", "VERB", "ADV", "PRON")
_OPENERS = ("case", "det", "amod", "compound", "nummod", "nmod:poss", "advmod", "aux", "mark")


class Noise:
    """Draws its wrong words from the sentences that it is given."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._alike: defaultdict[tuple[str | None, ...], list[str]] = defaultdict(list)
        stumbler = Stumbler(sentences)
        self._stumbles: Faults = {hesitate: 25, repeat: 26, break_word: 20, stumbler.reword: 45}
        self._stumbles |= {stumbler.omit: 9, stumbler.restart: 14, stutter: 3}
        for sentence in sentences:
            for before, word in zip(sentence.words, sentence.words[1:], strict=False):
                if word.text.isalpha() and not word.glued:
                    for context in ((word.pos,), (word.pos, before.text.lower()), ("sound", word.text[:3].lower())):
                        self._alike[context].append(word.text)

    def vary(self, sentence: Sentence, rate: float, random: Random) -> Sentence:
        """With probability `rate`, a disfluent or misheard version. Fluent variation is always possible."""
        words = list(sentence.words)
        if random.random() < 0.5:
            words = spell_numbers(words, random)
        if random.random() < 0.15:
            words = _emphasise(words)
        if random.random() < rate:
            words = _with_faults(words, self._stumbles | {self._correct: 8, _lose_words: 18, self._mishear: 5}, random)
        return sentence._replace(words=tuple(words))

    def stumble(self, sentence: Sentence, rate: float, random: Random) -> Sentence:
        """`vary` for the context network. It makes no corrections, which would teach that every "no" marks one."""
        words = list(sentence.words)
        if random.random() < rate:
            words = _with_faults(words, self._stumbles, random)
        return sentence._replace(words=tuple(words))

    def _another(self, word: Labelled, before: Labelled | None, random: Random) -> str:
        """A word with the same tag, and one that has followed `before` if enough have."""
        alike = self._alike.get((word.pos, before.text.lower()), []) if before else []
        return random.choice(alike if len(alike) > 5 else self._alike.get((word.pos,), [word.text]))

    def _correct(self, words: Words, random: Random) -> Words:
        """ "to the plumber, no sorry, to the painter": a phrase said with one wrong word, then again."""
        places = [at for at, w in enumerate(words) if w.pos in _CORRECTABLE and _is_plain(w) and not w.glued]
        if not places:
            return words
        weights = [3 if words[at].pos in ("NOUN", "PROPN", "NUM") else 1 for at in places]
        first = last = wrong = random.choices(places, weights)[0]
        target = words[wrong]
        for ahead in (1, 2):
            if wrong + ahead < len(words) and words[wrong + ahead].key == target.head and random.random() < 0.6:
                last = wrong + ahead
        while first and words[first - 1].dep in _OPENERS and words[first - 1].head in (target.key, words[last].key):
            if random.random() < 0.2:
                break
            first -= 1
        if random.random() < 0.15:
            first = max(first - random.randint(1, 3), 0)
        other = self._another(target, words[wrong - 1] if wrong else None, random)
        if words[first].glued or other.lower() == target.text.lower():
            return words
        mistake = [retracted(w._replace(text=other) if w is target else w) for w in words[first : last + 1]]
        # With no editing term, only a repeated opening shows that the phrase starts again.
        unmarked = first < wrong and random.random() < 0.2
        term = [] if unmarked else editing_term(random)
        return [*words[:first], *mistake, *pause(random, 0.7 if unmarked else 0.3), *term, *words[first:]]

    def _mishear(self, words: Words, random: Random) -> Words:
        at = random.randrange(len(words))
        alike = self._alike.get(("sound", words[at].text[:3].lower()))
        if not alike or words[at].glued or not _is_plain(words[at]) or words[at].pos in ("PART", "INTJ", "ADV"):
            return words
        return [*words[:at], words[at]._replace(text=random.choice(alike), frame=None), *words[at + 1 :]]


def _with_faults(words: Words, faults: Faults, random: Random) -> Words:
    """A sentence that has a repair of its own gains only a hesitation, or a stumble well before that repair."""
    repaired = next((at for at, word in enumerate(words) if word.repair), None)
    if repaired is not None:
        if repaired < 3 or words[repaired - 1].glued or random.random() < 0.3:
            return hesitate(words, random)
        return [*_with_faults(words[: repaired - 1], faults, random), *words[repaired - 1 :]]
    count = 1 + int(random.expovariate(1) * min(len(words) / 8, 2))
    for fault in random.choices(list(faults), list(faults.values()), k=count):
        words = fault(words, random)
    return words


def _is_plain(word: Labelled) -> bool:
    return word.disfluency == FLUENT and word.value in (None, NO_VALUE)


def _lose_words(words: Words, random: Random) -> Words:
    heads = {word.head for word in words}

    def is_lost(word: Labelled) -> bool:
        chance = 0.6 if word.text.lower() in ("a", "an", "the") else 0.04 if word.dep in ("case", "mark") else 0
        return word.key not in heads and random.random() < chance

    return [word for word in words if not is_lost(word)] or words


def _emphasise(words: Words) -> Words:
    """ "very very cold" is fluent."""
    for at, word in enumerate(words[:-1]):
        if word.text.lower() in INTENSIFIERS and word.dep in ("advmod", "amod") and word.head == words[at + 1].key:
            return [*words[:at], word._replace(key=INSERTED, punctuation=""), *words[at:]]
    return words
