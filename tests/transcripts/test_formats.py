"""Each format gives the same exchange, however it was saved."""

import pytest
from exchange import AFTER, FILES, FIRST

from midsentence.transcripts.reading import open_transcript
from midsentence.transcripts.text import read_lines

SAVINGS = {
    "clean": lambda name, text: (text, name),
    "on windows": lambda name, text: ("\ufeff" + text.replace("\n", "\r\n"), name.upper()),
    "with no suffix": lambda name, text: ("\n" + text.rstrip(), "transcript"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_a_sentence_runs_on_past_a_listeners_mhm_with_its_times_and_speaker(said, name, saving):
    assert said(*SAVINGS[saving](name, FILES[name][1])) == [("A", FIRST, 1.0, 5.0), ("B", AFTER, 3.0, 3.25)]


@pytest.mark.parametrize("name", FILES)
def test_the_format_is_named_and_known_to_be_timed(tmp_path, name):
    form, text = FILES[name]
    (tmp_path / name).write_text(text, encoding="utf-8")
    with open_transcript(tmp_path / name) as transcript:
        assert transcript.form == form
        assert all(passage.is_timed for passage in transcript.passages if passage.pieces)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_usual_encodings_are_read(said, encoding):
    text = "Zoë: It’s £4 at the café.\nRaúl: “Fine.”\n"
    assert said(text.encode(encoding)) == [("Zoë", "It’s £4 at the café.", None, None), ("Raúl", "“Fine.”", None, None)]


@pytest.mark.parametrize("text", ["∙hh ⌈so⌉ ↗ ∆go∆", "say charset=windows-1252 at the café", "é"])
def test_utf_8_is_never_taken_for_another_encoding(read, text):
    assert " ".join(u.text for u in read(text)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("padding", ["", " ", "  "])
def test_a_character_may_straddle_the_part_that_the_encoding_is_told_from(tmp_path, encoding, padding):
    (tmp_path / "a.txt").write_text(padding + "a “😀😀”\n" * 300_000, encoding=encoding)
    assert next(read_lines(tmp_path / "a.txt")).strip() == "a “😀😀”"


def textgrid(tiers):
    text = f'File type = "ooTextFile"\nObject class = "TextGrid"\n0 9 <exists> {len(tiers)}\n'
    for name, texts in tiers.items():
        text += f'"IntervalTier" "{name}" 0 9 {len(texts)}\n'
        text += "".join(f'{at} {at + 1} "{words}"\n' for at, words in enumerate(texts))
    return text


@pytest.mark.parametrize("name", ["Raj (phone)", "Phone", "Note taker", "Event manager"])
def test_a_tier_that_holds_speech_is_read_though_its_name_could_mean_annotation(words_by_speaker, name):
    tiers = {"Mia": ["Is it paid?"], name: ["", "it is on my desk"]}
    tiers |= {"phones": ["IH1", "z", "ɪ"], "Mia - note": ["sounds tired"], "English translation": ["Is it paid?"]}
    assert words_by_speaker(textgrid(tiers), "a.TextGrid") == {"Mia": "Is it paid?", name: "it is on my desk"}


def test_a_short_textgrid_is_read(said):
    values = '0 2 <exists> 1 "IntervalTier" "Mia" 0 2 2 0 1 "" 1 2 "say_""stop"""'.replace(" ", "\n").replace("_", " ")
    text = f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n{values}\n'
    assert said(text, "a.TextGrid") == [("Mia", 'say "stop"', 1, 2)]


def test_chat_keeps_what_was_said_and_drops_its_codes(read):
    tier = (
        "*CHI:\t&-um <I want> [/] I want 0the &+ba ball@c [: toy] [*] (be)cause go [x 2] &*MOT:mhm ice+cream ? [+ exc]"
    )
    assert [u.text for u in read(tier, "a.cha")] == ["um I want I want ba- ball because go go ice cream?"]


def test_a_ctm_files_recordings_are_kept_apart(said):
    text = "one 1 0 1 go\none 1 1 1 <sil>\none 1 2 1 to(2)\ntwo 1 0.5 1 bed\n"
    assert said(text, "a.ctm") == [("one 1", "go to", 0, 3), ("two 1", "bed", 0.5, 1.5)]


def test_chat_takes_up_an_interrupted_question_and_drops_the_marks_of_prosody(read):
    text = "*A:\tdid you ⌈lock⌉ +/?\n*B:\t⌊°mhm°⌋ .\n*A:\t+, ∙hh the ∆back door∆ ↗ ?\n"
    assert [u.text for u in read(text, "a.cha")] == ["did you lock the back door?", "mhm."]


def test_a_ctm_files_optional_words_were_said(said):
    text = "call 1 0 1 (um)\ncall 1 1 1 %HESITATION\ncall 1 2 1 stop\n"
    assert said(text, "a.ctm") == [("1", "um stop", 0, 3)]
