from xml.etree import ElementTree

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

import midsentence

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
    assert {element.tag for element in page.iter()} <= {"html", "head", "body", "style", "div", "span", "s"}
    plot = ElementTree.fromstring(english.trace(text).to_svg())
    assert {word for word in words if word.isprintable()} <= {element.text for element in plot}
