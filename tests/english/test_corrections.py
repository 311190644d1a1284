"""The bundled model keeps what was meant, and applies corrections whole."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "CT shows a cyst, no tumor.",
        "Two adults, no children.",
        "I can refund the deposit, no problem.",
        "How long is the transfer wait?",
        "We flew to Bora Bora.",
        "my name is A A R O N",
        "Uh-uh.",
        "Mm-hmm.",
    ],
)
def test_what_only_looks_disfluent_is_unchanged(english, text):
    assert english.clean(text) == (text, ())
    assert " ".join(utterance.fluent for utterance in english.parse(text)) == text


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Give one hundred, I mean fifty milligrams.", "Give fifty milligrams."),
        ("send fifty dollars to my sister no wait make that sixty", "send sixty dollars to my sister"),
        ("Book it for Tuesday. Actually, make that Wednesday.", "Book it for Wednesday."),
        ("ummm rename the uhh helper function", "rename the helper function"),
        (
            "Um, the the boiler is off.\r\n\r\nCall me at six, no, at seven.\n",
            "The boiler is off.\r\n\r\nCall me at seven.\n",
        ),
    ],
)
def test_corrections_are_applied(english, said, meant):
    assert english.clean(said).text == meant


def test_a_replacement_takes_the_old_words_place_in_the_roles(english):
    text = "post forty leaflets to the depot i mean sixty"
    (utterance,) = english.parse(text)
    (correction,) = utterance.corrections
    assert (correction.kind, correction.old.text, correction.new.text) == ("replace", "forty", "sixty")
    assert text[correction.old.start : correction.old.end] == "forty"
    patient = utterance.clauses[0].patient
    assert (patient.text, [value.resolve() for value in patient.values]) == ("sixty leaflets", [60])


def test_a_later_utterance_holds_the_correction_and_withdraws_the_old_role(english):
    stream, held, finished = english.stream(), {}, []
    text = "Book it for Tuesday. Actually, make that Wednesday."
    updates = [stream.feed(word) for word in text.split()]
    for update in [*updates, stream.finish()]:
        finished += update.finished
        for kind, action, role in update.changes:
            held[action and action.text, role.word.text] = kind
    first, second = finished
    assert (first.fluent, first.corrections) == ("Book it for Tuesday.", ())
    assert "Tuesday" in second.corrections[0].old.text
    assert (held["Book", "Tuesday"], held["Book", "Wednesday"]) == ("withdrawn", "added")


def test_an_utterance_that_corrects_can_be_corrected_in_turn(english):
    stream, held = english.stream(), set()
    text = "Book it for Tuesday. Actually, make that Wednesday, and invite Tom. Sorry, I mean Tim."
    for update in [*map(stream.feed, text.split()), stream.finish()]:
        for _, action, role in update.changes:
            held ^= {(action and action.text, role.word.text)}
    assert held >= {("Book", "Wednesday"), ("invite", "Tim")}
    assert held.isdisjoint({("Book", "Tuesday"), ("invite", "Tom")})


def test_never_mind_cancels_the_request(english):
    (correction,) = (found for u in english.parse("Open the garage. Never mind.") for found in u.corrections)
    assert (correction.kind, correction.old.text, correction.new) == ("cancel", "Open the garage", None)


def test_a_hesitation_has_a_probability(english):
    (edit,) = english.clean("turn it um off").edits
    assert edit.kind == "hesitation"
    assert 0.5 < edit.p <= 1
