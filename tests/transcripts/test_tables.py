import pytest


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
