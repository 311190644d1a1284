import json
import re

import pytest

import midsentence
from midsentence.evaluation import evaluate
from midsentence.transcripts.labelled import read_treebank

RIGHT = {
    *("fluent_kept", "corrections_fixed", "value_f1", "status", "tense", "negated_f1"),
    *("act", "turns_answered", "turns_waited"),
}


def test_a_model_scores_full_marks_on_its_own_output(run, tmp_path):
    lines = b"the cook gave us soup\nwe like the the blue plate\nshe was sent a bill by the owner\n"
    (tmp_path / "own.conllu").write_text(run("parse", "--to", "conllu", "--no-split", stdin=lines)[1])
    figures = json.loads(run("evaluate", tmp_path / "own.conllu")[1])
    assert [figures[name] for name in ("sentences", "las", "role_f1", "frame", "repair_f1")] == [3, 100, 100, 100, 100]


def test_wrong_answers_cost_what_they_should(english, run, tmp_path):
    first = run("parse", "--to", "conllu", "--text", "the cook gave him soup")[1]
    (tmp_path / "wrong.conllu").write_text(first.replace("3:ARG2", "3:ARG4").replace("iobj", "obl"))
    figures = evaluate(english, read_treebank(tmp_path / "wrong.conllu"))
    assert (figures["uas"], figures["las"], figures["role_f1"]) == (100, 80, 66.67)
    assert "repair_f1" not in figures


def figures_after(change, orders, model, tmp_path):
    (tmp_path / "changed.conllu").write_text(change(orders.read_text()))
    return evaluate(midsentence.load(model), read_treebank(tmp_path / "changed.conllu"))


def test_the_command_reports_every_layer_that_the_file_and_the_model_have(run, orders, orders_model):
    figures = json.loads(run("evaluate", orders, "--model", orders_model)[1])
    assert {name: figures[name] for name in RIGHT} == dict.fromkeys(RIGHT, 100)
    assert (figures["corrections_damaged"], figures["false_requests"]) == (0, 0)
    assert figures["end_of_turn_calibration_error"] < 10


def test_a_layer_that_either_lacks_has_no_figure(kitchen, orders, orders_model, tmp_path):
    assert not evaluate(midsentence.load(orders_model), read_treebank(kitchen)).keys() & RIGHT
    from midsentence.training.custom import train_model

    train_model([kitchen], tmp_path / "trees", scratch=True, epochs=1)
    assert evaluate(midsentence.load(tmp_path / "trees"), read_treebank(orders)).keys() & RIGHT == {"negated_f1"}


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ("B-number", "B-time", {"value_f1": 66.67}),
        ("I-date", "B-date", {"value_f1": 57.14}),
        ("Status=commitment", "Status=question", {"status": 87.5}),
        ("Status=request", "_", {"false_requests": 42.86}),
        ("ClauseTense=present", "ClauseTense=past|Negated=Yes", {"tense": 87.5, "negated_f1": 66.67}),
        ("act = hold", "act = yes", {"act": 87.5}),
        ("backchannel\n# end_of_turn = yes", "backchannel\n# end_of_turn = no", {"turns_waited": 50}),
        ("Repair=1:old|Value=B", "Value=B", {"corrections_fixed": 66.67, "corrections_damaged": 33.33}),
    ],
)
def test_wrong_labels_in_each_layer_cost_what_they_should(orders, orders_model, tmp_path, right, wrong, expected):
    figures = figures_after(lambda text: text.replace(right, wrong), orders, orders_model, tmp_path)
    assert {name: figures[name] for name in expected} == expected


def test_a_correction_that_the_labels_do_not_have_is_a_fluent_turn_changed(orders, orders_model, tmp_path):
    def unmarked(text):
        first, rest = text.split("\n\n", 1)
        return re.sub(r"Repair=\S+", "_", first).replace("reparandum", "nummod") + "\n\n" + rest

    assert figures_after(unmarked, orders, orders_model, tmp_path)["fluent_kept"] == 80
