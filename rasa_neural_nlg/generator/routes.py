"""Routes: the paths through a lattice that say exactly one act.

A table holds the cost of finishing from each node with each remainder. It is filled many columns at a time,
from the smallest remainders up. One more column, the last, is the dead end to which BARRED leads.
"""

import math
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..acts import DialogueAct
from .chart import HUNDREDTHS, Chart, Goal
from .lattice import FIRST_NODE, LAST_NODE, Lattice
from .remainders import BARRED, Effect, remainders_of

_GENERIC_COST = 8 * HUNDREDTHS
"""For wording written for any value, where this value has wording of its own."""

Place = tuple[int, int]
"""A node, and the column of a remainder."""
_Way = tuple[float, tuple[str, ...], Place]
"""An edge from which the end is in reach: how much dearer it is than the best, its tokens and its end."""


class _Fan(NamedTuple):
    """Some steps, grouped by their source."""

    sources: NDArray[np.intp]
    starts: NDArray[np.intp]
    targets: NDArray[np.intp]
    costs: NDArray[np.float32]

    def cheapest(self, onward: NDArray[np.float32]) -> NDArray[np.float32]:
        """From the cost after each step to the cost from each source."""
        return np.minimum.reduceat(onward + self.costs, self.starts)


class Routes:
    def __init__(self, chart: Chart, goal: Goal | None) -> None:
        self.slack, self._steps = chart.lattice.slack, chart.steps
        self._ways: dict[Place, list[_Way]] = {}
        self.exist = False
        if goal is None:
            return
        effects = {Effect(0, 0): 0}
        self._effects = [
            effects.setdefault(Effect(kind.slots, kind.settles & goal.unsaid), len(effects))
            if kind.requires & goal.holds == kind.requires
            else BARRED
            for kind in chart.kinds
        ]
        self._extras = [_GENERIC_COST * (kind.generic & goal.holds).bit_count() for kind in chart.kinds]
        remainders, self._following = remainders_of(goal, [*effects])
        table = np.full((chart.nodes, len(remainders) + 1), np.inf, np.float32)
        table[LAST_NODE, [at for at, unsaid in enumerate(remainders) if not unsaid & ~goal.optional]] = 0
        self._fill(table, chart, [len([*alike]) for _, alike in groupby(remainders, int.bit_count)])
        self._cost, self.start = table.item, (FIRST_NODE, len(remainders) - 1)
        self.exist = self._cost(self.start) < math.inf

    def _fill(self, table: NDArray[np.float32], chart: Chart, widths: list[int]) -> None:
        """`widths` counts the remainders with each number of bits. None leads to another of as many."""
        sources, targets, kinds, heights, least = chart.columns
        effects = np.array(self._effects, np.intp)[kinds]
        costs = (least + np.array(self._extras, np.intp)[kinds]).astype(np.float32)[:, None]

        def fan(chosen: NDArray[np.bool_]) -> _Fan:
            return _Fan(*np.unique(sources[chosen], return_index=True), targets[chosen], costs[chosen])

        saying, its_effects = fan(effects > 0), effects[effects > 0]
        # A step that states a fact is among both, since stating it twice settles nothing.
        silent = [fan((heights == each) & (effects >= 0)) for each in range(1, heights.max(initial=0) + 1)]
        following, rows = self._following.T % table.shape[1], saying.targets[:, None] * table.shape[1]
        end = 0
        for width in widths:
            start, end = end, end + width
            block = table[:, start:end].copy()
            block[saying.sources] = saying.cheapest(table.take(following[its_effects, start:end] + rows))
            for each in silent:
                by_them = each.cheapest(block.take(each.targets, 0))
                block[each.sources] = np.minimum(block.take(each.sources, 0), by_them)
            table[:, start:end] = block

    def is_end(self, place: Place) -> bool:
        return place[0] == LAST_NODE

    def ways(self, place: Place) -> list[_Way]:
        """Those whose detour is within the slack, the shortest first."""
        if (ways := self._ways.get(place)) is None:
            ways, best, columns = [], self._cost(place), [*self._following[place[1]].tolist(), BARRED]
            dearest = best + self.slack * HUNDREDTHS + 1e-6
            for cost, node, kind, edges in self._steps[place[0]]:
                if cost > dearest:
                    break
                column = columns[self._effects[kind]]
                if (
                    column != BARRED
                    and cost + (rest := self._extras[kind] + self._cost(node, column)) <= dearest
                ):
                    for edge in edges:
                        # A little less, so that rounding never loses a path that uses all the slack.
                        if (detour := edge.cost + (rest - best) / HUNDREDTHS - 1e-9) > self.slack:
                            break
                        ways.append((detour, edge.tokens, (node, column)))
            ways.sort(key=itemgetter(0))
            self._ways[place] = ways
        return ways


class Router:
    def __init__(self, lattice: Lattice) -> None:
        self._chart = chart = Chart(lattice)
        self._is_sayable = lru_cache(maxsize=1024)(lambda goal: Routes(chart, goal).exist)

    def routes(self, act: DialogueAct) -> Routes:
        return Routes(self._chart, self._chart.goal(act))

    def can_say(self, act: DialogueAct) -> bool:
        return self._is_sayable(self._chart.goal(act))
