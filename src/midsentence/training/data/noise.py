"""Makes labelled English sound spoken: hesitations, repairs, lost words and misheard words, with the labels kept."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from random import Random

from midsentence.text.annotation import FILLER, FLUENT, HESITATIONS, NO_VALUE, REPARANDUM, Labelled, Sentence
from midsentence.training.data.conventions import EDITING_TERMS
from midsentence.training.data.numbers import spell_numbers

Words = list[Labelled]
INSERTED = -2  # the key of a word that nothing points to
_CORRECTABLE = ("NOUN", "PROPN", "NUM", "ADJ", "VERB", "ADV", "PRON")
_OPENERS = ("case", "det", "amod", "compound", "nummod", "nmod:poss", "advmod", "aux", "mark")
_FUNCTION_WORDS = ("DET", "ADP", "AUX", "SCONJ")
_STUMBLED_OVER = (*_FUNCTION_WORDS, "PRON", "PART", "CCONJ")  # other words, said twice, are often meant twice
_INTENSIFIERS = ("very", "really", "so", "much", "far", "way", "many", "long", "super")


class Noise:
    """Draws its wrong words from the sentences that it is given."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._alike: defaultdict[tuple[str | None, ...], list[str]] = defaultdict(list)
        self._openings: list[tuple[Labelled, ...]] = []
        for sentence in sentences:
            if len(sentence.words) > 4 and sentence.words[0].pos == "PRON":
                self._openings.append(sentence.words[:4])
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
            repairs = {_repeat: 22, self._rephrase: 12, self._correct: 8, _break_word: 6, self._restart: 4}
            words = _with_faults(words, {_hesitate: 28, **repairs, _lose_words: 15, self._mishear: 4}, random)
        return sentence._replace(words=tuple(words))

    def stumble(self, sentence: Sentence, rate: float, random: Random) -> Sentence:
        """`vary` for the repair network. It makes no corrections, which would teach that every "no" marks one."""
        words = list(sentence.words)
        if random.random() < rate:
            words = _with_faults(words, {_hesitate: 50, _repeat: 28, _break_word: 16, self._restart: 6}, random)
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
        mistake = [_retracted(w._replace(text=other) if w is target else w) for w in words[first : last + 1]]
        # With no editing term, only a repeated opening shows that the phrase starts again.
        unmarked = first < wrong and random.random() < 0.2
        term = [] if unmarked else _fillers(random.choice(EDITING_TERMS[: random.choice((8, len(EDITING_TERMS)))]))
        return [*words[:first], *mistake, *_pause(random, 0.7 if unmarked else 0.3), *term, *words[first:]]

    def _rephrase(self, words: Words, random: Random) -> Words:
        """A rough copy with no editing term, which has another last word, or lacks one: "in a, in the car"."""
        at = _word_start(words, random)
        said = words[at : at + random.choices((2, 3, 4, 5), (8, 6, 3, 1))[0]]
        is_meant = all(word.pos in ("NUM", "INTJ") for word in said) or any(w.disfluency != FLUENT for w in said)
        if len(said) < 2 or at + len(said) == len(words) or is_meant:
            return words
        if len(said) > 2 and not said[2].glued and random.random() < 0.35:
            del said[1]
        elif said[-1].pos in _FUNCTION_WORDS and not said[-1].glued:  # a phrase that is open cannot be taken as meant
            said[-1] = said[-1]._replace(text=self._another(said[-1], None, random))
        return [*words[:at], *map(_retracted, said), *_pause(random, 0.3), *words[at:]]

    def _restart(self, words: Words, random: Random) -> Words:
        if not self._openings or words[0].pos not in ("PRON", "AUX", "DET"):
            return words
        opening = random.choice(self._openings)[: random.randint(2, 3)]
        if opening[-1].pos not in ("AUX", "DET", "ADP", "PART"):  # otherwise it could be a whole clause
            return words
        return [*map(_retracted, opening), *_pause(random, 0.5), *words]

    def _mishear(self, words: Words, random: Random) -> Words:
        at = random.randrange(len(words))
        alike = self._alike.get(("sound", words[at].text[:3].lower()))
        if not alike or words[at].glued or not _is_plain(words[at]) or words[at].pos in ("PART", "INTJ", "ADV"):
            return words
        return [*words[:at], words[at]._replace(text=random.choice(alike), frame=None), *words[at + 1 :]]


def _with_faults(words: Words, faults: dict[Callable[[Words, Random], Words], int], random: Random) -> Words:
    """A sentence that has a repair of its own only gains a hesitation."""
    if any(word.repair for word in words):
        return _hesitate(words, random)
    count = 1 + int(random.expovariate(1) * min(len(words) / 8, 2))
    for fault in random.choices(list(faults), list(faults.values()), k=count):
        words = fault(words, random)
    return words


def _is_plain(word: Labelled) -> bool:
    return word.disfluency == FLUENT and word.value in (None, NO_VALUE)


def _retracted(word: Labelled) -> Labelled:
    disfluency = FILLER if word.disfluency == FILLER else REPARANDUM
    return Labelled(INSERTED, word.text, word.glued, pos=word.pos, disfluency=disfluency)


def _fillers(text: str) -> Words:
    return [Labelled(INSERTED, word, word[0] == "'", disfluency=FILLER) for word in text.replace("'", " '").split()]


def _pause(random: Random, chance: float) -> Words:
    if random.random() >= chance:
        return []
    sound = random.choice(HESITATIONS[: random.choice((2, len(HESITATIONS)))])
    punctuation = random.choice((",", ",", ""))
    return [Labelled(INSERTED, sound, punctuation=punctuation, pos="INTJ", dep="discourse", disfluency=FILLER)]


def _word_start(words: Words, random: Random) -> int:
    return random.choice([at for at, word in enumerate(words) if not word.glued] or [0])


def _hesitate(words: Words, random: Random) -> Words:
    at = _word_start(words, random)
    before, filler = words[:at], _pause(random, 1)
    if at and filler[0].punctuation and not before[-1].punctuation and random.random() < 0.7:
        before[-1] = before[-1]._replace(punctuation=",")
    if not at and words[0].text[0].isupper():
        filler[0] = filler[0]._replace(text=filler[0].text.capitalize())
    return [*before, *filler, *words[at:]]


def _repeat(words: Words, random: Random) -> Words:
    at = _word_start(words, random)
    end = at + random.choices((1, 2, 3, 4), (10, 8, 3, 1))[0]
    while end < len(words) and words[end].glued:
        end += 1
    said = words[at:end]
    # People mean these twice: "four four", "very very", "no no".
    meant = said[0].pos not in _STUMBLED_OVER or len(said) == len(words) or (said[0].value or NO_VALUE) != NO_VALUE
    if meant or said[0].text.lower() == "no" or any(word.disfluency in (FILLER, REPARANDUM) for word in said):
        return words
    if len(said) > 1 and said[-1].text.lower() in ("a", "the") and random.random() < 0.5:
        said[-1] = said[-1]._replace(text="the" if said[-1].text.lower() == "a" else "a")
    attempt = [*map(_retracted, said)]
    attempt[-1] = attempt[-1]._replace(punctuation=random.choice((",", "")))
    return [*words[:at], *attempt, *_pause(random, 0.3), *words[at:]]


def _break_word(words: Words, random: Random) -> Words:
    at = _word_start(words, random)
    text, first = words[at].text, max(at - random.randint(0, 2), 0)
    if len(text) < 4 or not text.isalpha() or words[first].glued:
        return words
    fragment = text[: random.randint(1, min(len(text) - 2, 5))]
    # With no hyphen, only what is no word itself can be told for a fragment.
    is_bare = (
        len(fragment) > 3 and len(text) > 7 and fragment[-1] not in "aeiouy" and first < at and random.random() < 0.5
    )
    broken = words[at]._replace(text=fragment + "-" * (not is_bare))
    return [*words[:first], *map(_retracted, [*words[first:at], broken]), *_pause(random, 0.2), *words[first:]]


def _lose_words(words: Words, random: Random) -> Words:
    heads = {word.head for word in words}

    def is_lost(word: Labelled) -> bool:
        chance = 0.6 if word.text.lower() in ("a", "an", "the") else 0.04 if word.dep in ("case", "mark") else 0
        return word.key not in heads and random.random() < chance

    return [word for word in words if not is_lost(word)] or words


def _emphasise(words: Words) -> Words:
    """ "very very cold" is fluent."""
    for at, word in enumerate(words[:-1]):
        if word.text.lower() in _INTENSIFIERS and word.dep in ("advmod", "amod") and word.head == words[at + 1].key:
            return [*words[:at], word._replace(key=INSERTED, punctuation=""), *words[at:]]
    return words
