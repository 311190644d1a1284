"""What the bundled model makes of each kind of construction."""

import pytest


def roles(utterance):
    return {f"{clause.verb}: {role.role} {role.text}" for clause in utterance.clauses for role in clause.roles}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("the winner was handed a trophy", {"hand: recipient the winner", "hand: patient a trophy"}),
        ("she sent the parcel to her sister", {"send: agent she", "send: recipient to her sister"}),
        ("the driver offered the passenger a refund", {"offer: recipient the passenger", "offer: patient a refund"}),
        ("she sent the parcel to the airport", {"send: destination to the airport"}),
        ("the cake that the boy baked fell", {"bake: patient the cake", "fall: patient the cake that the boy baked"}),
        ("we tried to open the door", {"try: agent we", "open: agent we", "open: patient the door"}),
        ("he washed and dried the cups", {"wash: agent he", "dry: agent he"}),
        ("the water is very cold", {"be: patient the water", "be: attribute very cold"}),
        ("turn off the radio", {"turn off: patient the radio"}),
        ("they took a walk yesterday", {"take: agent they", "take: time yesterday"}),
        ("who did you lend the ladder to", {"lend: recipient who", "lend: patient the ladder"}),
        ("what did the chef cook", {"cook: agent the chef", "cook: patient what"}),
        ("i would like to fly to boston", {"like: agent i", "fly: destination to boston"}),
        ("switch on the tv", {"switch on: patient the tv"}),
        ("transfer five hundred dollars from checking to savings", {"transfer: source from checking"}),
        ("fly from boston to denver", {"fly: source from boston", "fly: destination to denver"}),
        ("book a table for four at seven on friday", {"book: time at seven", "book: time on friday"}),
    ],
)
def test_roles(english, text, wanted):
    (utterance,) = english.parse(text)
    assert wanted <= roles(utterance)


def test_phrases_attach_and_clauses_link(english):
    (utterance,) = english.parse("the owner of the shop did not wave when we arrived and we left", split=False)
    phrases, (wave, arrive, leave) = utterance.phrases, utterance.clauses
    assert [phrase.text for phrase in phrases[:3]] == ["the owner", "of the shop", "did not wave"]
    assert [(phrase.kind, phrase.modifies) for phrase in phrases[:3]] == [("noun", None), ("noun", 0), ("verb", None)]
    assert (wave.negated, wave.link, wave.frame, wave.phrases) == (True, None, "wave.01", (0, 1, 2))
    assert (arrive.negated, arrive.link.kind, arrive.link.clause, leave.link.kind) == (
        False,
        "subordinate",
        0,
        "coordinate",
    )


@pytest.mark.parametrize("opening", ["mr. jones called at nine a.m. today", "well, he called"])
def test_a_stray_mark_does_not_hide_the_boundaries_of_bare_speech(english, opening):
    speech = " ".join(["my phone is broken can you help me"] * 20)
    assert len(english.parse(f"{opening} {speech}")) > 0.7 * len(english.parse(speech)) > 15


def test_case_and_stray_commas_change_no_role(english):
    texts = ["show the guests the garden", "Show, The guests, the GARDEN."]
    parses = [parse[0].clauses[0].roles for parse in english.pipe(texts, split=False)]
    assert len({tuple((role.label, role.word.text.lower(), role.p) for role in parse) for parse in parses}) == 1


@pytest.mark.parametrize(
    ("text", "fluent"),
    [
        ("i i want the uh the red one", "i want the red one"),
        ("meet me on tuesday no sorry on friday", "meet me on friday"),
        ("open the win- the window", "open the window"),
        ("It is, um, on the table.", "It is on the table."),
        ("my code is two two nine", None),
        ("that is really really good", None),
        ("do you know her name", None),
    ],
)
def test_disfluent_words_go_and_meant_ones_stay(english, text, fluent):
    assert english.parse(text, split=False)[0].fluent == (fluent or text)


@pytest.mark.parametrize(
    ("text", "mood", "complete"),
    [
        ("the train is late", "statement", True),
        ("the train has left", "statement", True),
        ("where is the station", "question", True),
        ("close the door", "command", True),
        ("book a table for two", "command", True),
        ("a small latte", "fragment", True),
        ("i would like to go to the", "statement", False),
    ],
)
def test_mood_and_completeness(english, text, mood, complete):
    (utterance,) = english.parse(text)
    assert (utterance.mood, utterance.complete > 0.5) == (mood, complete)


@pytest.mark.parametrize("text", ["my phone is broken can you help me", "My phone is broken. Can you help me?"])
def test_boundaries_are_found_with_or_without_punctuation(english, text):
    assert [utterance.words[0].text.lower() for utterance in english.parse(text)] == ["my", "can"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("i am a nurse i work at night", 2),
        ('"Stop!" the driver shouted.', 1),
        ("Not many people, Dr.Okafor, get one.", 1),
        ("call me on four one five five five five oh one nine eight", 1),
    ],
)
def test_how_many_utterances(english, text, count):
    assert len(english.parse(text)) == count


def test_a_stop_after_an_unfinished_phrase_does_not_cut_it(english):
    (utterance,) = english.parse("Send $50 to. Maria.")
    assert utterance.clauses[0].recipient.word.text == "Maria"


def test_an_elliptical_denial_is_negated(english):
    assert [clause.negated for clause in english.parse("No, it's not.")[-1].clauses] == [True]


def test_gonna_has_no_clause_of_its_own(english):
    assert [clause.verb for clause in english.parse("i'm gonna call the bank")[0].clauses] == ["call"]


def test_the_last_role_is_there_before_finish(english):
    stream = english.stream()
    text = "The teacher helped the student."
    updates = [stream.feed(word) for word in text.split()]
    assert updates[-1].current.clauses[0].patient.text == "the student"


@pytest.mark.parametrize("text", ["turn on the tv", "play some jazz", "turn down the heating"])
def test_a_command_has_its_last_role_before_finish(english, text):
    assert english.stream().revise(text).current.clauses[0].patient


def test_a_steady_role_does_not_vanish_for_a_word(english):
    stream = english.stream(split=False)
    text = "the dog who ate the snake was given a bone"
    updates = [stream.feed(word) for word in text.split()]
    assert all("eat: patient the snake" in roles(update.current) for update in updates[5:])
