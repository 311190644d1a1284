"""The readers of values, turns and pauses, and the generators of spoken values."""

import re

import pytest

from midsentence import values
from midsentence.text.tokens import Splitter
from midsentence.transcripts.labelled import read_with_rows
from recipes.english.augmentation import read_out
from recipes.english.corpora import evi, pauses, polyai, slurp
from recipes.english.corpora.gum_names import with_names
from recipes.english.corpora.ordinary_words import with_ordinary_words
from recipes.english.corpora.pauses import Speech
from recipes.english.corpora.spans import Span, conform, label_turn


def spans_of(sentences):
    found = []
    for word in (word for sentence in sentences for word in sentence.words):
        if (word.value or "").startswith("B-"):
            found.append((word.value[2:], word.text))
        elif (word.value or "").startswith("I-"):
            assert found[-1][0] == word.value[2:]
            found[-1] = (found[-1][0], f"{found[-1][1]} {word.text}")
    return found


@pytest.mark.parametrize(
    ("marked", "kind", "expected"),
    [
        ("come [at about 11:45] AM", "time", [("time", "11:45 AM")]),
        ("on the [8th of July]", "date", [("date", "the 8th of July")]),
        ("next [tuesday]", "date", [("date", "next tuesday")]),
        ("can we come [in about 3 hours]", "date", [("duration", "3 hours")]),
        ("lunch at [8:45 this evening]", "time", [("time", "8:45"), ("date", "this evening")]),
        ("to [Portland, OR]", "place", [("place", "Portland"), ("place", "OR")]),
        ("ask for [mr richards]", "person", [("person", "richards")]),
        ("spent in the [last three months]", "duration", []),
        ("it was [since friday]", "date", []),
        ("it will be [in a few days]", "date", []),
    ],
)
def test_spans_are_brought_to_one_convention(marked, kind, expected):
    text = re.sub(r"[\[\]]", "", marked)
    spans = conform(text, Span(marked.index("["), marked.index("]") - 1, kind))
    assert spans_of(label_turn(text, spans, Splitter())) == expected


def test_a_turn_has_its_prompt_first_and_its_end_last():
    text = "Yes. Book Aug. 4 then."
    first, last = label_turn(text, [Span(10, 16, "date")], Splitter(), prompt="Book?", act="yes", end_of_turn=1.0)
    assert (first.opens_turn, first.prompt, first.act, first.end_of_turn) == (True, "Book?", "yes", None)
    assert (last.opens_turn, last.prompt, last.act, last.end_of_turn) == (False, None, "yes", 1.0)
    assert [(word.key, word.value) for word in last.words] == [(0, None), (1, "B-date"), (2, "I-date"), (3, None)]


def test_only_ordinary_words_are_taken_to_be_outside_values():
    texts = ["so we want a table near the window on friday"] * 5 + ["so we want the Window Table on friday"]
    sentences = with_ordinary_words([sentence for text in texts for sentence in label_turn(text, (), Splitter())])
    assert [word.text for word in sentences[-1].words if word.value == "O"] == ["want"]


def test_a_silence_ends_the_turn_only_if_another_takes_the_floor():
    talk = [
        Speech(0.0, 1.0, "a", "Where does it hurt?"),
        Speech(1.5, 2.0, "b", "In my"),
        Speech(2.6, 2.8, "a", "Mm-hmm.", is_backchannel=True),
        Speech(3.0, 3.5, "b", "left knee."),
        Speech(4.5, 5.0, "a", "Since when?"),
    ]
    found = list(pauses.find_pauses(talk, Splitter(), knows_acts=True))
    texts = [" ".join(word.text for sentence in pause.turn for word in sentence.words) for pause in found]
    assert texts == ["Where does it hurt", "In my", "In my left knee"]
    assert [(pause.turn[-1].end_of_turn, pause.seconds) for pause in found] == [(1.0, 0.5), (0.0, 1.0), (1.0, 1.0)]
    assert found[-1].turn[0].prompt == "Where does it hurt?"
    assert found[-1].turn[0].words[2].pause == 1.0


def test_what_is_read_out_has_its_shape_only_when_finished():
    checked = 0
    for prompt, text, is_finished in read_out.generate(1000, seed=0):
        before, kind, said, after = re.fullmatch(r"(.*)\[(\w+) (.*)\](.*)", text).groups()
        hint = "birth" if re.search("birth|born", f"{prompt} {before}") else "future"
        mention = values.Mention(kind=kind, start=len(before), end=len(before + said), hint=hint)
        context = values.interpret(before + said + after, [mention], prompt)[0].context
        if kind == "email" or context not in (None, "card"):  # made-up card numbers have no check digit
            assert values.is_well_formed(kind, said, context) == is_finished, (prompt, text)
            checked += 1
    assert checked > 700


def test_held_out_names_are_new(corpora):
    kept, held_out = (
        {name.split()[-1] for kind, name in spans_of(sentences) if kind == "person" and " " in name}
        for sentences in (polyai.read_restaurants(corpora, Splitter(), held_out=side) for side in (False, True))
    )
    assert len(held_out) > 30
    assert len(kept & held_out) < 0.05 * len(held_out)


@pytest.mark.parametrize("read", [polyai.read_nlu_plus_plus, slurp.read_slurp, evi.read_evi])
def test_a_corpus_gives_values_and_turns(corpora, read):
    sentences = read(corpora, Splitter())
    assert {"date", "person"} <= {kind for kind, _ in spans_of(sentences)}
    assert sum(sentence.opens_turn for sentence in sentences) > 1500


def test_consultations_have_holds_and_turn_ends(corpora):
    ends = [pause.turn[-1].end_of_turn for pause in pauses.find_primock_pauses(corpora, Splitter(), held_out=True)]
    assert 0.1 < ends.count(0.0) / len(ends) < 0.5


def test_gum_names_leave_out_titles_and_common_nouns(corpora):
    sentences = [with_names(*pair) for pair in read_with_rows(corpora / "ud-gum-open/dev.conllu.xz")]
    names = spans_of(sentences)
    assert {kind for kind, _ in names} == {"person", "place", "organisation"}
    assert sum(name[0].isupper() for _, name in names) > 0.97 * len(names)
    assert not any(name.startswith(("Mr.", "Dr.")) for _, name in names)
