"""The stage that puts an unrelated statement before written repairs, which must then reach back no further."""

from random import Random

from midsentence.text.annotation import FLUENT, Sentence
from midsentence.training.data.corpus import Corpus
from midsentence.training.loop import Run

_LONGEST = 12  # words
_OTHERS_SHARE = 0.15  # of the turns with no cancellation, which far outnumber those with one


def add_preambles(run: Run, repairs: list[Corpus], labelled: list[Corpus], words: int, seed: int) -> Corpus:
    """About `words` of turns are drawn. The written ones nearly all start with what a cancellation takes back."""
    random = Random(seed)
    statements = list(filter(_is_plain_statement, Corpus.joined(labelled)))
    sentences: list[Sentence] = []
    for first, *rest in Corpus.joined(repairs).drawn(words if statements else 0, random):
        cancels = any(word.cancels for sentence in (first, *rest) for word in sentence.words)
        if cancels or random.random() < _OTHERS_SHARE:
            preamble = random.choice(statements)._replace(opens_turn=True, prompt=None, complete=True)
            sentences += [preamble, first._replace(opens_turn=False), *rest]
    return Corpus(sentences)


def _is_plain_statement(sentence: Sentence) -> bool:
    """After a request or a promise, a cancellation might take back that too."""
    is_plain = all(w.disfluency == FLUENT and not w.repair and w.status in (None, "statement") for w in sentence.words)
    return is_plain and sentence.mood == "statement" and len(sentence.words) <= _LONGEST
