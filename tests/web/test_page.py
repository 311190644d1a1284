import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, server):
    """Fails the test if the page logs an error, or asks anything of another host."""
    tab, faults = browser.new_page(viewport={"width": 360, "height": 740}), []
    tab.on("pageerror", faults.append)
    tab.on("console", lambda line: line.type == "error" and "400" not in line.text and faults.append(line.text))
    tab.on("request", lambda request: server not in request.url and faults.append(request.url))
    tab.goto(f"http://{server}")
    expect(tab.locator("#examples button").first).to_be_visible()
    yield tab
    tab.close()
    assert faults == []


def test_the_keyboard_alone_types_a_sentence_and_steps_back(page):
    page.keyboard.type("she bought the the tickets")
    expect(page.locator(".ms-phrase")).to_have_text(["she", "bought", "the tickets"])
    expect(page.locator("#parse s")).to_have_text("the")
    expect(page.locator("#plot .step")).to_have_count(5)
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "step":
            break
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    expect(page.locator("#heard")).to_have_text("word 2 of 5")
    expect(page.locator(".ms-expected").first).to_contain_text("patient")
    expect(page.locator("#next button")).to_have_count(6)


def test_an_example_plays_and_fits_a_phone(page):
    page.locator("#examples button").first.click()
    expect(page.locator(".ms-role", has_text="Peter")).to_contain_text("agent")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_paper_network_parses_and_names_a_word_that_it_lacks(page):
    page.select_option("#model", "jain1989")
    page.fill("#text", "the aardvark")
    expect(page.locator("#error")).to_contain_text("aardvark")
    page.fill("#text", "John gave a bone to the dog")
    expect(page.locator(".ms-role", has_text="dog")).to_contain_text("recipient")
    expect(page.locator("#error")).to_be_hidden()


def test_markup_is_shown_as_text(page):
    page.fill("#text", "he ate <img> <b>soup</b>")
    expect(page.locator(".ms-words").last).to_contain_text("soup")
    expect(page.locator("#plot")).to_contain_text("<img>")
    assert page.locator("main img, main b").count() == 0
