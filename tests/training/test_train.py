import re
import shutil
import subprocess
import time

import pytest
from sentences import SENTENCES, assert_well_formed

import midsentence
from midsentence.engine.model_file import BUNDLED, read_model
from midsentence.evaluation import evaluate
from midsentence.transcripts.labelled import read_treebank

pytest.importorskip("torch")

from midsentence.training.custom import train_model


@pytest.fixture
def trees_only(kitchen, tmp_path):
    path = tmp_path / "trees.conllu"
    path.write_text(re.sub(r"(Roles|Frame)=.*", "_", kitchen.read_text()))
    return path


def test_a_model_from_scratch_learns_its_treebank(kitchen, tmp_path):
    train_model([kitchen], tmp_path / "model", scratch=True, epochs=300)
    parser = midsentence.load(tmp_path / "model")
    figures = evaluate(parser, read_treebank(kitchen))
    assert (figures["las"], figures["role_f1"]) == (100, 100)
    assert parser.parse("the cook gave us soup", split=False)[0].clauses[0].recipient.text == "us"


def test_what_a_treebank_does_not_teach_is_null(trees_only, tmp_path):
    train_model([trees_only], tmp_path / "model", scratch=True, epochs=100)
    parser = midsentence.load(tmp_path / "model")
    (utterance,) = parser.parse("wash the pan", split=False)
    clause = utterance.clauses[0]
    assert (utterance.mood, clause.verb, clause.frame, clause.negated, clause.roles) == (None, "wash", None, None, ())
    for utterances in parser.pipe(SENTENCES):
        for utterance in utterances:
            assert_well_formed(utterance)


def test_a_model_learns_corrections_values_statuses_and_turns(orders_model):
    parser = midsentence.load(orders_model)
    (utterance,) = parser.parse("bring two no three plates", "What do you need?")
    assert (utterance.fluent, utterance.clauses[0].status) == ("bring three plates", "request")
    assert [value.resolve() for value in utterance.values] == [3]
    assert parser.clean("book it for next monday make that friday", "Which day?").text == "book it for friday"
    (utterance,) = parser.parse("hang on", "Anything else?")
    assert (utterance.act, utterance.end_of_turn < 0.5) == ("hold", True)


def test_further_training_on_repairs_keeps_what_the_context_network_knew(orders, orders_model, kitchen, tmp_path):
    train_model([orders, kitchen], tmp_path / "model", base=orders_model, epochs=10)
    assert read_model(tmp_path / "model").graphs["context"] != read_model(orders_model).graphs["context"]
    assert evaluate(midsentence.load(tmp_path / "model"), read_treebank(orders))["corrections_fixed"] == 100


def test_further_training_learns_a_new_label_and_keeps_the_roles(trees_only, tmp_path):
    trees_only.write_text(trees_only.read_text().replace("iobj", "iobj:guest"))
    train_model([trees_only], tmp_path / "model", epochs=400)
    parser = midsentence.load(tmp_path / "model")
    assert parser.parse("the cook gave us soup")[0].words[3].dep == "iobj:guest"
    assert parser.parse("a nurse sent the letter")[0].clauses[0].agent.text == "a nurse"


@pytest.mark.parametrize("out", ["first.conllu", "second.conllu", "link", "base", "notes.zip", "."])
def test_no_input_and_no_other_kind_of_file_is_overwritten(kitchen, tmp_path, out):
    for source, name in ((kitchen, "first.conllu"), (kitchen, "second.conllu"), (BUNDLED, "base")):
        shutil.copy(source, tmp_path / name)
    (tmp_path / "link").symlink_to("second.conllu")
    shutil.make_archive(tmp_path / "notes", "zip", kitchen.parent)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(midsentence.InputError, match=r"not overwritten|is a folder"):
        train_model([tmp_path / "second.conllu"], tmp_path / out, base=tmp_path / "base", epochs=1)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_earlier_model_is_replaced(kitchen, tmp_path):
    shutil.copy(BUNDLED, tmp_path / "model")
    train_model([kitchen], tmp_path / "model", scratch=True, epochs=1)
    assert read_model(tmp_path / "model").provenance["data"] == ["kitchen.conllu"]


def test_a_killed_run_resumes_and_never_leaves_half_a_model(command, run, kitchen, tmp_path):
    model, checkpoint = tmp_path / "model", tmp_path / "model.checkpoint"
    arguments = ["train", str(kitchen), "--scratch", "--out", str(model), "--epochs"]
    with subprocess.Popen([*command, *arguments, "300"]) as process:
        while not checkpoint.exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert not model.exists()
    assert "other data or settings" in run(*arguments, 200)[2]
    code, _, progress = run(*arguments, 300)
    assert (code, "resumed" in progress, checkpoint.exists()) == (0, True, False)
    assert midsentence.load(model).parse("wash the pan", split=False)[0].clauses[0].patient.text == "the pan"
