"""The papers' corruptions of a sentence. Each gives None if the sentence has nothing to corrupt."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from midsentence.papers.analysis import Analysis
from midsentence.papers.buffers import STEPS_OFF, STEPS_ON, Spoken, speak
from midsentence.papers.experiments.scoring import Case
from midsentence.papers.lexicon import FeatureLexicon

LONGEST_SILENCE = 20  # steps, which is two words
PREPOSITIONS = {"goal", "agency", "locative"}  # their features in 1990
_OTHER_DETERMINER = {"the": "a", "a": "the", "an": "the"}
_AGREEMENT = {"plural", "first", "base", "present"}


def cases(change: Callable[[Analysis], Case | None], sentences: Iterable[Analysis]) -> Iterator[Case]:
    """Apply a change to each sentence, leaving out any result that repeats an earlier one."""
    heard = set()
    for sentence in sentences:
        case = change(sentence)
        if case and case.speech not in heard:
            heard.add(case.speech)
            yield replace(case, original=sentence)


def at_pace(factor: float) -> Callable[[Analysis], Case]:
    """Return a change that makes every word, with the silence after it, last `factor` times as long."""
    on = round(STEPS_ON * factor)
    return _timed(on=on, off=round((STEPS_ON + STEPS_OFF) * factor) - on)


def without_gaps(sentence: Analysis) -> Case:
    """Remove the silence between words, keeping their length."""
    return _timed(on=STEPS_ON, off=0)(sentence)


def _timed(on: int, off: int) -> Callable[[Analysis], Case]:
    return lambda sentence: Case(tuple(Spoken(word, on=on, off=off) for word in sentence.words), sentence)


@dataclass(frozen=True)
class Noise:
    """The corruptions that are drawn at random."""

    lexicon: FeatureLexicon
    random: Random

    def silences(self, sentence: Analysis) -> Case:
        """Add a pause of random length after each word."""
        speech = (Spoken(word, off=STEPS_OFF + self.random.randint(0, LONGEST_SILENCE)) for word in sentence.words)
        return Case(tuple(speech), sentence)

    def without_determiners(self, sentence: Analysis) -> Case | None:
        """Delete one determiner, and each other one with probability 0.5."""
        places = self._places(sentence, {"determiner"})
        if not places:
            return None
        certain = self.random.choice(places)
        return _without(sentence, [place for place in places if place == certain or self.random.random() < 0.5])

    def without_preposition(self, sentence: Analysis) -> Case | None:
        """Delete one preposition."""
        places = [place for place in self._places(sentence, PREPOSITIONS) if not _in_verb_phrase(sentence, place)]
        return _without(sentence, [self.random.choice(places)]) if places else None

    def without_infinitive_to(self, sentence: Analysis) -> Case | None:
        """Delete the "to" of the first infinitive."""
        places = [place for place in self._places(sentence, PREPOSITIONS) if _in_verb_phrase(sentence, place)]
        return _without(sentence, places[:1]) if places else None

    def ahh_before_verb(self, sentence: Analysis) -> Case:
        """Insert "ahh" before a verb, as the 1989 paper does."""
        verbs = [phrase for phrase, block in enumerate(sentence.blocks) if block.role == "action"]
        return _inserted(sentence, self.random.choice(verbs), ("ahh",))

    def ahh_between_phrases(self, sentence: Analysis) -> Case:
        """Insert "ahh" between two phrases, as the 1990 paper does."""
        return _inserted(sentence, self.random.randrange(1, len(sentence.blocks)), ("ahh",))

    def repetition(self, sentence: Analysis) -> Case | None:
        """Repeat the first two words of a noun phrase that has three or more."""
        long = _long_noun_phrases(sentence)
        if not long:
            return None
        phrase = self.random.choice(long)
        return _inserted(sentence, phrase, sentence.blocks[phrase].words[:2])

    def changed_opening(self, sentence: Analysis) -> Case | None:
        """Repeat a phrase's opening, with another determiner the first time: "to the, to a dog"."""
        openings = {phrase: sentence.blocks[phrase].words[:2] for phrase in _long_noun_phrases(sentence)}
        changed = [
            (phrase, false_start)
            for phrase, opening in openings.items()
            if (false_start := tuple(_OTHER_DETERMINER.get(word, word) for word in opening)) != opening
        ]
        return _inserted(sentence, *self.random.choice(changed)) if changed else None

    def ungrammatical_verb(self, sentence: Analysis) -> Case | None:
        """Replace a verb by one that differs only in agreement: "we am", "the dog were", "John eat"."""
        swaps = [
            sentence.with_words(phrase, (other, *block.words[1:]))
            for phrase, block in enumerate(sentence.blocks)
            for other in self.lexicon.words
            if block.role == "action"
            and (difference := self.lexicon.features_of(other) ^ self.lexicon.features_of(block.words[0]))
            and difference <= _AGREEMENT
        ]
        if not swaps:
            return None
        swapped = self.random.choice(swaps)
        return Case.of(swapped)

    def _places(self, sentence: Analysis, features: set[str]) -> list[tuple[int, int]]:
        return [
            (phrase, place)
            for phrase, block in enumerate(sentence.blocks)
            for place, word in enumerate(block.words)
            if features & self.lexicon.features_of(word)
        ]


def _in_verb_phrase(sentence: Analysis, place: tuple[int, int]) -> bool:
    return sentence.blocks[place[0]].role == "action"


def _long_noun_phrases(sentence: Analysis) -> list[int]:
    return [phrase for phrase, block in enumerate(sentence.blocks) if block.role != "action" and len(block.words) > 2]


def _without(sentence: Analysis, places: list[tuple[int, int]]) -> Case:
    for phrase, place in sorted(places, reverse=True):
        words = sentence.blocks[phrase].words
        sentence = sentence.with_words(phrase, words[:place] + words[place + 1 :])
    return Case.of(sentence)


def _inserted(sentence: Analysis, phrase: int, extra: tuple[str, ...]) -> Case:
    """Insert words before a phrase. The wanted parse stays the original one, without them."""
    return Case(speak(sentence.with_words(phrase, extra + sentence.blocks[phrase].words).words), sentence)
