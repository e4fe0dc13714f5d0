"""Real Rasa, its action server and this server hold conversations with the example bot."""

import json
import shutil

import pytest
import yaml

from harness import (
    CONVERSATION,
    EXAMPLE_BOT,
    TURNS,
    chat,
    copy_bot,
    run,
    serve,
    start_rasa,
    tracker,
    with_language_slot,
    write_bot,
)

SMS_CHANNEL = """
from rasa.core.channels.rest import RestInput

class SmsInput(RestInput):
    @classmethod
    def name(cls):
        return "sms"
"""


@pytest.fixture(scope="module")
def bot(example_bot, tmp_path_factory):
    """The trained example bot, with some Spanish, some Markdown and a plain channel."""
    folder = with_language_slot(shutil.copytree(example_bot, tmp_path_factory.mktemp("served") / "bot"))
    settings = yaml.safe_load((folder / "nlg.yml").read_text(encoding="utf-8"))
    settings |= {"language_slot": "lang", "channels": {"sms": {"plain": True}}}
    settings["slots"]["matches"]["each"] = {"en": "{name} in the {area}", "es": "{name} por {bill}"}
    settings["slots"]["matches.bill"] = settings["slots"]["bill"]
    settings["nlg"]["utter_matches"] = {"examples": [{"text": "Son {matches}.", "language": "es"}]}
    goodbye = {"text": "👋 **Adiós**. [Opine](https://example.com/o).", "language": "es"}
    settings["nlg"]["utter_goodbye"] = {"examples": [goodbye]}
    return write_bot(folder, {"nlg.yml": settings, "sms.py": SMS_CHANNEL})


@pytest.fixture(scope="module")
def rasa(rasa_python, rasa_model, action_server, bot):
    with serve(bot) as server:
        endpoints = {"nlg": {"url": f"{server.url}/nlg"}, "action_endpoint": {"url": action_server}}
        with start_rasa(rasa_python, rasa_model, endpoints, cwd=bot, channels=["sms.SmsInput"]) as rasa:
            yield rasa


@pytest.fixture(scope="module")
def answers(rasa):
    """What the user gets back in each turn of the example conversation."""
    return [chat(rasa.url, "diner", text) for text in CONVERSATION]


@pytest.fixture(scope="module")
def events(rasa, answers):
    return tracker(rasa.url, "diner")["events"]


def said(events, response):
    return [e for e in events if e["event"] == "bot" and e["metadata"]["utter_action"] == response]


def texts(rasa, sender, *messages):
    """The texts of the last turn."""
    return [[message["text"] for message in chat(rasa.url, sender, text)] for text in messages][-1]


def test_the_form_completes_each_time(events):
    assert [e["name"] for e in events if e["event"] == "active_loop"] == ["restaurant_form", None] * 3


def test_the_user_gets_every_message_that_the_tracker_logs(answers, events):
    assert [len(messages) for messages in answers] == [len(turn["bot"]) for turn in TURNS]
    delivered = [message["text"] for messages in answers for message in messages]
    assert delivered == [e["text"] for e in events if e["event"] == "bot"]


def test_the_tracker_shows_which_replies_the_model_worded(events):
    def sources(response):
        return {event["metadata"]["neural_nlg"]["source"] for event in said(events, response)}

    assert sources("utter_offer") == sources("utter_searching") == {"model"}
    assert sources("utter_ask_cuisine") == {"template"}


def test_the_wording_suits_the_value(events):
    pizza, thai = (event["text"] for event in said(events, "utter_offer"))
    assert "serves pizza" in pizza and "pizza food" not in pizza
    assert "serves Thai food" in thai
    searches = [event["text"] for event in said(events, "utter_searching")]
    assert "anywhere in town" in searches[0] and "any kind of food" in searches[1]
    assert not any("dontcare" in text for text in searches)


def test_an_offer_says_the_facts_of_its_restaurant_and_no_others(events):
    pizza, thai = (event["text"] for event in said(events, "utter_offer"))
    for fact in ("Crust & Ember", "old town", "low price range", "the clock tower", "welcomes children"):
        assert fact in pizza
    assert "terrace" not in pizza
    for fact in ("Golden Galangal", "old town", "top price range", "the castle", "adults only", "a terrace"):
        assert fact in thai


def test_counts_and_money_read_right(events):
    two, one, none = (event["text"] for event in said(events, "utter_found"))
    assert two in ("I found 2 places.", "There are 2 restaurants like that.")
    assert one in ("I found 1 place.", "There is 1 restaurant like that.")
    assert none.startswith("I found nothing")
    assert "€14.50 a head" in said(events, "utter_cost")[0]["text"]


def test_the_demo_replays_what_rasa_really_asks_for(events):
    slots, asked = {}, []
    for event in events:
        if event["event"] == "slot":
            slots[event["name"]] = event["value"]
        elif event["event"] == "bot":
            asked.append((event["metadata"]["utter_action"], slots | event["metadata"]))
    scripted = [pair for turn in TURNS for pair in turn["bot"].items()]
    assert [name for name, _ in asked] == [name for name, _ in scripted]
    for (_, logged), (_, values) in zip(asked, scripted, strict=True):
        # Rasa's log drops an argument that is false or 0.
        logged["matches"] = [
            {key: each[key] for key in ("name", "area")} for each in logged.get("matches", ())
        ]
        assert {name: logged.get(name) for name in values} == {k: v or None for k, v in values.items()}


def test_buttons_alone_complete_the_form(rasa):
    messages = chat(rasa.url, "tapper", "I am hungry")
    for title in ("Thai", "Docklands", "Any price"):
        payloads = {button["title"]: button["payload"] for button in messages[0]["buttons"]}
        messages = chat(rasa.url, "tapper", payloads[title])
    assert "Lemongrass Loft" in messages[-1]["text"]


def test_the_user_can_go_through_the_matches(rasa):
    assert (
        "Nonna Velia" in texts(rasa, "picky", "cheap pizza please", "anywhere", "show me something else")[0]
    )
    assert "27 Rope Walk" in texts(rasa, "picky", "and where is that?")[0]
    assert "nothing else" in texts(rasa, "picky", "another one")[0]


def test_a_list_a_second_attempt_another_language_and_a_plain_channel(rasa):
    assert texts(rasa, "slow", "I am hungry") == ["What kind of food would you like?"]
    _, again = chat(rasa.url, "slow", "/nlu_fallback")
    assert again["text"].startswith("I still need a kind of food.") and len(again["buttons"]) == 4
    assert texts(rasa, "slow", "/dontcare", '/inform{"area": "docklands"}') == [
        "Which price range do you have in mind?"
    ]
    assert texts(rasa, "slow", "/dontcare")[2] == (
        "They are Nonna Velia in the docklands, Lemongrass Loft in the docklands, "
        "Little Tide in the docklands and 2 more."
    )
    wishes = '/inform{"lang": "es", "cuisine": "Indian", "area": "dontcare", "price": "dontcare"}'
    assert (
        texts(rasa, "slow", wishes)[2] == "Son Cardamom Court por 24,00\xa0€ y Tiffin Wharf por 13,00\xa0€."
    )
    assert texts(rasa, "slow", "goodbye") == ["👋 **Adiós**. [Opine](https://example.com/o)."]
    assert [each["text"] for each in chat(rasa.url, "slow", "goodbye", "sms")] == [
        "Adiós. Opine (https://example.com/o)."
    ]


def test_a_dropped_search_leaves_no_wish_behind(rasa):
    assert texts(rasa, "fickle", "I want sushi", "never mind") == ["All right, I have dropped that search."]
    assert texts(rasa, "fickle", "find me a restaurant") == ["What kind of food would you like?"]


def test_a_question_before_any_offer_gets_the_otherwise(rasa):
    assert texts(rasa, "hasty", "how much is it?")[0].startswith("Let us find a restaurant first.")


def test_a_restart_works_although_the_domain_has_no_response_for_it(rasa):
    assert texts(rasa, "fresh", "I want sushi", "/restart") == []
    assert tracker(rasa.url, "fresh")["slots"]["cuisine"] is None


def test_the_test_stories_pass(rasa_python, rasa_model, tmp_path):
    bot = copy_bot(EXAMPLE_BOT, tmp_path / "bot")
    test = ["test", "core", "--model", rasa_model, "--stories", "tests", "--no-plot"]
    run([rasa_python, "-m", "rasa", *test, "--fail-on-prediction-errors"], cwd=bot)
    report = json.loads((bot / "results" / "story_report.json").read_text())
    assert report["conversation_accuracy"]["correct"] == 2
