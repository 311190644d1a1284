"""The papers' corruptions of a sentence. Each gives None if the sentence has nothing to corrupt."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from midsentence.papers.analysis import Analysis
from midsentence.papers.buffers import STEPS_OFF, STEPS_ON, Spoken, speak
from midsentence.papers.experiments.scoring import Case
from midsentence.papers.lexicon import Lexicon

LONGEST_SILENCE = 20  # steps, which is two words
_AGREEMENT = {"plural", "first", "base", "present"}


def cases(change: Callable[[Analysis], Case | None], sentences: Iterable[Analysis]) -> list[Case]:
    return [case for sentence in sentences if (case := change(sentence))]


@dataclass(frozen=True)
class Noise:
    lexicon: Lexicon
    random: Random

    def shorter_words(self, sentence: Analysis) -> Case:
        return Case([Spoken(word, on=round(STEPS_ON * 0.7)) for word in sentence.words], sentence)

    def longer_words(self, sentence: Analysis) -> Case:
        return Case([Spoken(word, on=round(STEPS_ON * 1.3)) for word in sentence.words], sentence)

    def silences(self, sentence: Analysis) -> Case:
        pauses = [self.random.randint(0, LONGEST_SILENCE) for _ in sentence.words]
        return Case(
            [Spoken(w, off=STEPS_OFF + pause) for w, pause in zip(sentence.words, pauses, strict=True)], sentence
        )

    def without_determiners(self, sentence: Analysis) -> Case | None:
        """One determiner goes for certain, and each other one by the toss of a coin."""
        places = self._places(sentence, "determiner")
        if not places:
            return None
        certain = self.random.choice(places)
        return _without(sentence, [place for place in places if place == certain or self.random.random() < 0.5])

    def without_preposition(self, sentence: Analysis) -> Case | None:
        places = [
            place for place in self._places(sentence, "preposition") if sentence.blocks[place[0]].role != "action"
        ]
        return _without(sentence, [self.random.choice(places)]) if places else None

    def without_infinitive_to(self, sentence: Analysis) -> Case | None:
        places = [
            place for place in self._places(sentence, "preposition") if sentence.blocks[place[0]].role == "action"
        ]
        return _without(sentence, places[:1]) if places else None

    def ahh_before_verb(self, sentence: Analysis) -> Case:
        verbs = [phrase for phrase, block in enumerate(sentence.blocks) if block.role == "action"]
        return _inserted(sentence, self.random.choice(verbs), ("ahh",))

    def ahh_between_phrases(self, sentence: Analysis) -> Case:
        return _inserted(sentence, self.random.randrange(1, len(sentence.blocks)), ("ahh",))

    def repetition(self, sentence: Analysis) -> Case | None:
        """The first two words of a noun phrase, short of its head, are said twice."""
        long = [at for at, block in enumerate(sentence.blocks) if block.role != "action" and len(block.words) > 2]
        if not long:
            return None
        phrase = self.random.choice(long)
        return _inserted(sentence, phrase, sentence.blocks[phrase].words[:2])

    def ungrammatical_verb(self, sentence: Analysis) -> Case | None:
        """A verb gives way to one that differs only in agreement: "we am", "the dog were", "John eat"."""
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
        return Case(speak(swapped.words), swapped)

    def _places(self, sentence: Analysis, feature: str) -> list[tuple[int, int]]:
        return [
            (phrase, place)
            for phrase, block in enumerate(sentence.blocks)
            for place, word in enumerate(block.words)
            if feature in self.lexicon.features_of(word)
        ]


def _without(sentence: Analysis, places: list[tuple[int, int]]) -> Case:
    for phrase, place in sorted(places, reverse=True):
        words = sentence.blocks[phrase].words
        sentence = sentence.with_words(phrase, words[:place] + words[place + 1 :])
    return Case(speak(sentence.words), sentence)


def _inserted(sentence: Analysis, phrase: int, extra: tuple[str, ...]) -> Case:
    """The answer stays the clean parse: the extra words should leave no mark."""
    return Case(speak(sentence.with_words(phrase, extra + sentence.blocks[phrase].words).words), sentence)
