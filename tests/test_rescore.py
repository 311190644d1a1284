import pytest

from midsentence import InputError

ODD, EXPECTED = "turn on the kitchen lights in", "turn on the kitchen lights"


@pytest.mark.parametrize("scores", [(-3.0, -3.2), (0.5, 0.45)], ids=["logs", "probabilities"])
def test_a_close_call_goes_to_the_expected_words(english, scores):
    alternatives = list(zip(["what is the whether to day", "what is the weather today"], scores, strict=True))
    assert english.rescore(alternatives) == alternatives[::-1]
    assert english.rescore(alternatives, weight=0) == alternatives


def test_a_sure_recogniser_is_believed(english):
    assert english.rescore([(EXPECTED, -90), (ODD, -1)])[0] == (ODD, -1)


def test_duplicates_keep_their_best_score_and_an_empty_list_is_fine(english):
    assert english.rescore([(ODD, -5), (ODD, -2), (ODD, -7)]) == [(ODD, -2)]
    assert english.rescore([]) == []


@pytest.mark.parametrize("entry", ["go", ("go", None), ("go", float("nan")), (1, 1)])
def test_what_is_not_a_pair_is_refused(english, entry):
    with pytest.raises(InputError, match=r"must be \(text, score\)"):
        english.rescore([entry])
