"""A body is checked whole, though only its latest events are decoded."""

import json

import pytest

from rasa_neural_nlg.server.wire import Malformed, read_request
from rasa_neural_nlg.turn import TAIL_EVENTS
from serving import nlg_request

LOOKALIKES = [{"event": "bot", "text": "Nested.", "metadata": {"utter_action": "utter_a"}}] * 300
FILLER = {"event": "user", "text": "words " * 50}


def said(text):
    return {"event": "bot", "text": text, "metadata": {"utter_action": "utter_a"}}


def read(request):
    return read_request(json.dumps(request).encode())


@pytest.mark.parametrize(("later", "recent"), [(TAIL_EVENTS - 1, ["Once."]), (TAIL_EVENTS, [])])
def test_the_tail_is_as_long_as_stated(later, recent):
    events = [*[FILLER] * 1000, said("Once."), *[FILLER] * later]
    assert read(nlg_request("utter_a", events=events)).recent == recent


@pytest.mark.parametrize(
    "broken", [b"}]", b"tru", b"01", b"[1,]", b'{"a" 1}', b'"\\x"', b'"\\u12"', b'"\n"', b'"\xff"', b'"open']
)
@pytest.mark.parametrize("later", [0, 1000])
def test_broken_json_is_refused_in_any_event(broken, later):
    events = [FILLER, {"event": "slot", "value": "BROKEN"}, *[FILLER] * later, *[said("Once.")] * 3]
    body = json.dumps(nlg_request("utter_a", events=events)).encode().replace(b'"BROKEN"', broken)
    with pytest.raises(Malformed, match="not JSON"):
        read_request(body)


@pytest.mark.parametrize(
    "odd",
    [
        {"event": "slot", "value": LOOKALIKES},
        {"event": "user", "metadata": {"events": LOOKALIKES}},
        {"event": "bot", "metadata": "none"},
        {"event": "bot", "text": "half \ud83d"},
        {"event": "slot", "value": float("nan")},
        "no event",
    ],
    ids=lambda odd: ascii(odd)[:40],
)
def test_an_odd_event_hides_no_reply_and_adds_none(odd):
    events = [said("First."), odd, said("Second."), odd]
    assert read(nlg_request("utter_a", events=events)).recent == ["Second.", "First."]


def test_utf_8_need_not_be_escaped():
    request = nlg_request("utter_a", {"town": "Łódź"}, events=[said("Żegnaj.")])
    found = read_request(json.dumps(request, ensure_ascii=False).encode())
    assert (found.slots, found.recent) == ({"town": "Łódź"}, ["Żegnaj."])
