"""Runs searches for one act side by side, in one batch. Rows that have the same tokens are computed once."""

from collections.abc import Generator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .encoding import NEVER_WRITTEN, START
from .network import Encoded, Network

_Result = TypeVar("_Result")
Search = Generator[NDArray[np.int64], tuple[NDArray[np.float32], NDArray[np.int64]], _Result]
"""It yields the cells of the last scores that it goes on from, each as row * V + token; at first, START.
It is sent the next log probabilities (B, V), which are only to be read, and the row of each of its cells."""
_NEVER_WRITTEN = np.array(NEVER_WRITTEN)


def run(network: Network, encoded: Encoded, *searches: Search[Any]) -> list[Any]:
    """The result of each."""
    memory, state = encoded
    wanted, results, width = {search: next(search) for search in searches}, {}, START + 1
    while wanted:
        # This is np.unique, in a fraction of its time.
        cells = np.concatenate([[-1], *wanted.values()])
        cells.sort()
        cells = cells[1:][cells[1:] != cells[:-1]]
        parents, tokens = cells // width, cells % width
        scores, state = network.step(tokens, memory, [array.take(parents, axis=0) for array in state])
        scores[:, _NEVER_WRITTEN], width = -np.inf, scores.shape[1]
        for search in [*wanted]:
            try:
                wanted[search] = search.send((scores, cells.searchsorted(wanted.pop(search))))
            except StopIteration as end:
                results[search] = end.value
    return [results[search] for search in searches]
