"""A long body is read without its older events, and gives the request that reading it whole gives."""

import json
import random

import pytest

from rasa_neural_nlg.server.wire import read_request
from rasa_neural_nlg.variety import TAIL_EVENTS
from serving import nlg_request

LOOKALIKES = [{"event": "bot", "text": "Nested.", "metadata": {"utter_action": "utter_a"}}] * 300
FILLER = {"event": "user", "text": "words " * 50}


def said(text):
    return {"event": "bot", "text": text, "metadata": {"utter_action": "utter_a"}}


def read_both_ways(request):
    """Only Rasa's own spacing is cut, so the compact form is read whole."""
    cut, whole = (read_request(json.dumps(request, separators=each).encode()) for each in (None, (",", ":")))
    assert cut == whole
    return cut


@pytest.mark.parametrize(("later", "recent"), [(TAIL_EVENTS - 1, ["Once."]), (TAIL_EVENTS, [])])
def test_the_tail_is_as_long_as_stated(later, recent):
    events = [*[FILLER] * 1000, said("Once."), *[FILLER] * later]
    assert read_both_ways(nlg_request("utter_a", events=events)).recent == recent


def test_older_events_are_not_parsed():
    events = [FILLER, {"event": "slot", "value": "BROKEN"}, *[FILLER] * 1000, said("Once.")]
    body = json.dumps(nlg_request("utter_a", events=events)).replace('"BROKEN"', "}]")
    assert read_request(body.encode()).recent == ["Once."]


@pytest.mark.parametrize("seed", range(60))
def test_what_looks_like_events_elsewhere_changes_nothing(seed):
    rng = random.Random(seed)
    decoy = {"events": LOOKALIKES[: rng.choice([2, 300])]}
    odd = [
        {"event": "slot", "value": LOOKALIKES},
        {"event": "user", "text": json.dumps(decoy)},
        {"event": "user", "metadata": decoy},
        {"event": "bot", "metadata": "none"},
        "no event",
    ]
    events = [rng.choice([said(f"Reply {n}.")] + [FILLER] * 50) for n in range(rng.randrange(2000))]
    for each in rng.sample(odd, rng.randrange(3)):
        events.insert(rng.randrange(len(events) + 1) - rng.choice([0, len(events) // 2]), each)
    slots, arguments = (rng.choice([{"a": 1}, decoy, {"a": decoy}]) for _ in range(2))
    parts = list(
        nlg_request("utter_a", slots, arguments, events, active_loop=rng.choice([{}, decoy])).items()
    )
    request = read_both_ways(dict(rng.choice([parts, parts[::-1]])))
    assert (request.slots, request.arguments) == (slots, arguments) and "Nested." not in request.recent


def test_arguments_that_follow_the_events_are_not_cut_out():
    request = {"response": "utter_a", "tracker": {"events": [FILLER] * 200}, "arguments": {"a": LOOKALIKES}}
    assert read_both_ways(request).arguments == {"a": LOOKALIKES}
