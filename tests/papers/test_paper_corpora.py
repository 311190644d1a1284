"""What the networks are trained on, and that what they are tested on stays out of it."""

import pytest

from midsentence.papers import load_model
from midsentence.papers.analysis import Analysis
from midsentence.papers.experiments import study1989, study1990
from midsentence.papers.jain1989 import training as training1989
from midsentence.papers.jain1990 import training as training1990

TRAINING_1989 = training1989.PHRASE_SENTENCES + training1989.STRUCTURE_SENTENCES


def test_1989_has_the_papers_sizes():
    assert (len(training1989.LEXICON.words), len(training1989.LEXICON.features)) == (40, 7)
    assert (len(training1989.PHRASE_SENTENCES), len(training1989.STRUCTURE_SENTENCES)) == (9, 18)
    orders = [[block.role for block in sentence.blocks] for sentence in training1989.STRUCTURE_SENTENCES]
    assert orders.count(["patient", "action", "agent", "recipient"]) == 1


def test_1990_has_over_200_sentences_of_up_to_three_clauses():
    assert len(training1990.SENTENCES) > 200
    assert {sentence.clause_count for sentence in training1990.SENTENCES} == {1, 2, 3}


@pytest.mark.parametrize(
    ("study", "training", "trained_on"),
    [(study1989, TRAINING_1989, {"other IDs"}), (study1990, training1990.SENTENCES, {"Fido", "I know", "other IDs"})],
    ids=["1989", "1990"],
)
def test_test_sentences_are_novel_even_when_ids_are_ignored(study, training, trained_on):
    without_ids = study.LEXICON.without_ids
    seen = {without_ids(sentence.words) for sentence in training}
    assert not seen & {without_ids(sentence.words) for sentence in study.UNSEEN}
    assert {name for name, case in study.QUOTED.items() if without_ids(case.text.split()) in seen} == trained_on
    assert study.QUOTED["other IDs"].answer not in training


def test_the_notation_can_be_written_and_read_again():
    for sentence in TRAINING_1989 + training1990.SENTENCES:
        assert Analysis.from_text(str(sentence)) == sentence


@pytest.mark.parametrize("name", ["jain1989", "jain1990"])
def test_learning_units_cannot_tell_words_apart_by_their_ids(name):
    model = load_model(name)
    first, second = (model.trace(text) for text in ("Peter gave the bone to a dog", "Jim promised a mitt to the boy"))
    other_features = model.trace("Peter gave the dog to a bone")
    for role, outputs in first.roles.items():
        assert second.roles[role] == pytest.approx(outputs, abs=1e-3)
        assert other_features.roles[role] != pytest.approx(outputs, abs=1e-3)
