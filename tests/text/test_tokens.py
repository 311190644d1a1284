import pytest


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I don't know", "I do n't know"),
        ("SHE’S GONNA WIN", "SHE ’S GON NA WIN"),
        ("we shouldn't've, cannot and won't", "we should n't 've , can not and wo n't"),
        ("the soldiers' dog's lead", "the soldiers ' dog 's lead"),
        ("It costs $1,200.50, or 5% more.", "It costs $ 1,200.50 , or 5 % more ."),
        ("Mr. Lee sat. At 7:30 p.m. he left!", "Mr. Lee sat . At 7:30 p.m. he left !"),
        ('"Wait...what?" (really)', '" Wait ... what ? " ( really )'),
        ("see https://example.com/a?b=1, e-mail me", "see https://example.com/a?b=1 , e-mail me"),
        ("the scr- screw—no,nail :)", "the scr- screw — no , nail :)"),
    ],
)
def test_text_is_cut_into_ud_words(english, text, words):
    assert [word.text for utterance in english.parse(text) for word in utterance.words] == words.split()


@pytest.mark.parametrize("run", ["!", "?!", ".", "-", "(", "'", "1,", "a!"])
def test_a_very_long_run_is_cut_with_nothing_lost(english, run):
    """Sized so that work which grows with the square of the length would not end."""
    text = "a" + run * 100_000 + "1"
    assert "".join(token.text for token in english.model.tokens(text, 0, None, None)) == text
