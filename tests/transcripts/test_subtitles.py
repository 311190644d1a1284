import pytest


def cues(*texts):
    return "WEBVTT\n\n" + "".join(f"00:0{at}.000 --> 00:0{at + 1}.000\n{text}\n\n" for at, text in enumerate(texts))


@pytest.mark.parametrize(
    "texts",
    [
        [" \nwe<00:00:00.500><c> took</c>", "we took\n ", "we took\nthe last", "the last", "the last\ntrain"],
        ["we", "we took", "we took the", "we took the\nlast train"],
    ],
)
def test_rolling_captions_are_read_once(read, texts):
    assert [u.text for u in read(cues(*texts), "a.vtt")] == ["we took the last train"]


def test_a_real_repeat_or_a_number_in_subtitles_is_kept(read):
    utterances = read(cues("No.", "No.", "It was\n1984", "- Sure?\n- Yes."), "a.vtt", split=False)
    assert [u.text for u in utterances] == ["No. No. It was 1984", "Sure?", "Yes."]


@pytest.mark.parametrize(
    "texts",
    [
        ["Wait.", "Wait. Wait for me.", "Run.", "Run. Run now."],
        ["Bring two things.", "Proof: a bill will do.", "And a photo."],
        ["Here is the plan.", "Friday: we pack.", "Sunday: we leave.", "That is all."],
        ["He rang", "(three times)", "(mainly evenings)", "last week."],
        ["She plays one thing", "(mostly music)."],
        ["Come at", "10:30", "or at", "11"],
    ],
)
def test_words_that_only_look_like_markup_are_kept(words_by_speaker, texts):
    assert words_by_speaker(cues(*texts), "a.vtt") == {None: " ".join(texts)}


def test_notes_of_sounds_are_not_words(words_by_speaker):
    text = cues("(door slams)", "Who is it?", "(dog barking)", "♪", "(soft music) It is me. [laughs]")
    assert words_by_speaker(text, "a.vtt") == {None: "Who is it? It is me."}


@pytest.mark.parametrize(
    "name", ["raj rao", "Raj | Depot", "Rao, Raj (he/him)", "[Ops] Raj", "1555****100", "the iPad in room 2", "李明"]
)
def test_where_every_cue_has_a_label_any_label_is_a_speaker(words_by_speaker, name):
    text = cues("Mia Holt: Is it paid?", f"{name}: Note: it is.", "Mia Holt: Good.")
    assert words_by_speaker(text, "a.vtt") == {"Mia Holt": "Is it paid? Good.", name: "Note: it is."}


def test_a_voice_ends_with_its_cue(words_by_speaker):
    text = cues("<v Mia>Is it paid?</v>", "It is.", "<v Mia>Good.</v> <v Raj>Thanks.</v>")
    assert words_by_speaker(text, "a.vtt") == {"Mia": "Is it paid? Good.", None: "It is.", "Raj": "Thanks."}


def test_teams_writes_names_on_a_row_and_times_without_leading_zeros(said):
    text = "0:0:1.0 --> 0:0:2.50\nMia Holt\nIs it paid?\n0:0:3.5 --> 0:0:4.500\nRaj Rao\nIt is.\n"
    assert said(text) == [("Mia Holt", "Is it paid?", 1, 2.05), ("Raj Rao", "It is.", 3.005, 4.5)]


def test_a_highlighted_word_is_spoken_in_its_cue(read):
    (utterance,) = read(cues("<u>mind</u> the gap", "mind <u>the</u> gap", "mind the <u>gap</u>"), "a.vtt")
    assert [(word.text, word.start) for word in utterance.words] == [("mind", 0), ("the", 1), ("gap", 2)]


def test_a_time_inside_a_word_does_not_part_it(said):
    assert said(cues("mind the plat<00:00.500>form"), "a.vtt") == [(None, "mind the platform", 0, 1)]
