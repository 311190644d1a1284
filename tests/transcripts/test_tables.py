import pytest

import midsentence
from midsentence import InputError


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("start\tend\ttext\n1500\t3000\tSend it, please.\n", 1.5, 3),
        ("```\nstart\tend\ttext\n1.5E+03\t3 000\tSend it, please.\n```\n", 1.5, 3),
        ('start,end,text\n1,3,"Send it, please."\n', 1, 3),
        ("Calls in May\n\nOnset;Duration;Transcript\n;;\n1,5;1,5;Send it, please.\n", 1.5, 3),
        ("StTime|EnTime|Content\n1.5|3|Send it, (pause 0.25) please.\n", 1.5, 3),
        ("In,Out,Text\n00:00:01:12,00:00:03:00,Send it, please.\n", 1, 3),
        ('timestamp,message\n2031-05-04 10:00:01,"Send it,\nplease."\n', None, None),
    ],
)
def test_columns_and_units_are_worked_out(said, text, start, end):
    assert said(text, "a.csv") == [(None, "Send it, please.", start, end)]


def test_a_quotation_mark_in_whispers_table_joins_no_rows(said):
    text = 'start\tend\ttext\n0\t900\t"Shut the\n900\t2000\tgate," he said.\n'
    assert said(text, "a.tsv") == [(None, '"Shut the gate," he said.', 0, 2)]


def test_a_table_needs_no_header_if_it_has_speakers(words_by_speaker):
    text = "A|Is it paid?|qy\nB|It is.|na\nA|That is good.|ba\n"
    assert words_by_speaker(text) == {"A": "Is it paid? That is good.", "B": "It is."}


def test_a_sentence_does_not_run_on_into_the_next_call(read):
    text = "call_id,speaker,text\n1,Agent,i will put it on the\n2,Agent,good morning\n"
    assert [u.text for u in read(text, "a.csv")] == ["i will put it on the", "good morning"]


def test_brackets_that_mark_overlaps_hold_words(words_by_speaker):
    text = "speaker\ttext\nA\tIs it [paid?]\nB\t[Yeah, it] is. [laughs]\nA\t[Okay.]\n"
    assert words_by_speaker(text, "a.tsv") == {"A": "Is it paid? Okay.", "B": "Yeah, it is."}


@pytest.mark.parametrize("names", [("coach", "client"), ("Mia Holt", "Raj"), ("0", "1"), ("mia", "raj")])
@pytest.mark.parametrize("header", ["mood_label,side,text", "Gefühl,Sprecher,Äußerung", ""])
def test_the_speakers_column_is_told_by_its_contents(words_by_speaker, header, names):
    texts = ["Is it paid?", "It is.", "That is good.", "Thank you."]
    moods = ["neutral", "neutral", "positive", "neutral"]
    text = header + "".join(f"\n{moods[at]},{names[at % 2]},{words}" for at, words in enumerate(texts))
    assert words_by_speaker(text, "a.csv") == {names[0]: "Is it paid? That is good.", names[1]: "It is. Thank you."}


def test_a_column_of_emotions_or_topics_names_no_speaker(words_by_speaker):
    text = (
        "emotion,area,text\nJoy,Rent,Go on.\nFear,Rent,Not yet.\nJoy,Rent,Why not?\nFear,Fees,I paid.\nJoy,Fees,Good.\n"
    )
    assert list(words_by_speaker(text, "a.csv")) == [None]


@pytest.mark.parametrize(
    "rows",
    [
        '1,"Mia: Is it paid?\nRaj: It is."\n2,"Mia: Good."',
        "1,[Mia] Is it paid? [Raj] It is. [Mia] Good.",
        r"1,Mia: Is it paid?\nRaj: It is.\nMia: Good.",
        "1,Mia: Is it paid?\n2,Raj: It is.\n3,Mia: Good.",
    ],
)
def test_speakers_may_be_named_inside_the_text(words_by_speaker, rows):
    assert words_by_speaker("n,dialogue\n" + rows, "a.csv") == {"Mia": "Is it paid? Good.", "Raj": "It is."}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Raj,30,It is.", ("Raj", "It is.", 30, None)),
        ("Raj,30,It is.,,", ("Raj", "It is.", 30, None)),
        ("It is.,,,,", (None, "It is.", None, None)),
        ("Raj,Yes", ("Raj", "Yes", None, None)),
        ("30,31,It is.", (None, "It is.", 30, 31)),
        ("Raj,30,31,It is.", ("Raj", "It is.", 30, 31)),
        ("Raj,0:30:000,31,It is.,ok", ("Raj", "It is.", None, 31)),
    ],
)
def test_a_row_with_a_missing_cell_or_a_mistyped_time_keeps_its_speech(said, row, expected):
    assert said(f"speaker,start,end,text,check\nMia,0.5,1,Is it paid?,ok\n{row}\n", "a.csv")[1:] == [expected]


UNCLEAR = "a,b,asked,answered\nMia,Raj,Is it paid?,It is not.\nRaj,Eve,Are you sure?,I am sure.\n"


@pytest.mark.parametrize(
    ("columns", "speakers"),
    [
        ({"text": "Answered", "speaker": "b"}, ["Raj", "Eve"]),
        ({"text": 4, "speaker": "2"}, ["Raj", "Eve"]),
        ({"text": "answered", "speaker": None}, [None, None]),
    ],
)
def test_the_user_may_name_the_columns(read, columns, speakers):
    found = [(u.speaker, u.text) for u in read(UNCLEAR, "a.csv", columns=columns)]
    assert found == list(zip(speakers, ["It is not.", "I am sure."], strict=True))


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"text": "reply"}, "no column 'reply'; the columns are 'a', 'b'"),
        ({"voice": "a"}, "not a kind"),
        ("a", "mapping"),
    ],
)
def test_a_wrong_column_is_refused(read, columns, cause):
    with pytest.raises(InputError, match=cause):
        read(UNCLEAR, "a.csv", columns=columns)


def test_find_and_stats_take_named_columns(tmp_path):
    (tmp_path / "a.csv").write_text(UNCLEAR)
    columns = {"text": "answered", "speaker": "b"}
    assert [row.speaker for row in midsentence.stats(tmp_path, columns=columns)] == ["Raj", "Eve"]
    assert {row.text for row in midsentence.find(tmp_path, columns=columns, speaker="Eve")} == {"I am sure."}


@pytest.mark.parametrize("text", ["Mia,is it paid\nRaj,it is\nEve,so it is\n", "is it paid\nit is\nso it is\n"])
def test_a_first_row_of_speech_is_not_taken_for_a_header(read, text):
    assert [u.text for u in read(text, "a.csv", split=False)] == ["is it paid", "it is", "so it is"]


@pytest.mark.parametrize(
    ("above", "below"), [("Calls,\n,\n", ",\n"), ("# From: a\n# On: b\n", ""), ("```csv\n", "```\n")]
)
def test_a_header_of_unknown_names_may_stand_under_a_title(words_by_speaker, above, below):
    text = f"{above}side,said\nMia,Is it paid?\nRaj,It is.\nMia,Good.\n{below}"
    assert words_by_speaker(text, "a.csv") == {"Mia": "Is it paid? Good.", "Raj": "It is."}
