"""Mixed requests against one server while its files are edited, broken and replaced.

    python -m benchmarks.soak [--requests 100000]

Exits 1 on a 5xx, on a valid request that fails, or if memory grows. Also times how soon edits are served.
"""

import argparse
import itertools
import json
import random
import shutil
import statistics
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from rasa_neural_nlg.server.wire import MAX_BODY_BYTES
from tests.harness import request_json, serve

from .server_load import (
    CLIENTS,
    events_of_size,
    exchange,
    http_post,
    in_clients,
    neural_request,
    report,
    resident_megabytes,
    trained_bot,
)

ALLOWED_GROWTH = 5
"""Megabytes, from the second quarter of the run to the last."""
SHORT, LONG = events_of_size(9_000), events_of_size(329_000)
ODD_VALUES = (float("nan"), "half \ud83d", 10**400, "x" * 100_000, ["a", ["b", None]], {"k": "v"}, "", '"}{')
SHARES = {
    "neural": 60,
    "fixed": 12,
    "odd value": 10,
    "unknown": 4,
    "long": 2,
    "cut": 6,
    "shape": 3,
    "deep": 2,
    "huge": 1,
}


def mixed_request(rng: random.Random) -> tuple[str, bytes, int]:
    """Its kind, its bytes, and the status that it must get."""
    kind = rng.choices(list(SHARES), list(SHARES.values()))[0]
    request: dict[str, Any] = neural_request(rng, LONG if kind == "long" else SHORT)
    if kind == "fixed":
        request["response"] = rng.choice(("utter_greet", "utter_ask_area", "utter_help"))
    elif kind == "odd value":
        request["arguments"][rng.choice(list(request["arguments"]))] = rng.choice(ODD_VALUES)
    elif kind == "unknown":
        request["response"] = f"utter_{rng.randrange(10**9)}"
    elif kind == "cut":
        return kind, http_post(json.dumps(request).encode()[: rng.randrange(9_000)]), 400
    elif kind == "shape":
        return kind, http_post(request | {rng.choice(("tracker", "response", "arguments")): [1]}), 400
    elif kind == "deep":
        return kind, http_post(b'{"tracker": {"events": ' + b"[" * 50_000), 400
    elif kind == "huge":
        return kind, http_post(b"{", MAX_BODY_BYTES + 1), 413
    return kind, http_post(request), 200


def disturbances(bot: Path, port: int) -> Iterator[tuple[str, Callable[[], bool]]]:
    """Makes each change, then yields its kind and a test of whether the server has taken it in."""
    domain, settings = ((bot / name).read_text() for name in ("domain.yml", "nlg.yml"))
    model = bot / "models" / "nlg"
    spare = shutil.copytree(model, bot / "spare")
    probe = http_post({"response": "utter_stopped", "tracker": {}})

    def problems() -> set[str]:
        return set(request_json(f"http://127.0.0.1:{port}/health")["problems"])

    for number in itertools.count():
        edited = domain.replace("that search.", f"search {number}.")
        (bot / "domain.yml").write_text(edited)
        yield "edit", lambda mark=b"search %d." % number: mark in exchange(port, probe)[1]  # type: ignore[misc]
        (bot / "nlg.yml").write_text(settings + "\n: [")
        yield "broken file", lambda: problems() == {"project"}
        (bot / "nlg.yml").write_text(settings)
        yield "mended file", lambda: not problems()
        if number % 2:
            min(model.glob("*.onnx")).write_bytes(b"damaged")
            yield "damaged model", lambda: problems() == {"model"}
            shutil.copytree(spare, model, dirs_exist_ok=True)
            yield "new model", lambda: not problems()


def disturb(bot: Path, port: int, done: threading.Event) -> dict[str, list[float]]:
    delays: dict[str, list[float]] = {}
    for kind, is_served in disturbances(bot, port):
        start = time.perf_counter()
        while not is_served():
            if done.wait(0.02):
                return delays
        delays.setdefault(kind, []).append(time.perf_counter() - start)
        if done.wait(1):
            break
    return delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--requests", type=int, default=100_000)
    share, done, memory = parser.parse_args().requests // CLIENTS, threading.Event(), []
    with trained_bot() as bot, serve(bot) as server, ThreadPoolExecutor(1) as background:

        def client(number: int) -> Counter[tuple[str, int, bool]]:
            rng, counts = random.Random(number), Counter[tuple[str, int, bool]]()
            for sent in range(share):
                kind, request, wanted = mixed_request(rng)
                status, body = exchange(server.port, request)
                has_text = status != 200 or kind == "unknown" or bool(json.loads(body).get("text"))
                counts[kind, status, status == wanted and has_text] += 1
                if number == 0 and sent % max(share // 100, 1) == 0:
                    memory.append(resident_megabytes(server.process.pid))
            return counts

        start, disturbing = time.perf_counter(), background.submit(disturb, bot, server.port, done)
        try:
            counts = sum(in_clients(client), Counter[tuple[str, int, bool]]())
        finally:
            done.set()
        faults = server.log.count("unexpected")
    report(f"{counts.total():,} requests in {time.perf_counter() - start:.0f} s")
    for (kind, status, is_right), count in sorted(counts.items()):
        report(f"  {kind}: {count:,} got {status}{'' if is_right else '  WRONG'}")
    for kind, delays in disturbing.result().items():
        median = statistics.median(delays)
        report(f"{kind}: {len(delays)} times, served after {median:.2f} s, at most {max(delays):.2f} s")
    quarters = [
        statistics.median(memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4]) for n in range(4)
    ]
    listed = ", ".join(f"{each:.1f}" for each in quarters)
    report(f"Resident memory by quarter: {listed} MB; highest {max(memory):.1f}")
    report(f"Internal errors in the log: {faults}")
    sys.exit(
        faults > 0
        or not all(is_right for _, _, is_right in counts)
        or quarters[3] - quarters[1] > ALLOWED_GROWTH
    )


if __name__ == "__main__":
    main()
