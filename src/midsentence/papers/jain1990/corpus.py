"""The 1990 network's lexicon, its training sentences and its held-out sentences."""

from collections.abc import Callable, Container
from functools import cache
from importlib.resources import files
from random import Random

from midsentence.papers.analysis import Analysis, read_corpus
from midsentence.papers.jain1990.grammar import Grammar
from midsentence.papers.jain1990.phrase_level import BLOCKS
from midsentence.papers.jain1990.routing import PLACES
from midsentence.papers.lexicon import FeatureLexicon

_DATA = files("midsentence.papers.jain1990")
COUNTS = {1: 4000, 2: 1400, 3: 1200}  # of training sentences, by their number of clauses
LONG_COUNTS = {1: 3000, 2: 2400, 3: 200}  # of the further sentences that have a long clause
LONG_MODIFIER_PROBABILITY = 0.5


def read_lexicon(file_name: str) -> FeatureLexicon:
    """Read a bundled lexicon: the current one, or the one that weights of format 1 were trained with."""
    return FeatureLexicon.from_text((_DATA / file_name).read_text("utf-8"))


LEXICON = read_lexicon("lexicon.txt")


def read_sentences(name: str) -> list[Analysis]:
    """Read the "paper", "quoted", "development" or "test" sentences."""
    return read_corpus((_DATA / f"{name}_sentences.txt").read_text("utf-8"))


@cache
def training_sentences() -> list[Analysis]:
    """Return the paper's own sentences, followed by a fixed draw from the grammar."""
    grammar = Grammar(LEXICON, Random(1990))
    return read_sentences("paper") + _draw(grammar, COUNTS, lambda sentence: sentence.longest_clause <= PLACES)


@cache
def structure_sentences() -> list[Analysis]:
    """Return what the Clause Structure level learns: the training sentences, and many with a long clause.

    A clause is refused when the mapping gives it too many phrases, so the mapping must be right on both sides of that
    limit. The training sentences alone have few clauses at the limit, and none beyond it.
    """
    grammar = Grammar(LEXICON, Random(1991), modifier_probability=LONG_MODIFIER_PROBABILITY)
    return training_sentences() + _draw(grammar, LONG_COUNTS, lambda sentence: sentence.longest_clause >= PLACES)


def untrained_long_sentences(count: int, lengths: Container[int]) -> list[Analysis]:
    """Draw sentences, half of one clause and half of two, whose longest clause has one of these `lengths`."""
    trained = {LEXICON.without_ids(sentence.words) for sentence in structure_sentences()}

    def is_wanted(sentence: Analysis) -> bool:
        return sentence.longest_clause in lengths and LEXICON.without_ids(sentence.words) not in trained

    grammar = Grammar(LEXICON, Random(1992), modifier_probability=LONG_MODIFIER_PROBABILITY)
    return _draw(grammar, {1: count // 2, 2: count // 2}, is_wanted)


def _draw(grammar: Grammar, counts: dict[int, int], is_wanted: Callable[[Analysis], bool]) -> list[Analysis]:
    """Draw sentences that differ from one another and from all held-out ones, even when IDs are ignored."""
    held_out = [sentence for name in ("quoted", "development", "test") for sentence in read_sentences(name)]
    taken = {LEXICON.without_ids(sentence.words) for sentence in held_out}
    drawn: list[Analysis] = []
    for clauses, count in counts.items():
        goal = len(drawn) + count
        while len(drawn) < goal:
            sentence = grammar.sentence(clauses)
            features = LEXICON.without_ids(sentence.words)
            if len(sentence.blocks) <= BLOCKS and is_wanted(sentence) and features not in taken:
                taken.add(features)
                drawn.append(sentence)
    grammar.random.shuffle(drawn)
    return drawn
