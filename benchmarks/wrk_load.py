"""Loads a server with wrk. A client in Python would be slower than the servers that it measures."""

import os
import resource
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tests.harness import Running

CONNECTIONS = 8


class Load(NamedTuple):
    rate: float
    """Requests a second."""
    p99_ms: float
    cpu_ms: float
    """The server's, for each request. Unlike a rate, it changes little with other work on the machine."""
    client_cpu_ms: float


def require_wrk() -> None:
    if not shutil.which("wrk"):
        raise SystemExit("This benchmark needs wrk: apt-get install wrk")


def write_requests(file: Path, requests: Iterable[bytes]) -> Path:
    file.write_bytes(b"".join(b"%d\n%b" % (len(request), request) for request in requests))
    return file


def _cpu_seconds(server: Running) -> float:
    """Linux only."""
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _children_cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def load(server: Running, requests: Path, expected: str, seconds: int) -> Load:
    """Keeps CONNECTIONS requests under way. Every answer must be a 200 that contains `expected`."""
    server_before, client_before = _cpu_seconds(server), _children_cpu_seconds()
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "30s"]
    command += ["-s", str(Path(__file__).with_suffix(".lua")), server.url, "--", str(requests), expected]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    count, microseconds, p99, failed = map(float, printed.splitlines()[-1].split())
    if failed or not count:
        raise SystemExit(f"{failed:.0f} of {count:.0f} requests to {server.process.args} failed:\n{printed}")
    server_cpu, client_cpu = _cpu_seconds(server) - server_before, _children_cpu_seconds() - client_before
    return Load(count / microseconds * 1e6, p99 / 1e3, server_cpu * 1e3 / count, client_cpu * 1e3 / count)
