from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from midsentence.text.annotation import FILLER, REPARANDUM, ROOT
from midsentence.text.tokens import Splitter
from midsentence.training.data.noise import Noise
from midsentence.transcripts.labelled import read_treebank
from recipes.english.corpora import plain, treebanks


@given(st.integers(0, 10_000))
def test_noise_keeps_the_labels_of_the_meant_words(kitchen, seed):
    sentences = [
        s._replace(words=tuple(w._replace(disfluency="fluent") for w in s.words)) for s in read_treebank(kitchen)
    ]
    for sentence in sentences:
        varied = Noise(sentences).vary(sentence, 1.0, Random(seed))
        meant = [word for word in varied.words if word.disfluency not in (FILLER, REPARANDUM)]
        kept = {word.key for word in meant}
        assert [(w.key, w.head, w.roles) for w in meant] == [
            (w.key, w.head, w.roles) for w in sentence.words if w.key in kept
        ]
        assert all(word.dep == "det" for word in sentence.words if word.key not in kept)


@pytest.fixture(scope="module")
def ewt(corpora):
    return treebanks.read_ewt(corpora, "dev")


def test_propbank_lines_up_with_the_trees(ewt):
    verbs = [(word, sentence) for sentence in ewt for word in sentence.words if word.pos == "VERB"]
    assert sum(word.roles is not None for word, _ in verbs) > 0.98 * len(verbs)
    agents = [w for verb, s in verbs for w in s.words if (w.key, "ARG0") in (verb.roles or ()) and w.head == verb.key]
    assert sum(word.dep in ("nsubj", "obl:agent") for word in agents) > 0.95 * len(agents)


def test_generated_sentences_are_trees_and_frame_examples_avoid_held_out_text(corpora, ewt):
    pytest.importorskip("lxml")
    from recipes.english.augmentation.stock import DATIVE_CLASSES, Stock
    from recipes.english.augmentation.structures import generate
    from recipes.english.corpora.frames import Frames

    frames = Frames(corpora)
    first = next(frames.examples([])).sentence
    assert next(frames.examples([first])).sentence != first
    stock = Stock(
        [*ewt, *treebanks.read_gum(corpora, spoken=True)], frames.verbs(), frames.in_classes(DATIVE_CLASSES), ()
    )
    for sentence in generate(stock, 500, seed=0):
        heads = {word.key: word.head for word in sentence.words}
        assert list(heads.values()).count(ROOT) == 1
        assert all(head in heads or head == ROOT for head in heads.values())
        assert all(key in heads for word in sentence.words for key, _ in word.roles or ())


def test_disfl_qa_gives_a_mistake_then_an_editing_term(corpora):
    sentences = plain.read_disfl_qa(corpora, Splitter())
    assert len(sentences) > 3000
    for sentence in sentences:
        marked = [word.disfluency for word in sentence.words if word.disfluency != "fluent"]
        assert (marked[0], marked[-1]) == (REPARANDUM, FILLER)
