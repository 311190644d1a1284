import gc
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sentences import SENTENCES, WORD_LISTS, WORDS, assert_well_formed

import midsentence


def feed_all(stream, words):
    updates = [stream.feed(word) for word in words] + [stream.finish()]
    return [utterance for update in updates for utterance in update.finished]


def talk(count):
    return list(islice(cycle(" ".join(SENTENCES).split()), count))


@given(WORD_LISTS, st.booleans())
def test_streaming_equals_parse(english, words, split):
    assert feed_all(english.stream(split=split), words) == english.parse(" ".join(words), split=split)


@pytest.mark.parametrize("split", [True, False])
def test_long_speech_streams_as_it_parses(english, split):
    words = talk(400)
    assert feed_all(english.stream(split=split), words) == english.parse(" ".join(words), split=split)


@given(WORD_LISTS)
def test_open_utterances_are_well_formed(english, words):
    stream = english.stream()
    for word in words:
        for utterance in stream.feed(word).open:
            assert_well_formed(utterance, finished=False)


@given(WORD_LISTS, st.lists(WORDS, min_size=1, max_size=8), WORD_LISTS)
def test_revoking_equals_never_having_heard(english, before, mistake, after):
    plain, corrected = english.stream(split=False), english.stream(split=False)
    for stream in (plain, corrected):
        stream.revise(before)
        expected = stream.commit().open
    for word in mistake:
        corrected.feed(word)
    assert corrected.revoke(len(mistake)).open == expected
    assert corrected.next_words(3) == plain.next_words(3)
    assert feed_all(corrected, after) == feed_all(plain, after)


@given(st.lists(WORD_LISTS, max_size=3), WORD_LISTS, st.booleans())
def test_a_revised_hypothesis_equals_parse_whatever_came_before(english, earlier, words, split):
    stream = english.stream(split=split)
    for hypothesis in [*earlier, words + words[:7], words[::2], words]:
        assert stream.revise(" ".join(hypothesis)).finished == ()
    assert list(stream.finish().finished) == english.parse(" ".join(words), split=split)


def test_a_hypothesis_follows_the_one_committed(english):
    words, stream, finished = talk(200), english.stream(), []
    for at in range(0, len(words), 9):
        stream.revise("something else entirely")
        stream.revise(words[at : at + 9])
        finished += stream.commit().finished
    assert finished
    assert [*finished, *stream.finish().finished] == english.parse(" ".join(words))


def test_finished_words_cannot_be_revoked_but_the_rest_can(english):
    stream = english.stream()
    for word in talk(100):
        update = stream.feed(word)
        if update.finished:
            break
    still_open = len(" ".join(utterance.text for utterance in update.open).split())
    with pytest.raises(midsentence.RevokeError, match="finished"):
        stream.revoke(still_open + 1)
    assert stream.revoke(still_open).current is None
    assert stream.feed("hello").current.text == "hello"


@pytest.mark.parametrize("count", [1, -1])
def test_revoking_what_was_never_heard_is_an_error(english, count):
    with pytest.raises(midsentence.RevokeError):
        english.stream().revoke(count)


def test_the_first_guess_is_revised_by_a_passive(english):
    stream = english.stream()
    early = stream.revise("the doctor").current.clauses[0]
    assert (early.action, early.agent.text) == (None, "the doctor")
    update = stream.revise("the doctor was introduced to")
    assert update.current.clauses[0].patient.text == "the doctor"
    assert ("withdrawn", "agent") in [(change.kind, change.role.role) for change in update.changes]


def test_roles_and_words_still_to_come_are_expected(english):
    stream = english.stream()
    assert "patient" in stream.revise("she bought the").current.clauses[0].expects
    stream.revise("thank")
    words = stream.next_words(5)
    assert words[0][0] == "you"
    assert [p for _, p in words] == sorted((p for _, p in words), reverse=True)


def test_times_and_speaker_reach_the_results_and_the_stream_can_be_used_again(english):
    stream = english.stream(speaker="caller")
    for _ in range(2):
        stream.feed("don't", start=1.0, end=1.4)
        stream.revise([("go", 1.5, 1.9)])
        (utterance,) = stream.finish().finished
        assert (utterance.speaker, utterance.start, utterance.end) == ("caller", 1.0, 1.9)
        assert [(w.text, w.offset, w.start) for w in utterance.words] == [
            ("do", 0, 1.0),
            ("n't", 2, 1.0),
            ("go", 6, 1.5),
        ]


@pytest.mark.parametrize("word", [(None,), (b"go",), ("go", "1.5"), ("go", float("nan"))])
def test_a_bad_word_is_refused_and_changes_nothing(english, word):
    stream = english.stream()
    stream.feed("please")
    with pytest.raises(midsentence.InputError):
        stream.feed(*word)
    assert stream.feed("go").current.text == "please go"


def test_a_thousand_streams_on_several_threads_do_not_affect_each_other(english):
    texts = [" ".join(talk(number % 70 + 4)[-4:]) for number in range(1000)]
    streams = [english.stream() for _ in texts]
    finished = [[] for _ in texts]

    def advance(number, step):
        words = texts[number].split()
        finished[number] += (streams[number].feed(words[step]) if step < 4 else streams[number].finish()).finished

    with ThreadPoolExecutor(4) as pool:
        for step in range(5):
            list(pool.map(advance, range(len(texts)), [step] * len(texts)))
    assert finished == list(english.pipe(texts))


@pytest.mark.parametrize(("words", "most"), [(talk(2000), 200_000), (["."] * 5000, 600_000)], ids=["speech", "marks"])
def test_a_stream_does_not_grow(english, words, most):
    stream = english.stream()
    english.parse(" ".join(words))  # fill the caches, which are shared
    tracemalloc.start()
    for at in range(0, len(words), 25):
        stream.feed(" ".join(words[at : at + 25]))
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    del stream
    gc.collect()
    held -= tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0 < held < most


_CORRECTING = ("Book it for Tuesday.", "Actually, make that Friday.", "um call the the bank", "never mind", "we left")


@given(st.lists(st.one_of(st.sampled_from(_CORRECTING), st.integers(1, 3), st.none()), max_size=14), st.randoms())
def test_an_update_that_is_read_late_shows_its_own_moment(english, calls, random):
    def updates():
        stream = english.stream()
        for call in calls:
            if isinstance(call, str):
                yield from map(stream.feed, call.split())
            else:
                with suppress(midsentence.RevokeError):
                    yield stream.finish() if call is None else stream.revoke(call)

    at_once = [tuple(update) for update in updates()]
    late = list(enumerate(updates()))
    random.shuffle(late)
    for number, update in late:
        assert tuple(update) == at_once[number]


def test_an_update_can_be_sent_to_another_process(english):
    update = english.stream().revise("she sent the letter")
    assert pickle.loads(pickle.dumps(update)) == update
