"""Kills a replica behind real nginx under load, and kills `train` beside a running server.

    python -m benchmarks.failover [--kills 10]

nginx runs with the configuration in docs/deploying.md. Exits 1 if a reply is lost or a model is left damaged.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from rasa_neural_nlg import Model, UserError
from tests.harness import RASA_NLG, ROOT, Running, free_port, request_json, running, serve

from .server_load import events_of_size, exchange, http_post, in_clients, neural_request, report, trained_bot

_FRAME = """
daemon off; pid nginx.pid; error_log stderr; events {}
http {
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    %s
}
"""


@contextmanager
def nginx(folder: Path, replicas: tuple[Running, Running]) -> Iterator[Running]:
    port = free_port()
    site = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "deploying.md").read_text(), re.DOTALL)[0]
    for written, actual in ((5056, port), (5061, replicas[0].port), (5062, replicas[1].port)):
        site = site.replace(f":{written}", f":{actual}")
    (folder / "nginx.conf").write_text(_FRAME % site)
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or "nginx"
    with running([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port) as proxy:
        yield proxy


@contextmanager
def under_load(port: int) -> Iterator[Counter[bool]]:
    """Counts the requests that got a sentence of the model, and those that did not, while the block lasts."""
    rng, events = random.Random(0), [events_of_size(9_000)] * 9 + [events_of_size(329_000)]
    requests = [http_post(neural_request(rng, rng.choice(events))) for _ in range(100)]
    counts, lock, done = Counter[bool](), threading.Lock(), threading.Event()

    def client(_: int) -> None:
        while not done.is_set():
            status, body = exchange(port, rng.choice(requests))
            with lock:
                counts[status == 200 and b'"source":"model"' in body] += 1

    with ThreadPoolExecutor(1) as background:
        clients = background.submit(in_clients, client)
        try:
            yield counts
        finally:
            done.set()
        clients.result()


def wait_for(counts: Counter[bool], more: int) -> None:
    target = counts.total() + more
    while counts.total() < target:
        time.sleep(0.01)


def kill_a_replica(bot: Path, requests: int) -> Counter[bool]:
    """SIGKILL, halfway through the requests."""
    with serve(bot) as doomed, serve(bot) as survivor, nginx(bot, (doomed, survivor)) as proxy:
        for replica in (doomed, survivor):
            request_json(f"{replica.url}/health")
        with under_load(proxy.port) as counts:
            wait_for(counts, requests // 2)
            doomed.process.kill()
            wait_for(counts, requests // 2)
        if f":{doomed.port}" not in proxy.log:
            raise RuntimeError("nginx never missed the replica, so nothing was shown")
    return counts


def kill_training(bot: Path, seed: int, delay: float, *, from_first_write: bool) -> bool:
    """SIGKILL, `delay` seconds after the start or after the folder first changes. Is the model whole then?"""
    model = bot / "models" / "nlg"
    before = set(model.iterdir())
    command = [*RASA_NLG, "train", str(bot), "--seed", str(seed)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as training:
        while from_first_write and training.poll() is None and set(model.iterdir()) == before:
            time.sleep(0.0002)
        time.sleep(delay)
        training.kill()
    try:
        return "Zizzi" in Model(model).generate("offer(name=Zizzi)")[0]
    except UserError:
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=10)
    kills, rng = parser.parse_args().kills, random.Random(0)
    with trained_bot() as bot:
        proxied = sum((kill_a_replica(bot, 2000) for _ in range(kills)), Counter[bool]())
        report(f"A replica killed {kills} times: {proxied.total():,} requests, {proxied[False]} lost")
        with serve(bot) as server:
            whole, probe = 0, http_post(neural_request(rng, []))
            for seed in range(2, kills + 2):
                # Writing takes milliseconds, so half of the kills aim at it.
                is_aimed = seed % 2 == 0
                delay = rng.uniform(0, 0.008) if is_aimed else rng.uniform(0, 10)
                is_whole = kill_training(bot, seed, delay, from_first_write=is_aimed)
                time.sleep(1.5)  # for the server to take in what was left
                is_served = b'"source":"model"' in exchange(server.port, probe)[1]
                whole += is_whole and is_served and request_json(f"{server.url}/health")["status"] == "ok"
            report(f"train killed {kills} times: the model was whole, on disk and in service, {whole} times")
    sys.exit(proxied[False] > 0 or whole < kills)


if __name__ == "__main__":
    main()
