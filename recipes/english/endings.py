"""The stage that mines typed text for turns that only look unfinished, such as "who am I speaking to"."""

from collections import Counter

from midsentence.text.annotation import Sentence
from midsentence.training.data.corpus import Corpus
from midsentence.training.loop import Run

_SELDOM = 0.06  # of a word's uses
_LEAST_USES = 30
_LONGEST = 25  # words
_MOST_ALIKE = 150  # sentences that end in one word


def mine_endings(run: Run, corpora: list[Corpus]) -> Corpus:
    """Whole sentences whose last word seldom ends one. Cutting sentences short teaches only to wait at such words."""
    sentences = list(Corpus.joined(corpora))
    uses = Counter(word.text.lower() for sentence in sentences for word in sentence.words)
    ends = Counter(sentence.words[-1].text.lower() for sentence in sentences)
    mined, taken = [], Counter[str]()
    for sentence in filter(_is_surely_whole, sentences):
        last = sentence.words[-1].text.lower()
        if uses[last] >= _LEAST_USES and ends[last] < _SELDOM * uses[last] and taken[last] < _MOST_ALIKE:
            taken[last] += 1
            mined.append(sentence._replace(opens_turn=False, prompt=None, end_of_turn=1.0, complete=True))
    return Corpus(mined)


def _is_surely_whole(sentence: Sentence) -> bool:
    """A stop after a word or two is often an abbreviation's, or a slip."""
    closings = ("?", "!", ".") if len(sentence.words) > 2 else ("?", "!")
    return len(sentence.words) <= _LONGEST and sentence.words[-1].punctuation in closings
