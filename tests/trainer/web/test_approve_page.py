"""`approve --web` in real Chromium, and its server without one."""

import json
import re
from itertools import product

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness import RASA_NLG, ROOT, copy_bot, free_port, rasa_nlg, running, serve, write_bot
from serving import ask, eventually, send

ENGLISH = ROOT / "benchmarks" / "bots" / "english"
MARKUP = '</textarea><img src=x onerror="document.title=1">'
VISIT = [
    "{doctor} will see you at {clinic} on {day}. The visit costs {fee}.",
    {"text": "You are booked with {doctor}. You do not need to fast.", "slots": {"fasting": False}},
]


@pytest.fixture
def page(browser):
    """Fails the test on a script's error."""
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


@pytest.fixture
def bot(tmp_path):
    """Served with no parser, so the page starts quickly and has few drafts."""
    domain = {
        "responses": {"utter_x": [{"text": "{doctor} will see you."}]},
        "slots": {"day": {"initial_value": "Friday"}, "doctor": {"initial_value": MARKUP}},
    }
    nlg = {"nlg": {"utter_x": {"examples": VISIT}}}
    return write_bot(tmp_path, {"config.yml": {"language": "en"}, "domain.yml": domain, "nlg.yml": nlg})


def approving(bot, port=None, env=None):
    port = port or free_port()
    return running([*RASA_NLG, "approve", bot, "--web", "--port", port], port, env=env)


def saved(bot):
    path = bot / "nlg.proposals.yml"
    document = yaml.safe_load(path.read_text()) if path.exists() else None
    return [
        (each.get("text"), each["status"])
        for own in (document or {}).get("proposals", {}).values()
        for each in own
    ]


def turn(page):
    return page.locator("main").get_attribute("data-turn")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.locator("#state:not([aria-busy])").wait_for()


def skip_until(page, heading):
    while heading not in page.locator("main h2").first.inner_text():
        assert turn(page) != "end"
        press(page, "Escape", "s")


def serious_faults(page):
    violations = Axe().run(page).response["violations"]
    return [each for each in violations if each["impact"] in ("serious", "critical")]


def sentence_for(heading, answers):
    """Of those that the careful author typed, the one that the heading asks for."""
    for each in (each for each in answers if each["origin"] == "you"):
        said = {True: "yes", False: "no"}
        wanted = [f"{s.replace('_', ' ')} is “{said.get(v, v)}”" for s, v in each.get("slots", {}).items()]
        if any(words in heading for words in wanted or re.findall(r"\{\w+\}", each["text"])):
            return each["text"]
    raise AssertionError(f"no answer to: {heading}")


def test_the_keyboard_alone_completes_the_english_bot_while_it_is_served(page, parsers, tmp_path):
    bot = copy_bot(ENGLISH, tmp_path / "english")
    answers = yaml.safe_load((bot / "nlg.proposals.yml").read_text())["proposals"]
    (bot / "nlg.proposals.yml").unlink()
    cases = [
        (name, each["required"] | dict(zip(each["optional"], values, strict=True)))
        for name, each in json.loads((bot / "values.json").read_text()).items()
        for values in product(*([*own, None] for own in each["optional"].values()))
    ]
    with serve(bot) as server, approving(bot, env=parsers) as approval:

        def unsaid(some):
            return [case for case in some if ask(server, *case).get("neural_nlg", {}).get("unsaid")]

        lacking = unsaid(cases)
        assert len(lacking) > 100
        page.goto(approval.url)
        shares = []
        while (asked := turn(page)) != "end":
            shares.append(int(page.locator(".total strong").inner_text().strip("%")))
            assert "[[" not in page.locator("#effect").inner_text() + page.locator("main h2").inner_text()
            name, key = asked.split("/")
            if page.locator("#text").is_visible():
                page.keyboard.type(sentence_for(page.locator("main h2").inner_text(), answers[name]))
                press(page, "Enter")
            else:
                is_good = any((each["id"], each["status"]) == (key, "approved") for each in answers[name])
                press(page, "y" if is_good else "n")
            assert turn(page) != asked, page.locator("#verdict").inner_text()
        expect(page.locator("main h2")).to_have_text("Done. Every reply counted here says everything.")
        expect(page.locator(".total")).to_have_text(f"100% {len(cases)} of {len(cases)}")
        assert shares == sorted(shares) and len(set(shares)) > 10
        assert len(saved(bot)) == len(shares)
        eventually(lambda: not unsaid(lacking))
        assert not unsaid(cases)


def test_answers_outlast_a_killed_server_and_the_open_page_goes_on(page, bot):
    with approving(bot) as first:
        page.goto(first.url)
        given = 0
        while not page.locator("#text").is_visible():
            press(page, "y")
            given += 1
        first.process.kill()
        first.process.wait()
        assert given and [status for _, status in saved(bot)] == ["approved"] * given
        page.keyboard.type(sentence := "Come to {clinic} on {day}.")
        press(page, "Enter")
        expect(page.locator("#verdict")).to_contain_text("does not answer")
    with approving(bot, first.port):
        press(page, "Enter")
        assert saved(bot)[given:] == [(sentence, "approved")]


def test_a_typed_sentence_is_checked_as_it_is_typed_and_comes_back_with_undo(page, bot):
    with approving(bot) as approval:
        page.goto(approval.url)
        skip_until(page, "says {day}")
        share = page.locator(".total").inner_text()
        page.keyboard.type("It is soon")
        expect(page.locator("#verdict")).to_have_text("Not yet: it does not say {day}.")
        press(page, "Enter")
        page.keyboard.type(", on {dya}")
        expect(page.locator("#verdict")).to_contain_text("has no slot {dya}")
        assert not saved(bot)
        page.locator("#text").fill("🙂 It is on  at {clinic}.")
        press(page, "Home", *["ArrowRight"] * 11)
        page.locator(".insert").get_by_role("button", name="day").click()
        press(page, "End", "ArrowLeft", *["Shift+ArrowLeft"] * 11, "Alt+o")
        expect(page.locator("#preview mark")).to_have_text("at clinic")
        expect(page.locator("#preview .after")).to_contain_text("It is on Friday")
        assert not serious_faults(page)
        press(page, "Enter")
        assert saved(bot) == [("🙂 It is on {day}[[ at {clinic}]].", "approved")]
        assert page.locator(".total").inner_text() != share
        press(page, "Escape", "u")
        assert not saved(bot) and page.locator(".total").inner_text() == share
        expect(page.locator("#text")).to_have_value("🙂 It is on {day}[[ at {clinic}]].")


def test_words_are_made_optional_by_keyboard_and_by_mouse(page, bot):
    with approving(bot) as approval:
        page.goto(approval.url)
        press(page, "Escape", "o", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowRight")
        expect(page.locator("#verdict")).to_contain_text("nothing would decide")
        press(page, *["ArrowRight"] * 3, "Shift+ArrowRight")
        expect(page.locator("#preview .condition")).to_have_text("only when clinic is known")
        press(page, "Enter", "Escape")
        page.get_by_role("complementary").get_by_role("button", name="utter_x").click()
        words = page.get_by_role("listbox").last.get_by_role("option")
        words.nth(6).drag_to(words.last)
        expect(page.locator("#preview .condition")).to_have_text("only when fasting is “no”")
        page.emulate_media(color_scheme="dark")
        assert not serious_faults(page)
        page.get_by_role("button", name="Approve").click()
        eventually(lambda: len(saved(bot)) == 2)
    assert [text for text, _ in saved(bot)] == [
        "{doctor} will see you[[ at {clinic}]] on {day}. The visit costs {fee}.",
        "You are booked with {doctor}.[[fasting=false: You do not need to fast.]]",
    ]


def test_new_wording_is_edited_and_stays_text_in_either_theme(page, bot):
    wording = f"{MARKUP} {{doctor}} awaits."
    proposals = {"proposals": {"utter_x": [{"text": wording, "origin": "llm"}]}}
    with approving(write_bot(bot, {"nlg.proposals.yml": proposals})) as approval:
        page.goto(approval.url)
        expect(page.locator("#effect .before")).to_contain_text(MARKUP)
        for scheme, width in (("light", 1280), ("dark", 360)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 720})
            assert not serious_faults(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        skip_until(page, "Would you have written this?")
        expect(page.locator(".draft")).to_have_text(f"{MARKUP} doctor awaits.")
        press(page, "e")
        expect(page.locator("#text")).to_have_value(wording)
        assert not page.locator("img").count()
        press(page, "Control+a")
        page.keyboard.type("{doctor} awaits you.")
        press(page, "Enter")
        assert turn(page) == "end" and not serious_faults(page)
    assert saved(bot) == [("{doctor} awaits you.", "approved")]
    assert approval.process.returncode == 0


def test_only_the_page_itself_reads_drafts_and_sends_answers(bot):
    with approving(bot) as approval:
        port = approval.port
        first = send(port, "/")
        assert "frame-ancestors 'none'" in first.headers["Content-Security-Policy"]
        message = {"turn": re.search(rb'data-turn="(.*?)"', first.body)[1].decode(), "answer": "yes"}
        message |= {"response": "utter_x", "example": 1, "span": [22, 33]}
        rebound, own = {"Host": f"other.example:{port}"}, {"Origin": approval.url}
        assert send(port, "/", headers=rebound).status == 403
        for headers in (
            {},
            {"Origin": "null"},
            {"Origin": "https://other.example"},
            {"Origin": f"http://127.0.0.1:{port + 1}"},
            rebound | {"Origin": f"http://other.example:{port}"},
        ):
            assert send(port, "/answer", message, headers).status == 403
        for bad in (b"{", b"\xff", {}, message | {"answer": "maybe"}, message | {"example": -1}):
            assert send(port, "/answer", bad, own).status == 400
        for bad in ({"response": "utter_y"}, {"example": 9}, {"span": [900, 0]}, {"answer": "undo"}):
            assert send(port, "/answer", message | bad, own).json["problem"]
        assert "out of date" in send(port, "/answer", message | {"turn": "old"}, own).json["notice"]
        assert not saved(bot)

        write_bot(bot, {"nlg.proposals.yml": "proposals: [\n"})
        assert "nlg.proposals.yml:" in send(port, "/answer", message, own).json["problem"]
        (bot / "nlg.proposals.yml").unlink()
        assert send(port, "/answer", message, own).json["notice"] == "Approved and saved."
        assert len(saved(bot)) == 1


def test_web_and_all_exclude_each_other(bot):
    done = rasa_nlg("approve", bot, "--web", "--all", check=False)
    assert done.returncode == 1 and "Give --all or --web" in done.stderr and not saved(bot)
