"""Draws sentences from the network's own distribution, for the reranker."""

import numpy as np

from .encoding import END, START
from .stepping import Search

_UNLIKELY = -5.0
"""A word below this log probability is never drawn, unless it is the likeliest. Such words seldom match one
of the beam's, and without them more draws agree."""


def sample(count: int, max_length: int) -> Search[list[list[int]]]:
    """The same ones each time for one act.

    Draws that agree so far share one row of the batch. They are spread evenly over its probabilities,
    which estimates those better than independent draws would.
    """
    drawn = np.full((max_length + 1, count), END)
    going, picks = np.arange(count), np.full(count, START)
    all_shifts = np.random.default_rng(0).uniform(0.001, 0.999, (max_length, count))
    for picked, shifts in zip(drawn[:-1], all_shifts, strict=True):
        scores, rows = yield picks
        width = scores.shape[1]
        is_likely = scores > _UNLIKELY
        is_likely[np.arange(len(scores)), scores.argmax(1)] = True
        cells = is_likely.ravel().nonzero()[0]
        mass = np.zeros(len(cells) + 1)
        mass[1:] = np.exp(scores.take(cells))
        bounds = mass.cumsum(out=mass)[cells.searchsorted(np.arange(0, scores.size + 1, width))]
        firsts = rows.searchsorted(rows)
        shares = (np.arange(len(rows)) - firsts + shifts[firsts]) / np.bincount(rows)[rows]
        picks = cells[mass[1:].searchsorted(bounds[rows] + shares * (bounds[1:] - bounds[:-1])[rows])]
        picked[going] = tokens = picks % width
        going, picks = going[goes_on := tokens != END], picks[goes_on]
        if not len(going):
            break
    lengths = (drawn == END).argmax(0)
    return [row[:end] for row, end in zip(drawn[: lengths.max()].T.tolist(), lengths.tolist(), strict=True)]
