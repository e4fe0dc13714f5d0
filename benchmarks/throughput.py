"""POST /nlg beside a template server on Rasa's own classes, and beside a Sanic handler that does no work.

    python -m benchmarks.throughput [--rasa-env .venv-rasa] [--bot DIR] [--seconds 3] [--rounds 5] [--seed 0]

Each server is one process. wrk keeps 8 requests under way, each on a new connection. Rounds alternate
between the servers, and the median is shown. Every reply of this server is checked to be the model's.
"Cached" is the server as it is. "Uncached" has its cache switched off, so that each request takes a search.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

from tests.harness import RASA_NLG, ROOT, Running, free_port, running

from .comparison import Row, judged, print_table
from .server_load import (
    NEURAL,
    events_of_size,
    exchange,
    http_post,
    neural_request,
    resident_megabytes,
    trained_bot,
)
from .wrk_load import Load, load, require_wrk, write_requests

IS_NEURAL, HAS_TEXT = '"source":"model"', '"text"'
OF_CEILING = 0.7
SEARCHED = "utter_offer"
"""The response whose searches are slowest."""
_HERE = Path(__file__).parent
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


def latency_ms(port: int, request: bytes, expected: str) -> float:
    start = time.perf_counter()
    status, body = exchange(port, request)
    if status != 200 or expected.encode() not in body:
        raise SystemExit(f"unexpected answer: {status} {body[:200]!r}")
    return (time.perf_counter() - start) * 1000


def _row(name: str, own: float, peer: float, form: str, target: str = "") -> Row:
    return Row(
        name, form.format(own), form.format(peer), f"{own / peer:.{1 if own > 2 * peer else 2}f}x", target
    )


def _rate_row(name: str, own: Load, peer: Load, times: float | None = None) -> Row:
    target = judged(f"{times}x", own.rate >= times * peer.rate) if times else ""
    return _row(name, own.rate, peer.rate, "{:,.0f}/s", target)


def _p99_row(name: str, own: float, peer: float, has_target: bool = False) -> Row:
    return _row(name, own, peer, "{:.1f} ms", judged("lower", own < peer) if has_target else "")


class Benchmark:
    def __init__(self, bot: Path, scratch: Path, options: argparse.Namespace) -> None:
        self.bot, self.scratch, self.options = bot, scratch, options
        self.requests: dict[Size, list[dict[str, Any]]] = {}
        rng = random.Random(options.seed)
        for size in (SMALL, LARGE):
            events = events_of_size(size.kilobytes * 1000 - _BYTES_BESIDE_EVENTS)
            self.requests[size] = [neural_request(rng, events) for _ in range(size.bodies)]

    @contextmanager
    def started(self, command: Sequence[object], expected: str) -> Iterator[Server]:
        """The port ends the command."""
        port, start = free_port(), time.perf_counter()
        with running([*command, port], port) as program:
            latency_ms(port, http_post(self.requests[SMALL][0]), expected)
            yield Server(program, expected, time.perf_counter() - start)

    def uncached(self, responses: Sequence[str]) -> AbstractContextManager[Server]:
        program = [sys.executable, _HERE / "uncached_server.py", ",".join(responses)]
        return self.started([*program, "serve", self.bot, "--port"], IS_NEURAL)

    def file(self, size: Size, responses: Sequence[str] = NEURAL) -> Path:
        chosen = [http_post(each) for each in self.requests[size] if each["response"] in responses]
        return write_requests(self.scratch / f"{size.kilobytes}-{len(responses)}", chosen)

    def loads(self, requests: Path, *servers: Server) -> list[Load]:
        rounds = [
            [load(each.program, requests, each.expected, self.options.seconds) for each in servers]
            for _ in range(self.options.rounds)
        ]
        return [Load(*map(statistics.median, zip(*own, strict=True))) for own in zip(*rounds, strict=True)]

    def one_client_p99(self, server: Server) -> float:
        requests = list(map(http_post, self.requests[SMALL]))
        taken = [latency_ms(server.program.port, each, server.expected) for each in requests]
        return statistics.quantiles(taken, n=100)[98]

    def rows(self) -> Iterator[Row]:
        peer = [self.options.rasa_env / "bin/python", _HERE / "template_server.py", self.bot / "domain.yml"]
        with (
            self.started([*RASA_NLG, "serve", self.bot, "--port"], IS_NEURAL) as ours,
            self.started(peer, HAS_TEXT) as templates,
            self.started([sys.executable, _HERE / "ceiling_server.py"], HAS_TEXT) as ceiling,
        ):
            first_pass, peer_pass = map(self.one_client_p99, (ours, templates))
            peers = {}
            for size in (SMALL, LARGE):
                own, peers[size], most = self.loads(self.file(size), ours, templates, ceiling)
                yield from _cached_rows(size, own, peers[size], most)
            yield _p99_row(
                "9 KB, one client, from a fresh start: p99, beside templates", first_pass, peer_pass
            )
            own_memory, peer_memory = (
                resident_megabytes(each.program.process.pid) for each in (ours, templates)
            )
            yield _row("Resident memory, beside templates", own_memory, peer_memory, "{:.0f} MB")
            starts = ours.start_seconds, templates.start_seconds
            yield _row("Launch to first reply, beside templates", *starts, "{:.1f} s")
        yield from self._uncached_rows(peers)

    def _uncached_rows(self, peers: dict[Size, Load]) -> Iterator[Row]:
        with self.uncached(NEURAL) as server:
            for size, peer in peers.items():
                (own,) = self.loads(self.file(size), server)
                name = f"{size.kilobytes} KB, uncached"
                yield _rate_row(f"{name}: requests, beside templates", own, peer)
                yield _p99_row(f"{name}: p99, beside templates", own.p99_ms, peer.p99_ms)
        with self.uncached([SEARCHED]) as server, ThreadPoolExecutor() as clients:
            files = self.file(SMALL, [SEARCHED]), self.file(SMALL, [n for n in NEURAL if n != SEARCHED])
            _, (others,) = clients.map(lambda file: self.loads(file, server), files)
            name = "9 KB, cached, while 8 more clients ask only for uncached acts"
            yield _rate_row(f"{name}: requests, beside templates", others, peers[SMALL])
            yield _p99_row(f"{name}: p99, beside templates", others.p99_ms, peers[SMALL].p99_ms)


def _cached_rows(size: Size, own: Load, templates: Load, ceiling: Load) -> Iterator[Row]:
    name = f"{size.kilobytes} KB, cached"
    yield _rate_row(f"{name}: requests, beside templates", own, templates, size.over_templates)
    yield _p99_row(f"{name}: p99, beside templates", own.p99_ms, templates.p99_ms, size is SMALL)
    yield _rate_row(f"{name}: requests, beside the ceiling", own, ceiling, OF_CEILING)
    yield _row(f"{name}: CPU a request, beside templates", own.cpu_ms, templates.cpu_ms, "{:.2f} ms")
    yield _row(f"{name}: CPU a request, beside the ceiling", own.cpu_ms, ceiling.cpu_ms, "{:.2f} ms")
    # The client limits no rate while it needs less time for a request than the quickest server does.
    is_light = ceiling.client_cpu_ms < min(own.cpu_ms, ceiling.cpu_ms)
    name = f"{size.kilobytes} KB: wrk's own CPU a request, beside the ceiling's"
    yield _row(name, ceiling.client_cpu_ms, ceiling.cpu_ms, "{:.2f} ms", judged("lower", is_light))


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rasa-env", type=Path, default=ROOT / os.environ.get("RASA_ENV", ".venv-rasa"))
    parser.add_argument("--bot", type=Path, help="A trained copy of the example bot, to save training one.")
    parser.add_argument("--seconds", type=int, default=3)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="For the requests.")
    options = parser.parse_args(argv)
    require_wrk()
    with ExitStack() as stack:
        bot = stack.enter_context(nullcontext(options.bot) if options.bot else trained_bot())
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # The harness prints each program's log, which is left out here.
        stack.enter_context(redirect_stdout(stack.enter_context((scratch / "logs").open("w"))))
        print_table(Benchmark(bot, scratch, options).rows())


if __name__ == "__main__":
    main()
