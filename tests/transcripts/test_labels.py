"""Speakers' labels, and the markup that looks like them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from midsentence.transcripts.notation.markup import spoken

TURNS = [(0, "Is it paid?"), (1, "It is."), (0, "Good."), (1, "Thank you.")]


@pytest.mark.parametrize(
    "label",
    [
        *(
            "[{}] ",
            "[{}]\n",
            "**[{}]** ",
            "[{}:] ",
            "({}) ",
            "<{}> ",
            "{{{}}} ",
            "<{}>: ",
            "[{} 0:07] ",
            "[0:07] [{}] ",
        ),
        *('<speaker id="4" name="{}">\n', "<u who='{}'>", "<v {}>", "<speaker>{}</speaker> ", "- {}: "),
    ],
)
@pytest.mark.parametrize("names", [("clerk", "buyer"), ("Mia Holt", "Dr Ming"), ("S1", "S2")])
def test_a_label_may_be_in_brackets_or_a_tag(words_by_speaker, label, names):
    text = "".join(f"{label.format(names[who])}{words}\n[door slams]\n" for who, words in TURNS)
    assert words_by_speaker(text) == {names[0]: "Is it paid? Good.", names[1]: "It is. Thank you."}


@pytest.mark.parametrize("label", ["[{}] ", "{}: "])
def test_turns_may_share_a_line(words_by_speaker, label):
    text = " ".join(label.format(("Mia", "Raj")[who]) + words for who, words in TURNS)
    assert words_by_speaker(text) == {"Mia": "Is it paid? Good.", "Raj": "It is. Thank you."}


@pytest.mark.parametrize("names", [("mia", "raj"), ("emily", "front desk"), ("Ms Ring", "Unknown"), ("1", "2")])
def test_where_every_line_starts_with_brackets_they_hold_speakers(words_by_speaker, names):
    text = f"[{names[0]}] Is it paid?\n[{names[1]}] It is.\n"
    assert words_by_speaker(text) == {names[0]: "Is it paid?", names[1]: "It is."}


def test_subtitles_may_have_names_in_brackets(words_by_speaker):
    rows = ["[Mia] Is it paid?", "[sighs] Tell me.", "[Raj] It is.", "[Mia] Good."]
    text = "".join(f"00:00:0{at},000 --> 00:00:0{at},900\n{row}\n\n" for at, row in enumerate(rows))
    assert words_by_speaker(text, "a.srt") == {"Mia": "Is it paid? Tell me. Good.", "Raj": "It is."}


def test_an_occasional_name_in_subtitles_holds_only_for_its_sentence(words_by_speaker):
    rows = [
        "[Mia] Is it",
        "paid?",
        "[tuts] No.",
        *["So."] * 9,
        "[Raj] Now.",
        "[Mia] Good.",
        "[Raj] Go.",
        "[tuts] So.",
        *["So."] * 9,
    ]
    text = "".join(f"00:00:{at:02},000 --> 00:00:{at:02},900\n{row}\n\n" for at, row in enumerate(rows))
    assert words_by_speaker(text, "a.srt") == {"Mia": "Is it paid? Good.", "Raj": "Now. Go.", None: "No." + " So." * 19}


def test_notes_in_brackets_are_not_speakers(words_by_speaker):
    text = "[Music]\nHello.\n[Applause] Thanks.\n[Music]\n[softly] Sit down.\n[Applause] Good.\n[softly] Now.\n"
    assert words_by_speaker(text) == {None: "Hello. Thanks. Sit down. Good. Now."}


def test_a_label_that_is_not_taken_for_a_speaker_stays_in_the_text(words_by_speaker):
    text = "Mia: Is it paid?\nRaj: It is.\nMia: Good.\nRaj: Thank you.\n[Eve] Not yet.\n"
    assert words_by_speaker(text)["Raj"] == "It is. Thank you. [Eve] Not yet."


def test_names_that_differ_in_spacing_or_a_colon_are_one_speaker(words_by_speaker):
    expected = {"Mia Holt": "Is it paid? Good.", "Raj": "It is."}
    assert words_by_speaker("Mia Holt: Is it paid?\nRaj: It is.\nMia   Holt : Good.\n") == expected
    assert words_by_speaker("who,text\nMia Holt:,Is it paid?\nRaj,It is.\nMia  Holt,Good.\n", "a.csv") == expected


@pytest.mark.parametrize("notes", ["- **Invoice**: Raj has paid.\n- Raj: Will call.\n", "Invoice: Raj has paid.\n"])
def test_the_headings_of_a_meetings_notes_are_not_speakers(words_by_speaker, notes):
    turns = "".join(f"{('Mia', 'Raj')[who]}: {words}\n" for who, words in TURNS)
    found = words_by_speaker(f"## Recap\n{notes}\n## Transcript\n{turns}")
    assert "Raj has paid" in found.pop(None)
    assert found == {"Mia": "Is it paid? Good.", "Raj": "It is. Thank you."}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Uh-huh. <affirmative>.", "Uh-huh."),
        ("Right. [laughs]. Go on.", "Right. Go on."),
        ("Well, [coughs], maybe (laughs).", "Well, maybe."),
        ("I did, [inaudible 00:04].", "I did."),
        ("[noise], so <i>that</i>.", "so that."),
        ("Add [three] spoons", "Add three spoons"),
        ("[Three] spoons, please.", "Three spoons, please."),
        ("Add [40?] ml on [Friday].", "Add 40 ml on Friday."),
        ("I did [not] sign [the lease] then.", "I did not sign the lease then."),
        ("It was [phone rings] for [NAME], he said.[2]", "It was for, he said."),
        ("It is [points to the shelf] there.", "It is there."),
        ("[Part 2] [engine revs] We left.", "We left."),
    ],
)
def test_markup_goes_with_its_punctuation_and_words_in_brackets_stay(said, text, words):
    assert " ".join(text for _, text, _, _ in said("Mia: So.\nMia: " + text)) == "So. " + words


@given(st.lists(st.sampled_from(["go", "home.", "yes,", "[laughs]", "[noise].", "<cough>,", "(laughter)"]), max_size=8))
def test_removing_notes_keeps_every_word_and_strands_no_punctuation(parts):
    words = spoken(" ".join(parts)).split()
    assert [word.strip(".,") for word in words] == [part.strip(".,") for part in parts if part[0].isalpha()]
