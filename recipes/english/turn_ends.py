"""The stage that labels whole turns by rule, where there is no teacher to do it."""

from midsentence.annotation import NONE, Sentence
from midsentence.training.data.corpus import Corpus
from midsentence.training.loop import Run
from recipes.english.corpora.answers import may_have_act


def as_finished(run: Run, corpora: list[Corpus]) -> Corpus:
    """For turns that were typed or written whole. A swapped code may be too short for its prompt, so it is left."""
    corpus, labelled = Corpus.joined(corpora), list[Sentence]()
    for block in corpus.blocks(1):
        *before, last = corpus[block.start : block.stop]
        texts = [" ".join(word.text for word in sentence.words) for sentence in (*before, last)]
        if last.act is None and not any(map(may_have_act, texts)):
            last = last._replace(act=NONE)
        if last.end_of_turn is None and not any(word.value == "I-code" for word in last.words):
            last = last._replace(end_of_turn=1.0)
        labelled += [*before, last]
    return Corpus(labelled)
