import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from midsentence import InputError
from midsentence.formats.text import read_passages


def passages(text):
    return [passage.text for passage in read_passages(io.StringIO(text), "talk.txt")]


def test_unpunctuated_lines_stand_alone():
    assert passages("turn on the light\n\nplay some jazz\nis it raining?\n") == [
        "turn on the light",
        "play some jazz",
        "is it raining?",
    ]


def test_a_wrapped_sentence_is_joined_but_not_its_title():
    text = "Minutes\nThe chair handed the final report\nto the clerk.\nThey left."
    assert passages(text) == ["Minutes", "The chair handed the final report to the clerk.", "They left."]


@given(
    st.lists(
        st.tuples(st.sampled_from(["go ", "End.\n", "\n", "x", " "]), st.sampled_from([1, 2, 9999, 20_000])), max_size=5
    )
)
def test_no_word_is_lost_or_cut(runs):
    text = "".join(piece * count for piece, count in runs)
    assert [word for passage in passages(text) for word in passage.split()] == text.split()


def test_a_file_with_no_spaces_is_refused():
    with pytest.raises(InputError, match=r"talk\.txt, line 2: more than 1,000,000"):
        passages("fine\n" + "x" * 1_100_000)
