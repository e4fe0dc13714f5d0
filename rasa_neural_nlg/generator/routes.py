"""Routes: the paths through a lattice that say exactly one act.

A place is one integer: a node in the high bits, and what is left to say in the low ones. Those also tell
which wording suits the act's values, so the cost of finishing depends on the place alone, and acts share
what is worked out.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ..acts import ANY, SPECIAL_VALUES, DialogueAct, value_key
from .lattice import ASKED, FACT, FIRST_NODE, LAST_NODE, Claim, Edge, Lattice

_NEVER_COPIED = SPECIAL_VALUES | {ASKED}
_GENERIC_COST = 8.0
"""For wording written for any value, where this value has wording of its own."""
_FREE_ORDER = 8
"""Past this many slots, only the next few may be said, which keeps the work linear in their number."""
_WINDOW = 6
_REMEMBERED = 20_000
"""Places in a lattice. Past this many, the next act starts afresh."""
_ROUNDING = 1e-6
_UNSAYABLE = 1
"""The bit for any slot that the lattice does not know."""

Place = int
_Claims = tuple[Claim, ...]
_Step = tuple[float, int, int, int, int, float, int, list[Edge]]
"""The edges between two nodes that make the same claims.

In order: the least that finishing by them can cost; the bits that they require, keep, and pay the generic
cost for; their target's bits; the cheapest one's cost; their slots; and the edges, cheapest first.
"""


class Way(NamedTuple):
    """An edge from which the end is in reach."""

    detour: float
    """How much dearer it is than the cheapest way on."""
    tokens: tuple[str, ...]
    target: Place


class _Memo:
    def __init__(self) -> None:
        self.costs: dict[Place, float] = {}
        self.floors: dict[Place, float] = {}
        """Lower bounds, where the cost is only known to be too high to matter."""
        self.ways: dict[Place, tuple[float, list[Way]]] = {}


def _floors(into: dict[int, list[tuple[float, int, int]]]) -> dict[int, list[tuple[float, int]]]:
    """By node, rising costs, each with the bits that some path to the end can settle for so little.

    `into` has the cost, the source and the settled bits of the edges into each node.
    """
    floors: dict[int, list[tuple[float, int]]] = {}
    settled: dict[int, int] = {}
    queue = [(0.0, 0, LAST_NODE)]
    while queue:
        cost, bits, node = heapq.heappop(queue)
        if (bits := -bits | settled.get(node, 0)) != settled.get(node):
            settled[node] = bits
            floors.setdefault(node, []).append((cost, bits))
            for more, source, settles in into[node]:
                if source not in settled or (bits | settles) & ~settled[source]:
                    heapq.heappush(queue, (cost + more, -(bits | settles), source))
    return floors


class Chart:
    """A lattice, made ready for walking. One thread at a time may use it."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self._memo = lattice, _Memo()
        alike: defaultdict[tuple[_Claims, _Claims], defaultdict[tuple[int, int], list[Edge]]]
        alike = defaultdict(lambda: defaultdict(list))
        for edge in sorted(lattice.edges, key=attrgetter("cost")):
            alike[edge.says, edge.needs][edge.source, edge.target].append(edge)
        said = sorted({claim for says, _ in alike for claim in says if not claim[0].startswith(FACT)})
        owed = dict.fromkeys([*lattice.slots, *(slot for slot, _ in said), *dict(lattice.facts)])
        names: list[Hashable] = [*owed, *(("says", *claim) for claim in said)]
        names += [("generic", slot) for slot, value in said if value == ANY]
        names += sorted({("needs", *claim) for _, needs in alike for claim in needs})
        self._bits = {name: 2 << at for at, name in enumerate(names)}
        self.owed, self.node_shift = self._mask(owed) | _UNSAYABLE, len(names) + 1
        into, claims = defaultdict(list), {claim: self._claim_bits(*claim, said) for claim in alike}
        for claim, by_nodes in alike.items():
            for (source, target), edges in by_nodes.items():
                into[target].append((edges[0].cost, source, self.owed & ~claims[claim][1]))
        self.floors = _floors(into)
        self.steps: defaultdict[int, list[_Step]] = defaultdict(list)
        for claim, (requires, keeps, generic, slots) in claims.items():
            for (source, target), edges in alike[claim].items():
                if floors := self.floors.get(target):
                    cost, at = edges[0].cost, target << self.node_shift
                    self.steps[source].append(
                        (cost + floors[0][0], requires, keeps, generic, at, cost, slots, edges)
                    )
        for steps in self.steps.values():
            steps.sort(key=itemgetter(0))

    def _claim_bits(self, says: _Claims, needs: _Claims, said: list[Claim]) -> tuple[int, int, int, int]:
        slots = {slot for slot, _ in says if not slot.startswith(FACT)}
        requires = self._mask([*(("says", *each) for each in says), *(("needs", *each) for each in needs)])
        settles = self._mask([*dict(says), *(("says", *each) for each in said if each[0] in slots)])
        settles |= self._mask(("generic", slot) for slot in slots)
        generic = self._mask(("generic", slot) for slot, value in says if value == ANY)
        return requires, (1 << self.node_shift) - 1 & ~settles, generic, self._mask(slots)

    def _mask(self, names: Iterable[Hashable]) -> int:
        return sum({self._bits.get(name, 0) for name in names})

    def routes(self, act: DialogueAct) -> "Routes":
        lattice = self.lattice
        values = {name: value_key(item.value) for name, item in act.named().items()}
        owed = sorted({self._bits.get(slot, _UNSAYABLE) for slot in values.keys() - lattice.units})
        names: list[Hashable] = [fact for fact, slots in lattice.facts if values.keys() >= set(slots)]
        for slot, value in values.items():
            names += [("needs", slot, value), ("needs", slot, ANY)]
            names += [("says", slot, value)] * (value != ANY)
            in_words = lattice.own_wording.get((slot, value))
            if not in_words and (lattice.copies_any_value or value not in _NEVER_COPIED):
                names += [("says", slot, ANY), *[("generic", slot)] * (in_words is False)]
        start = FIRST_NODE << self.node_shift | sum(owed) | self._mask(names)
        if len(values) > _FREE_ORDER:
            windows = {bit: sum(owed[at : at + _WINDOW]) for at, bit in enumerate(owed)}
            return Routes(self, start, _Memo(), windows)
        if len(self._memo.costs) + len(self._memo.floors) > _REMEMBERED:
            self.forget()
        return Routes(self, start, self._memo, {})

    def forget(self) -> None:
        self._memo = _Memo()

    def can_say(self, act: DialogueAct) -> bool:
        return self.routes(act).exist


class Routes:
    """A search with bounds, so that what is dearer than the slack allows is seldom looked at."""

    def __init__(self, chart: Chart, start: Place, memo: _Memo, windows: dict[int, int]) -> None:
        self.start, self.slack = start, chart.lattice.slack
        self._chart, self._shift, self._windows = chart, chart.node_shift, windows
        self._costs, self._floors, self._ways = memo.costs, memo.floors, memo.ways

    @property
    def exist(self) -> bool:
        return self._cost(self.start) < math.inf

    def is_end(self, place: Place) -> bool:
        return place >> self._shift == LAST_NODE

    def ways(self, place: Place, slack: float) -> list[Way]:
        """Those whose detour is within `slack`, the shortest first."""
        widest, ways = self._ways.get(place) or (-1.0, [])
        if slack > widest:
            ways, best = [], self._cost(place)
            budget = best + slack + _ROUNDING
            for least, requires, keeps, generic, node, cost, _, edges in self._steps(place):
                if least > budget:
                    break
                if requires & place == requires:
                    extra, target = _GENERIC_COST * (place & generic).bit_count(), place & keeps | node
                    # A little less, so that rounding never loses a path that uses all the slack.
                    extra += self._cost_within(target, budget - cost - extra) - best - 1e-9
                    for edge in edges:
                        if edge.cost + extra > slack:
                            break
                        ways.append(Way(edge.cost + extra, edge.tokens, target))
            ways.sort(key=itemgetter(0))
            self._ways[place] = slack, ways
        return ways if slack >= widest else [way for way in ways if way[0] <= slack]

    def _steps(self, place: Place) -> list[_Step]:
        steps = self._chart.steps[place >> self._shift]
        if not self._windows:
            return steps
        window = self._windows.get(place & -place, 0)
        return [step for step in steps if not step[6] or step[6] & window]

    def _cost(self, place: Place) -> float:
        budget = self.slack
        while (cost := self._cost_within(place, budget)) > budget and place not in self._costs:
            budget = 1.5 * cost + self.slack
        return cost

    def _cost_within(self, place: Place, budget: float) -> float:
        """The cost of finishing. Where that is over `budget`, any lower bound that is over it too."""
        costs, floors = self._costs, self._floors
        if (best := costs.get(place)) is not None:
            return best
        if (best := floors.get(place)) is None:
            owed, best = place & self._chart.owed, math.inf
            for floor, settled in self._chart.floors.get(place >> self._shift, ()):
                if not owed & ~settled:
                    best = floor
                    break
        if best <= budget and best < math.inf and place >> self._shift != LAST_NODE:
            costs[place] = best = math.inf  # so that a loop which says nothing leads nowhere
            limit = budget + _ROUNDING
            for least, requires, keeps, generic, node, cost, _, _ in self._steps(place):
                if least > limit:
                    best = min(best, least)
                    break
                if requires & place == requires:
                    if place & generic:
                        cost += _GENERIC_COST * (place & generic).bit_count()
                    rest = costs.get(target := place & keeps | node)
                    cost += self._cost_within(target, limit - cost) if rest is None else rest
                    if cost < best:
                        best = cost
                        if cost < limit:
                            limit = cost - _ROUNDING
            del costs[place]
        (floors if budget < best < math.inf else costs)[place] = best
        return best
