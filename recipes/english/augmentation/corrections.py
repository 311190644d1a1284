"""Puts corrections into labelled sentences: a wrong value or noun phrase, an editing term, and the right one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from midsentence.editing.repairs import labelled_repairs
from midsentence.text.annotation import (
    FILLER,
    FLUENT,
    HESITATIONS,
    NEW,
    OLD,
    REPARANDUM,
    TERM,
    Labelled,
    Sentence,
    value_spans,
)
from midsentence.training.data.stumbles import INSERTED
from recipes.english.augmentation.stock import Bag

_NUMERIC = ("number", "ordinal", "percent", "money", "quantity", "time", "duration", "code", "date")
_NAMES = ("person", "place", "organisation")
_OPENERS = ("det", "amod", "compound", "nummod", "nmod:poss")
_Term = tuple[tuple[str, bool, str], ...]  # each word's text, whether it is glued, and its punctuation


class Corrector:
    def __init__(self, written: Iterable[Sentence], valued: Iterable[Sentence]) -> None:
        """Editing terms are drawn from `written`, and wrong values from `valued`."""
        terms = Counter[_Term]()
        for sentence in written:
            for repair in labelled_repairs(sentence.words):
                if repair.term and repair.new:
                    term = sentence.words[repair.term.start : repair.term.stop]
                    terms[tuple((word.text, word.glued, word.punctuation) for word in term)] += 1
        self._terms = Bag(Counter({term: count**1.6 for term, count in terms.items() if count > 1}))
        self._values: defaultdict[tuple[object, ...], list[tuple[Labelled, ...]]] = defaultdict(list)
        for sentence in valued:
            for kind, span in value_spans(sentence.words):
                words = sentence.words[span.start : span.stop]
                self._values[_shape(kind, words)].append(words)

    def correct_value(self, sentence: Sentence, random: Random) -> Iterator[Sentence]:
        words, spans = sentence.words, list(value_spans(sentence.words))
        if not spans or not _is_plain(sentence):
            return
        kind, span = random.choice(spans)
        wrong = random.choice(self._values.get(_shape(kind, words[span.start : span.stop]), [()]))
        if not wrong or _spelled(wrong) == _spelled(words[span.start : span.stop]):
            return
        if kind in ("money", "quantity", "duration") and random.random() < 0.5:
            yield from self._correct_amount(sentence, span, len(spans) == 1, random)
            return
        first = span.start
        if first and words[first - 1].dep == "case" and words[first - 1].pos == "ADP" and random.random() < 0.4:
            first -= 1
        family = _NUMERIC if kind in _NUMERIC else _NAMES
        is_alone = sum(other == kind or (other in family and "date" not in (other, kind)) for other, _ in spans) == 1
        old = [*words[first : span.start], *wrong]
        yield from self._corrected(sentence, range(first, span.stop), old, is_alone, random)

    def _correct_amount(self, sentence: Sentence, span: range, is_alone: bool, random: Random) -> Iterator[Sentence]:
        """Only the number is said again, and its unit stays."""
        *number, unit = sentence.words[span.start : span.stop]
        if number and unit.pos == "NOUN" and all(word.pos == "NUM" for word in number):
            wrong = random.choice(self._values.get(_shape("number", tuple(number)), [()]))
            if wrong and _spelled(wrong) != _spelled(number):
                yield from self._corrected(sentence, span[:-1], wrong, is_alone, random)

    def correct_noun(self, sentence: Sentence, reworded: Sentence, random: Random) -> Iterator[Sentence]:
        """`reworded` has other words in some places. The phrase is said again from its article or preposition, since
        "no" before a bare noun is seldom an editing term."""
        words = sentence.words
        changed = [at for at, word in enumerate(words) if word.text.lower() != reworded.words[at].text.lower()]
        if not changed or not _is_plain(sentence):
            return
        first = last = random.choice(changed)
        if words[last].dep in _OPENERS and last + 1 < len(words) and words[last].head == words[last + 1].key:
            last += 1
        while first and words[first - 1].head == words[last].key and words[first - 1].dep in _OPENERS:
            first -= 1
        if first and words[first - 1].dep == "case" and (random.random() < 0.5 or words[first].pos != "DET"):
            first -= 1
        if words[last].pos != "NOUN" or words[first].pos not in ("DET", "ADP", "PRON") or first in changed:
            return
        opening = words[first].text.lower()
        is_alone = words[first].pos == "ADP" and sum(word.text.lower() == opening for word in words) == 1
        yield from self._corrected(sentence, range(first, last + 1), reworded.words[first : last + 1], is_alone, random)

    def _corrected(
        self, sentence: Sentence, right: range, wrong: Iterable[Labelled], may_be_distant: bool, random: Random
    ) -> Iterator[Sentence]:
        words = sentence.words
        before, after = list(words[: right.start]), list(words[right.stop :])
        if words[right.start].glued or (after and after[0].glued):
            return
        old = [_inserted(word.text, word.glued, word.punctuation, OLD) for word in wrong]
        term = [_inserted(*word, TERM) for word in self._terms.draw(random)]
        new = [word._replace(repair=((1, NEW),)) for word in words[right.start : right.stop]]
        if may_be_distant and 0 < len(after) <= 10 and random.random() < 0.55:
            old[-1] = old[-1]._replace(punctuation=new[-1].punctuation)
            new[-1] = new[-1]._replace(punctuation=after[-1].punctuation)
            after[-1] = after[-1]._replace(punctuation=",")
            said = [*before, *old, *after, *term, *new]
        else:
            old[-1] = old[-1]._replace(punctuation=",")
            said = [*before, *old, *term, *new, *after]
        yield sentence._replace(words=tuple(said), opens_turn=True)


def repeat_value(sentence: Sentence, random: Random) -> Iterator[Sentence]:
    """The first words of an amount, date or time are said twice. In a code they would be meant twice."""
    words = sentence.words
    spans = [(kind, span) for kind, span in value_spans(words) if kind not in ("code", "email", "url", "number")]
    if not spans or not _is_plain(sentence):
        return
    kind, span = random.choice(spans)
    said = words[span.start : span.start + random.randint(1, min(len(span), 3))]
    following = words[span.start + len(said) :][:1]
    is_numeral = len(said) == 1 and kind in _NUMERIC  # "twenty twenty" is a year, so one word needs a hesitation
    if said[0].glued or any(word.glued for word in following) or (kind in _NAMES and len(said) == len(span)):
        return
    old = [_inserted(word.text, word.glued, "", OLD) for word in said]
    old[-1] = old[-1]._replace(punctuation=",")
    sound = Labelled(INSERTED, random.choice(HESITATIONS[:5]), punctuation=",", pos="INTJ", disfluency=FILLER)
    pause = [sound] if is_numeral or random.random() < 0.4 else []
    new = [word._replace(repair=((1, NEW),)) for word in said]
    stumbled = *words[: span.start], *old, *pause, *new, *words[span.start + len(said) :]
    yield sentence._replace(words=stumbled, opens_turn=True)


def _shape(kind: str, words: tuple[Labelled, ...]) -> tuple[object, ...]:
    """People put right a value with one of the same form."""
    has_digits = any(character.isdigit() for word in words for character in word.text)
    unit = words[-1].text.lower()[:3] if kind == "quantity" else None
    return kind, has_digits, min(len(words), 4), unit


def _is_plain(sentence: Sentence) -> bool:
    is_fluent = all(word.disfluency == FLUENT and not word.repair for word in sentence.words)
    return is_fluent and bool(sentence.complete) and len(sentence.words) <= 25


def _spelled(words: Iterable[Labelled]) -> list[str]:
    return [word.text.lower() for word in words]


def _inserted(text: str, glued: bool, punctuation: str, part: str) -> Labelled:
    disfluency = REPARANDUM if part == OLD else FILLER
    return Labelled(INSERTED, text, glued, punctuation, disfluency=disfluency, repair=((1, part),))
