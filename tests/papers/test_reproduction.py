"""Training from scratch, the report, and the weights that it leaves."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import midsentence
from midsentence.papers import load_model
from midsentence.papers.experiments import study1990
from midsentence.papers.experiments.dynamics import swings
from midsentence.papers.experiments.reproduction import reproduce
from midsentence.papers.experiments.scoring import Case, Scorer
from midsentence.papers.experiments.study import Claim, Outcome
from midsentence.papers.jain1990 import corpus, training

MANUAL = Path(__file__).parents[2] / "docs/papers.md"


@pytest.fixture(scope="module")
def reproduced(tmp_path_factory):
    folder, shares = tmp_path_factory.mktemp("1989"), []
    return folder, reproduce(1989, folder, seeds=1, progress=lambda _, share: shares.append(share)), shares


def check_report(result, pictures):
    report = result.report.read_text("utf-8")
    verdicts = re.findall(r"\| (yes|\*\*no\*\*) \|$", report.split("## Accuracy")[0], re.MULTILINE)
    assert (len(verdicts), verdicts.count("yes")) == (result.claims, result.claims_held)
    caveats = re.findall(r"^- (.*)", report.split("## Claims")[0], re.MULTILINE)
    manual = " ".join(MANUAL.read_text("utf-8").split())
    assert caveats
    assert [caveat for caveat in caveats if caveat not in manual] == []
    names = re.findall(r"!\[.*\]\((.*)\)", report)
    assert [(result.report.parent / name).read_bytes()[1:4] for name in names] == [b"PNG"] * pictures
    return json.loads((result.report.parent / "measures.json").read_text("utf-8"))[0]["accuracy"]


def test_1989_is_learned_from_scratch_and_reported(reproduced):
    _, result, shares = reproduced
    accuracy = check_report(result, pictures=4)
    assert accuracy["training"]["roles"] > 0.9
    assert accuracy["development"]["roles"] > 0.7
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_the_weights_of_a_reproduction_can_be_loaded(reproduced):
    parser = midsentence.Parser(load_model("jain1989", reproduced[0] / "weights.npz"))
    assert parser.parse("a snake ate the girl")[0].clauses[0].patient.text == "the girl"


def test_the_command_offers_the_papers_own_training(run, reproduced, tmp_path):
    code, output, _ = run("reproduce", "1989", "--training", "papers", "--seeds", "1", "--out", tmp_path)
    assert (code, "claims hold" in output) == (0, True)
    assert "papers' own training" in (tmp_path / "report.md").read_text("utf-8").splitlines()[0]
    assert json.loads((tmp_path / "measures.json").read_text("utf-8"))[0]["accuracy"]["training"]["roles"] > 0.8
    assert (tmp_path / "weights.npz").read_bytes() != (reproduced[0] / "weights.npz").read_bytes()


@pytest.fixture
def small_corpus(monkeypatch):
    def forget():
        for drawn in (corpus.training_sentences, corpus.structure_sentences, training.phrase_sentences):
            drawn.cache_clear()

    monkeypatch.setattr(corpus, "COUNTS", {1: 300, 2: 100, 3: 30})
    monkeypatch.setattr(corpus, "LONG_COUNTS", {1: 5})
    monkeypatch.setattr(study1990, "SAMPLE", 10)
    monkeypatch.setattr(study1990, "LONG_SAMPLE", 4)
    forget()
    yield
    forget()


def test_1990_is_learned_from_scratch_and_reported(small_corpus, tmp_path):
    accuracy = check_report(reproduce(1990, tmp_path, seeds=1), pictures=2)
    assert accuracy["development, one clause"]["roles"] > 0.7


@pytest.mark.parametrize(
    ("figure", "control", "at_most", "holds"),
    [(0.9, 0.1, False, True), (0.9, 0.9, False, False), (0.1, 0.1, False, False), (0.1, 0.9, True, True)],
)
def test_a_claim_holds_only_if_its_control_misses_the_bar(figure, control, at_most, holds):
    claim = Claim(section="", statement="", test="", figure=float, control="", threshold=0.5, at_most=at_most)
    assert claim.holds([Outcome(figure=figure, control=control)]) is holds


def test_roles_and_whole_parse_are_scored_apart():
    answers = (
        "[a snake]1A [ate]1V [the girl]1P",
        "[a snake]1A [ate]1V [a girl]1P",
        "[a snake]1P [ate]1V [the girl]1A",
        "[a dog]1A [ate]1V [the girl]1P",
    )
    cases = [Case.from_text(answer, heard="a snake ate the girl") for answer in answers]
    scorer = Scorer(load_model("jain1989").network)
    assert [scorer.share(cases, column) for column in ("roles", "whole", "blocks", "heads")] == [0.5, 0.25, 0.5, 0.75]


@pytest.mark.parametrize(
    ("outputs", "turns"), [([0, 0.4, 0.9], 0), ([0.5, 0.52, 0.5, 0.52], 0), ([0, 0.5, 0.2, 0.6, 0.1], 3)]
)
def test_only_large_turns_count_as_swings(outputs, turns):
    assert swings(np.array(outputs)) == turns


def test_bad_arguments_fail_before_training(tmp_path):
    (tmp_path / "file").touch()
    for year, folder, seeds, message in (
        (1991, tmp_path, 1, "1991"),
        (1989, tmp_path, 0, "seed"),
        (1989, tmp_path / "file", 1, "cannot write"),
    ):
        with pytest.raises(midsentence.InputError, match=message):
            reproduce(year, folder, seeds=seeds)
    with pytest.raises(midsentence.InputError, match="'tuned' or 'papers'"):
        reproduce(1989, tmp_path, training="adam")


def test_unusable_weights_are_named(reproduced, tmp_path):
    good = reproduced[0] / "weights.npz"
    (tmp_path / "cut.npz").write_bytes(good.read_bytes()[:5000])
    with np.load(good) as arrays:
        np.savez(tmp_path / "newer.npz", **{**arrays, "format": 99})
    for name, path, message in (
        ("jain1989", tmp_path / "absent.npz", "cannot read"),
        ("jain1989", tmp_path / "cut.npz", "damaged"),
        ("jain1989", tmp_path / "newer.npz", "format 99"),
        ("jain1990", good, "another network"),
    ):
        with pytest.raises(midsentence.ModelError, match=message):
            load_model(name, path)
