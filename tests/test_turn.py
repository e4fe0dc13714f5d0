import json

import pytest

from harness import write_bot
from rasa_neural_nlg import Responder
from rasa_neural_nlg.server.wire import read_request

EVENTS = {
    "u": {"event": "user", "text": "?"},
    "A": {"event": "bot", "text": "Ask", "metadata": {"utter_action": "utter_ask"}},
    "b": {"event": "bot", "text": "Other", "metadata": {"utter_action": "utter_other"}},
    "r": {"event": "restart"},
    "s": {"event": "session_started"},
    "w": {"event": "rewind"},
}


def request(events="", channel="collector", **tracker):
    tracker["events"] = [EVENTS[each] for each in events]
    return read_request(
        json.dumps({"response": "utter_ask", "tracker": tracker, "channel": {"name": channel}}).encode()
    )


@pytest.mark.parametrize(
    ("events", "attempt"),
    [
        ("", 1), ("u", 1), ("uA", 1), ("uAbA", 1), ("uAu", 2), ("uAAu", 2), ("ubAuAbub", 3), ("uAuA", 2),
        ("uAubu", 1), ("uAubuAu", 2), ("uAuu", 2), ("uAwu", 2), ("uAuru", 1), ("uAsu", 1), ("sAu", 2),
        ("uA" * 9 + "u", 10),
    ],
)  # fmt: skip
def test_the_attempt_counts_the_turns_in_a_row_before_this_one(events, attempt):
    assert request(events).turn.attempt == attempt


def test_when_reads_the_turn_unless_a_slot_has_the_name(tmp_path):
    tests = ["turn.attempt > 1", "turn.intent == 'deny'", "turn.channel == 'rest'", "turn.language == 'nl'"]
    examples = [{"text": f"Case {at}.", "when": test} for at, test in enumerate(tests)]
    files = {
        "domain.yml": {"responses": {"utter_ask": [{"text": "Usual."}]}},
        "nlg.yml": {"nlg": {"utter_ask": {"examples": examples}}},
    }
    responder = Responder.load(write_bot(tmp_path, files))
    for text, each in [
        ("Usual.", request("u", latest_message={"intent": {}})),
        ("Case 0.", request("uAu")),
        ("Usual.", request("uAu", slots={"turn": {"attempt": 1}})),
        ("Case 1.", request(latest_message={"intent": {"name": "deny"}})),
        ("Case 2.", request(latest_input_channel="rest")),
        ("Usual.", request(channel="slack", latest_input_channel="rest")),
        ("Case 3.", request(slots={"language": "Dutch"})),
    ]:
        assert responder.respond(each).message["text"] == text
