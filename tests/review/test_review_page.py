"""The review page in real Chromium."""

import re

import pytest
from data.exports.logs import predicted, write_log
from page_checks import ENVIRONMENT, LOOKS, MARKUP, NAME, SECRET, TOWN, awkward_bot, faults, left_to_right
from playwright.sync_api import expect

from harness import EXAMPLE_BOT, copy_bot, rasa_nlg, write_bot


def reviewed(bot, *flags):
    rasa_nlg("review", bot, "--out", bot / "review.html", *flags, env=ENVIRONMENT)
    return bot / "review.html"


@pytest.fixture(scope="module")
def example_file(tmp_path_factory):
    bot = copy_bot(EXAMPLE_BOT, tmp_path_factory.mktemp("review") / "bot")
    return reviewed(bot, "--conversations", bot / "conversations.jsonl.gz")


@pytest.fixture(scope="module")
def awkward_file(tmp_path_factory):
    return reviewed(awkward_bot(tmp_path_factory.mktemp("awkward")))


@pytest.fixture
def example(page, example_file):
    page.goto(example_file.as_uri())
    return page


@pytest.fixture
def awkward(page, awkward_file):
    page.goto(awkward_file.as_uri())
    return page


def names(page):
    return page.locator(".response:visible h2 code")


def opened(page, name, part="combinations"):
    details = page.locator(f"#r-{name} .{part}")
    details.locator("summary").click()
    expect(details.locator(".row").first).to_be_visible()
    return details


def test_the_review_page_is_one_file_and_loads_no_image(page, awkward_file):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(awkward_file.as_uri(), wait_until="networkidle")
    assert loaded == [awkward_file.as_uri()]


def test_it_leads_with_what_needs_action_then_sentences_and_shows_combinations_on_request(example):
    expect(example.locator("main h2").first).to_have_text("Needs action")
    offer = example.locator("#r-utter_offer")
    written = offer.locator(".line", has_text="I can suggest ‹name›.").first
    expect(written.locator(".badge")).to_have_text("Written")
    expect(offer.locator(".row:visible")).to_have_count(0)
    assert offer.bounding_box()["height"] < 2000
    example.get_by_label("Approved").check()
    expect(names(example)).to_have_text(["utter_offer"])
    expect(offer.locator(".line:visible .badge")).to_have_text(["Approved"] * 12)
    expect(offer.locator(".line:visible").first).to_contain_text(
        "‹name› serves pizza / sushi / ‹cuisine› food."
    )
    rows = opened(example, "utter_offer").locator(".row")
    expect(rows).to_have_count(10)
    offer.get_by_role("button", name="Show more").click()
    expect(rows).to_have_count(60)


def test_new_wording_is_marked_beside_rasas(example):
    example.get_by_role("searchbox").fill("cuisine=dontcare")
    row = example.locator("#r-utter_searching .combinations .row").first
    expect(row.locator(".template")).to_contain_text("for dontcare food")
    expect(row.locator("mark", has_text="any kind of").first).to_be_visible()


def test_fallbacks_are_the_responses_with_a_required_slot_and_count_the_logged_ones(example):
    example.get_by_label("Fallbacks").check()
    seven = ("offer", "searching", "found", "cost", "address", "matches", "enjoy")
    expect(names(example)).to_have_text([f"utter_{name}" for name in seven])
    expect(example.locator("#totals")).to_contain_text("7 can send a fallback")
    expect(example.locator("#r-utter_found .line:visible")).to_contain_text(["I found … places."])
    cost = example.locator("#r-utter_cost .line:visible")
    expect(cost).to_contain_text("Let us find a restaurant first.")
    expect(cost).to_contain_text("name has no value, or bill has no value")
    expect(example.locator("#changes")).to_contain_text("14 would get a fallback")


def test_a_response_with_no_fitting_variation_is_a_fallback(awkward):
    expect(awkward.locator(".task", has_text="nothing to say").get_by_role("link")).to_have_text("utter_gold")
    awkward.get_by_label("Fallbacks").check()
    expect(awkward.locator("#r-utter_gold .line:visible")).to_contain_text("no variation fits")


def test_a_forbidden_phrase_is_explained_once_with_what_to_write(page, tmp_path):
    bot = copy_bot(EXAMPLE_BOT, tmp_path / "bot")
    write_bot(bot, {"nlg.yml": (bot / "nlg.yml").read_text() + "\nnever: [adults only]\n"})
    page.goto(reviewed(bot).as_uri())
    task = page.locator(".task", has_text="combinations")
    expect(task).to_contain_text("“adults only” is listed under never")
    expect(task).to_contain_text("Add an example with slots: {kids_welcome: false}")
    assert page.content().count("is listed under") == 1
    expect(page.locator(".line", has_text="It is for adults only.")).to_contain_text("forbidden words")


def test_a_value_with_no_example_and_waiting_and_lapsed_drafts_need_action(awkward):
    for words in ("No example says that size is “medium”", "Drafts are waiting", "is no longer used"):
        expect(awkward.locator(".task", has_text=words).get_by_role("link")).to_have_text("utter_size")
    expect(awkward.locator("#r-utter_size")).not_to_contain_text(re.compile("20 minutes|We have your order"))
    awkward.get_by_role("searchbox").fill("utter_size")
    awkward.locator("#r-utter_size").get_by_role("link", name="Needs action").click()
    expect(awkward.locator(".task", has_text="medium")).to_be_in_viewport()


def test_each_slot_has_a_filter_which_a_search_for_its_value_sets(example):
    def assert_rows_have(*chips):
        rows = offer.locator(".combinations .values").all_text_contents()
        assert rows and all(chip in row for row in rows for chip in chips)
        return rows

    offer = example.locator("#r-utter_offer")
    example.get_by_role("searchbox").fill("terrace true kids_welcome false")
    expect(names(example)).to_have_text(["utter_offer"])
    expect(offer.get_by_label("kids_welcome")).to_have_value("false")
    offer.get_by_role("button", name="Show more").click()
    assert len(assert_rows_have("terrace true", "kids_welcome false")) > 20
    offer.get_by_label("terrace").select_option("false")
    offer.get_by_label("area").select_option("no value")
    assert not any("area" in row for row in assert_rows_have("terrace false", "kids_welcome false"))
    example.get_by_role("searchbox").fill("landmark no value")
    assert not any("landmark" in row for row in assert_rows_have())


@pytest.mark.parametrize("words", ["pay LATER", "/postpone", "till.png", "datepicker"])
def test_buttons_images_and_custom_payloads_are_shown_and_found(awkward, words):
    awkward.get_by_role("searchbox").fill(words)
    expect(names(awkward)).to_have_text(["utter_pay"])
    expect(awkward.locator(".line:visible .extras")).to_contain_text(words.split()[-1], ignore_case=True)


def test_a_search_finds_words_that_only_a_filled_reply_has_or_says_that_nothing_matches(awkward):
    awkward.get_by_role("searchbox").fill("Napoletana later")
    expect(awkward.locator(".row:visible .extras").first).to_contain_text(
        "Pay Zizzi Pizzeria Napoletana later"
    )
    awkward.get_by_role("searchbox").fill("no such words")
    expect(awkward.get_by_text("Nothing matches.")).to_be_visible()


def test_a_logged_count_is_that_of_its_own_text_and_a_response_has_a_total(page, tmp_path):
    domain = "slots: {count: {type: any}}\nresponses: {utter_found: [{text: 'I found {count} places.'}]}"
    settings = "nlg: {utter_found: {examples: ['There are {count} places.']}}"
    counts = [2] * 4 + [3] * 2 + [1]
    log = write_log(
        tmp_path / "log", [predicted("utter_found", f"I found {n} places.", count=n) for n in counts]
    )
    bot = write_bot(tmp_path / "bot", {"domain.yml": domain, "nlg.yml": settings})
    page.goto(reviewed(bot, "--conversations", log).as_uri())
    logged = opened(page, "utter_found", "logged")
    expect(logged.locator("summary")).to_contain_text("sent 7 times")
    expect(logged.locator(".count")).to_have_text(["4×", "2×", "1×"])
    expect(logged.locator(".template")).to_have_text([f"I found {n} places." for n in (2, 3, 1)])


@pytest.mark.parametrize("width", [1280, 360])
def test_the_index_finds_one_of_181_responses_and_its_heading_stays_in_view(page, tmp_path, width):
    responses = {
        f"utter_{n}": [{"text": f"Text {k}."} for k in range(60 if n == 90 else 1)] for n in range(181)
    }
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(reviewed(write_bot(tmp_path, {"domain.yml": {"responses": responses}})).as_uri())
    if width == 360:
        page.get_by_text("Index of responses").click()
    page.get_by_role("link", name="utter_90", exact=True).click()
    expect(page.locator("#r-utter_90 .line").first).to_be_in_viewport()
    page.get_by_text("Text 45.").scroll_into_view_if_needed()
    expect(page.locator("#r-utter_90 .line").first).not_to_be_in_viewport()
    heading, bar = (page.locator(each).bounding_box() for each in ("#r-utter_90 h2", ".bar"))
    assert bar["y"] == 0 and abs(heading["y"] - bar["height"]) <= 1


def test_a_sentence_keeps_its_own_order_whatever_the_script_of_its_values(awkward):
    for text in opened(awkward, "utter_guest").locator(".row").first.locator(".text").all():
        assert left_to_right(text, NAME, TOWN, "ready") == [NAME, TOWN, "ready"]
    arabic = opened(awkward, "utter_arabic").locator(".saying .text").first
    assert left_to_right(arabic, "Zizzi", "مفتوح") == ["مفتوح", "Zizzi"]
    line = awkward.locator("#r-utter_arabic .line .text").first
    assert left_to_right(line, "shop", "مفتوح") == ["مفتوح", "shop"]


def test_values_and_templates_stay_text_and_variables_stay_hidden(awkward, awkward_file):
    expect(opened(awkward, "utter_markup").locator(".saying").first).to_contain_text(f"<blink>{MARKUP}")
    expect(awkward.locator("main img, main .text b")).to_have_count(0)
    expect(awkward.locator("#r-utter_staff")).to_contain_text("Copy $⟦STAFF_CODE⟧")
    assert SECRET not in awkward_file.read_text()


@pytest.mark.parametrize(("width", "scheme"), LOOKS)
def test_the_review_page_is_accessible(example, width, scheme):
    opened(example, "utter_searching")
    opened(example, "utter_cost", "logged")
    assert faults(example, width, scheme) == []
