"""Keeps the network's searches off the event loop, so that a slow one holds up no request that needs none."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

from ..plan import Request

MAX_WAITING = 256

Result = TypeVar("Result")


class Searches:
    """Starts no thread until it is used, so it may be made before a fork."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "nlg-search")  # a generator's searches take turns anyway
        self._places = threading.Semaphore(MAX_WAITING)

    async def run(self, work: Callable[[Request], Result], request: Request) -> Result:
        """Where too many wait already, the work is done at once, and with no search."""
        if not self._places.acquire(blocking=False):
            return work(replace(request, waits=False))
        future = self._thread.submit(work, replace(request, waits=True))
        future.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(future)
