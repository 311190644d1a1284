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


@pytest.mark.parametrize(
    ("text", "standing", "withdrawn"),
    [
        (
            "Book it for Tuesday. Actually, make that Wednesday, and invite Tom. Sorry, I mean Tim.",
            {("Book", "Wednesday"), ("invite", "Tim")},
            {("Book", "Tuesday"), ("invite", "Tom")},
        ),
        (
            "Send it to Anna. Actually, make that Maria, and call the bank. Sorry, I mean the clinic.",
            {("Send", "Maria"), ("call", "clinic")},
            {("Send", "Anna"), ("call", "bank")},
        ),
    ],
    ids=["a name", "a noun phrase"],
)
def test_an_utterance_that_corrects_can_be_corrected_in_turn(english, text, standing, withdrawn):
    stream, held = english.stream(), set()
    for update in [*map(stream.feed, text.split()), stream.finish()]:
        for _, action, role in update.changes:
            held ^= {(action and action.text, role.word.text)}
    assert held >= standing
    assert held.isdisjoint(withdrawn)


@pytest.mark.parametrize("text", ["turn on the kitchen lights never mind", "order a pizza no don't bother"])
def test_a_cancellation_needs_no_punctuation(english, text):
    assert [found.kind for u in english.parse(text) for found in u.corrections] == ["cancel"]


@pytest.mark.parametrize(
    ("statement", "cancelled"),
    [
        ("The car is outside.", "Open the garage. Never mind."),
        ("I paid fifty dollars on Monday.", "Send me a receipt. Actually, forget it."),
    ],
    ids=["never mind", "forget it"],
)
def test_a_statement_before_a_cancelled_request_stays(english, statement, cancelled):
    assert english.clean(f"{statement} {cancelled}").text == statement


def test_never_mind_cancels_the_request(english):
    (correction,) = (found for u in english.parse("Open the garage. Never mind.") for found in u.corrections)
    assert (correction.kind, correction.old.text, correction.new) == ("cancel", "Open the garage", None)


def test_a_hesitation_has_a_probability(english):
    (edit,) = english.clean("turn it um off").edits
    assert edit.kind == "hesitation"
    assert 0.5 < edit.p <= 1
