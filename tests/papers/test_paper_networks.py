"""The bundled networks, through `midsentence.load`."""

import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import midsentence
from midsentence.papers import CapacityError, LexiconError, UnknownWordError
from midsentence.papers.buffers import speak

both = pytest.mark.parametrize("name", ["jain1989", "jain1990"])
shared = cache(midsentence.load)
PASSIVE = "the snake was given to the dog by Peter"
SOME_WORDS = ["the", "a", "old", "dog", "bone", "John", "who", "was", "given", "ate", "to", "by", "Mary.", "ahh", ","]
sentences = st.lists(st.sampled_from(SOME_WORDS), min_size=1, max_size=9)


def roles(clause):
    return {role.role: role.text for role in clause.roles}


def only_clause(parser, text):
    (utterance,) = parser.parse(text)
    (clause,) = utterance.clauses
    return clause


def feed(stream, words):
    """The words that the stream took, and the utterances that they finished."""
    taken, finished = [], []
    for word in words:
        try:
            finished += stream.feed(word).finished
        except CapacityError:
            continue
        taken.append(word)
    return taken, finished


@pytest.mark.parametrize(
    ("name", "text", "agent", "patient", "recipient"),
    [
        ("jain1989", "A snake ate the girl.", "A snake", "the girl", None),
        ("jain1989", "John gave a bone to the old dog.", "John", "a bone", "to the old dog"),
        ("jain1989", "The snake was given to the dog by Peter.", "by Peter", "The snake", "to the dog"),
        ("jain1989", "The bone was given by the man to the dog.", "by the man", "The bone", "to the dog"),
        ("jain1989", "A snake was given an apple by John.", "by John", "an apple", "A snake"),
        ("jain1989", "Jim promised the mitt to the boy.", "Jim", "the mitt", "to the boy"),
        ("jain1989", "The snake was given by the man to Fido.", "by the man", "The snake", "to Fido"),
        ("jain1989", "A bone was given the dog by John.", "by John", "A bone", "the dog"),
        ("jain1989", "Snake ate girl.", "Snake", "girl", None),
        ("jain1989", "A snake (ahh) ate the girl.", "A snake", "the girl", None),
        ("jain1989", "John gave a bone to the to the dog.", "John", "a bone", "to the dog"),
        ("jain1989", "John gave a bone to the ... to a dog.", "John", "a bone", "to a dog"),
        ("jain1989", "We was happy.", "We", "happy", None),
        ("jain1990", "Peter promised the mitt to the boy.", "Peter", "the mitt", "to the boy"),
        ("jain1990", "We am happy.", "We", "happy", None),
        ("jain1990", "Peter was gave a bone to Fido.", "Peter", "a bone", "to Fido"),
        ("jain1990", "The bone was gave to the dog by the man.", "by the man", "The bone", "to the dog"),
        ("jain1990", "The book was given to the girl the man.", "the man", "The book", "to the girl"),
    ],
)
def test_the_quoted_sentences_get_the_papers_answers(name, text, agent, patient, recipient):
    wanted = {"agent": agent, "patient": patient} | ({"recipient": recipient} if recipient else {})
    assert roles(only_clause(shared(name), text)) == wanted


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("jain1989", "Mary was given a mitt", [{"recipient": "Mary", "patient": "a mitt"}]),
        ("jain1989", "we gave Fido an apple", [{"agent": "we", "recipient": "Fido", "patient": "an apple"}]),
        ("jain1990", "when the dog barked the cat ran", [{"agent": "the cat"}, {"agent": "the dog"}]),
        (
            "jain1990",
            "the girl ran because the snake bit the dog",
            [{"agent": "the girl"}, {"agent": "the snake", "patient": "the dog"}],
        ),
    ],
)
def test_everyday_constructions_parse(name, text, wanted):
    (utterance,) = shared(name).parse(text)
    assert [roles(clause) for clause in utterance.clauses] == wanted


def test_1990_parses_its_figure_2():
    (utterance,) = shared("jain1990").parse("The dog who ate the snake was given a bone.")
    main, relative = utterance.clauses
    assert list(map(str, utterance.phrases)) == ["The dog", "who", "ate", "the snake", "was given", "a bone"]
    assert (main.word.text, roles(main)) == ("given", {"recipient": "The dog who ate the snake", "patient": "a bone"})
    assert (relative.word.text, roles(relative)) == ("ate", {"agent": "The dog", "patient": "the snake"})
    assert (main.link, relative.link) == (None, midsentence.Link("relative", 0, 0))


def test_1990_attaches_phrases():
    (utterance,) = shared("jain1990").parse("Fido dug up a bone near the tree in the garden.")
    assert [phrase.modifies for phrase in utterance.phrases] == [None, None, None, 2, 3]
    assert roles(utterance.clauses[0]) == {"agent": "Fido", "patient": "a bone near the tree in the garden"}


def test_1990_follows_a_relative_pronoun_into_a_subordinate_clause():
    (utterance,) = shared("jain1990").parse("I know the man who John says Mary gave the book.")
    know, says, gave = utterance.clauses
    assert (know.patient.word.text, says.link.kind, gave.link.kind) == ("man", "relative", "subordinate")
    assert roles(gave) == {"recipient": "the man", "agent": "Mary", "patient": "the book"}


@pytest.mark.parametrize(
    ("text", "auxiliary", "verb"),
    [("we were", "were", "were"), ("the dog was seen", "was", "seen"), ("we were happy", None, "were")],
)
def test_1989_puts_was_in_both_slots_and_then_overwrites_or_empties_one(text, auxiliary, verb):
    network = shared("jain1989").model.network
    activity = network.run(speak(text.split()), silence=0)
    slots = network.buffers.read(activity.state.output, activity.words, activity.openness)
    held = [slots[network.buffers.slot_classes.index(name)] for name in ("auxiliary", "verb")]
    assert [slot and slot[1] for slot in held] == [auxiliary, verb]


@both
def test_a_role_is_predicted_and_then_revised(name):
    stream = shared(name).stream()
    clauses = {word: stream.feed(word).current.clauses[0] for word in PASSIVE.split()}
    assert (clauses["snake"].action, roles(clauses["snake"])) == (None, {"agent": "the snake"})
    assert roles(clauses["dog"]) == {"patient": "the snake", "recipient": "to the dog"}
    assert stream.finish().finished[0].clauses[0].agent.text == "by Peter"


@both
def test_p_is_the_output_of_the_role_unit_in_the_trace(name):
    parser = shared(name)
    traces, stream = parser.model.trace(PASSIVE + "."), parser.stream()
    assert traces.words == tuple(PASSIVE.lower().split())
    for word, onset in zip(PASSIVE.split(), traces.onsets, strict=True):
        subject = stream.feed(word).current.clauses[0].roles[0]
        assert subject.p == pytest.approx(traces.roles[subject.role][onset + 9, 0, 0], abs=1e-3)
    final = stream.finish().finished[0].clauses[0].patient
    assert final.p == pytest.approx(traces.roles["patient"][-1, 0, 0], abs=1e-3)


@both
def test_what_was_not_learned_is_null(name):
    (utterance,) = shared(name).parse(PASSIVE)
    record = json.loads(json.dumps(utterance.to_dict()))
    assert (record["mood"], record["complete"], record["clauses"][0]["frame"]) == (None, None, None)
    assert {word[field] for word in record["words"] for field in ("pos", "head", "dep")} == {None}
    assert [role["label"] for role in record["clauses"][0]["roles"]] == [None] * 3
    with pytest.raises(midsentence.ModelError, match="predict words"):
        shared(name).stream().next_words()


@both
def test_punctuation_ends_an_utterance_unless_told_not_to(name):
    text = "John slept. Mary ate the apple!"
    assert [utterance.text for utterance in shared(name).parse(text)] == ["John slept.", "Mary ate the apple!"]
    assert len(shared(name).parse(text, split=False)) == 1
    assert shared(name).parse(" ") == []


@both
@settings(max_examples=40)
@given(words=sentences)
def test_streaming_equals_parse_and_a_refused_word_leaves_no_mark(name, words):
    stream = shared(name).stream()
    taken, finished = feed(stream, words)
    finished += stream.finish().finished
    assert finished == shared(name).parse(" ".join(taken))
    assert " ".join(utterance.text for utterance in finished) == " ".join(taken)


@both
@given(words=sentences)
def test_links_lead_up_to_a_main_clause_whatever_is_heard(name, words):
    stream = shared(name).stream(split=False)
    feed(stream, words)
    clauses = stream.finish().finished[0].clauses
    for clause in clauses:
        for _ in clauses:
            if clause.link and clause.link.clause is not None:
                clause = clauses[clause.link.clause]
        assert clause.link is None or clause.link.clause is None


@both
@settings(max_examples=30)
@given(before=sentences, slips=sentences, after=sentences)
def test_revoking_equals_never_having_heard(name, before, slips, after):
    plain, corrected = shared(name).stream(split=False), shared(name).stream(split=False)
    feed(plain, before)
    feed(corrected, before)
    corrected.revoke(len(feed(corrected, slips)[0]))
    assert feed(corrected, after) == feed(plain, after)
    assert corrected.finish().finished == plain.finish().finished


@both
def test_an_unknown_word_is_named_and_the_hypothesis_stands(name):
    stream = shared(name).stream()
    stream.revise("the dog ate")
    with pytest.raises(UnknownWordError, match="'zebra' is not among"):
        stream.revise("the old zebra ate")
    assert list(stream.finish().finished) == shared(name).parse("the dog ate")


@both
def test_a_word_is_added_without_training_even_in_mid_stream(name):
    parser = midsentence.load(name)
    stream = parser.stream()
    stream.feed("the")
    parser.model.add_word("Zebra", like="dog")
    feed(stream, ["zebra", "ate", "the", "dog"])
    (clause,) = stream.finish().finished[0].clauses
    assert roles(clause) == {"agent": "the zebra", "patient": "the dog"}
    assert clause.agent.p == pytest.approx(only_clause(parser, "the dog ate the dog").agent.p, abs=2e-3)
    assert "zebra" not in midsentence.load(name).model.words


@pytest.mark.parametrize(
    ("word", "like", "message"),
    [("dog", "boy", "already"), ("elk", "moose", "'moose'"), ("polar bear", "dog", "single"), ("?", "dog", "single")],
)
def test_a_word_that_cannot_be_added_is_refused(word, like, message):
    with pytest.raises(LexiconError, match=message):
        shared("jain1989").model.add_word(word, like=like)


@pytest.mark.parametrize(
    ("name", "fits", "more", "message"),
    [
        ("jain1989", "John gave a bone to the dog", "near the house", "noun phrases.* 3"),
        ("jain1989", "John gave a bone to a big a big dog", "near Mary", "noun phrases.* 3"),
        ("jain1989", "the man near the boy near John was", "happy", "noun phrases.* 3"),
        ("jain1989", "the man said Mary said the dog", "slept", "clauses.* 2"),
        ("jain1990", "John said Mary said Peter said Jim", "slept", "clauses.* 3"),
        ("jain1990", "I know the man who John says Mary gave the book in the park", "near Jim", "phrases.* 10"),
        (
            "jain1990",
            "John gave a bone to the dog near the tree in the garden",
            "behind the house",
            "phrases in one.* 6",
        ),
    ],
)
def test_too_many_phrases_or_clauses_are_reported(name, fits, more, message):
    assert shared(name).parse(fits)[0].text == fits
    with pytest.raises(CapacityError, match=f"too many {message}"):
        shared(name).parse(f"{fits} {more}")
