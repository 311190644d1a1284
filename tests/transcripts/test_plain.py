import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def texts(utterances):
    return [utterance.text for utterance in utterances]


def test_unpunctuated_lines_stand_alone(read):
    lines = ["turn on the light", "play some jazz", "call the", "is it raining?"]
    assert texts(read("\n".join(lines), split=False)) == lines


def test_commands_of_one_length_are_not_taken_for_wrapped_text(read):
    lines = ["turn on the light in the kitchen", "play some jazz in the living room", "set a timer for twenty minutes"]
    assert texts(read("\n".join(lines), split=False)) == lines


def test_a_wrapped_sentence_is_joined_but_not_its_title(read):
    text = "Minutes\nThe chair handed the final report\nto the clerk.\nThey left."
    assert texts(read(text)) == ["Minutes", "The chair handed the final report to the clerk.", "They left."]


def test_unpunctuated_text_wrapped_at_a_width_is_joined(read):
    text = "the driver who brought the flowers from the market this morning left them with a neighbour across the road"
    assert texts(read(textwrap.fill(text, 40), split=False)) == [text]


@pytest.mark.parametrize(
    ("heading", "start"),
    [
        ("{}: ", None),
        ("**{}:** ", None),
        ("[00:01:05] {}: ", 65),
        ("1:05 {}: ", 65),
        ("{} (01:05):\n", 65),
        ("{} [1:05.5]: ", 65.5),
        ("{}  1:05\n", 65),
        ("{}: [00:01:05] ", 65),
    ],
)
@pytest.mark.parametrize("names", [("Agent", "Dr. van Caller"), ("speaker 1", "SPEAKER_02")])
def test_names_and_times_are_not_words(said, heading, start, names):
    text = f"A call\n\n{heading.format(names[0])}Is it paid?\n\n{heading.format(names[1])}Yes (laughs)\nit is."
    assert said(text) == [
        (None, "A call", None, None),
        (names[0], "Is it paid?", start, None),
        (names[1], "Yes it is.", start, None),
    ]


@pytest.mark.parametrize(
    "text",
    ["Listen: the bus is here.\nWe can go.", "10:30 suits me\n9:15 is too early", "It cost (about) 3 < 4 & more."],
)
def test_words_that_only_look_like_markup_are_kept(read, text):
    assert " ".join(texts(read(text))).split() == text.split()


def test_an_answer_is_not_joined_to_the_speakers_last_turn(read):
    text = "A: two tickets\nB: and what is the name on the booking\nA: smith"
    assert texts(read(text)) == ["two tickets", "and what is the name on the booking", "smith"]


def test_an_unfinished_sentence_survives_a_long_interruption(read):
    text = "A: i put it on the\nB: sorry hang on one moment\nA: top shelf"
    assert read(text)[0].text == "i put it on the top shelf"


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from("ABC"), st.sampled_from(["go", "to the", "End.", "mhm", "so " * 70])), min_size=2
    )
)
def test_each_speakers_words_all_come_out_in_order(english, tmp_path, turns):
    (tmp_path / "a.txt").write_text("".join(f"{name}: {words}\n" for name, words in turns))
    utterances = list(english.read(tmp_path / "a.txt"))
    for speaker in "ABC":
        given_words = " ".join(words for name, words in turns if name == speaker).split()
        assert " ".join(u.text for u in utterances if u.speaker == speaker).split() == given_words


@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from(["go home ", "\n", "x", " "]), st.sampled_from([1, 2, 2600])), max_size=5))
def test_no_word_is_lost_or_cut_in_long_lines(read, runs):
    text = "".join(piece * count for piece, count in runs) + "end"
    assert " ".join(texts(read(text))).split() == text.split()


def test_reading_is_lazy(english, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"go home now\n" * 20_000 + b"\0")
    assert next(english.read(tmp_path / "a.txt")).text == "go home now"
