"""Encoded acts as the arrays that the networks read."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .encoding import END, PAD, START, VALUE_WORDS, EncodedAct


def pad(rows: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    array = np.zeros((len(rows), max(map(len, rows))), np.int64)
    for target, row in zip(array, rows, strict=True):
        target[: len(row)] = row
    return array


def to_arrays(acts: Sequence[EncodedAct]) -> dict[str, NDArray[np.int64]]:
    """The networks' input, padded with 0: pairs (B, M), values (B, M, VALUE_WORDS) and sequence (B, L)."""
    pairs = pad([[item.pair for item in act] for act in acts])
    values = np.zeros((*pairs.shape, VALUE_WORDS), np.int64)
    for row, act in enumerate(acts):
        for column, item in enumerate(act):
            values[row, column, : len(item.value)] = item.value[:VALUE_WORDS]
    return {"pairs": pairs, "values": values, "sequence": pad([_sequence(act) for act in acts])}


def _sequence(act: EncodedAct) -> list[int]:
    sequence, kind = [START], None
    for item in act:
        if item.kind != kind:
            sequence.append(kind := item.kind)
        if item.slot != PAD:
            sequence += [item.slot, *item.value[:VALUE_WORDS]]
    return [*sequence, END]
