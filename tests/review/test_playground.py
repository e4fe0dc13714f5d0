"""The playground in real Chromium."""

import pytest
from page_checks import (
    DOMAIN,
    ENVIRONMENT,
    LOOKS,
    MARKUP,
    NAME,
    SECRET,
    SETTINGS,
    TOWN,
    awkward_bot,
    faults,
    left_to_right,
)
from playwright.sync_api import expect

from harness import rasa_nlg, serve, write_bot
from serving import copy_with_model, health, nlg_request, send

TOKEN = "a+b&c%41="


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return awkward_bot(tmp_path_factory.mktemp("playground"))


@pytest.fixture(scope="module")
def server(bot):
    with serve(bot, "--token", TOKEN, env=ENVIRONMENT) as server:
        yield server


@pytest.fixture
def playground(page, server):
    """Each test thus shows that a token works as it is pasted into the address."""
    page.goto(f"{server.url}/playground?token={TOKEN}")
    expect(page.locator("#replies")).to_be_visible()
    return page


@pytest.fixture(scope="module")
def trained(example_bot, tmp_path_factory):
    bot = copy_with_model(example_bot, tmp_path_factory.mktemp("trained"))
    write_bot(bot, {"nlg.yml": (bot / "nlg.yml").read_text() + "\nnever: [restaurants like that]\n"})
    with serve(bot) as server:
        yield f"{server.url}/playground"


def field(page, slot):
    return page.get_by_role("combobox", name=slot, exact=True)


def replies(page, response=None, **values):
    if response:
        page.get_by_label("Response").select_option(response)
    for slot, value in values.items():
        field(page, slot).fill(value)
    return page.locator(".saying .text")


def test_a_typo_shows_the_error_that_health_holds_and_an_edit_shows_with_the_fields_kept(page, tmp_path):
    with serve(awkward_bot(tmp_path)) as server:
        page.goto(f"{server.url}/playground")
        said, problems = replies(page, "utter_size", size="large"), page.get_by_role("alert")
        expect(said).to_have_text(["A big one is on its way."])
        write_bot(tmp_path, {"nlg.yml": SETTINGS.replace("examples", "exampels")})
        expect(problems).to_contain_text("Your last edit could not be read")
        expect(problems.locator("pre")).to_have_text(health(server)["problems"]["project"])
        assert faults(page, 360, "dark") == []
        edited = SETTINGS.replace("A big one", "A huge one[[ with {topping}]]")
        write_bot(tmp_path, {"nlg.yml": edited, "domain.yml": DOMAIN + "  utter_new: [{text: New.}]\n"})
        expect(said).to_have_text(["A huge one with ‹topping› is on its way."])
        expect(problems).to_be_empty()
        expect(field(page, "size")).to_have_value("large")
        expect(field(page, "size")).to_be_focused()
        expect(replies(page, "utter_new")).to_have_text(["New."])
        page.goto("about:blank")


def test_a_reload_keeps_the_response_its_fields_and_the_channel(playground):
    replies(playground, "utter_found", count="7")
    replies(playground, "utter_markup", odd="")
    playground.get_by_label("Channel").select_option("sms")
    playground.reload()
    expect(replies(playground)).to_have_text(["Short."])
    expect(field(playground, "odd")).to_have_value("")
    expect(replies(playground, "utter_found")).to_have_text(["We have found you 7 places."])


@pytest.mark.parametrize(
    ("typed", "said"),
    [("1.0", "1 place"), ("12.50", "12.50 places"), ("12345678901234567891", "12345678901234567891 places")],
)
def test_a_value_is_read_as_say_reads_it(playground, bot, typed, said):
    assert rasa_nlg("say", bot, "utter_found", f"count={typed}").stdout == f"We have found you {said}.\n"
    expect(replies(playground, "utter_found", count=typed)).to_have_text([f"We have found you {said}."])


@pytest.mark.parametrize(("depth", "status"), [(300, 400), (20_000, 200)])
def test_a_typed_value_that_is_nested_too_deep_is_refused_or_read_as_text(server, depth, status):
    request = nlg_request("utter_found", arguments={"count": "[" * depth + "]" * depth})
    headers = {"X-Values": "typed", "Authorization": f"Bearer {TOKEN}"}
    assert send(server.port, "/playground/try", request, headers).status == status


def test_it_says_which_value_has_no_example_and_which_is_missing(playground):
    replies(playground, "utter_size", size="medium")
    expect(playground.locator(".task")).to_contain_text("No example says that size is “medium”.")
    expect(playground.locator(".task")).to_contain_text("slots: {size: medium}")
    replies(playground, "utter_found", count="")
    expect(playground.locator(".flag")).to_have_text("Fallback: count has no value")


def test_an_arabic_name_does_not_reverse_an_english_sentence(playground):
    expect(replies(playground, "utter_guest")).to_contain_text("is ready")
    texts = playground.locator("#result .text").all()
    assert [left_to_right(text, NAME, TOWN, "ready") for text in texts] == [[NAME, TOWN, "ready"]] * 2


def test_buttons_are_shown_filled_and_a_typed_value_stays_text(playground):
    replies(playground, "utter_pay", shop=MARKUP)
    expect(playground.locator(".extras").first).to_contain_text(f"Pay {MARKUP} later")
    expect(replies(playground, "utter_markup", odd=f"<i>{MARKUP}")).to_have_text([f"<blink><i>{MARKUP}"])
    expect(playground.locator("main img, main i, main blink")).to_have_count(0)


def test_a_value_from_the_environment_stays_hidden(playground):
    expect(replies(playground, "utter_staff")).to_contain_text("Use $⟦STAFF_CODE⟧")
    assert SECRET not in playground.content()


def test_the_token_may_be_typed_as_a_password_and_a_wrong_one_is_refused(browser, server):
    page = browser.new_page(http_credentials={"username": "any", "password": TOKEN})
    page.goto(f"{server.url}/playground")
    expect(page.locator(".saying").first).to_be_visible()
    page.close()
    assert send(server.port, f"/playground?token={TOKEN[:-1]}").status == 401


def test_it_says_when_the_server_has_gone(browser, bot):
    page = browser.new_page()
    with serve(bot) as server:
        page.goto(f"{server.url}/playground")
        expect(page.locator("#replies")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    page.close()


def test_on_a_phone_the_reply_is_in_view_from_the_first_field_to_the_last(page, trained):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(trained)
    expect(replies(page).first).to_be_in_viewport(ratio=1)
    first = replies(page, terrace="false").first
    expect(first).to_contain_text("no terrace")
    expect(first).to_be_in_viewport(ratio=1)
    expect(field(page, "terrace")).to_be_in_viewport()
    field(page, "name").focus()
    box = page.locator("#replies").bounding_box()
    assert field(page, "name").bounding_box()["y"] >= box["y"] + box["height"]


def test_it_says_why_a_reply_of_the_network_is_ruled_out(page, trained):
    page.goto(trained)
    expect(replies(page, "utter_found", count="3")).to_have_text(["I found 3 places."])
    page.get_by_text("For developers").click()
    expect(page.locator(".rejected", has_text="There are 3").first).to_contain_text("listed under never")


@pytest.mark.parametrize(("width", "scheme"), LOOKS)
def test_the_playground_is_accessible(page, trained, width, scheme):
    page.goto(trained)
    replies(page, terrace="maybe")
    expect(page.locator(".task")).to_contain_text("terrace is “maybe”")
    page.get_by_text("For developers").click()
    assert faults(page, width, scheme) == []
