from xml.etree import ElementTree

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

import midsentence
from midsentence.formats.pretty import pretty
from midsentence.results import Correction, Excerpt, Utterances

SNAKE = "The snake was given to the dog by Peter"


@pytest.mark.parametrize("model", [None, "jain1989", "jain1990"])
def test_the_trace_shows_the_agent_guess_collapse(model):
    trace = midsentence.load(model).trace(SNAKE)
    snake = {line.role: line.values for line in trace.series if line.word == "snake"}
    assert snake["agent"][1] > 0.2 > snake["agent"][-1]
    assert snake["patient"][-1] > 0.5 > snake["patient"][0]


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("new/a.PNG", b"\x89PNG")])
def test_the_command_saves_the_plot(run, tmp_path, name, start):
    assert run("trace", SNAKE, "--out", tmp_path / name)[0] == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_result_draws_its_blocks_retractions_and_nested_clauses(english):
    page = lxml.html.fromstring(english.parse("the the dog who ate the snake was given a bone")._repr_html_())
    assert [block.text_content() for block in page.find_class("ms-phrase")][:3] == ["the dog", "who", "ate"]
    assert page.xpath("//s/text()") == ["the"]
    assert page.xpath("//*[@class='ms-clause']/*[@class='ms-clause']//*[@class='ms-action']/text()") == ["ate"]


def test_an_update_draws_the_roles_still_expected_as_empty_slots(english):
    assert "patient" in lxml.html.fromstring(english.stream().revise("she bought")._repr_html_()).xpath(
        "string(//*[contains(@class, 'ms-expected')])"
    )


@given(
    st.lists(
        st.sampled_from(["<img>", "</svg>", "&", '"', "'", "\x01", "ate", "he", "<b", "x>"]), min_size=1, max_size=9
    )
)
def test_text_stays_text_in_both_pictures(english, words):
    text = " ".join(words)
    page = lxml.html.fromstring(english.stream(speaker="<i>").revise(text)._repr_html_().replace("\x01", ""))
    assert {element.tag for element in page.iter()} <= {
        "html",
        "head",
        "body",
        "style",
        "div",
        "span",
        "s",
        "del",
        "ins",
    }
    plot = ElementTree.fromstring(english.trace(text).to_svg())
    assert {word for word in words if word.isprintable()} <= {element.text for element in plot.iter()}


@pytest.mark.parametrize("emoji", ["👨‍👩‍👧‍👦", "👩🏽‍🚀", "🇯🇵", "🏳️‍🌈", "e\u0301"])
def test_the_plot_keeps_joined_characters_whole(english, emoji):
    plot = ElementTree.fromstring(english.trace(f"{emoji} {emoji * 20}").to_svg())
    assert {emoji, emoji * 12 + "…"} <= {element.text for element in plot.iter()}


def test_a_trace_divides_its_text_as_the_parse_does(english):
    text = "the cat ate the fish. the dog chased the ball. the girl sang"
    final = {(line.offset, line.role): line.values[-1] for line in english.trace(text).series}
    utterances = english.stream().revise(text).open
    assert len(utterances) == 3
    for role in (role for utterance in utterances for clause in utterance.clauses for role in clause.roles):
        assert final[role.word.offset, role.role] == pytest.approx(role.p, abs=0.01)


@pytest.mark.parametrize(
    ("kind", "text", "unit", "shown"),
    [
        ("money", "thirty four pounds sixty", "GBP", "= 34.60 GBP"),
        ("date", "the ninth of june 2031", None, "= Mon 9 Jun 2031"),
        ("date", "the thirty first of february", None, "cannot be read"),
        ("time", "quarter to eight in the evening", None, "= 19:45"),
        ("duration", "an hour and a half", None, "= 1 h 30 min"),
        ("person", "<b>Jo</b>", None, "<b>Jo</b>"),
    ],
)
def test_a_value_is_drawn_with_what_it_stands_for(english, kind, text, unit, shown):
    value = midsentence.Value(kind=kind, span=(0, 1), text=text, p=0.9, unit=unit)
    page = lxml.html.fromstring(english.parse("go")[0]._replace(values=(value,))._repr_html_())
    [card] = [element.text_content() for element in page.find_class("ms-value")]
    assert card.startswith(f"{kind} 0.90{text}")
    assert card.endswith(shown)


def test_a_correction_that_reaches_back_strikes_the_earlier_words_and_hides_their_value(english):
    first, second = english.parse("Post forty leaflets. Take sixty.")
    first = first._replace(values=(midsentence.Value(kind="number", span=(1, 2), text="forty", p=0.9),))
    old, new = Excerpt(start=5, end=10, text="forty"), Excerpt(start=26, end=31, text="sixty")
    second = second._replace(values=(), corrections=(Correction(kind="replace", old=old, new=new, p=0.9),))
    page = lxml.html.fromstring(Utterances([first, second])._repr_html_())
    assert page.xpath("//*[@class='ms-words']//s/text()") == page.xpath("//*[@class='ms-role']/s/text()") == ["forty"]
    assert page.find_class("ms-value") == []
    assert [card.text_content() for card in page.find_class("ms-correction")] == ["replace 0.90forty → sixty"]


@pytest.mark.parametrize(
    "text",
    [
        "send fifty dollars to the plumber i mean sixty dollars",
        "the dog who ate the snake was uh given a bone",
        "book a table for two no sorry for four people tomorrow",
    ],
)
def test_a_trace_marks_the_roles_of_the_parse_at_each_word(english, text):
    trace, stream = english.trace(text), english.stream()
    assert len({(line.offset, line.role) for line in trace.series}) == len(trace.series)
    for step in range(len(trace.words)):
        clauses = [clause for utterance in stream.revise(trace.words[: step + 1]).open for clause in utterance.clauses]
        in_parse = {role.word.offset for clause in clauses for role in clause.roles}
        assert {line.offset for line in trace.series if line.states[step] == "chosen"} == in_parse


def test_a_guess_is_named_by_its_verb(english):
    stream = english.stream()
    stream.revise("The snake was given")
    assert {each.role for each in stream.activations() if each.label == "ARG2"} == {"recipient"}


def test_rejected_values_bounds_and_doubts_are_shown(english):
    (parsed,) = english.parse("send fifty dollars to the plumber on friday", split=False)
    money, day = parsed.values
    doubt = Correction(kind="replace", old=Excerpt(5, 10, "<fifty>"), new=Excerpt(11, 18, "sixty"), p=0.6)
    utterance = parsed._replace(values=(money._replace(bound="to"), day._replace(rejected=True)), doubts=(doubt,))
    page = lxml.html.fromstring(utterance._repr_html_())
    assert page.xpath("//s/text()") == [day.text]
    assert page.xpath("//*[contains(@class, 'ms-value')]/*[@class='ms-name']/text()") == [
        "money · to ",
        "date · rejected ",
    ]
    assert page.find_class("ms-suspected")[0].text_content() == "possible replace 0.60<fifty> → sixty?"
    assert [" ".join(line.split()) for line in pretty(utterance).splitlines()[-4:]] == [
        "money fifty dollars = 50 USD (to)",
        f"date {day.text} (rejected)",
        "doubts:",
        "replace <fifty> -> sixty",
    ]
