"""New well-formed sentences made from training sentences, by replacing IDs, a word, a phrase or a clause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from midsentence.papers.analysis import Analysis, Block
from midsentence.papers.experiments.noise import PREPOSITIONS
from midsentence.papers.experiments.scoring import Case
from midsentence.papers.lexicon import FeatureLexicon

# Features that a word may gain or lose with no change to the parse. The networks see them all the same.
_INCIDENTAL = {"mood", "wild", "edible", "written", "mental"}
_TENSES = {"present", "past", "participle", "nonfinite", "resultative"}
_AGREEING = {"animate", "inanimate", "place", "time", "plural", "first"}


class Replacer:
    """Makes new sentences. Each method but `other_ids` returns one that is novel even without IDs, or None."""

    def __init__(self, lexicon: FeatureLexicon, training: Sequence[Analysis], random: Random) -> None:
        self.lexicon, self.training, self.random = lexicon, training, random
        self._seen = {lexicon.without_ids(sentence.words) for sentence in training}

    def _is_novel(self, words: Sequence[str]) -> bool:
        """Whether these words differ from every training sentence even when IDs are ignored."""
        return self.lexicon.without_ids(words) not in self._seen

    def other_ids(self, sentence: Analysis) -> Case:
        """Replace each word by one with the same features, if there is one."""
        features = self.lexicon.features_of
        for phrase, block in enumerate(sentence.blocks):
            twins = [
                [w for w in self.lexicon.words if w != word and features(w) == features(word)] or [word]
                for word in block.words
            ]
            sentence = sentence.with_words(phrase, tuple(map(self.random.choice, twins)))
        return Case.of(sentence)

    def other_word(self, sentence: Analysis) -> Case | None:
        """Replace one word by a word with other features."""
        features = self.lexicon.features_of
        return self._choose(
            sentence.with_words(phrase, (*block.words[:place], other, *block.words[place + 1 :]))
            for phrase, block in enumerate(sentence.blocks)
            for place, word in enumerate(block.words)
            for other in self.lexicon.words
            if _can_replace(features(word), features(other))
        )

    def other_phrase(self, sentence: Analysis) -> Case | None:
        """Replace a noun phrase by one of another length, so that its words fall in other slots."""
        donors = [block for donor in self.random.sample(self.training, 30) for block in donor.blocks]
        return self._choose(
            sentence.with_words(phrase, donor.words)
            for phrase, block in enumerate(sentence.blocks)
            for donor in donors
            if len(donor.words) != len(block.words)
            and self._noun_kind(block)
            and self._noun_kind(block) == self._noun_kind(donor)
        )

    def other_clause(self, sentence: Analysis) -> Case | None:
        """Replace the dependent clause of a two-clause sentence by another that opens in the same way."""
        own = self._dependent_clause(sentence)
        if own is None:
            return None
        return self._choose(
            _splice(sentence, own[0], donor.blocks[other[0]])
            for donor in self.random.sample(self.training, 100)
            if (other := self._dependent_clause(donor)) and other[1] == own[1]
        )

    def _choose(self, sentences: Iterator[Analysis]) -> Case | None:
        novel = [sentence for sentence in sentences if self._is_novel(sentence.words)]
        return Case.of(self.random.choice(novel)) if novel else None

    def _noun_kind(self, block: Block) -> tuple[frozenset[str], ...] | None:
        first, last = self.lexicon.features_of(block.words[0]), self.lexicon.features_of(block.words[-1])
        if "noun" not in last or "pronoun" in last:
            return None
        return first & PREPOSITIONS, last & _AGREEING

    def _dependent_clause(self, sentence: Analysis) -> tuple[slice, object] | None:
        """Return the dependent clause's span, and the properties that its replacement must share."""
        if len(sentence.links) != 1 or any(block.modifies is not None for block in sentence.blocks):
            return None
        link, features = sentence.links[0], self.lexicon.features_of
        members = [phrase for phrase, block in enumerate(sentence.blocks) if block.clause == link.clause]
        opening = features(sentence.blocks[members[0]].words[0]) & {"relative", "conjunction", *PREPOSITIONS}
        is_infinitive = any(block.role == "action" and block.words[0] == "to" for block in sentence.blocks)
        antecedent = features(sentence.blocks[link.target].words[-1]) & _AGREEING if link.kind == "relative" else None
        return slice(members[0], members[-1] + 1), (link.clause, link.kind, opening, is_infinitive, antecedent)


def _can_replace(old: frozenset[str], new: frozenset[str]) -> bool:
    """Whether the new word has a related meaning, or is the past tense for a present one."""
    to_past = "present" in old and "past" in new
    return old != new and old ^ new <= _INCIDENTAL | (_TENSES if to_past else set())


def _splice(sentence: Analysis, span: slice, blocks: tuple[Block, ...]) -> Analysis:
    return replace(sentence, blocks=sentence.blocks[: span.start] + blocks + sentence.blocks[span.stop :])
