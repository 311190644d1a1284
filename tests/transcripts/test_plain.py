import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from midsentence.transcripts.reading import read_file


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
        ("*{}:* ", None),
        ("**[01:05] {}:** ", 65),
        ("[{}] 00:01:05\n", 65),
        ("1:05 - {}\n  ", 65),
        ("{}    00:01:05    ", 65),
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
    [
        "Listen: the bus is here.\nWe can go.",
        "10:30 suits me\n9:15 is too early",
        "8:12 is the bus\n8:31 is the train\n9:07 is too late",
        "It cost (about) 3 < 4 & more.",
        "give <two tablets if she is >ten",
        "We sell one thing (chiefly music). (I mean the music) It sells.",
        "A. Rao called.\nHe left.",
    ],
)
def test_words_that_only_look_like_markup_are_kept(read, text):
    assert " ".join(texts(read(text))).split() == text.split()


def test_names_in_bold_need_no_full_stops_below_them(words_by_speaker):
    text = "**Mia**\nis it paid\n**Raj**\nit is\n" * 3
    assert words_by_speaker(text) == {"Mia": "is it paid is it paid is it paid", "Raj": "it is it is it is"}


@pytest.mark.parametrize("heading", ["{}\n", "**{}**\n", "### {}\n\n", "{}\n00:00:07\n"])
def test_a_name_may_have_a_line_of_its_own(words_by_speaker, heading):
    turns = [("Mia Holt", "Is it paid?"), ("Raj", "It is."), ("Mia Holt", "Good."), ("Raj", "Thank you.")]
    text = "\n\n".join(heading.format(name) + words for name, words in turns)
    assert words_by_speaker(text) == {"Mia Holt": "Is it paid? Good.", "Raj": "It is. Thank you."}


@pytest.mark.parametrize(
    ("header", "footer"),
    [
        ("Stock review\nDate: 4 May\nChair: Mia\nProject: Atlas\n\n", ""),
        ("---\ntitle: Stock review\nhost: Mia\n---\n" + "An item\n" * 30, ""),
        ("", "\nEnd of recording\n"),
        ("", "\nThis transcript was made by a machine.\n"),
        ("", "\n## Summary\nIt has been paid.\n"),
        ("", "**Summary**\nIt has been paid.\n"),
        ("Mia started transcription\n", "Transcribed by https://example.com\n"),
    ],
)
def test_headers_and_footers_are_nobodys_speech(words_by_speaker, header, footer):
    found = words_by_speaker(f"{header}Mia: Is it paid?\nraj rao: It is.\nMia: Good.\n{footer}")
    found.pop(None, None)
    assert found == {"Mia": "Is it paid? Good.", "raj rao": "It is."}


def test_where_names_are_bold_a_bold_label_is_a_speaker_however_long_the_turns(words_by_speaker):
    turns = [("Mia", "Is it paid?"), ("Raj", "It is."), ("kb", "Not all."), ("Mia", "Oh."), ("Raj", "Sorry.")]
    text = "".join(f"**{name}:** {words}\nWell.\nWell.\n" for name, words in turns)
    assert words_by_speaker(text)["kb"] == "Not all. Well. Well."


def test_the_last_speaker_may_have_a_second_paragraph(words_by_speaker):
    text = "Mia: Is it paid?\n\nRaj: It is.\n\nI paid it on Friday.\n"
    assert words_by_speaker(text) == {"Mia": "Is it paid?", "Raj": "It is. I paid it on Friday."}


def test_a_list_inside_a_turn_names_no_speaker(words_by_speaker):
    text = "Mia: Two things.\nFirst: the bill.\nReason: it is late.\nThat is all.\nRaj: Fine.\nMia: Good.\n"
    mia = "Two things. First: the bill. Reason: it is late. That is all. Good."
    assert words_by_speaker(text) == {"Mia": mia, "Raj": "Fine."}


def test_a_time_may_be_the_whole_answer(words_by_speaker):
    text = "Agent: when do you leave\nCaller:\n7:45\nAgent: and come back\nCaller:\n9:10\n"
    assert words_by_speaker(text)["Caller"] == "7:45 9:10"


@pytest.mark.parametrize("margin", ["", "{:2}   "])
def test_testimony_is_read_without_its_line_numbers(words_by_speaker, margin):
    lines = ["Q.  Did you own", "2 vans?", "MS. HOLT: Objection.", "A.  I did."]
    text = "".join(margin.format(number) + line + "\n" for number, line in enumerate(lines, 1))
    assert words_by_speaker(text) == {"Q": "Did you own 2 vans?", "MS. HOLT": "Objection.", "A": "I did."}


def test_whispers_text_runs_on_across_its_lines(read):
    lines = ["We met.", "Then she gave the", "keys to the", "driver.", "He put them in a", "drawer."]
    sentences = ["We met.", "Then she gave the keys to the driver.", "He put them in a drawer."]
    assert texts(read("\n".join(lines))) == sentences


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


@given(st.lists(st.tuples(st.sampled_from(["go home ", "\n", "x", " "]), st.sampled_from([1, 2, 2600])), max_size=5))
def test_no_word_is_lost_or_cut_in_long_lines(tmp_path, runs):
    text = "".join(piece * count for piece, count in runs) + "end"
    (tmp_path / "a.txt").write_text(text)
    pieces = [words for passage in read_file(tmp_path / "a.txt") for words, _, _ in passage.pieces]
    assert " ".join(pieces).split() == text.split()


def test_a_sentence_runs_on_across_the_pieces_in_which_a_long_line_is_read(read):
    assert texts(read("she gave the" + " " * 30_000 + "keys to him")) == ["she gave the keys to him"]


def test_reading_is_lazy(english, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"go home now\n" * 20_000 + b"\0")
    assert next(english.read(tmp_path / "a.txt")).text == "go home now"


def test_lines_of_nothing_but_dots_do_not_keep_an_utterance_open_for_ever(read):
    utterances = read("A: ...\n" * 700)
    assert sum(len(utterance.words) for utterance in utterances) == 700
    assert max(len(utterance.words) for utterance in utterances) < 350
