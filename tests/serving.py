"""What the tests of the server share: a small bot, raw HTTP, and waiting for a state."""

import http.client
import json
import shutil
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from prometheus_client.parser import text_string_to_metric_families

from harness import PATIENCE, write_bot

DOMAIN = """
slots:
  name: {type: text}
responses:
  utter_hello:
    - text: "Your name is {name}."
      buttons:
        - {title: "I am {name}", payload: '/inform{{"name": "{name}"}}'}
  utter_bye:
    - text: Goodbye.
    - text: See you.
"""
OFFER = {"name": "Zizzi", "cuisine": "Thai", "area": "old town", "price": "low", "kids_welcome": True}
"""Arguments for the example bot's utter_offer."""


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: http.client.HTTPMessage

    @property
    def json(self):
        return json.loads(self.body)


def small_bot(folder):
    return write_bot(folder / "bot", {"domain.yml": DOMAIN})


def copy_with_model(bot, folder):
    return shutil.copytree(bot, folder / "bot")


def workers_of(server):
    pid = server.process.pid
    return sorted(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def nlg_request(response, slots=None, arguments=None, events=(), channel="collector", **tracker):
    tracker = {"sender_id": "tester", "slots": slots or {}, "events": list(events), **tracker}
    return {
        "response": response,
        "arguments": arguments or {},
        "tracker": tracker,
        "channel": {"name": channel},
    }


def send(port, path, body=None, headers=None):
    """One request on a new connection, as Rasa makes it: GET, or POST where there is a body."""
    content = json.dumps(body).encode() if isinstance(body, dict) else body
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request("GET" if body is None else "POST", path, content, headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.read(), response.headers)


def ask(server, *request, **named):
    answer = send(server.port, "/nlg", nlg_request(*request, **named))
    assert answer.status == 200, answer.body
    return answer.json


def health(server):
    return send(server.port, "/health").json


def scrape(server):
    """Each sample's value, by its name and then its labels' values."""
    families = text_string_to_metric_families(send(server.port, "/metrics").body.decode())
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def eventually(holds):
    deadline = time.monotonic() + PATIENCE / 10
    while not holds():
        assert time.monotonic() < deadline, "the awaited state never came"
        time.sleep(0.05)
