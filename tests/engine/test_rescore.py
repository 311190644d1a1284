import pytest
from hypothesis import given
from hypothesis import strategies as st
from sentences import SENTENCES

from midsentence import InputError

ODD, EXPECTED = "turn on the kitchen lights in", "turn on the kitchen lights"


@pytest.mark.parametrize("scores", [(-3.0, -3.2), (0.5, 0.45)], ids=["logs", "probabilities"])
def test_a_close_call_goes_to_the_expected_words(english, scores):
    alternatives = list(zip(["what is the whether to day", "what is the weather today"], scores, strict=True))
    assert english.rescore(alternatives) == alternatives[::-1]
    assert english.rescore(alternatives, weight=0) == alternatives


def test_a_sure_recogniser_is_believed(english):
    assert english.rescore([(EXPECTED, -90), (ODD, -1)])[0] == (ODD, -1)


TRANSFER = "transfer $80 from checking to savings, sorry, from savings to checking."


@pytest.mark.parametrize("prompt", [None, "How much?"])
@pytest.mark.parametrize("short", ["transfer", "transfer $80", "thank you", ""])
def test_an_alternative_does_not_win_by_being_short(english, short, prompt):
    assert english.rescore([(short, -5.0), (TRANSFER, -3.6)], prompt)[0][0] == TRANSFER


@given(st.sampled_from(SENTENCES), st.sets(st.integers(0, 6), min_size=1), st.sampled_from([-2.01, -2.5, -5.0]))
def test_leaving_words_out_never_beats_the_recognisers_choice(english, text, left_out, score):
    shorter = " ".join(word for at, word in enumerate(text.split()) if at not in left_out)
    assert english.rescore([(shorter, score), (text, -2.0)])[0][0] == text


def test_duplicates_keep_their_best_score_and_an_empty_list_is_fine(english):
    assert english.rescore([(ODD, -5), (ODD, -2), (ODD, -7)]) == [(ODD, -2)]
    assert english.rescore([]) == []


@pytest.mark.parametrize("entry", ["go", ("go", None), ("go", float("nan")), (1, 1)])
def test_what_is_not_a_pair_is_refused(english, entry):
    with pytest.raises(InputError, match=r"must be \(text, score\)"):
        english.rescore([entry])
