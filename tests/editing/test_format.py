"""What formatting promises with any model. tests/english/test_formatting.py tests what the bundled one has learned."""

import copy
import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sentences import TEXTS

import midsentence
from midsentence.editing.edits import apply_edits
from midsentence.editing.punctuating import Restored

PIECES = (
    *("um so i i think we should meet", "at seven thirty p m", "on march third", "bring two hundred and fifty dollars"),
    *(
        "it was like really good",
        "you know",
        "i mean",
        "Fine, thanks.",
        "is it 3.5?",
        "`go like go`",
        "un- able",
        "don't",
    ),
    *("jo at example dot com", '"why not"', "Dr. Who", "fifteen percent", "…", "ß"),
)
SEPARATORS = st.sampled_from([" ", " ", " ", " ", "\n", "\r\n", "\n\n", ", "])
SPEECH = st.lists(st.tuples(st.sampled_from(PIECES), SEPARATORS), max_size=8).map(
    lambda parts: "".join(map("".join, parts))
)
PLAIN = Restored(mark="", stop=".", mark_p=0.9, case="lower", case_p=0.9, marker_p=0.0)


def restoring(english, restore):
    """The bundled parser, with `restore(words)` in place of its context network's punctuation."""
    model = copy.copy(english.model)
    model.restores = True
    model.restore = lambda runs: [restore([word.text for word in run]) for run in runs]
    return midsentence.Parser(model)


def at_random(words):
    random = Random(" ".join(words))
    return [
        PLAIN._replace(
            mark=random.choice(["", "", "", "", ",", ".", "?"]),
            case=random.choice(["lower"] * 6 + ["title", "upper"]),
            marker_p=random.choice([0.0, 0.9]),
        )
        for _ in words
    ]


def words_of(text):
    return [word.rstrip(",.?") for word in text.lower().split()]


@given(st.one_of(SPEECH, TEXTS))
def test_with_both_options_off_no_word_changes(english, text):
    formatted = restoring(english, at_random).format(text, clean=False, numbers=False)
    assert words_of(formatted.text) == words_of(text)
    assert re.findall(r"\s+", formatted.text) == re.findall(r"\s+", text)


@given(st.one_of(SPEECH, SPEECH, TEXTS), st.booleans(), st.booleans())
def test_the_edits_rebuild_the_text_and_formatting_twice_changes_nothing(english, text, clean, numbers):
    parser = restoring(english, at_random)
    formatted = parser.format(text, clean=clean, numbers=numbers)
    assert apply_edits(text, formatted.edits) == formatted.text
    assert all(first.end <= second.start for first, second in zip(formatted.edits, formatted.edits[1:], strict=False))
    assert parser.format(formatted.text, clean=clean, numbers=numbers) == (formatted.text, ())
    assert formatted.text.count("\n") == text.count("\n")
    assert formatted.text.count("`go like go`") == text.count("`go like go`")


def after(**marks):
    return lambda words: [PLAIN._replace(mark=marks.get(word, "")) for word in words]


@pytest.mark.parametrize(
    ("said", "restore", "written"),
    [
        ("um we open at nine thirty p m you can come", after(**{"p.m.": "."}), "We open at 9:30 p.m. You can come."),
        ("it costs ninety five dollars", after(ninety=","), "It costs $95."),
        ("Yes, we can. That is all.", after(we=",", that="."), "Yes, we can. That is all."),
        ("it is late. we should go.", after(we=","), "It is late. We should go."),
        ("first point\n\nsecond point\n", after(), "First point.\n\nSecond point.\n"),
        ("", after(), ""),
    ],
)
def test_marks_go_between_values_and_only_where_a_sentence_lacks_them(english, said, restore, written):
    assert restoring(english, restore).format(said).text == written


def test_a_filler_goes_with_its_commas_and_only_when_cleaning(english):
    def restore(words):
        return [PLAIN._replace(mark="," * (word in ("was", "mean")), marker_p=0.9) for word in words]

    parser = restoring(english, restore)
    assert parser.format("i mean it was fine").text == "It was, fine."
    assert parser.format("i mean it was fine", clean=False).text == "I mean, it was, fine."


def test_a_long_text_is_formatted_all_through(english):
    parser = restoring(english, after(today="."))
    text = " ".join(f"we sold {count} boxes today" for count in range(2, 500))
    assert parser.format(text).text == " ".join(f"We sold {count} boxes today." for count in range(2, 500))


def test_a_model_that_knows_no_punctuation_says_so():
    pytest.importorskip("numba")
    with pytest.raises(midsentence.ModelError, match="punctuation"):
        midsentence.load("jain1989").format("the boy hit the ball")
