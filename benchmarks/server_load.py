"""What the server's benchmarks share: the example bot, requests shaped like Rasa's, and a light client."""

import itertools
import json
import os
import random
import re
import socket
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, TypeVar

from tests.harness import EXAMPLE_BOT, TURNS, copy_bot, rasa_nlg

CLIENTS = 4
NEURAL = ("utter_offer", "utter_searching", "utter_cost", "utter_found", "utter_address")
"""Responses of the example bot that the network words."""
_IDS = {"model_id": "a6751e2a82c44eaf932fd3975c2a5cd6", "assistant_id": "restaurant_finder"}
_WISHES = ("cuisine", "area", "price")
_CHOICES: dict[str, list[Any]] = {
    "cuisine": ["Thai", "pizza", "sushi", "Italian", "Greek"],
    "area": ["old town", "docklands", "city centre"],
    "price": ["low", "middle", "top"],
    "landmark": ["the castle", "the pier", None],
    "kids_welcome": [True, False, None],
    "terrace": [True, False, None],
}
Result = TypeVar("Result")


@contextmanager
def trained_bot(source: Path = EXAMPLE_BOT) -> Iterator[Path]:
    """A trained copy. The harness prints each program's log, which is left out here."""
    with tempfile.TemporaryDirectory() as folder, Path(os.devnull).open("w") as null, redirect_stdout(null):
        bot = copy_bot(source, Path(folder) / "bot")
        rasa_nlg("train", bot, "--seed", 1)
        yield bot


def report(line: str) -> None:
    print(line, file=sys.__stdout__, flush=True)


def _events() -> Iterator[dict[str, Any]]:
    """The example conversation over and over, with the fields that Rasa 3.6 logs."""

    def event(kind: str, **fields: Any) -> dict[str, Any]:
        return {"event": kind, "timestamp": 1798874018.8943396, "metadata": _IDS, **fields}

    def action(name: str) -> dict[str, Any]:
        return event(
            "action", name=name, policy="RulePolicy", confidence=1.0, action_text=None, hide_rule_turn=True
        )

    for turn in itertools.cycle(TURNS):
        intent, message_id = {"name": "inform", "confidence": 1.0}, "fc727e631ab9412ba82afe23548d0251"
        parsed = {"intent": intent, "entities": [], "text": turn["user"], "intent_ranking": [intent]}
        yield action("action_listen")
        yield event("user", text=turn["user"], parse_data=parsed, input_channel="rest", message_id=message_id)
        yield event("user_featurization", use_text_for_featurization=False)
        for name, values in turn["bot"].items():
            data = dict.fromkeys(("elements", "quick_replies", "buttons", "attachment", "image", "custom"))
            text = "Crust & Ember serves pizza in the old town. It is close to the clock tower."
            yield action(name)
            yield event("bot", text=text, data=data, metadata={"utter_action": name, **values, **_IDS})


def events_of_size(size: int) -> list[dict[str, Any]]:
    events, stream, length = [], _events(), 0
    while length < size:
        events.append(next(stream))
        length += len(json.dumps(events[-1])) + 2
    return events


def neural_request(rng: random.Random, events: list[dict[str, Any]]) -> dict[str, Any]:
    """A random one of those responses, with new values and a random combination of slots."""
    response = rng.choice(NEURAL)
    wishes = ["dontcare"] if response == "utter_searching" else []
    values = {slot: rng.choice(choices + wishes * (slot in _WISHES)) for slot, choices in _CHOICES.items()}
    values |= {
        "name": f"Place {rng.randrange(10**9)}",
        "address": f"{rng.randrange(1, 999)} Quay Street",
        "bill": rng.randrange(500, 9000) / 100,
        "count": rng.randrange(1, 30),
    }
    parsed = next((each["parse_data"] for each in reversed(events) if each["event"] == "user"), {})
    tracker = {
        "sender_id": "load",
        "slots": dict.fromkeys((*_WISHES, "name", "address", "bill", "remaining", "requested_slot")),
        "latest_message": parsed,
        "latest_event_time": 1798874018.8943396,
        "followup_action": None,
        "paused": False,
        "events": events,
        "latest_input_channel": "rest",
        "active_loop": {},
        "latest_action": {"action_name": "action_listen"},
        "latest_action_name": "action_listen",
    }
    channel = {"name": "collector"}
    return {"response": response, "id": None, "arguments": values, "tracker": tracker, "channel": channel}


def http_post(body: bytes | dict[str, Any], length: int | None = None) -> bytes:
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = b"POST /nlg HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nConnection: close\r\n"
    return head + b"Content-Length: %d\r\n\r\n" % (length or len(content)) + content


def exchange(port: int, request: bytes) -> tuple[int, bytes]:
    """The status and body, over a new connection as from Rasa. The status is 0 where there is no answer."""
    try:
        with socket.socket() as connection:
            connection.connect(("127.0.0.1", port))
            connection.sendall(request)
            received = b""
            while chunk := connection.recv(1 << 16):
                received += chunk
                head, gap, body = received.partition(b"\r\n\r\n")
                if (
                    gap
                    and (length := re.search(rb"(?i)content-length: (\d+)", head))
                    and len(body) >= int(length[1])
                ):
                    return int(head[9:12]), body
    except OSError:
        pass
    return 0, b""


def in_clients(client: Callable[[int], Result]) -> list[Result]:
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(client, range(CLIENTS)))


def resident_megabytes(pid: int) -> float:
    """Linux only."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6
