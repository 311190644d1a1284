"""Each format gives the same exchange, however it was saved."""

import pytest
from exchange import AFTER, FILES, FIRST, docx

from midsentence.transcripts.reading import open_transcript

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


def test_a_word_document_is_read_with_its_changes_accepted(said):
    first = "<r><t>Mia Holt   0:04</t><br/><t>Send </t></r><del><r><t>four</t></r></del><ins><r><t>five</t></r></ins>"
    second = "<r><t>Raj Rao   0:09</t></r></p><p><r><t>Which </t></r><r><t>depot?</t></r>"
    assert said(docx(f"<p>{first}<r><t> crates.</t></r></p><p>{second}</p>"), "a.docx") == [
        ("Mia Holt", "Send five crates.", 4, None),
        ("Raj Rao", "Which depot?", 9, None),
    ]


def test_a_table_in_a_word_document_is_read_by_its_columns(said):
    rows = [("Time", "Speaker", "Text"), ("0:04", "Mia", "Is it paid?"), ("0:09", "Raj", "It is.")]
    body = "".join("<tr>" + "".join(f"<tc><p><r><t>{cell}</t></r></p></tc>" for cell in row) + "</tr>" for row in rows)
    assert said(docx(f"<tbl>{body}</tbl>"), "a.docx") == [("Mia", "Is it paid?", 4, None), ("Raj", "It is.", 9, None)]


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
