"""Remainders: each set of an act's slots and facts that can be left to say, and which leads to which."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .chart import Goal

_FREE_ORDER = 8
"""Past this many slots, a step must say one of the next few, or each slot would double the work."""
_WINDOW = 6
BARRED = -1


class Effect(NamedTuple):
    slots: int
    """They must be unsaid."""
    settles: int


class Remainders(NamedTuple):
    unsaid: list[int]
    """As bits. Those with fewer come first, so the whole act is the last."""
    following: NDArray[np.int32]
    """For each of those and each effect, the index of what is left after it, or BARRED."""


def remainders_of(goal: Goal, effects: Sequence[Effect]) -> Remainders:
    bits: Any = np.int64 if max(goal.unsaid, *map(max, effects)).bit_length() < 63 else object
    slots, settles = np.array(effects, bits).T
    due = [1 << at for at in range(goal.unsaid.bit_length()) if (goal.unsaid & ~goal.optional) >> at & 1]
    windows, owed = {bit: sum(due[at : at + _WINDOW]) for at, bit in enumerate(due)}, sum(due)

    def after(unsaid: Sequence[int]) -> tuple[NDArray[np.bool_], NDArray[Any]]:
        """Which effects each allows, and what those leave."""
        before = np.array(unsaid, bits)[:, None]
        allowed = before & slots == slots
        if goal.slots > _FREE_ORDER:
            window = np.array([windows.get((left := each & owed) & -left, -1) for each in unsaid], bits)
            allowed &= (window[:, None] & slots != 0) | (slots == 0)
        return allowed, (before & ~settles)[allowed]

    found, new = set[int](), {goal.unsaid}
    while new:
        found |= new
        new = set(after([*new])[1].tolist()) - found
    unsaid = sorted(found, key=int.bit_count)
    values, (allowed, left) = np.array(unsaid, bits), after(unsaid)
    following, by_value = np.full(allowed.shape, BARRED, np.int32), values.argsort()
    following[allowed] = by_value[values[by_value].searchsorted(left)]
    return Remainders(unsaid, following)
