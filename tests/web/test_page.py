import json
import os
import re
import shutil
import signal
from contextlib import contextmanager
from itertools import pairwise

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
SENTENCE = "my mum's new woman plumber mended the WWW modem and then sent the landlord a bill"
PARAGRAPH = "She sent the plumber a card. He ate the soup. The dog chased the cat into the garden. " * 8


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def visit(browser, address, expected_error=None):
    """Fails the test if the page logs an error, or asks anything of another host."""
    tab, faults = browser.new_page(viewport=PHONE), []

    def check(line):
        if line.type == "error" and not (expected_error and expected_error in line.text):
            faults.append(line.text)

    tab.on("pageerror", faults.append)
    tab.on("console", check)
    tab.on("request", lambda request: address not in request.url and faults.append(request.url))
    tab.goto(f"http://{address}")
    expect(tab.locator("#examples button").first).to_be_visible()
    yield tab
    tab.close()
    assert faults == []


@pytest.fixture
def page(browser, server):
    with visit(browser, server) as tab:
        yield tab


def settled(page):
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")


def enter(page, text):
    page.fill("#text", text)
    settled(page)


def words_of(pattern):
    """With or without the capitals and the last mark that formatting adds."""
    return re.compile(f"^{pattern}[.?]?$", re.IGNORECASE)


def boxes(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map((each) => each.getBoundingClientRect().toJSON())")


def test_the_keyboard_alone_types_a_sentence_and_steps_back(page):
    page.keyboard.type("she bought the the tickets")
    expect(page.locator(".ms-phrase")).to_have_text(["she", "bought", "the tickets"])
    expect(page.locator("#parse s")).to_have_text("the")
    expect(page.locator("#clean")).to_have_text(words_of("she bought the tickets"))
    expect(page.locator("#plot .step")).to_have_count(5)
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "step":
            break
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    expect(page.locator("#heard")).to_have_text("word 2 of 5")
    expect(page.locator(".ms-expected").first).to_contain_text("patient")
    expect(page.locator("#next button:disabled")).to_have_count(6)


def test_an_example_plays_and_fits_a_phone(page):
    page.locator("#examples button", has_text="Peter").click()
    expect(page.locator(".ms-role", has_text="Peter")).to_contain_text("agent")
    expect(page.locator("#play")).to_have_text("Play")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_likely_word_is_added_to_the_text(page):
    enter(page, "🙂 she bought")
    word = page.locator("#next button").first.evaluate("button => button.firstChild.textContent")
    page.locator("#next button").first.click()
    expect(page.locator("#text")).to_have_value(f"🙂 she bought {word} ")
    page.keyboard.type("airport")
    expect(page.locator("#text")).to_have_value(f"🙂 she bought {word} airport")


@pytest.mark.parametrize("interruption", ["stop", "key", "slider"])
def test_playing_never_loses_the_text(page, interruption):
    enter(page, PARAGRAPH)
    page.click("#play")
    expect(page.locator("#heard")).to_have_text("word 2 of 144")
    if interruption == "stop":
        page.click("#play")
    else:
        page.press("#text" if interruption == "key" else "#step", "x" if interruption == "key" else "ArrowRight")
    expect(page.locator("#play")).to_have_text("Play")
    assert page.input_value("#text").replace("x", "") == PARAGRAPH


def test_the_plot_and_the_parse_are_one_analysis(page):
    enter(page, "the cat ate the fish. the dog chased the ball. the girl sang")
    expect(page.locator(".ms-utterance")).to_have_count(3)
    plotted = page.get_attribute("#plot .curves", "aria-label")
    roles = [text.split() for text in page.locator(".ms-role:not(.ms-expected)").all_inner_texts()]
    assert len(roles) == 5
    for name, probability, *_, head in roles:
        assert f"{head} as {name} ends at {probability}" in plotted


@pytest.mark.parametrize(("size", "text"), [(PHONE, SENTENCE), (DESKTOP, PARAGRAPH)], ids=["phone", "desktop"])
def test_names_stay_words_keep_apart_and_the_slider_is_seen_with_the_parse(page, size, text):
    page.set_viewport_size(size)
    enter(page, text)
    page.locator(".ms-words").last.scroll_into_view_if_needed()
    expect(page.locator("#step")).to_be_in_viewport()
    page.eval_on_selector("#plot", "plot => { plot.scrollIntoView(); plot.scrollLeft = plot.scrollWidth; }")
    expect(page.locator("#step")).to_be_in_viewport()
    expect(page.locator("#plot .axis text").last).to_be_in_viewport()
    [frame], names, axis = boxes(page, "#plot"), boxes(page, "#plot .name"), boxes(page, "#plot .axis text")
    assert names
    assert all(frame["left"] <= name["left"] < name["right"] <= frame["right"] for name in names)
    assert all(word["right"] + 4 < following["left"] for word, following in pairwise(axis))


def test_the_plot_follows_the_slider_through_a_paragraph(page):
    enter(page, PARAGRAPH)
    for count in (1, 29, 30, 77, 144):
        page.fill("#step", str(count))
        settled(page)
        expect(page.locator("#plot .axis .now")).to_have_text(PARAGRAPH.split()[count - 1])


def test_a_huge_paste_is_shown_up_to_the_limit_which_is_named(page):
    enter(page, "she bought the tickets")
    enter(page, "he ate the soup " + "x" * 600_000)
    expect(page.locator("#error")).to_contain_text("first 10,000 characters")
    expect(page.locator("#clean")).to_have_text(words_of("he ate the soup"))
    expect(page.locator("#plot .axis text")).to_have_text(["he", "ate", "the", "soup"])


def test_the_page_clears_without_its_server_and_comes_back_with_it(browser, serving):
    with serving() as first, visit(browser, first.address, expected_error="Failed to load resource") as page:
        enter(page, "she bought the tickets")
        first.stop()
        enter(page, "he ate the soup")
        expect(page.get_by_role("alert")).to_contain_text("not answering")
        expect(page.locator(".ms-utterance, #plot svg")).to_have_count(0)
        expect(page.locator("#clean")).to_be_hidden()
        with serving(port=first.port):
            expect(page.locator("#clean")).to_have_text(words_of("he ate the soup"))
            expect(page.locator("#error")).to_be_hidden()


def test_a_model_that_refuses_a_word_shows_those_before_it(page):
    enter(page, "John gave the aardvark to the dog")
    page.select_option("#model", "jain1989")
    expect(page.locator("#error")).to_contain_text("“aardvark” is not one")
    expect(page.locator("#clean")).to_have_text("John gave the")
    expect(page.locator("#plot .axis text")).to_have_text(["John", "gave", "the"])
    assert "add_word" not in page.inner_text("main")
    page.locator("#next").get_by_role("button", name="snake", exact=True).click()
    expect(page.locator("#text")).to_have_value("John gave the snake to the dog")
    expect(page.locator(".ms-role", has_text="dog")).to_contain_text("recipient")
    expect(page.locator("#error")).to_be_hidden()


def test_a_paper_network_offers_its_words_to_a_slow_typist(page):
    page.select_option("#model", "jain1989")
    for key in "The sna":
        page.press("#text", key)
        settled(page)
        assert page.locator("#error").is_hidden()
    expect(page.locator("#next button")).to_have_text(["snake"])
    page.click("#next button")
    expect(page.locator("#clean")).to_have_text("The snake")


def test_a_paper_network_says_when_it_is_out_of_room(page):
    page.select_option("#model", "jain1989")
    enter(page, "John gave a bone" + " to the dog" * 8)
    expect(page.locator("#error")).to_contain_text("has room for")
    expect(page.locator("#clean")).to_contain_text("John gave a bone to the dog")


def test_markup_is_shown_as_text_and_emoji_stay_whole(page):
    enter(page, "he ate <img> <b>soup</b> 👨‍👩‍👧")
    expect(page.locator("#clean")).to_contain_text("<b>soup</b>", ignore_case=True)
    expect(page.locator("#plot .axis text")).to_have_text(["he", "ate", "<img>", "<b>soup</b>", "👨‍👩‍👧"])
    assert page.locator("main img, main b").count() == 0


def test_a_correction_and_the_values_that_stand_are_shown(page):
    enter(page, "send fifty dollars no sorry sixty dollars to the plumber")
    expect(page.locator("#clean")).to_have_text(words_of(r"send (sixty dollars|\$60) to the plumber"))
    expect(page.locator(".ms-correction del")).to_contain_text("fifty")
    expect(page.locator(".ms-correction ins")).to_contain_text("sixty")
    expect(page.locator(".ms-value .ms-reading")).to_have_text(["60 USD"])
    expect(page.locator(".ms-note").first).to_contain_text("request")


def test_the_prompt_decides_what_a_short_answer_is(page):
    enter(page, "seven thirty")
    for prompt, kind in [("What time shall I book it for?", "time"), ("What is your room number?", "code")]:
        page.fill("#prompt", prompt)
        expect(page.locator(".ms-value .ms-name")).to_contain_text(kind)


def test_the_page_says_whether_it_would_answer_now(page):
    page.fill("#prompt", "How can I help?")
    enter(page, "i would like to book a")
    expect(page.locator("#turn")).to_have_text("Would keep listening")
    enter(page, "i would like to book a table for tonight please")
    expect(page.locator("#turn")).to_have_text("Would answer now")


@pytest.mark.parametrize("way", ["enter", "play"])
def test_a_typed_prompt_stays_and_waits_for_its_answer(page, way):
    page.fill("#prompt", "Which city?")
    page.press("#prompt", "Enter") if way == "enter" else page.click("#play")
    page.keyboard.type("Paris")
    expect(page.locator("#clean")).to_have_text(words_of("Paris"))
    assert (page.input_value("#prompt"), page.input_value("#text")) == ("Which city?", "Paris")


@pytest.mark.parametrize("clicked", ["#examples button", "#next button"])
@pytest.mark.parametrize("is_typed", [False, True], ids=["pasted", "typed"])
def test_undo_brings_back_the_text_after_a_click(page, clicked, is_typed):
    text = "take me to"
    page.keyboard.type(text) if is_typed else page.keyboard.insert_text(text)
    expect(page.locator("#heard")).to_have_text("word 3 of 3")
    settled(page)
    page.locator(clicked).first.click()
    expect(page.locator("#text")).not_to_have_value(text)
    page.keyboard.press("Control+z")
    assert page.input_value("#text") == text
    expect(page.locator("#clean")).to_have_text(words_of(text))


def test_undo_brings_back_the_prompt_that_an_example_replaced(page):
    page.fill("#prompt", "Which city?")
    enter(page, "Paris")
    page.locator("#examples button").last.click()
    for _ in range(2):
        page.keyboard.press("Control+z")
    assert (page.input_value("#prompt"), page.input_value("#text")) == ("Which city?", "Paris")


def test_a_cancelled_request_is_withdrawn_in_the_parse_and_the_plot(page):
    enter(page, "Send fifty dollars to Mark. Never mind.")
    expect(page.locator(".ms-clause .ms-note")).to_have_text(["withdrawn"])
    expect(page.locator(".ms-role:not(.ms-withdrawn), #plot .chosen")).to_have_count(0)
    assert set(page.locator("#plot .verdict").all_text_contents()) == {"withdrawn"}
    assert "dollars as patient ends at 0.00" in page.get_attribute("#plot .curves", "aria-label")
    page.fill("#step", "5")
    expect(page.locator("#plot .chosen")).to_have_text(["patient", "recipient"])
    expect(page.locator(".ms-withdrawn")).to_have_count(0)


@pytest.mark.parametrize("model", ["english", "jain1989", "jain1990"])
def test_the_plot_and_the_parse_give_one_name_and_one_verdict_at_each_word(page, model):
    page.select_option("#model", model)
    enter(page, "The snake was given to the dog by Peter")
    for count in range(1, 10):
        page.fill("#step", str(count))
        settled(page)
        roles = page.locator(".ms-role:not(.ms-expected) .ms-name").all_text_contents()
        assert sorted(page.locator("#plot .chosen").all_text_contents()) == sorted(role.split()[0] for role in roles)
        assert page.locator("#plot .verdict").all_text_contents() == page.locator(".ms-undecided i").all_text_contents()
        guesses = {name.split()[0] for name in page.locator(".ms-undecided .ms-name").all_text_contents()}
        assert guesses <= set(page.locator("#plot .guessed").all_text_contents())
        assert "argument" not in page.inner_text("#results")


def test_the_first_examples_words_are_seen_with_its_curves(page):
    page.set_viewport_size(DESKTOP)
    page.locator("#examples button").first.click()
    for count in (1, 8, 15):
        expect(page.locator("#heard")).to_contain_text("of 15")
        page.fill("#step", str(count))
        settled(page)
        assert page.evaluate("scrollY") == 0
        expect(page.locator("#plot .axis .now")).to_be_in_viewport(ratio=1)
    expect(page.locator("#plot .name").last).to_be_in_viewport(ratio=1)


def test_a_paper_networks_words_are_one_tab_stop(page):
    page.select_option("#model", "jain1990")
    expect(page.locator("#next button").nth(100)).to_be_attached()
    settled(page)
    words = page.locator("#next button").all_text_contents()
    page.focus("#play")
    for key in ("Tab", "Tab", "End", "ArrowLeft"):  # the examples are one stop too
        page.keyboard.press(key)
    expect(page.locator("#next button").nth(-2)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#next :focus")).to_have_count(0)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_have_value(f"{words[-2]} ")


@pytest.mark.parametrize("model", ["english", "jain1990"])
def test_the_page_fits_320_pixels(page, model):
    page.set_viewport_size({"width": 320, "height": 600})
    page.select_option("#model", model)
    enter(page, "The snake was given")
    [menu] = boxes(page, "#model")
    assert menu["right"] <= 310
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs a way to pause a process")
def test_the_page_says_when_its_server_hangs_and_carries_on_after(browser, serving):
    with serving() as server, visit(browser, server.address) as page:
        enter(page, "she bought the tickets")
        os.kill(server.pid, signal.SIGSTOP)
        try:
            page.fill("#text", "he ate the soup")
            expect(page.get_by_role("alert")).to_contain_text("not answering")
        finally:
            os.kill(server.pid, signal.SIGCONT)
        expect(page.locator("#clean")).to_have_text(words_of("he ate the soup"))
        expect(page.locator("#error")).to_be_hidden()


def test_the_text_is_formatted_if_the_model_has_learned_how(browser, restoring_server):
    with visit(browser, restoring_server) as page:
        enter(page, "um send sixty dollars")
        expect(page.get_by_role("region", name="Formatted text")).to_contain_text("SEND $60.")
        enter(page, "John gave a bone")
        page.select_option("#model", "jain1989")
        expect(page.get_by_role("region", name="Clean text")).to_contain_text("John gave a bone")


def test_the_page_says_what_to_ask_about_again(page):
    enter(page, "i was born on 3/4/1979")
    expect(page.locator("#verdict")).to_have_text("Ask again about “3/4/1979”.")
    enter(page, "send sixty dollars")
    expect(page.locator("#verdict")).to_be_hidden()


@pytest.fixture
def agent_page(browser, agent_server):
    with visit(browser, agent_server) as tab:
        yield tab


def test_a_chosen_form_fills_word_by_word_and_fits_320_pixels(agent_page):
    page = agent_page
    page.set_viewport_size({"width": 320, "height": 600})
    page.select_option("#choice", "booking")
    expect(page.locator("#filled dt")).to_have_text(["people", "day", "time", "name", "seating"])
    enter(page, "a table for four people at seven p m")
    expect(page.locator(".ms-settled dd")).to_have_text(["4", "19:00"])
    page.fill("#step", "5")
    expect(page.locator(".ms-settled dd")).to_have_text(["4"])
    page.press("#editor summary", "Enter")
    expect(page.locator("#schema")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.select_option("#choice", "")
    expect(page.locator("#filling")).to_be_hidden()


def test_pasted_tools_give_calls_and_their_names_stay_text(agent_page):
    page, timer = agent_page, {"name": "set_timer", "parameters": {"properties": {"minutes": {"type": "integer"}}}}
    page.select_option("#choice", "own")
    page.fill("#schema", json.dumps({"tools": [timer, {"name": "<img>"}]}))
    expect(page.locator("#filled")).to_have_text("No call of set_timer, <img>")
    enter(page, "Set a timer for ten minutes.")
    expect(page.locator(".ms-call .ms-action, .ms-call dd")).to_have_text(["set_timer", "10"])


@pytest.mark.parametrize(
    ("written", "cause"), [("{", "not valid JSON"), ('{"properties": {"<b>pets": {"type": "array"}}}', "'<b>pets'")]
)
def test_a_bad_schema_is_explained_and_kept_while_the_parse_goes_on(page, written, cause):
    page.select_option("#choice", "own")
    page.fill("#schema", written)
    enter(page, "she bought the tickets")
    expect(page.locator("#problem")).to_contain_text(cause)
    expect(page.locator(".ms-phrase")).to_have_count(3)
    page.select_option("#choice", "")
    expect(page.locator("#problem")).to_be_hidden()
    page.select_option("#choice", "own")
    expect(page.locator("#schema")).to_have_value(written)
