"""What the networks are trained on, and that what they are tested on stays out of it."""

from functools import cache
from random import Random

import pytest

from midsentence.papers import load_model
from midsentence.papers.analysis import Analysis
from midsentence.papers.experiments import study1989, study1990
from midsentence.papers.experiments.noise import Noise
from midsentence.papers.experiments.scoring import Scorer, clean, is_refused
from midsentence.papers.jain1989 import corpus as corpus1989
from midsentence.papers.jain1989.training import PHRASE_SENTENCES, STRUCTURE_SENTENCES
from midsentence.papers.jain1990 import corpus as corpus1990

CORPORA = {"jain1989": corpus1989, "jain1990": corpus1990}
both = pytest.mark.parametrize("name", CORPORA)


@cache
def study(name):
    return {"jain1989": study1989, "jain1990": study1990}[name].build_study()


def test_1989_has_the_papers_sizes_and_proportions():
    assert (len(corpus1989.LEXICON.words), len(corpus1989.LEXICON.features)) == (40, 7)
    assert (len(PHRASE_SENTENCES), len(STRUCTURE_SENTENCES)) == (9, 18)
    orders = [[block.role for block in sentence.blocks] for sentence in STRUCTURE_SENTENCES]
    assert orders.count(["patient", "action", "agent", "recipient"]) == 1
    assert sum(order[0] == "agent" for order in orders) > 9
    assert sum(sentence.clause_count == 1 for sentence in STRUCTURE_SENTENCES) > 9


def test_1990_has_mostly_single_clauses_and_up_to_three():
    counts = [sentence.clause_count for sentence in corpus1990.training_sentences()]
    assert set(counts) == {1, 2, 3}
    assert counts.count(1) > len(counts) / 2


@pytest.mark.parametrize(
    ("name", "quoted_and_trained"), [("jain1989", {"other IDs"}), ("jain1990", {"Fido", "I know", "other IDs"})]
)
def test_test_sentences_are_novel_even_when_ids_are_ignored(name, quoted_and_trained):
    corpus, quoted = CORPORA[name], study(name).quoted
    without_ids = corpus.LEXICON.without_ids
    trained_on = study(name).trained_on
    seen = {without_ids(sentence.words) for sentence in trained_on}
    held_out = corpus.read_sentences("test") + corpus.read_sentences("development")
    assert [str(sentence) for sentence in held_out if without_ids(sentence.words) in seen] == []
    assert {title for title, case in quoted.items() if without_ids(case.words) in seen} == quoted_and_trained
    assert quoted["other IDs"].answer not in trained_on


@both
def test_no_noisy_case_is_counted_twice(name):
    for cases in study(name).conditions.values():
        assert len({case.speech for case in cases}) == len(cases)


@both
def test_a_change_of_pace_scales_the_silence_too(name):
    for condition, steps in (("words 30% shorter", 7), ("words 30% longer", 13)):
        assert {word.on + word.off for case in study(name).conditions[condition] for word in case.speech} == {steps}


def test_1990_refuses_overlong_clauses_and_not_those_that_fit():
    network = load_model("jain1990").network
    fitting, overlong = (
        sum(is_refused(network, sentence) for sentence in sentences)
        for sentences in study("jain1990").near_capacity.values()
    )
    assert fitting <= 1
    assert overlong >= study1990.LONG_SAMPLE - 1


def test_1990_parses_as_well_with_pauses_though_it_never_heard_one():
    sentences = corpus1990.read_sentences("development")
    noise = Noise(corpus1990.LEXICON, Random(0))
    scorer = Scorer(load_model("jain1990").network)
    with_pauses = scorer.share([noise.silences(sentence) for sentence in sentences], "whole")
    assert with_pauses >= scorer.share(clean(sentences), "whole") - 0.01


@pytest.mark.parametrize(("name", "least"), [("jain1989", 0.7), ("jain1990", 0.85)])
def test_the_bundled_networks_parse_their_test_sets(name, least):
    assert Scorer(load_model(name).network).share(clean(CORPORA[name].read_sentences("test")), "roles") >= least


@both
def test_the_notation_can_be_written_and_read_again(name):
    for sentence in study(name).trained_on[:500]:
        assert Analysis.from_text(str(sentence)) == sentence


@both
def test_learning_units_cannot_tell_words_apart_by_their_ids(name):
    model = load_model(name)
    first, second = (model.trace(text) for text in ("Peter gave the bone to a dog", "Jim promised a mitt to the boy"))
    other_features = model.trace("Peter gave the dog to a bone")
    for role, outputs in first.roles.items():
        assert second.roles[role] == pytest.approx(outputs, abs=1e-3)
        assert other_features.roles[role] != pytest.approx(outputs, abs=1e-3)
