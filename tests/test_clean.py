import re
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from sentences import TEXTS

PIECES = (
    *("Send ten, no, twelve boxes.", "book it for tuesday actually make that friday", "Um,", "uh", "the the"),
    *(
        "Call Ann.",
        "Sorry, I mean Bo.",
        "never mind",
        "I don't, I don't know.",
        "two adults, no children",
        '"Er, why?"',
    ),
    *("put five in the van i mean six", "(um)", "so-", "…", "No wait, three."),
)
SEPARATORS = st.sampled_from([" ", " ", " ", "  ", "\n", "\r\n", "\n\n", ", ", "\t"])
DISFLUENT = st.lists(st.tuples(st.sampled_from(PIECES), SEPARATORS), max_size=6).map(
    lambda pairs: "".join(piece + separator for piece, separator in pairs)
)
ANY_TEXT = st.one_of(DISFLUENT, DISFLUENT, TEXTS)


def words(text):
    return Counter(re.findall(r"\w+", text.lower()))


@given(ANY_TEXT)
def test_it_never_adds_a_word(english, text):
    assert not words(english.clean(text).text) - words(text)


@given(ANY_TEXT)
def test_the_edits_rebuild_its_text_from_the_input(english, text):
    clean, rebuilt, end = english.clean(text), text, len(text)
    for edit in reversed(clean.edits):
        assert 0 <= edit.start <= edit.end <= end
        assert 0 < edit.p <= 1
        rebuilt, end = rebuilt[: edit.start] + edit.text + rebuilt[edit.end :], edit.start
    assert rebuilt == clean.text


@given(ANY_TEXT)
def test_line_breaks_are_kept(english, text):
    assert english.clean(text).text.count("\n") == text.count("\n")


@given(DISFLUENT, st.sampled_from([None, "How many?", "What is the room number?"]))
def test_corrections_and_prompts_stream_as_they_parse(english, text, prompt):
    stream = english.stream(prompt)
    updates = [*map(stream.feed, text.split()), stream.finish()]
    assert [u for update in updates for u in update.finished] == english.parse(" ".join(text.split()), prompt)


@given(DISFLUENT)
def test_a_correction_quotes_the_text(english, text):
    for correction in (found for utterance in english.parse(text) for found in utterance.corrections):
        for excerpt in filter(None, (correction.old, correction.new, correction.term)):
            assert text[excerpt.start : excerpt.end].split() == excerpt.text.split()
