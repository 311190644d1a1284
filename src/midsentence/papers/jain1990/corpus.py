"""The 1990 network's lexicon and sentences: those that train it, and those that are kept from it."""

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
OVERLONG_COUNTS = {1: 120, 2: 80}


def read_lexicon(file_name: str) -> FeatureLexicon:
    """Today's lexicon, or the one that weights of format 1 were trained with."""
    return FeatureLexicon.from_text((_DATA / file_name).read_text("utf-8"))


LEXICON = read_lexicon("lexicon.txt")


def read_sentences(name: str) -> list[Analysis]:
    """The "paper", "quoted", "development" or "test" sentences."""
    return read_corpus((_DATA / f"{name}_sentences.txt").read_text("utf-8"))


@cache
def training_sentences() -> list[Analysis]:
    """The paper's own sentences, and then a fixed draw from the grammar."""
    grammar = Grammar(LEXICON, Random(1990))
    return read_sentences("paper") + _draw(grammar, COUNTS, lambda sentence: sentence.longest_clause <= PLACES)


@cache
def overlong_sentences() -> list[Analysis]:
    """Sentences with a clause too long to label. Unless it learns these, the mapping splits such a clause in two."""
    grammar = Grammar(LEXICON, Random(1991), modifier_probability=0.5)
    return _draw(grammar, OVERLONG_COUNTS, lambda sentence: sentence.longest_clause > PLACES)


def long_sentences(count: int, lengths: Container[int]) -> list[Analysis]:
    """Untrained sentences, half of one clause and half of two, whose longest clause has one of these `lengths`."""
    trained = {LEXICON.without_ids(sentence.words) for sentence in training_sentences() + overlong_sentences()}

    def is_wanted(sentence: Analysis) -> bool:
        return sentence.longest_clause in lengths and LEXICON.without_ids(sentence.words) not in trained

    return _draw(Grammar(LEXICON, Random(1992), modifier_probability=0.5), {1: count // 2, 2: count // 2}, is_wanted)


def _draw(grammar: Grammar, counts: dict[int, int], is_wanted: Callable[[Analysis], bool]) -> list[Analysis]:
    """No sentence comes twice, and none is one that is kept for testing, even when IDs are ignored."""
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
