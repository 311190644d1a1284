"""Weights of format 1 still load. The files, and the outputs below, come from the release that wrote that format."""

from pathlib import Path

import pytest

import midsentence
from midsentence.papers import load_model

RELEASED = Path(__file__).parent / "released"


def released(name):
    return midsentence.Parser(load_model(name, RELEASED / f"{name}.npz"))


@pytest.mark.parametrize(
    ("name", "text", "roles", "outputs"),
    [
        ("jain1989", "the snake was given to the dog by Peter", "patient recipient agent", [0.916, 0.876, 0.825]),
        ("jain1989", "the man said Mary saw a snake", "agent agent patient", [0.968, 0.832, 0.869]),
        (
            "jain1990",
            "the dog who ate the snake was given a bone",
            "recipient patient agent patient",
            [0.948, 0.982, 0.991, 0.972],
        ),
        (
            "jain1990",
            "I know the man who John says Mary gave the book",
            "agent patient agent recipient agent patient",
            [0.994, 0.913, 0.987, 0.866, 0.955, 0.916],
        ),
    ],
)
def test_they_parse_as_they_did(name, text, roles, outputs):
    found = [role for clause in released(name).parse(text)[0].clauses for role in clause.roles]
    assert [role.role for role in found] == roles.split()
    assert [role.p for role in found] == pytest.approx(outputs, abs=0.02)


@pytest.mark.parametrize(("name", "words"), [("jain1989", 40), ("jain1990", 140)])
def test_they_keep_their_lexicon_and_take_new_words(name, words):
    parser = released(name)
    assert len(parser.model.words) == words
    parser.model.add_word("zebra", like="dog")
    assert parser.parse("the zebra ate the apple")[0].clauses[0].agent.text == "the zebra"
