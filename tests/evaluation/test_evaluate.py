import json

from midsentence.evaluation import evaluate
from midsentence.treebank import read_treebank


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
