import re
from collections import Counter
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentences import TEXTS

from midsentence.editing.formatting import Networks, clean_windows
from midsentence.editing.passes import edit_in_passes, finished
from midsentence.results import Correction, Excerpt, Hesitation
from midsentence.text.tokens import end_of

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
    *("Send 50.", "No, 60.", "un- able", "th- the", "`go go`", "```"),
)
SEPARATORS = st.sampled_from([" ", " ", " ", "  ", "\n", "\r\n", "\n\n", ", ", "\t"])
DISFLUENT = st.lists(st.tuples(st.sampled_from(PIECES), SEPARATORS), max_size=6).map(
    lambda pairs: "".join(piece + separator for piece, separator in pairs)
)


@st.composite
def wrapped(draw):
    """Disfluent text with line breaks between any of its words."""
    spaces = st.sampled_from([" ", " ", " ", "\n", "\r\n"])
    return "".join(word + draw(spaces) for word in draw(DISFLUENT).split())


ANY_TEXT = st.one_of(DISFLUENT, wrapped(), wrapped(), TEXTS)


def words(text):
    return Counter(re.findall(r"\w+", text.lower()))


def assert_keeps_its_promises(clean, text):
    """`clean` is any function like `Parser.clean`."""
    cleaned = clean(text)
    assert not words(cleaned.text) - words(text), "a word was invented"
    assert [cleaned.text.count(end) for end in "\r\n"] == [text.count(end) for end in "\r\n"]
    assert clean(cleaned.text) == (cleaned.text, ())
    rebuilt, end = text, len(text)
    for edit in reversed(cleaned.edits):
        assert 0 <= edit.start <= edit.end <= end
        assert 0 < edit.p <= 1
        rebuilt, end = rebuilt[: edit.start] + edit.text + rebuilt[edit.end :], edit.start
    assert rebuilt == cleaned.text


@settings(max_examples=200)
@given(ANY_TEXT)
def test_it_adds_no_word_keeps_line_breaks_is_idempotent_and_is_rebuilt_by_its_edits(english, text):
    assert_keeps_its_promises(english.clean, text)


def clean_with(parse, text):
    networks = Networks(tokens=None, parse=lambda texts: list(map(parse, texts)), restore=None)
    return finished(edit_in_passes(text, partial(clean_windows, networks)))


def excerpt(word):
    return Excerpt(start=word.offset, end=end_of(word), text=word.text)


def erratic(english, speech, seed):
    """The parse of a model that finds disfluencies at random, and other ones in each text."""
    random, utterances = Random(f"{seed}{speech}"), english.parse(speech, split=False)
    spoken = [excerpt(word) for u in utterances for word in u.words if word.pos != "PUNCT"]
    whole = [e for e in spoken if not re.search(r"[\w']", speech[: e.start][-1:] + speech[e.end :][:1])]
    hesitations, corrections = [], []
    if len(whole) >= 3 and random.random() < 0.8:
        at = random.randrange(1, len(whole) - 1)
        kind = random.choice(["replace", "cancel"])
        new = whole[at + 1] if kind == "replace" else None
        corrections.append(Correction(kind=kind, old=random.choice(whole[:at]), new=new, p=0.9, term=whole[at]))
        hesitations += [Hesitation(*word, p=0.8) for word in whole[at + 2 :] if random.random() < 0.2]
    fluent = [utterance._replace(hesitations=(), corrections=()) for utterance in utterances]
    return [*fluent[:-1], *(last._replace(hesitations=hesitations, corrections=corrections) for last in fluent[-1:])]


@given(wrapped(), st.integers(0, 9))
def test_the_same_holds_whatever_the_model_finds(english, text, seed):
    assert_keeps_its_promises(partial(clean_with, partial(erratic, english, seed=seed)), text)


def test_a_text_that_never_settles_is_left_as_it_was(english):
    def without_first_word(speech):
        (utterance,) = english.parse(speech, split=False)
        return [utterance._replace(hesitations=[Hesitation(*excerpt(utterance.words[0]), p=1.0)], corrections=())]

    text = "one two three four " * 10
    assert clean_with(without_first_word, text) == (text, ())


def test_a_text_with_nothing_to_remove_is_parsed_once(english):
    parsed = []
    clean_with(lambda speech: parsed.append(speech) or english.parse(speech), "She sent the landlord a cheque.")
    assert len(parsed) == 1


def test_a_long_text_is_cleaned_all_through_and_its_windows_meet(english):
    said, meant = (
        "Um, send {} boxes to the the depot. Call me at six, no, at seven.\n",
        "Send {} boxes to the depot. Call me at seven.\n",
    )
    text = "".join(map(said.format, range(2, 200)))
    assert english.clean(text).text == "".join(map(meant.format, range(2, 200)))
    assert_keeps_its_promises(english.clean, text)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Send 50.|No, 60.", "Send 60.|"),
        ("Um, call Ann.|Uh, call Bo.|", "Call Ann.|Call Bo.|"),
        ("The patient is un-|responsive.", "The patient is un-|responsive."),
        ("Um, un-|load the, uh, lor-|ry.", "Un-|load the lor-|ry."),
        ("I saw th-|the dog.", "I saw|the dog."),
        ("Um, run `echo um the the` and, uh, stop.", "Run `echo um the the` and stop."),
        ("Um, ``a ` um`` works.", "``a ` um`` works."),
        ("Um, try this.|```sh|um  the the||no, uh|```|Uh, done.", "Try this.|```sh|um  the the||no, uh|```|Done."),
        ("Try this.|~~~|um the the|", "Try this.|~~~|um the the|"),
        ("I don`t, um, know and I can`t say.", "I don`t know and I can`t say."),
    ],
)
def test_line_breaks_hyphenated_words_and_code_stay_as_written(english, text, expected, line_end):
    assert english.clean(text.replace("|", line_end)).text == expected.replace("|", line_end)


@given(DISFLUENT, st.sampled_from([None, "How many?", "What is the room number?"]))
def test_corrections_and_prompts_stream_as_they_parse(english, text, prompt):
    stream = english.stream(prompt)
    updates = [*map(stream.feed, text.split()), stream.finish()]
    assert [u for update in updates for u in update.finished] == english.parse(" ".join(text.split()), prompt)


@given(DISFLUENT)
def test_a_correction_quotes_the_text(english, text):
    text = re.sub(r"-\s+", "- ", text)  # a word that is rejoined is quoted whole
    for correction in (found for utterance in english.parse(text) for found in utterance.corrections):
        for quoted in filter(None, (correction.old, correction.new, correction.term)):
            assert text[quoted.start : quoted.end].split() == quoted.text.split()
