"""Pauses Python's search for reference cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collector() -> Iterator[None]:
    """For work that makes millions of lasting objects, among which looking for cycles only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
