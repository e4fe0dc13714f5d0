"""POST /nlg beside a template server on Rasa's own classes, and beside a Sanic handler that does no work.

    python -m benchmarks.throughput [BOT] [--seconds 3] [--rounds 5]

BOT has a values.json, as those in benchmarks/new_bots do. By default it is the example bot. Each server is
one process. wrk keeps 8 requests under way, each on a new connection. Rounds alternate between the servers,
and the median is shown. Every reply of this server is checked to be the model's.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tests.harness import EXAMPLE_BOT, RASA_NLG, ROOT, Running, free_port, running

from .comparison import Row, judged, print_table
from .composition import requests_for
from .server_load import events_of_size, exchange, http_post, neural_request, resident_megabytes, trained_bot

IS_NEURAL, HAS_TEXT = '"source":"model"', '"text"'
CONNECTIONS = 8
_PROGRAMS = Path(__file__).with_name("programs.py")
_BYTES_BESIDE_EVENTS = 1000


class Size(NamedTuple):
    kilobytes: int
    bodies: int
    """How many different ones take turns."""
    over_templates: int


SMALL, LARGE = Size(9, 2000, 4), Size(329, 200, 50)


class Server(NamedTuple):
    program: Running
    expected: str
    """In each of its replies."""
    start_seconds: float


class Load(NamedTuple):
    rate: float
    p99_ms: float


def bodies(bot: Path, size: Size) -> list[bytes]:
    rng, events = random.Random(0), events_of_size(size.kilobytes * 1000 - _BYTES_BESIDE_EVENTS)
    requests: list[dict[str, Any]] = [neural_request(rng, events) for _ in range(size.bodies)]
    if (bot / "values.json").exists():
        for request, own in zip(requests, rng.choices([*requests_for(bot)], k=size.bodies), strict=True):
            request |= {"response": own.response, "arguments": own.slots}
    return list(map(http_post, requests))


@contextmanager
def started(command: Sequence[object], expected: str, request: bytes) -> Iterator[Server]:
    """The port ends the command."""
    port, start = free_port(), time.perf_counter()
    with running([*command, port], port) as program:
        status, body = exchange(port, request)
        if status != 200 or expected.encode() not in body:
            raise SystemExit(f"unexpected answer: {status} {body[:200]!r}")
        yield Server(program, expected, time.perf_counter() - start)


def load(server: Server, requests: Path, seconds: int) -> Load:
    """By wrk, as a client in Python would be slower than the servers."""
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "30s"]
    command += ["-s", str(Path(__file__).with_suffix(".lua")), server.program.url]
    command += ["--", str(requests), server.expected]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    count, microseconds, p99, failed = map(float, printed.splitlines()[-1].split())
    if failed or not count:
        raise SystemExit(f"{failed:.0f} of {count:.0f} requests failed:\n{printed}")
    return Load(count / microseconds * 1e6, p99 / 1e3)


def _row(name: str, own: Load, peer: Load, times: int | None = None) -> Row:
    shown = (f"{each.rate:,.0f}/s, p99 {each.p99_ms:.1f} ms" for each in (own, peer))
    target = judged(f"{times}x", own.rate >= times * peer.rate) if times else ""
    return Row(name, next(shown), next(shown), f"{own.rate / peer.rate:.2f}x", target)


def rows(bot: Path, options: argparse.Namespace) -> Iterator[Row]:
    serve, first = ["serve", bot, "--port"], bodies(bot, SMALL)[0]
    peer = [options.rasa_env / "bin/python", _PROGRAMS, "templates", bot / "domain.yml"]
    with (
        started([*RASA_NLG, *serve], IS_NEURAL, first) as ours,
        started([sys.executable, _PROGRAMS, "uncached", *serve], IS_NEURAL, first) as uncached,
        started(peer, HAS_TEXT, first) as templates,
        started([sys.executable, _PROGRAMS, "ceiling"], HAS_TEXT, first) as ceiling,
    ):
        for size in (SMALL, LARGE):
            file = bot / "requests"
            file.write_bytes(b"".join(b"%d\n%b" % (len(each), each) for each in bodies(bot, size)))
            rounds = [
                [load(each, file, options.seconds) for each in (ours, uncached, templates, ceiling)]
                for _ in range(options.rounds)
            ]
            own, anew, theirs, most = (
                Load(*map(statistics.median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)
            )
            name = f"{size.kilobytes} KB"
            yield _row(f"{name}, beside templates", own, theirs, size.over_templates)
            yield _row(f"{name}, nothing cached, beside templates", anew, theirs, 1)
            yield _row(f"{name}, beside the ceiling", own, most)
        sizes = (f"{resident_megabytes(each.program.process.pid):.0f} MB" for each in (ours, templates))
        yield Row("Resident memory, beside templates", next(sizes), next(sizes))
        yield Row("Launch to first reply", f"{ours.start_seconds:.1f} s", f"{templates.start_seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bot", nargs="?", type=Path, default=EXAMPLE_BOT)
    parser.add_argument("--rasa-env", type=Path, default=ROOT / os.environ.get("RASA_ENV", ".venv-rasa"))
    parser.add_argument("--seconds", type=int, default=3)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if not shutil.which("wrk"):
        raise SystemExit("This benchmark needs wrk: apt-get install wrk")
    with trained_bot(options.bot) as bot:
        print_table(rows(bot, options))


if __name__ == "__main__":
    main()
