"""Small logs in the file broker's format, for cases that no recording holds."""

import json
from itertools import count

_CLOCK = count(1_800_000_000)


def user(text):
    return {"event": "user", "text": text, "input_channel": "rest"}


def slot(name, value):
    return {"event": "slot", "name": name, "value": value}


def action(name):
    return {"event": "action", "name": name}


def said(response, text, **metadata):
    return {"event": "bot", "text": text, "metadata": {"utter_action": response, **metadata}}


def predicted(response, text, metadata=None, **slots):
    """A user's message that sets slots, and the response that Rasa predicts for it."""
    filled = [slot(name, value) for name, value in slots.items()]
    return [
        action("action_listen"),
        user("hi"),
        *filled,
        action(response),
        said(response, text, **metadata or {}),
    ]


def from_action(response, text, **arguments):
    return [action("action_serve"), said(response, text, template=response, **arguments)]


def literal(name, text):
    return [action(name), {"event": "bot", "text": text, "metadata": {}}]


def lines(conversations):
    """Each conversation gets a sender of its own."""
    return [
        json.dumps({"sender_id": f"sender-{number}", "timestamp": next(_CLOCK), **event}) + "\n"
        for number, events in enumerate(conversations)
        for event in [{"event": "session_started"}, *events]
    ]


def write_log(path, conversations):
    path.write_text("".join(lines(conversations)))
    return str(path)
