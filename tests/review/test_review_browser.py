"""The review page and the playground in real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from harness import rasa_nlg, serve, write_bot
from serving import copy_with_model

MARKUP = '</script><img src=x onerror="document.title=1">{{ 7 * 7 }}'
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium")
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def bot(example_bot, tmp_path_factory):
    """The example bot with a forbidden phrase, a response edited since training, and mark-up in its words."""
    bot = copy_with_model(example_bot, tmp_path_factory.mktemp("pages"))
    extra = {"responses": {"utter_markup": [{"text": "<b>{area}</b>"}, {"text": "Short.", "channel": "sms"}]}}
    story = {"stories": [{"story": "odd", "steps": [{"slot_was_set": [{"name": MARKUP}]}]}]}
    files = {
        "nlg.yml": (bot / "nlg.yml").read_text() + "\nnever: [restaurants like that]\n",
        "domain.yml": (bot / "domain.yml").read_text().replace("Dinner at", "A meal at"),
        "data/extra.yml": extra | story,
    }
    return write_bot(bot, files)


@pytest.fixture(scope="module")
def review_file(bot):
    rasa_nlg("review", bot, "--out", bot / "review.html", "--limit", 20)
    return bot / "review.html"


@pytest.fixture(scope="module")
def server(bot):
    with serve(bot, "--token", "s3cret") as server:
        yield server


@pytest.fixture
def page(browser):
    """Fails the test on a script's error, or on anything that the page's own policy blocks."""
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield page
    page.close()
    assert not errors


@pytest.fixture
def review(page, review_file):
    page.goto(review_file.as_uri())
    return page


@pytest.fixture
def playground(page, server):
    page.goto(f"{server.url}/playground?token=s3cret")
    expect(page.locator(".candidates")).to_be_visible()
    return page


def test_the_review_page_is_one_file(page, review_file):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(review_file.as_uri(), wait_until="networkidle")
    assert loaded == [review_file.as_uri()]


def test_new_wording_is_marked_beside_the_template(review):
    row = review.locator("[data-name=utter_searching] .row", has_text="for dontcare food").first
    expect(row.locator("mark", has_text="any kind of").first).to_be_visible()
    expect(review.locator("[data-name=utter_help] mark")).to_have_count(0)
    expect(review.locator("[data-name=utter_offer] .note")).to_contain_text("A sample of 20 of")


def test_search_and_filters_narrow_the_rows(review):
    shown = review.locator("section:visible h2 code")
    review.get_by_role("searchbox").fill("NOTHING like try")
    expect(shown).to_have_text(["utter_found"])
    expect(review.locator("#found")).to_have_text("1 found")
    review.get_by_role("searchbox").fill("no such words")
    expect(review.get_by_text("Nothing matches.")).to_be_visible()
    review.get_by_role("searchbox").fill("")
    review.get_by_label("Fallbacks").check()
    expect(shown).to_have_text(["utter_cost"])
    expect(review.locator(".flag:visible")).to_have_text(["Fallback: edited since training"])


def test_values_and_templates_stay_text_on_the_review_page(review):
    expect(review.locator("[data-name=utter_enjoy] .saying")).to_contain_text(MARKUP)
    expect(review.locator("[data-name=utter_markup] .saying").first).to_contain_text("<b>")
    expect(review.locator("main img, main .text b")).to_have_count(0)


def test_the_playground_ranks_candidates_and_says_why_one_is_rejected(playground):
    playground.get_by_label("Response").select_option("utter_found")
    playground.get_by_label("count").fill("3")
    expect(playground.locator("li.saying .text")).to_have_text(["I found 3 places."])
    expect(playground.locator("li.rejected", has_text="There are 3").first).to_contain_text(
        "listed under never"
    )
    playground.get_by_label("count").fill("")
    expect(playground.locator(".flag")).to_have_text("Fallback: a required slot is unset: count")


def test_the_playground_offers_a_responses_channels(playground):
    playground.get_by_label("Response").select_option("utter_markup")
    playground.get_by_label("Channel").select_option("sms")
    expect(playground.locator("li.saying .text")).to_have_text(["Short."])


def test_a_typed_value_stays_text_in_the_playground(playground):
    playground.get_by_label("landmark").fill(f"<i>{MARKUP}")
    expect(playground.locator("li.saying .text").first).to_contain_text(f"<i>{MARKUP}")
    expect(playground.locator("main img, main i")).to_have_count(0)


def test_the_playground_takes_the_token_as_a_password(browser, server):
    page = browser.new_page(http_credentials={"username": "any", "password": "s3cret"})
    page.goto(f"{server.url}/playground")
    expect(page.locator("li.saying").first).to_be_visible()
    page.close()


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("name", ["review", "playground"])
def test_no_page_scrolls_sideways(request, name, width):
    page = request.getfixturevalue(name)
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
