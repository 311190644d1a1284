"""Released weights still load. The files, and the figures below, come from the commits that released them."""

from pathlib import Path

import numpy as np
import pytest

import midsentence
from midsentence.papers import load_model
from midsentence.papers.experiments.scoring import Scorer, clean
from midsentence.papers.jain1989 import corpus as corpus1989
from midsentence.papers.jain1990 import corpus as corpus1990

RELEASED = Path(__file__).parent / "released"
PASSIVE = "the snake was given to the dog by Peter", "patient recipient agent"
COMPLEMENT = "the man said Mary saw a snake", "agent agent patient"
EMBEDDED = "the dog who ate the snake was given a bone", "recipient patient agent patient"
THREE_CLAUSES = "I know the man who John says Mary gave the book", "agent patient agent recipient agent patient"


def released_path(version, name):
    return RELEASED / f"format{version}" / f"{name}.npz"


def released(version, name):
    return midsentence.Parser(load_model(name, released_path(version, name)))


@pytest.mark.parametrize(
    ("version", "name", "text", "roles", "outputs"),
    [
        (1, "jain1989", *PASSIVE, [0.916, 0.876, 0.825]),
        (1, "jain1989", *COMPLEMENT, [0.968, 0.832, 0.869]),
        (1, "jain1990", *EMBEDDED, [0.948, 0.982, 0.991, 0.972]),
        (1, "jain1990", *THREE_CLAUSES, [0.994, 0.913, 0.987, 0.866, 0.955, 0.916]),
        (2, "jain1989", *PASSIVE, [0.913, 0.871, 0.898]),
        (2, "jain1989", *COMPLEMENT, [0.951, 0.845, 0.844]),
        (2, "jain1990", *EMBEDDED, [0.987, 0.971, 0.995, 0.991]),
        (2, "jain1990", *THREE_CLAUSES, [0.997, 0.955, 0.987, 0.935, 0.969, 0.975]),
    ],
)
def test_they_parse_as_they_did(version, name, text, roles, outputs):
    found = [role for clause in released(version, name).parse(text)[0].clauses for role in clause.roles]
    assert [role.role for role in found] == roles.split()
    assert [role.p for role in found] == pytest.approx(outputs, abs=0.02)


@pytest.mark.parametrize(
    ("version", "name", "corpus", "right"),
    [
        (1, "jain1989", corpus1989, 57),
        (1, "jain1990", corpus1990, 94),
        (2, "jain1989", corpus1989, 75),
        (2, "jain1990", corpus1990, 100),
    ],
)
def test_they_get_as_many_development_sentences_right(version, name, corpus, right):
    cases = clean(corpus.read_sentences("development")[::3])
    share = Scorer(released(version, name).model.network).share(cases, "whole")
    assert round(share * len(cases)) >= right - 1  # another processor's rounding may turn one close decision


@pytest.mark.parametrize(
    ("version", "name", "words"), [(1, "jain1989", 40), (1, "jain1990", 140), (2, "jain1989", 40), (2, "jain1990", 157)]
)
def test_they_keep_every_weight_and_word_and_take_new_words(version, name, words):
    parser = released(version, name)
    modules = parser.model.network.modules()
    with np.load(released_path(version, name)) as stored:
        assert set(stored) - {"format", "features"} == set(modules)
        assert all(np.array_equal(stored[part], module.parameters) for part, module in modules.items())
    assert len(parser.model.words) == words
    parser.model.add_word("zebra", like="dog")
    assert parser.parse("the zebra ate the apple")[0].clauses[0].agent.text == "the zebra"
