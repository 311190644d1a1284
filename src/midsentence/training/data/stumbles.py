"""The stumbles of real speech, put into fluent words. They need no tags, so any text can be given them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from midsentence.text.annotation import FILLER, HESITATIONS, NO_VALUE, REPARANDUM, Labelled, Sentence
from midsentence.training.data.conventions import EDITING_TERMS, INTENSIFIERS
from midsentence.training.data.numbers import DIGITS, TEENS, TENS

Words = list[Labelled]
INSERTED = -2  # the key of a word that nothing points to
_NUMBERS = frozenset((*DIGITS, *TEENS, *TENS, "oh", "hundred", "thousand", "double"))
_MEANT_TWICE = frozenset((*INTENSIFIERS, "no", "yes", "yeah", "okay", "ok", "bye", "right", "please", "wait", "had"))
_FUNCTION_TAGS = ("DET", "ADP", "AUX", "SCONJ", "PRON", "PART", "CCONJ")
_OPEN_TAGS = ("DET", "ADP", "AUX", "SCONJ", "PART")  # a phrase that ends in one of these cannot be taken as meant
_STUTTERED = re.compile(r"I$|[b-df-hj-np-tv-z]+(?=[aeiouy])", re.IGNORECASE)
_FILLER_SHARE, _TERM_SHARE = 0.2, 0.14  # of stumbles, and of rewordings


class Stumbler:
    """Draws the words that a speaker says by mistake from tagged sentences."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._continuations: defaultdict[tuple[str, ...], list[Sequence[Labelled]]] = defaultdict(list)
        self._openings: list[Sequence[Labelled]] = []
        self._tags: dict[str, str | None] = {}
        for sentence in sentences:
            words = sentence.words
            texts = [word.text.lower() for word in words]
            self._tags |= {text: word.pos for text, word in zip(texts, words, strict=True) if word.pos}
            if len(words) > 4 and words[0].pos in ("PRON", "AUX", "ADV"):
                self._openings.append(words[:4])
            for at in range(1, len(words)):
                if not words[at].glued and words[at].text.islower():
                    for size in (1, 2):
                        self._continuations[tuple(texts[max(at - size, 0) : at])].append(words[at : at + 2])

    def reword(self, words: Words, random: Random) -> Words:
        """A few words, said first with another continuation: "in a, in the car"."""
        at = word_start(words, random)
        before = tuple(word.text.lower() for word in words[max(at - 2, 0) : at])
        choices = self._continuations.get(before, [])
        choices = choices if len(choices) > 3 else self._continuations.get(before[-1:], [])
        if not at or not choices:
            return words
        wrong = random.choice(choices)[: random.choice((1, 1, 1, 2))]
        is_open = wrong[-1].pos in _OPEN_TAGS or wrong[-1].text in ("my", "your", "our", "their")
        if wrong[0].text == words[at].text.lower() or any(map(_is_number_or_name, wrong)):
            return words
        # With nothing said again, only a small word that another small word replaces can be told for a slip.
        is_slip = len(wrong) == 1 and is_open and self._tags.get(words[at].text.lower()) == wrong[0].pos
        first = _written_start(words, at - random.choice((0, 0, 1, 2) if is_slip else (1, 1, 2, 2, 3)))
        if not is_open and at - first < 2:  # "the salt, the pepper" is a list
            return words
        term = editing_term(random) if random.random() < _TERM_SHARE else []
        return _said_first(words, first, [*words[first:at], *wrong], random, term)

    def omit(self, words: Words, random: Random) -> Words:
        """A phrase, said first without one of its words: "the car, the red car"."""
        first = word_start(words, random)
        said = words[first : first + random.choice((3, 3, 4, 5))]
        if len(said) < 3 or any(word.glued for word in words[first : first + len(said) + 1]):
            return words
        del said[random.randint(1, len(said) - 2)]
        return _said_first(words, first, said, random)

    def restart(self, words: Words, random: Random) -> Words:
        """An opening that is abandoned before it could stand alone."""
        if not self._openings or self._tags.get(words[0].text.lower()) not in _FUNCTION_TAGS:
            return words
        opening = random.choice(self._openings)[: random.randint(2, 4)]
        if opening[-1].pos not in _OPEN_TAGS or any(map(_is_number_or_name, opening[1:])):
            return words
        return _said_first(words, 0, opening, random)


def hesitate(words: Words, random: Random) -> Words:
    at = word_start(words, random)
    before, filler = words[:at], pause(random, 1)
    if at and filler[0].punctuation and not before[-1].punctuation and random.random() < 0.7:
        before[-1] = before[-1]._replace(punctuation=",")
    if not at and words[0].text[0].isupper():
        filler[0] = filler[0]._replace(text=filler[0].text.capitalize())
    return [*before, *filler, *words[at:]]


def repeat(words: Words, random: Random) -> Words:
    """Any words said twice, but those that people mean twice: "four four", "Bora Bora", "very very", "no no"."""
    at = word_start(words, random)
    end = at + random.choices((1, 2, 3, 4), (12, 7, 3, 1))[0]
    while end < len(words) and words[end].glued:
        end += 1
    said = words[at:end]
    is_meant = said[0].text.lower() in _MEANT_TWICE or _is_number_or_name(said[0] if at else said[0]._replace(text="a"))
    if is_meant or said[0].text.lower() in _NUMBERS or len(said) == len(words):
        return words
    return _said_first(words, at, said * random.choices((1, 2), (12, 1))[0], random)


def break_word(words: Words, random: Random) -> Words:
    """A word's first letters, mostly with no hyphen, after which the speaker may go back a few words."""
    at = word_start(words, random)
    text = words[at].text
    if len(text) < 3 or not text.isalpha() or text.lower() in _NUMBERS:
        return words
    fragment = text[: random.randint(1, min(len(text) - 2, 5))]
    first = _written_start(words, at - random.choices((0, 1, 2, 3), (12, 4, 2, 1))[0])
    is_word = fragment.lower() in ("a", "i", "no", "not") or (len(fragment) == 1 and text[0].isupper())
    has_hyphen = is_word or random.random() < 0.35
    broken = words[at]._replace(text=fragment + "-" * has_hyphen)
    return _said_first(words, first, [*words[first:at], broken], random)


def stutter(words: Words, random: Random) -> Words:
    """A word's opening consonants or "I", joined to it by hyphens as captions write them: "w-w-what"."""
    at = word_start(words, random)
    opening = _STUTTERED.match(words[at].text)
    if not opening or words[at].disfluency in (FILLER, REPARANDUM):
        return words
    piece = retracted(words[at]._replace(text=opening[0][: random.randint(1, 2)] + "-"))
    again = [piece._replace(glued=True)] * random.choice((0, 0, 1, 1, 2))
    return [*words[:at], piece, *again, words[at]._replace(glued=True), *words[at + 1 :]]


def _said_first(
    words: Words, at: int, attempt: Sequence[Labelled], random: Random, term: Sequence[Labelled] = ()
) -> Words:
    """`words`, with `attempt` said and taken back before the one at `at`."""
    if any(word.disfluency in (FILLER, REPARANDUM) or word.punctuation for word in attempt[:-1]):
        return words
    if attempt[-1].disfluency in (FILLER, REPARANDUM) or words[at].disfluency in (FILLER, REPARANDUM):
        return words
    old = [retracted(word) for word in attempt]
    old[-1] = old[-1]._replace(punctuation=random.choice((",", "", "", "" if old[-1].text[-1] == "-" else "...")))
    resumed = words[at]
    if not at and resumed.text.istitle() and resumed.text != "I" and resumed.pos != "PROPN":
        resumed = resumed._replace(text=resumed.text.lower())
    return [*words[:at], *old, *pause(random, _FILLER_SHARE), *term, resumed, *words[at + 1 :]]


def _is_number_or_name(word: Labelled) -> bool:
    is_name = word.text[0].isupper() and word.text != "I"
    is_number = word.text.lower() in _NUMBERS or not word.text.replace("'", "").isalpha()
    return is_name or is_number or (word.value or NO_VALUE) != NO_VALUE


def retracted(word: Labelled) -> Labelled:
    disfluency = FILLER if word.disfluency == FILLER else REPARANDUM
    return Labelled(INSERTED, word.text, word.glued, pos=word.pos, disfluency=disfluency)


def editing_term(random: Random) -> Words:
    term = random.choice(EDITING_TERMS[: random.choice((8, len(EDITING_TERMS)))])
    return [Labelled(INSERTED, word, word[0] == "'", disfluency=FILLER) for word in term.replace("'", " '").split()]


def pause(random: Random, chance: float) -> Words:
    if random.random() >= chance:
        return []
    sound = random.choice(HESITATIONS[: random.choice((2, len(HESITATIONS)))])
    punctuation = random.choice((",", ",", ""))
    return [Labelled(INSERTED, sound, punctuation=punctuation, pos="INTJ", dep="discourse", disfluency=FILLER)]


def word_start(words: Words, random: Random) -> int:
    return random.choice([at for at, word in enumerate(words) if not word.glued] or [0])


def _written_start(words: Words, at: int) -> int:
    while at > 0 and words[at].glued:
        at -= 1
    return max(at, 0)
