"""Requests a second, start-up time and memory, beside a template server on Rasa's own classes.

    python -m benchmarks.throughput [--rasa-env .venv-rasa] [--seconds 3] [--rounds 3]

Each server is one process, and each request has a new connection. Rounds alternate between the two
servers, and the median is shown. Every reply of this server is checked to be the model's.
"""

import argparse
import itertools
import os
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.harness import RASA_NLG, ROOT, Running, free_port, running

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

BODIES = ((9_000, 2000), (329_000, 200))
"""The size of a body, and how many different ones take turns."""
IS_NEURAL, HAS_TEXT = b'"source":"model"', b'"text"'


def checked(port: int, request: bytes, expected: bytes) -> None:
    status, body = exchange(port, request)
    if status != 200 or expected not in body:
        raise SystemExit(f"unexpected answer: {status} {body[:200]!r}")


@contextmanager
def started(command: Sequence[object], request: bytes, expected: bytes) -> Iterator[tuple[Running, float]]:
    """The server, and the seconds from its launch to its first reply. The port ends its command."""
    port, start = free_port(), time.perf_counter()
    with running([*command, port], port) as server:
        checked(port, request, expected)
        yield server, time.perf_counter() - start


def cpu_seconds(server: Running) -> float:
    """Linux only. Unlike a rate, it changes little with other work on the machine."""
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(server: Running, requests: list[bytes], expected: bytes, seconds: float) -> tuple[float, float]:
    """Requests a second, and the server's CPU time for each, in milliseconds."""
    start, cpu_before = time.perf_counter(), cpu_seconds(server)

    def client(number: int) -> int:
        turns, count = itertools.cycle(requests[number::CLIENTS]), 0
        while time.perf_counter() - start < seconds:
            checked(server.port, next(turns), expected)
            count += 1
        return count

    total = sum(in_clients(client))
    return total / (time.perf_counter() - start), (cpu_seconds(server) - cpu_before) * 1000 / total


def compare(ours: Running, theirs: Running, requests: list[bytes], seconds: float, rounds: int) -> None:
    results = [
        (*measure(ours, requests, IS_NEURAL, seconds), *measure(theirs, requests, HAS_TEXT, seconds))
        for _ in range(rounds)
    ]
    rate, cpu, peer_rate, peer_cpu = map(statistics.median, zip(*results, strict=True))
    ratios = ", ".join(f"{own / peer:.1f}" for own, _, peer, _ in results)
    report(f"{len(requests[0]) / 1000:.0f} KB bodies")
    report(f"  requests a second: {rate:,.0f}; peer {peer_rate:,.0f}; {rate / peer_rate:.1f}x ({ratios})")
    report(f"  CPU for each: {cpu:.2f} ms; peer {peer_cpu:.2f} ms; {peer_cpu / cpu:.1f}x")


def latencies(port: int, requests: list[bytes], expected: bytes) -> str:
    taken = []
    for request in requests:
        start = time.perf_counter()
        checked(port, request, expected)
        taken.append((time.perf_counter() - start) * 1000)
    percentiles = statistics.quantiles(taken, n=100)
    return f"median {percentiles[49]:.2f} ms, 99th percentile {percentiles[98]:.2f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rasa-env", type=Path, default=ROOT / os.environ.get("RASA_ENV", ".venv-rasa"))
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--rounds", type=int, default=3)
    options, rng = parser.parse_args(), random.Random(0)
    loads = {}
    for size, count in BODIES:
        events = events_of_size(size - 500)
        loads[size] = [http_post(neural_request(rng, events)) for _ in range(count)]
    small = loads[BODIES[0][0]]
    report(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.2f} before the run")
    with trained_bot() as bot:
        own = [*RASA_NLG, "serve", bot, "--port"]
        peer = [options.rasa_env / "bin/python", ROOT / "benchmarks/template_server.py", bot / "domain.yml"]
        with (
            started(own, small[0], IS_NEURAL) as (ours, own_start),
            started(peer, small[0], HAS_TEXT) as (theirs, peer_start),
        ):
            report(f"Launch to first reply: {own_start:.2f} s; peer {peer_start:.2f} s")
            report(f"One client, from an empty cache: {latencies(ours.port, small, IS_NEURAL)}")
            report(f"One client, again: {latencies(ours.port, small, IS_NEURAL)}")
            report(f"One client, peer: {latencies(theirs.port, small, HAS_TEXT)}")
            for requests in loads.values():
                compare(ours, theirs, requests, options.seconds, options.rounds)
            own_memory, peer_memory = (resident_megabytes(each.process.pid) for each in (ours, theirs))
            report(f"Resident memory afterwards: {own_memory:.0f} MB; peer {peer_memory:.0f} MB")


if __name__ == "__main__":
    main()
