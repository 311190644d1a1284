import pytest

from midsentence.text.annotation import ROOT, Labelled, Sentence
from midsentence.text.tokens import Splitter
from recipes.english.corpora.plain import sentences_of

pytest.importorskip("torch")

from midsentence.training.data.corpus import Corpus
from recipes.english.endings import mine_endings
from recipes.english.moods import mend_moods


def typed(*lines):
    return Corpus(sentences_of(lines, Splitter(), typed=True))


def test_only_whole_sentences_that_end_in_an_unlikely_word_are_mined():
    usual = ["We walked to the shop."] * 60
    (mined,) = mine_endings(None, [typed(*usual, "Who did you write to?", "I was about to", "Go to.")])
    assert (mined.words[0].text, mined.end_of_turn, mined.complete) == ("Who", 1.0, True)


def labelled_a_question(tree, closing):
    """Each word of `tree` has its relation to the root."""
    pairs = [word.split("/") for word in tree.split()]
    root = [dep for _, dep in pairs].index("root")
    words = [
        Labelled(key, text, pos="AUX" if dep in ("aux", "cop") else "X", head=ROOT if key == root else root, dep=dep)
        for key, (text, dep) in enumerate(pairs)
    ]
    return Sentence((*words[:-1], words[-1]._replace(punctuation=closing)), mood="question")


@pytest.mark.parametrize(
    ("tree", "closing", "mood"),
    [
        ("is/cop it/nsubj open/root", "", "question"),
        ("who/nsubj called/root", "", "question"),
        ("it/nsubj is/cop open/root", "?", "question"),
        ("it/nsubj is/cop open/root", "", "statement"),
        ("two/nummod teas/root", "", "fragment"),
        ("do/aux come/root", "", None),
    ],
)
def test_a_question_needs_its_mark_or_its_form(tree, closing, mood):
    (sentence,) = mend_moods(None, {"talk": [Corpus([labelled_a_question(tree, closing)])]})["talk"]
    assert sentence.mood == mood


def test_text_in_which_only_questions_have_a_mood_teaches_none():
    mended = mend_moods(None, {"talk": [typed("Is it open?", "It is.")]})["talk"]
    assert [sentence.mood for sentence in mended] == [None, None]
