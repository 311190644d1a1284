"""Models of format 1, as the first release wrote them, keep working."""

import subprocess
from pathlib import Path

import pytest
from sentences import SENTENCES, assert_well_formed

import midsentence
from midsentence.engine.model_file import read_model
from midsentence.evaluation import evaluate
from midsentence.transcripts.labelled import read_treebank

RELEASED = "646467e:src/midsentence/english/english.midsentence"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    shown = subprocess.run(["git", "show", RELEASED], cwd=Path(__file__).parent, capture_output=True)
    if shown.returncode:
        pytest.skip("needs a clone with the first release in its history")
    path = tmp_path_factory.mktemp("released") / "english.midsentence"
    path.write_bytes(shown.stdout)
    return path


def test_it_parses_without_the_new_layers(released):
    parser = midsentence.load(released)
    (utterance,) = parser.parse("give the uh the keys to the plumber no sorry to the painter", prompt="What now?")
    assert str(utterance.clauses[0]) == "give(patient: the keys, recipient: to the painter)"
    assert (utterance.values, utterance.corrections, utterance.act, utterance.end_of_turn) == ((), (), None, None)
    assert (utterance.clauses[0].status, utterance.clauses[0].tense) == (None, None)
    assert parser.clean(utterance.text).text == "give the keys to the painter"
    for utterances in parser.pipe(SENTENCES):
        for utterance in utterances:
            assert_well_formed(utterance)


def test_it_parses_as_well_as_it_did(released, corpora):
    sentences = read_treebank(corpora / "ud-ewt/dev.conllu.xz")
    # The release's own `evaluate` gave 88.15.
    assert evaluate(midsentence.load(released), sentences, streaming=False)["las"] >= 88.1


def test_it_can_be_trained_further(released, kitchen, tmp_path):
    pytest.importorskip("torch")
    from midsentence.training.custom import train_model

    train_model([kitchen], tmp_path / "model", base=released, epochs=20)
    assert read_model(tmp_path / "model").format_version == 3
    (utterance,) = midsentence.load(tmp_path / "model").parse("a nurse sent the um the letter")
    assert str(utterance.clauses[0]) == "send(agent: a nurse, patient: the letter)"
    assert (utterance.values, utterance.end_of_turn) == ((), None)
