"""Corrections are set here as data, so that every way of reaching back is tried whatever the model hears."""

from itertools import count, islice

from hypothesis import given
from hypothesis import strategies as st

from midsentence import Correction, Excerpt, Utterance, Word
from midsentence.dialogue.settling import settle
from midsentence.dialogue.spoken import heard_live
from midsentence.editing.spelling import clean_utterances


def said(speaker, number, reach=0, kind="replace"):
    """The speaker's `number`th utterance, "take 7 ." or "no 7 .", which corrects the one `reach` before it."""
    texts = ["no" if reach else "take", str(number), "."]
    words = [Word(text, 100 * number + 10 * at, pos="PUNCT" if at == 2 else "X") for at, text in enumerate(texts)]

    def excerpt(utterance, first, last):
        return Excerpt(100 * utterance + 10 * first, 100 * utterance + 10 * last + 9, "")

    if kind == "replace":
        correction = Correction(kind, excerpt(number - reach, 1, 1), excerpt(number, 1, 1), 1.0, excerpt(number, 0, 0))
    else:
        correction = Correction(kind, excerpt(number - reach, 0, 1), None, 1.0, excerpt(number, 0, 1))
    text = " ".join(texts)
    utterance = Utterance(text, text, speaker, None, None, None, None, tuple(words), (), ())
    return utterance._replace(corrections=(correction,) if reach else ())


def texts(utterances):
    return (settled.text for settled in settle(heard_live(utterance, 0) for utterance in utterances))


def test_a_correction_passes_over_another_speaker_and_stays_within_its_turn():
    talk = [said("A", 0), said("A", 0), said("B", 0), said("A", 1, reach=1), said("A", 2, reach=1)]
    assert list(texts(talk)) == ["take 0 .", "take 2 .", "take 0 .", "", ""]


STEP = st.tuples(st.sampled_from("AB"), st.integers(0, 2), st.sampled_from(["replace", "cancel"]))


@given(st.lists(STEP, max_size=30))
def test_holding_a_few_utterances_gives_what_holding_all_would(steps):
    numbers, talk = {"A": count(), "B": count()}, []
    for speaker, reach, kind in steps:
        number = next(numbers[speaker])
        talk.append(said(speaker, number, min(reach, number), kind))
    found = list(zip(talk, texts(talk), strict=True))
    for speaker in "AB":
        own = [utterance for utterance in talk if utterance.speaker == speaker]
        assert [text for utterance, text in found if utterance.speaker == speaker] == clean_utterances(own)


def test_neither_a_silent_speaker_nor_endless_corrections_hold_everything_back():
    def talk():
        yield said("B", 0)
        for number in range(2000):
            yield said("A", number, reach=min(number, 1))
        raise AssertionError("it was all held")

    assert len(list(islice(texts(talk()), 600))) == 600
