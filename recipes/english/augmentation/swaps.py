"""Makes more turns like those given, by putting other values in the place of theirs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from midsentence.text.annotation import Labelled, Sentence, value_spans
from midsentence.text.tokens import Splitter
from recipes.english.augmentation import spoken_values
from recipes.english.corpora.markup import as_one
from recipes.english.corpora.written import value_turn

_GENERATED_SHARE = {"number": 0.3, "ordinal": 0.5}  # the rest are drawn from corpora, whose sizes are more lifelike


class Swapper:
    def __init__(self, valued: Iterable[Sentence], splitter: Splitter) -> None:
        self._splitter = splitter
        seen: defaultdict[str, dict[str, tuple[Labelled, ...]]] = defaultdict(dict)
        for sentence in valued:
            for kind, span in value_spans(sentence.words):
                words = sentence.words[span.start : span.stop]
                if not words[0].glued:
                    seen[kind][" ".join(word.text.lower() for word in words)] = words
        self._values = {kind: list(values.values()) for kind, values in seen.items()}

    def swap(self, sentence: Sentence, random: Random) -> Sentence:
        """For a sentence with no tree. Whether its turn has ended is no longer known."""
        words = list(sentence.words)
        for kind, span in reversed(list(value_spans(words))):
            if not words[span.start].glued and random.random() < 0.85:
                # The new value is as welcome, and as much a limit, as the old. Its direction is not known.
                stance = {"rejected": words[span.start].rejected, "bound": words[span.start].bound, "hint": None}
                another = self._another(kind, random) or words[span.start : span.stop]
                *inner, last = (word._replace(**stance) for word in another)
                words[span.start : span.stop] = *inner, last._replace(punctuation=words[span.stop - 1].punctuation)
        return as_one([sentence._replace(words=tuple(words), end_of_turn=None)])

    def _another(self, kind: str, random: Random) -> Sequence[Labelled]:
        if kind in spoken_values.KINDS and random.random() < _GENERATED_SHARE.get(kind, 0.75):
            return as_one(value_turn(f"[{kind} {spoken_values.say(kind, random)}]", self._splitter, None)).words
        drawn = random.choice(self._values.get(kind, [()]))
        return [Labelled(0, w.text, w.glued, w.punctuation, disfluency=w.disfluency, value=w.value) for w in drawn]
