"""The rules that turn a request into an act and a reply."""

import json

import pytest
import yaml

from harness import write_bot
from rasa_neural_nlg import Reason, Request, Responder
from rasa_neural_nlg.review.outcomes import outcome_of
from serving import OFFER, copy_with_model

SDK = {"text": None, "buttons": [], "elements": [], "custom": {}, "image": None, "attachment": None}
PLACE = {
    "examples": ["{name} is good.", "{name} is in the {area}.", "{name} has {stars} stars."],
    "otherwise": "I lost track.",
}


@pytest.fixture
def responder_for(tmp_path):
    """A bot whose one response is `utter_x`. A variation may be given as its text alone."""

    def make(*variations, entry=None, **settings):
        responses = {"utter_x": [{"text": each} if isinstance(each, str) else each for each in variations]}
        files = {
            "domain.yml": {"responses": responses},
            "nlg.yml": settings | {"nlg": {"utter_x": entry} if entry else {}},
        }
        return Responder.load(write_bot(tmp_path, files), seed=0)

    return make


@pytest.fixture
def edited(example_bot, tmp_path):
    """The trained example bot, after a change to its nlg.yml or to a text of its domain."""

    def make(change=lambda settings: None, old="", new=""):
        bot = copy_with_model(example_bot, tmp_path)
        settings = yaml.safe_load((bot / "nlg.yml").read_text())
        change(settings)
        domain = (bot / "domain.yml").read_text().replace(old, new)
        return Responder.load(write_bot(bot, {"nlg.yml": settings, "domain.yml": domain}), seed=0)

    return make


def texts(responder, slots=None, arguments=None, response="utter_x", **more):
    plan = responder.plan(Request(response, slots or {}, arguments or {}, **more))
    return {responder.text(plan, option.wording) for option in plan.options}


def act(responder, slots=None, arguments=None):
    plan = responder.plan(Request("utter_x", slots or {}, arguments or {}))
    return str(plan.response.script_for(plan.values).act_for(plan.values))


def test_an_act_holds_the_slots_that_are_set(responder_for):
    responder = responder_for("{name} is here.", entry=PLACE)
    assert act(responder, {"name": "Io", "area": None, "stars": 0, "other": 1}) == "x(name=Io, stars=0)"
    assert act(responder, {"name": "Io", "area": False}) == "x(name=Io, area=false)"


def test_an_empty_value_is_unset(responder_for):
    responder = responder_for("{name} is here.", entry=PLACE)
    assert act(responder, {"name": "", "area": "", "stars": []}) == "x()"


def test_a_response_with_no_entry_gets_its_act_from_its_name(tmp_path):
    bot = write_bot(
        tmp_path, {"domain.yml": {"responses": {"utter_ask_time": [{"text": "When to {port}?"}]}}}
    )
    plan = Responder.load(bot).plan(Request("utter_ask_time", {"port": "Oban"}))
    assert str(plan.act) == "request(time) inform(port=Oban)"


def test_a_required_slot_is_never_dropped_silently(responder_for):
    reply = responder_for("Booked for {people} at {time}.").respond(
        Request("utter_x", {"people": None, "time": 8})
    )
    assert (reply.message["text"], reply.reason, reply.unset) == (
        "Booked for … at 8.",
        Reason.REQUIRED_UNSET,
        ("people",),
    )


def test_otherwise_stands_in_without_the_variations_buttons(responder_for):
    responder = responder_for({"text": "{name} is here.", "buttons": [{"title": "Book {name}"}]}, entry=PLACE)
    reply = responder.respond(Request("utter_x", {"area": "north"}))
    assert reply.message == {"text": "I lost track.", "neural_nlg": {"source": "template"}}
    assert reply.unset == ("name",)


def test_with_no_model_an_unset_optional_slot_leaves_no_gap(responder_for):
    responder = responder_for(
        "{name} is in the {area}, with {stars} stars.", entry=PLACE | {"examples": ["{name} is good."]}
    )
    reply = responder.respond(Request("utter_x", {"name": "Io", "area": None, "stars": 3}))
    assert (reply.message["text"], reply.reason) == ("Io is good.", Reason.NO_MODEL)


def test_a_variation_that_does_without_a_slot_makes_it_optional(responder_for):
    responder = responder_for("Sent to {address}.", "Sent.")
    assert texts(responder, {"address": None}) == {"Sent."}
    assert texts(responder, {"address": "Oban"}) == {"Sent to Oban."}


@pytest.mark.parametrize(
    ("template", "without"),
    [
        ("Hello {name}, come in.", "Hello, come in."),
        ("Thanks, {name}!", "Thanks!"),
        ("I wrote to {name}.", "I wrote to …."),
    ],
)
def test_a_slot_that_only_addresses_the_user_is_optional(responder_for, template, without):
    assert texts(responder_for(template), {"name": None}) == {without}


def test_an_argument_wins_over_a_slot_even_when_null(responder_for):
    responder = responder_for("{name} is here.", entry=PLACE)
    assert texts(responder, {"name": "Old"}, {"name": "New"}) == {"New is here.", "New is good."}
    assert texts(responder, {"name": "Old"}, {"name": None}) == {"I lost track."}


def test_once_an_action_speaks_a_slot_that_it_left_out_is_stale(responder_for):
    responder = responder_for("{name} is here.", {"text": "{name}, {area}", "channel": "sms"}, entry=PLACE)
    slots = {"name": "Io", "area": "north", "stars": None}
    assert act(responder, slots, SDK | {"unrelated": 1}) == "x(name=Io, area=north)"
    assert act(responder, slots, SDK | {"stars": 4}) == "x(name=Io, stars=4)"


def test_buttons_still_see_a_slot_that_the_text_may_not_state(responder_for):
    responder = responder_for(
        {"text": "{name} is here.", "buttons": [{"title": "More in the {area}"}]}, entry=PLACE
    )
    message = responder.respond(Request("utter_x", {"area": "north"}, {"name": "Io"})).message
    assert message["buttons"] == [{"title": "More in the north"}]


def test_from_arguments_never_takes_the_trackers_value(responder_for):
    variation = {"text": "It is in the {area}.", "custom": {"map": "{zone}"}}
    responder = responder_for(variation, slots={"area": {"from": "arguments"}, "zone": {"from": "arguments"}})
    message = responder.respond(Request("utter_x", {"area": "stale", "zone": "stale"})).message
    assert message["text"] == "It is in the …." and "stale" not in str(message)
    assert texts(responder, {"area": "stale"}, {"area": "south"}) == {"It is in the south."}


def test_a_value_listed_under_unset_is_unset(responder_for):
    responder = responder_for("Hello {name}!", slots={"name": {"unset": ["NAMENOTSET"]}})
    assert texts(responder, {"name": "NAMENOTSET"}) == {"Hello!"}


def test_when_is_a_hard_condition(responder_for):
    responder = responder_for(
        "I found {count}.", entry={"examples": [{"text": "Nothing.", "when": "count == 0"}]}
    )
    assert [texts(responder, {"count": n}) for n in (0, "0", 2)] == [
        {"Nothing."},
        {"Nothing."},
        {"I found 2."},
    ]


def test_a_condition_whose_examples_fit_no_value_does_not_silence_the_bot(responder_for):
    example = {"text": "Nothing is open.", "slots": {"open": True}, "when": "count == 0"}
    responder = responder_for("I found {count}.", entry={"examples": [example]})
    assert texts(responder, {"count": 0, "open": False}) == {"I found 0."}


def test_a_variation_with_a_channel_or_a_condition_keeps_its_own_wording(responder_for):
    gold = {"text": "Gold {name}.", "condition": [{"type": "slot", "name": "tier", "value": "gold"}]}
    responder = responder_for(
        "{name} is here.", gold, {"text": "Short {name}.", "channel": "sms"}, entry=PLACE
    )
    assert texts(responder, {"name": "Io", "tier": "GOLD"}) == {"Gold Io."}
    assert texts(responder, {"name": "Io", "tier": "gold"}, channel="sms") == {"Short Io."}


def test_verbatim_is_rasas_own_rendering(responder_for):
    responder = responder_for("{n} items for {who}: {list}", entry={"verbatim": True})
    assert texts(responder, {"n": 1, "who": None, "list": ["a"]}) == {"1 items for None: ['a']"}


@pytest.mark.parametrize(
    "variations",
    [
        ["One.", "Two.", "Three.", "Four."],
        ["{n} children came.", "We met {n} people.", "There are {n} of them.", "{n}"],
    ],
)
def test_a_conversation_hears_every_wording_before_one_returns(responder_for, variations):
    responder, heard = responder_for(*variations), []
    for _ in range(40):
        heard.insert(0, responder.respond(Request("utter_x", {"n": 1}, recent=heard[:3])).message["text"])
    assert all(len(set(heard[start : start + 4])) == 4 for start in range(37))


@pytest.mark.parametrize(
    "value", ['a", "admin": "true', "back\\", "two\nlines", "{name}", "007", "٣", "1.", True, ["x"], 7]
)
@pytest.mark.parametrize("intent", ["/inform", ""])
def test_a_value_stays_one_value_in_a_json_payload(responder_for, intent, value):
    payload = intent + '{{"path": "c:\\\\", "quoted": "{v}", "bare": {v}}}'
    responder = responder_for({"text": "Pick.", "buttons": [{"title": "Go", "payload": payload}]})
    sent = responder.respond(Request("utter_x", {"v": value})).message["buttons"][0]["payload"]
    assert json.loads(sent.removeprefix(intent)) == {"path": "c:\\", "quoted": str(value), "bare": value}


def test_the_model_says_each_slot_of_the_act_and_takes_turns(edited):
    responder, heard = edited(), []
    for _ in range(10):
        message = responder.respond(Request("utter_offer", {}, OFFER, recent=heard[:3])).message
        assert message["neural_nlg"] == {"source": "model"}
        assert all(
            fact in message["text"] for fact in ("Zizzi", "Thai", "old town", "low", "welcomes children")
        )
        assert message["text"] not in heard[:1]
        heard.insert(0, message["text"])


def test_a_response_edited_after_training_is_composed_from_its_current_text(edited):
    def reword(settings):
        settings["nlg"]["utter_searching"]["examples"] = ["Seeking {cuisine}[[ in {area}]][[ at {price}]]."]

    responder = edited(reword)
    reply = responder.respond(Request("utter_searching", {"cuisine": "tea", "price": "£2"}))
    assert (reply.message["text"], reply.reason) == ("Seeking tea at £2.", Reason.EDITED)
    assert responder.respond(Request("utter_found", {}, {"count": 2})).reason is None


@pytest.mark.parametrize("scope", ["bot", "response"])
def test_never_rejects_candidates_with_no_retraining(edited, scope):
    def forbid(settings):
        (settings if scope == "bot" else settings["nlg"]["utter_found"])["never"] = ["LIKE  that", "place"]

    responder = edited(forbid)
    assert texts(responder, {}, {"count": 2}, "utter_found") == {"I found 2 places."}
    rejected = outcome_of(responder, Request("utter_found", {}, {"count": 2})).rejected
    assert [each.rejected for each in rejected] == ["contains 'like that', which is listed under never"]


def test_never_sees_a_phrase_that_a_value_completes_but_not_one_inside_a_value(edited):
    responder = edited(lambda settings: settings.update(never=["Thai food", "cheapest"]))
    assert not any("Thai food" in text for text in texts(responder, {}, OFFER, "utter_offer"))
    assert responder.plan(Request("utter_offer", {}, OFFER)).unsaid == ("cuisine",)
    named = OFFER | {"name": "Cheapest Eats", "cuisine": "Greek"}
    assert responder.plan(Request("utter_offer", {}, named)).reason is None
