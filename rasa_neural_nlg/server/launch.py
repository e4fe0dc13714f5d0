"""Binds the port, runs the workers, and stops them cleanly.

Sanic's own `run()` differs between 21.12, which Rasa 3.6 pins, and today's. `create_server` does not.
"""

import asyncio
import errno
import gc
import logging
import multiprocessing
import signal
import socket
import sys
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from sanic import Sanic
from sanic.server import try_use_uvloop

from ..errors import UserError
from .access import Access, is_loopback
from .app import create_app
from .live import POLL_SECONDS, LiveResponder, logger
from .metrics import Metrics

GRACE_SECONDS = 8
"""For requests under way at a stop. Docker kills a container after 10."""
_BACKLOG = 1024
_SWITCH_SECONDS = 0.0005
"""How long a search or a reload may keep the event loop from running. Python's own choice is 5 ms."""
_OBJECTS_PER_COLLECTION = 5000
"""At Python's own 700, every few requests pay for one."""
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def serve(
    source: Path,
    model: Path | None = None,
    *,
    domain: Path | None = None,
    host: str = "127.0.0.1",
    port: int = 5056,
    workers: int = 1,
    token: str | None = None,
    allow_no_token: bool = False,
) -> None:
    """Returns after SIGTERM or SIGINT."""
    if not (token or allow_no_token or is_loopback(host)):
        raise UserError(
            f"other machines can reach --host {host}. Set --token or RASA_NLG_TOKEN, "
            "or pass --allow-no-token if the network is private."
        )
    if workers > 1 and "fork" not in multiprocessing.get_all_start_methods():
        raise UserError(
            f"--workers {workers} needs fork, which this system lacks. "
            "Run one server for each core instead, each with its own --port, behind a proxy."
        )
    _configure_logging()
    gc.freeze()  # the libraries are most of what a full collection would walk, while requests wait
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    live, metrics = LiveResponder(source, model, domain), Metrics(workers)
    app = create_app(live, Access(token, local_only=not allow_no_token), metrics)
    try_use_uvloop()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with _bind(host, port) as listener:
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"

        def announce() -> None:
            logger.info("Serving %s.", live.describe())
            logger.info("Listening on %s/nlg. The playground is at %s/playground", address, address)

        def after_reload() -> None:
            metrics.set_stale(bool(live.problems))
            gc.collect()  # the replaced state is old by now, and Python would be slow to look at it

        def work(number: int) -> None:
            metrics.count_as(number)
            metrics.set_stale(bool(live.problems))
            live.watch(after_reload)
            asyncio.run(_work(app, listener, announce if number == 0 else lambda: None))

        if workers == 1:
            work(0)
        else:
            _supervise(work, workers, listener, live)
    logger.info("Stopped.")


def serve_on_loopback(app: Sanic, port: int, on_ready: Callable[[str], None]) -> None:
    """Runs a command's own page until SIGTERM or SIGINT. `on_ready` gets its address."""
    _configure_logging()
    with _bind("127.0.0.1", port) as listener:
        asyncio.run(_work(app, listener, lambda: on_ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")))


def _configure_logging() -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    # Sanic's lines quote the request's address, where Rasa puts the token.
    logging.getLogger("sanic").addHandler(logging.NullHandler())
    logging.getLogger("sanic").propagate = False


def _bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"port {port} is in use. Stop what listens there, or give another --port."
            ) from None
        raise UserError(
            f"cannot listen on {host}:{port}: {error.strerror}. Check --host and --port."
        ) from None


async def _work(app: Sanic, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    if parent := multiprocessing.parent_process():
        loop.add_reader(parent.sentinel, stop.set)  # a killed supervisor must leave no worker on the port
    server: Any = await app.create_server(
        sock=listener,
        backlog=_BACKLOG,
        return_asyncio_server=True,
        asyncio_server_kwargs={"start_serving": False},
    )
    await server.startup()
    await server.start_serving()
    on_ready()
    await stop.wait()
    if parent:
        loop.remove_reader(parent.sentinel)
    server.server.close()
    deadline = loop.time() + GRACE_SECONDS
    while True:
        # First, since a connection that was just accepted looks idle until its request is read.
        await asyncio.sleep(0.1)
        busy = [each for each in list(server.connections) if not each.close_if_idle()]
        if not busy or loop.time() > deadline:
            break
    await asyncio.sleep(0.01)  # closing flushes what was written


def _supervise(work: Callable[[int], None], count: int, listener: socket.socket, live: LiveResponder) -> None:
    """Forked workers share the loaded model's memory. One that dies is replaced.

    This process follows the files too, so that a new worker starts from the last good state. It does so
    without a thread, whose locks a fork would copy.
    """
    workers: dict[int, BaseProcess] = {}

    def start(number: int) -> None:
        workers[number] = multiprocessing.get_context("fork").Process(target=work, args=(number,))
        workers[number].start()

    for stop_signal in _STOP_SIGNALS:
        signal.signal(stop_signal, signal.default_int_handler)
    try:
        for number in range(count):
            start(number)
        while True:
            time.sleep(POLL_SECONDS)
            live.poll(gc.collect)
            for number in [number for number, worker in workers.items() if not worker.is_alive()]:
                logger.error(
                    "Worker %d ended with status %s. Starting another.", number, workers[number].exitcode
                )
                start(number)
    except KeyboardInterrupt:
        for stop_signal in _STOP_SIGNALS:
            signal.signal(stop_signal, signal.SIG_IGN)
        listener.close()
        for worker in multiprocessing.active_children():
            worker.terminate()
        for worker in multiprocessing.active_children():
            worker.join()
