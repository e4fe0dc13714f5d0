"""Draws sentences from the network's own distribution, for the reranker."""

import numpy as np

from .encoding import END, NEVER_WRITTEN, START
from .network import Encoded, Network

_UNLIKELY = 8.0
"""A token this many nats behind the likeliest is never drawn."""


def sample(network: Network, encoded: Encoded, count: int, max_length: int) -> list[list[int]]:
    """The same ones each time for one act.

    Draws that agree so far share one row of the batch. They are spread evenly over its probabilities,
    which estimates those better than independent draws would.
    """
    rng = np.random.default_rng(0)
    memory, hidden = encoded
    drawn = np.full((count, max_length + 1), END)
    going, rows, tokens = np.arange(count), np.zeros(count, np.int64), np.array([START])
    for position in range(max_length):
        scores, hidden = network.step(tokens, memory, hidden)
        height, width = scores.shape
        scores[:, NEVER_WRITTEN] = -np.inf
        scores -= scores.max(axis=1, keepdims=True)
        cells = (scores.ravel() > -_UNLIKELY).nonzero()[0]
        mass = np.concatenate([[0.0], np.exp(scores.ravel()[cells]).cumsum(dtype=np.float64)])
        bounds = mass[cells.searchsorted(np.arange(height + 1) * width)]
        firsts = rows.searchsorted(np.arange(height + 1))
        strides = (bounds[1:] - bounds[:-1]) / (firsts[1:] - firsts[:-1])
        offsets = bounds[:-1] + (rng.uniform(1e-6, 1 - 1e-6, height) - firsts[:-1]) * strides
        picks = cells[mass.searchsorted(offsets[rows] + np.arange(len(rows)) * strides[rows]) - 1]
        drawn[going, position] = picked = picks % width
        going, picks = going[picked != END], picks[picked != END]
        if not len(going):
            break
        is_new = np.concatenate([[True], picks[1:] != picks[:-1]])
        parents, tokens = np.divmod(picks[is_new], width)
        rows, hidden = is_new.cumsum() - 1, [array[parents] for array in hidden]
    return [row[: row.index(END)] for row in drawn.tolist()]
