import pytest
from hypothesis import given
from hypothesis import strategies as st

LINE_ENDS = ["\n", "\r\n", " \n    "]


def words_of(utterances):
    return [word.text for utterance in utterances for word in utterance.words]


@pytest.mark.parametrize("line_end", LINE_ENDS)
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("he is un-|responsive.", "he is unresponsive ."),
        ("take amoxi-|cillin", "take amoxicillin"),
        ("the col-|or", "the color"),
        ("the pa-|tient's bed", "the patient 's bed"),
        ("we can-|not go", "we can not go"),
        ("soft\u00ad|ly", "softly"),
        ("a well-|known man", "a well-known man"),
        ("a face-|to-|face talk", "a face-to-face talk"),
        ("a non-|English name", "a non-English name"),
        ("ask Smith-|Jones", "ask Smith-Jones"),
        ("please re-|review it", "please re-review it"),
        ("split it fifty-|fifty", "split it fifty-fifty"),
        ("take 5-|10 mg", "take 5-10 mg"),
        ("pre-|and post-war", "pre- and post-war"),
        ("i saw th-|the dog", "i saw th- the dog"),
        ("i was go-|we went", "i was go- we went"),
        ("it was-|What was it", "it was- What was it"),
        ("wait--|what", "wait -- what"),
        ("wait -|what", "wait - what"),
        ("wait—|what", "wait — what"),
        ("so-||then", "so- then"),
    ],
)
def test_a_word_hyphenated_at_a_lines_end_is_one_word(english, text, words, line_end):
    assert words_of(english.parse(text.replace("|", line_end))) == words.split()


def test_it_is_read_as_one_word_and_later_offsets_stay_true(english):
    text = "Send fif-\r\nteen dollars to the land-\nlord."
    (utterance,) = english.parse(text)
    assert utterance.text == utterance.fluent == "Send fifteen dollars to the landlord."
    assert utterance.values[0].resolve() == 15
    assert [word.offset for word in utterance.words] == [0, 5, 16, 24, 27, 31, 41]


@given(st.lists(st.sampled_from(["un", "able", "th", "the", "and", "-", "-\n", "-\r\n", "\n", " ", "."]), max_size=30))
def test_lines_parse_as_their_text_does(english, parts):
    text = "".join(parts)
    whole = english.parse(text)
    assert list(english.parse_pieces(text.splitlines(keepends=True))) == whole == next(english.pipe([text]))
    assert "".join(words_of(whole)).replace("-", "") == "".join(text.split()).replace("-", "")


@pytest.mark.parametrize("before", [254, 255, 256])
def test_a_long_text_is_not_cut_inside_such_a_word(english, before):
    assert words_of(english.parse_pieces(["go " * before + "un-\nwell"]))[-1] == "unwell"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.srt", "1\n00:00:01,000 --> 00:00:03,000\nThe patient is un-\nresponsive.\n"),
        ("cues.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nThe patient is un-\n\n00:02.000 --> 00:03.000\nresponsive.\n"),
        ("lines.txt", "The patient is un-\nresponsive.\n"),
        ("turns.txt", "Ann: The patient is un-\nresponsive.\nBo: Since when?\nAnn: Noon.\nBo: Thanks.\n"),
    ],
)
def test_transcripts_rejoin_it_too(run, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    code, out, _ = run("parse", tmp_path / name, "--to", "fluent")
    assert (code, out.splitlines()[0].removeprefix("Ann: ")) == (0, "The patient is unresponsive.")
