"""Training from scratch, the report, and the weights that it leaves."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import midsentence
from midsentence.papers import load_model
from midsentence.papers.experiments import study1990
from midsentence.papers.experiments.dynamics import swings
from midsentence.papers.experiments.reproduction import reproduce, run_study
from midsentence.papers.experiments.scoring import Case, score


@pytest.fixture(scope="module")
def reproduced(tmp_path_factory):
    folder, shares = tmp_path_factory.mktemp("1989"), []
    return folder, reproduce(1989, folder, seeds=1, progress=lambda _, share: shares.append(share)), shares


def check_report(result, pictures):
    report = result.report.read_text("utf-8")
    verdicts = re.findall(r"\| (yes|\*\*no\*\*) \|$", report.split("## Accuracy")[0], re.MULTILINE)
    assert (len(verdicts), verdicts.count("yes")) == (result.claims, result.claims_held)
    names = re.findall(r"!\[.*\]\((.*)\)", report)
    assert [(result.report.parent / name).read_bytes()[1:4] for name in names] == [b"PNG"] * pictures
    return json.loads((result.report.parent / "measures.json").read_text("utf-8"))[0]


def test_1989_is_learned_from_scratch_and_reported(reproduced):
    _, result, shares = reproduced
    measures = check_report(result, pictures=4)
    assert measures["training: roles"] > 0.9
    assert measures["unseen: roles"] > 0.75
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_the_weights_of_a_reproduction_can_be_loaded(reproduced):
    parser = midsentence.Parser(load_model("jain1989", reproduced[0] / "weights.npz"))
    assert parser.parse("a snake ate the girl")[0].clauses[0].patient.text == "the girl"


def test_1990_is_learned_from_scratch_and_reported(tmp_path):
    """On a few sentences of each condition, and without training the ablations, which then parse nothing."""
    study = study1990.build_study()
    brief = replace(
        study,
        conditions={name: cases[:10] for name, cases in study.conditions.items()},
        ablations={
            name: lambda network, ablate=ablate: (ablate(network)[0], iter(()))
            for name, ablate in study.ablations.items()
        },
    )
    measures = check_report(run_study(brief, tmp_path, 1, lambda *_: None), pictures=2)
    assert measures["training: whole"] >= 0.8
    assert measures["unseen, two clauses: whole"] >= 0.6
    assert measures["unshared by Adam, training sample: whole"] == 0


def test_roles_and_whole_parse_are_scored_apart():
    answers = (
        "[a snake]1A [ate]1V [the girl]1P",
        "[a snake]1A [ate]1V [a girl]1P",
        "[a snake]1P [ate]1V [the girl]1A",
        "[a dog]1A [ate]1V [the girl]1P",
    )
    cases = [Case.from_text(answer, heard="a snake ate the girl") for answer in answers]
    assert score(load_model("jain1989").network, cases) == {"roles": 0.5, "whole": 0.25, "blocks": 0.5, "heads": 0.75}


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
