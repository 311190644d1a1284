"""What the bundled model makes of each kind of construction."""

import pytest


def roles(utterance):
    return {f"{clause.verb}: {role.role} {role.text}" for clause in utterance.clauses for role in clause.roles}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("the winner was handed a trophy", {"hand: recipient the winner", "hand: patient a trophy"}),
        ("she sent the parcel to her sister", {"send: agent she", "send: recipient to her sister"}),
        ("she sent the parcel to the airport", {"send: destination to the airport"}),
        ("the cake that the boy baked fell", {"bake: patient the cake", "fall: patient the cake that the boy baked"}),
        ("we tried to open the door", {"try: agent we", "open: agent we", "open: patient the door"}),
        ("he washed and dried the cups", {"wash: agent he", "dry: agent he"}),
        ("the water is very cold", {"be: patient the water", "be: attribute very cold"}),
        ("turn off the radio", {"turn off: patient the radio"}),
        ("they took a walk yesterday", {"take: agent they", "take: time yesterday"}),
        ("who did you lend the ladder to", {"lend: recipient who", "lend: patient the ladder"}),
        ("what did the chef cook", {"cook: agent the chef", "cook: patient what"}),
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
        ("where is the station", "question", True),
        ("close the door", "command", True),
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
