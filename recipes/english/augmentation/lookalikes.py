"""Generates fluent sentences that look disfluent, since treebanks have too few to set against the real thing."""

from random import Random

from midsentence.text.annotation import FLUENT, ROOT, Labelled, Sentence
from midsentence.training.data.numbers import DIGITS
from recipes.english.augmentation.stock import Stock

Row = tuple[str, str, int, str]  # text, tag, head, relation
_NUMBERS = (*DIGITS[1:], "ten", "twelve", "fifteen", "twenty", "fifty", "3", "8", "25", "100")


def generate(stock: Stock, count: int, seed: int) -> list[Sentence]:
    random = Random(seed)
    kinds = (_marker_as_verb, _emphatic_do, _object_and_possessive, _measure)
    return [random.choice(kinds)(stock, random) for _ in range(count)]


def _sentence(rows: list[Row], verb: int, frame: str, roles: dict[int, str], mood: str = "statement") -> Sentence:
    words = [
        Labelled(at, text, pos=pos, head=head, dep=dep, disfluency=FLUENT)
        for at, (text, pos, head, dep) in enumerate(rows)
    ]
    words[verb] = words[verb]._replace(frame=frame, roles=tuple(roles.items()))
    return Sentence(tuple(words), mood)


def _noun_phrase(stock: Stock, random: Random, at: int, head: int, dep: str) -> list[Row]:
    """Two words, from place `at`."""
    opener = random.choice(("the", "the", "this", "my", "your", "our"))
    first = (opener, "DET", at + 1, "det") if opener[0] == "t" else (opener, "PRON", at + 1, "nmod:poss")
    return [first, (stock.words["thing"].draw(random), "NOUN", head, dep)]


def _marker_as_verb(stock: Stock, random: Random) -> Sentence:
    """ "you know the answer": with an object and no other verb, it is no filler."""
    subject, verb = random.choice((("you", "know"), ("you", "know"), ("i", "mean")))
    rows = [(subject, "PRON", 1, "nsubj"), (verb, "VERB", ROOT, "root"), *_noun_phrase(stock, random, 2, 1, "obj")]
    return _sentence(rows, 1, f"{verb}.01", {0: "ARG0", 3: "ARG1"})


def _emphatic_do(stock: Stock, random: Random) -> Sentence:
    rows = [(random.choice(("i", "we", "you", "they")), "PRON", 2, "nsubj"), ("do", "AUX", 2, "aux")]
    rows += [("do", "VERB", ROOT, "root"), *_noun_phrase(stock, random, 3, 2, "obj")]
    return _sentence(rows, 2, "do.02", {0: "ARG0", 4: "ARG1"})


def _object_and_possessive(stock: Stock, random: Random) -> Sentence:
    verb = stock.verbs["dative"].draw(random)
    rows = [(random.choice(("i", "he", "she", "we", "they")), "PRON", 1, "nsubj"), (verb.past, "VERB", ROOT, "root")]
    rows += [("her", "PRON", 1, "iobj"), ("her", "PRON", 4, "nmod:poss")]
    rows += [(stock.words["thing"].draw(random), "NOUN", 1, "obj")]
    return _sentence(rows, 1, verb.frame, {0: "ARG0", 2: verb.label, 4: "ARG1"})


def _measure(stock: Stock, random: Random) -> Sentence:
    """After a number, "mm" is a unit, even as the last word."""
    verb, unit = stock.verbs["transitive"].draw(random), random.choice(("mm", "mm", "cm", "m"))
    if random.random() < 0.5:
        rows = [*_noun_phrase(stock, random, 0, 4, "nsubj"), ("is", "AUX", 4, "cop")]
        rows += [(random.choice(_NUMBERS), "NUM", 4, "nummod"), (unit, "NOUN", ROOT, "root")]
        return _sentence(rows, 2, "be.01", {1: "ARG1", 4: "ARG2"})
    rows = [(verb.base, "VERB", ROOT, "root"), *_noun_phrase(stock, random, 1, 0, "obj")]
    rows += [(random.choice(("by", "to")), "ADP", 5, "case"), (random.choice(_NUMBERS), "NUM", 5, "nummod")]
    return _sentence([*rows, (unit, "NOUN", 0, "obl")], 0, verb.frame, {2: "ARG1", 5: "ARGM-EXT"}, "command")
