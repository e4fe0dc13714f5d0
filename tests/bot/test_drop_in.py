"""Replies are those of Rasa's own generator, but for the differences that are listed here."""

import json

import pytest

from benchmarks.drop_in import UNEXPLAINED, ask_rasa, compare, explain
from harness import DATA, copy_bot, rasa_nlg, request_json, serve, write_bot
from rasa_neural_nlg.responder import Request, Responder

BUILTIN = json.loads((DATA / "builtin_generator_cases.json").read_text())

# By the case's place in the file: Rasa's text, and the text that is sent instead.
BUILTIN_DIFFERENCES = {
    1: ("None", "…"),  # an unset slot is a visible gap
    31: ("None", "…"),  # and so is a null argument
    5: ("['a', 'b']", "a and b"),  # a list is put into words
    4: ("2 2.0 True", "2 2.0 yes"),  # so is a boolean
    6: ("{'k': 'v'}", "k: v"),  # and an object
    8: ("{d.k}", "v"),  # a field is read
    22: ("{zero}", "row 10[b]"),  # Rasa fails to fill in a value that contains `0[`
    25: (None, "a { b"),  # Rasa raises an error on a lone brace, which would derail the dialogue
    26: (None, "a } b"),
}


def untagged(message):
    return {key: value for key, value in message.items() if key != "neural_nlg"}


@pytest.mark.parametrize("verbatim", [False, True], ids=["default", "verbatim"])
@pytest.mark.parametrize("number", range(len(BUILTIN["cases"])))
def test_an_awkward_case_gets_what_rasas_generator_gave(number, verbatim, tmp_path):
    case = BUILTIN["cases"][number]
    files = {
        "domain.yml": json.dumps({"responses": {"utter_case": case["variations"]}}),
        "nlg.yml": {"nlg": {"utter_case": {"verbatim": True}} if verbatim else {}},
    }
    responder = Responder.load(write_bot(tmp_path, files), seed=1)
    request = Request("utter_case", BUILTIN["slots"], case["arguments"], case["channel"])
    replies = [untagged(responder.respond(request).message) for _ in range(20)]

    expected = [outcome or {} for outcome in case["outcomes"]]
    # `verbatim` keeps Rasa's rendering of values, though not its two failures.
    if number in BUILTIN_DIFFERENCES and not (verbatim and number in (1, 4, 5, 6, 8, 31)):
        rasas, ours = BUILTIN_DIFFERENCES[number]
        assert [outcome.get("text") for outcome in expected] == [rasas]
        expected = [{"text": ours}]
    assert all(reply in expected for reply in replies), replies
    assert all(outcome in replies for outcome in expected)


ISLANDER = [{"type": "slot", "name": "tier", "value": "islander"}]
ISLANDER_FARES = [
    {"id": "fare_islander_a", "condition": ISLANDER, "text": "Islanders cross for half the usual fare."},
    {"id": "fare_islander_b", "condition": ISLANDER, "text": "As an islander you pay half."},
]
CAPTURED = {
    "plain": [
        {"text": "Hello Ines, you have reached the Gull Line ferry desk."},
        {"text": "Welcome aboard Gull Line, Ines."},
    ],
    "channel_callback": [
        {"id": "ticket_callback", "channel": "callback", "text": "Your ticket is on its way by message."}
    ],
    "channel_rest": [{"id": "ticket_any", "text": "Collect your ticket at the kiosk."}],
    "conditional_with_id": ISLANDER_FARES,
    "custom_action_no_id": ISLANDER_FARES,
    "custom_action_kwargs": [{"text": "The next boat to Otter Bay leaves at 14:20 from pier 3."}],
    "form_ask": [
        {
            "text": "Which port are you sailing to?",
            "buttons": [
                {"title": "Skerry Point", "payload": '/inform{"port": "Skerry Point"}'},
                {"title": "Otter Bay", "payload": '/inform{"port": "Otter Bay"}'},
            ],
        }
    ],
    "form_submitted": [{"text": "Booked: 1 to Otter Bay.\n\nPlease be at the quay ten minutes early."}],
    "retrieval_intent": [{"text": "Dogs on a lead travel free."}],
    "rich_response": [
        {
            "text": "Here is the deck plan for the Otter Bay boat.",
            "image": "https://ferry.example/decks/Otter Bay.png",
            "custom": {"card": "deck", "route": {"to": "Otter Bay"}},
            "metadata": {"topic": "vessel"},
        }
    ],
    # Rasa's generator says nothing to these, and an empty object is how a server says nothing.
    "back_undeclared": [{}],
    "custom_action_undeclared": [{}],
    "declared_as_action_only": [{}],
    # The intended differences. Rasa says "Hello None,", "['bicycle', 'cabin']" and "are None".
    "slot_unset": [
        {"text": "Hello, you have reached the Gull Line ferry desk."},
        {"text": "Welcome aboard Gull Line."},
    ],
    "custom_action_list_slot": [{"text": "Your extras are bicycle and cabin."}],
    "custom_action_stale_slot": [{"text": "Your extras are …."}],
}


@pytest.fixture(scope="module")
def ferry_server():
    with serve(DATA / "ferry-bot") as server:
        yield server


@pytest.mark.parametrize("name", CAPTURED)
def test_a_request_captured_from_rasa_gets_its_reply(name, ferry_server):
    request = json.loads((DATA / "requests" / f"{name}.json").read_text())
    assert untagged(request_json(f"{ferry_server.url}/nlg", request)) in CAPTURED[name]


# Each response that differs from Rasa's at all, with the kinds of difference that it shows.
VALUE_IN_WORDS = {"list in words", "gap for None"}
DIFFERENCES = {
    "ferry-bot": {
        "utter_greet": VALUE_IN_WORDS | {"no address for None"},
        "utter_ask_passengers": VALUE_IN_WORDS,
        "utter_booked": VALUE_IN_WORDS | {"whole float"},
        "utter_departure": VALUE_IN_WORDS,
        "utter_extras": VALUE_IN_WORDS,
        "utter_deck": VALUE_IN_WORDS,
    },
    "library-bot": {
        "utter_greet": {"list in words", "no address for None"},
        "utter_ask_title": VALUE_IN_WORDS | {"article"},
        "utter_ask_days": VALUE_IN_WORDS,
        "utter_lent": VALUE_IN_WORDS | {"singular", "whole float"},
        "utter_loans": VALUE_IN_WORDS | {"singular", "optional plural", "whole float"},
    },
}


@pytest.fixture(scope="module", params=DIFFERENCES)
def project(request):
    return DATA / request.param


@pytest.fixture(scope="module")
def oracle(rasa_python, project):
    return ask_rasa(rasa_python, project)


@pytest.mark.parametrize("trained", [False, True], ids=["no model", "model"])
def test_every_reply_is_one_that_rasa_could_have_given(project, oracle, trained, tmp_path):
    bot = copy_bot(project, tmp_path / "bot")
    if trained:
        rasa_nlg("train", bot, "--seed", 1)
    responder = Responder.load(bot, seed=1)
    comparisons = list(compare(responder, oracle))

    assert [each for each in comparisons if UNEXPLAINED in each.kinds] == []
    assert {case["request"]["response"] for case in oracle} == set(responder.bot.responses)
    assert any(each.source == "model" for each in comparisons) == trained
    found = {}
    for each in comparisons:
        for kind in each.kinds:
            found.setdefault(each.request["response"], set()).add(kind)
    assert found == DIFFERENCES[project.name]


@pytest.mark.parametrize(
    ("reply", "kinds"),
    [
        ({"text": "1 cabin is a orange bet.", "image": "a orange"}, ("singular",)),
        ({"text": "1 cabin is an orange bet.", "image": "a orange"}, ("article", "singular")),
        ({"text": "1 cabins are a orange bet.", "image": "an orange"}, (UNEXPLAINED,)),
        ({"text": "1 cabins are a orange bets.", "image": "a orange"}, (UNEXPLAINED,)),
        ({"text": "2 cabins are a orange bet.", "image": "a orange"}, (UNEXPLAINED,)),
        ({"text": "1 cabins are a orange bet."}, (UNEXPLAINED,)),
    ],
)
def test_the_comparison_excuses_grammar_and_nothing_else(reply, kinds):
    assert explain(reply, [{"text": "1 cabins are a orange bet.", "image": "a orange"}])[1] == kinds


def test_the_comparison_does_not_excuse_a_value_that_was_dropped():
    assert explain({"text": "Your extras are."}, [{"text": "Your extras are None."}])[1] == (UNEXPLAINED,)
