"""A long open utterance is read through a window of its last words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentences import SENTENCES, WORDS, assert_nothing_lost, assert_well_formed

from midsentence.editing.draft import draft_of

STORY_TEXT = (
    "last week i ordered a lamp from your shop because my sister needed one for her new flat and the driver left it in "
    "the rain so the box was wet when she found it and now she says that the switch does not work and the shade has a "
    "crack in it so i called your office on monday and a man promised me that he would send a new lamp but nobody has "
    "brought anything and i would like my money back"
)
STORY = STORY_TEXT.split()
LONG_WORD_LISTS = st.lists(st.one_of(st.sampled_from(SENTENCES), WORDS), min_size=14, max_size=24).map(
    lambda parts: " ".join(parts).split()[:100]
)


def roles(utterance):
    return {(clause.action, role.head, role.label) for clause in utterance.clauses for role in clause.roles}


@settings(max_examples=12)
@given(LONG_WORD_LISTS)
def test_it_is_well_formed_and_holds_every_word(english, words):
    stream = english.stream(split=False)
    stream.revise(words[:30])
    for count in range(31, len(words), 3):
        shown = stream.revise(words[:count]).open
        assert_nothing_lost(" ".join(words[:count]), shown)
        current = shown[-1]
        assert_well_formed(current, finished=False)
        meant = [" " * is_spaced + current.words[index].text for index, is_spaced in draft_of([current]).spaced()]
        assert current.fluent == "".join(meant)
        for role in [role for clause in current.clauses for role in clause.roles]:
            assert role.text in current.fluent or role.role == "modal"
            assert set(role.values) <= set(current.values)


@settings(max_examples=8)
@given(LONG_WORD_LISTS, st.integers(1, 50))
def test_it_depends_on_the_words_heard_and_not_on_the_calls(english, words, mistaken):
    one_by_one, corrected = english.stream(split=False), english.stream(split=False)
    for count in range(len(words)):
        expected = one_by_one.revise(words[: count + 1]).open
    corrected.revise([*words[:-mistaken], *STORY[:mistaken]])
    assert corrected.revise(words).open == expected
    assert english.stream(split=False).revise(words).open == expected


def test_revoking_across_split_points_shows_what_was_shown_before(english):
    stream = english.stream(split=False)
    shown = [stream.feed(word).current for word in STORY]
    assert [stream.revoke().current for _ in range(50)] == shown[-2:-52:-1]


def test_it_keeps_nearly_all_the_roles_of_the_whole_reading(english):
    stream = english.stream(split=False)
    shown = roles(stream.revise(STORY).current)
    (finished,) = stream.finish().finished
    assert [finished] == english.parse(STORY_TEXT, split=False)
    assert len(shown & roles(finished)) > 0.8 * len(shown | roles(finished))


def test_the_network_reads_a_bounded_number_of_words_for_each_word(english, monkeypatch):
    lengths, revise = [], english.model.graphs.revise

    def counted(buffers, *arguments, **keywords):
        lengths.append(buffers.shape[1])
        return revise(buffers, *arguments, **keywords)

    monkeypatch.setattr(english.model.graphs, "revise", counted)
    stream = english.stream(split=False)
    updates = [stream.feed(word) for word in STORY]
    assert not lengths, "an update that is not read must not run the revising graph"
    assert all(update.current for update in updates)
    assert len(lengths) == len(STORY) > 80
    assert max(lengths) == 40


@pytest.mark.parametrize("count", [44, 56, 68, 80])
def test_every_role_quotes_its_span(english, count):
    current = english.stream(split=False).revise(STORY[:count]).current
    for role in [role for clause in current.clauses for role in clause.roles]:
        assert role.text == " ".join(STORY[slice(*role.span)])


@pytest.mark.parametrize("before", range(33, 57, 4))
def test_a_correction_is_applied_whole_or_not_at_all_wherever_the_seam_falls(english, before):
    said = "i paid two hundred and fifty dollars no sorry three hundred dollars for it"
    words = [*STORY[:before], "and", *said.split(), "and", "then", *STORY[2:30]]
    stream = english.stream(split=False)
    for count in range(before + 16, len(words), 5):
        fluent = stream.revise(words[:count]).current.fluent
        assert said in fluent or "i paid three hundred dollars for it" in fluent
