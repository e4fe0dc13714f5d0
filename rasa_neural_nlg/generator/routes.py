"""Routes: the paths through a lattice that say exactly one act.

What is left to say is one integer, `unsaid`. Its bits also tell which wording suits the act's values, so
the cost of finishing depends on the node and that integer alone, and acts share what is worked out.
"""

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
_UNSAYABLE = 1
"""The bit for any slot that the lattice does not know."""


class _Group(NamedTuple):
    """The edges from one node that make the same claims, cheapest first."""

    requires: int
    keeps: int
    slots: int
    generic: int
    edges: list[Edge]


class Way(NamedTuple):
    """An edge from which the end is in reach."""

    detour: float
    """How much dearer it is than the cheapest way on."""
    edge: Edge
    unsaid: int
    """After it."""


class _Memo:
    def __init__(self) -> None:
        self.costs: dict[tuple[int, int], float] = {}
        self.ways: dict[tuple[int, int], list[Way]] = {}


class Chart:
    """A lattice, made ready for walking. One thread at a time may use it."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self._memo = lattice, _Memo()
        alike: defaultdict[tuple[tuple[Claim, ...], ...], defaultdict[int, list[Edge]]]
        alike = defaultdict(lambda: defaultdict(list))
        for edge in sorted(lattice.edges, key=attrgetter("cost")):
            alike[edge.says, edge.needs][edge.source].append(edge)
        said = sorted({claim for says, _ in alike for claim in says if not claim[0].startswith(FACT)})
        owed = dict.fromkeys([*lattice.slots, *(slot for slot, _ in said), *dict(lattice.facts)])
        names: list[Hashable] = [*owed, *(("says", *claim) for claim in said)]
        names += [("generic", slot) for slot, value in said if value == ANY]
        names += sorted({("needs", *claim) for _, needs in alike for claim in needs})
        self._bits = {name: 2 << at for at, name in enumerate(names)}
        self.owed = self._mask(owed) | _UNSAYABLE
        self.groups: defaultdict[int, list[_Group]] = defaultdict(list)
        for (says, needs), by_node in alike.items():
            slots = {slot for slot, _ in says if not slot.startswith(FACT)}
            requires = self._mask(
                [*(("says", *each) for each in says), *(("needs", *each) for each in needs)]
            )
            settles = self._mask([*dict(says), *(("says", *each) for each in said if each[0] in slots)])
            settles |= self._mask(("generic", slot) for slot in slots)
            generic = self._mask(("generic", slot) for slot, value in says if value == ANY)
            for node, edges in by_node.items():
                self.groups[node].append(_Group(requires, ~settles, self._mask(slots), generic, edges))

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
        everything = sum(owed) | self._mask(names)
        if len(values) > _FREE_ORDER:
            windows = {bit: sum(owed[at : at + _WINDOW]) for at, bit in enumerate(owed)}
            return Routes(self, everything, _Memo(), windows)
        if len(self._memo.costs) > _REMEMBERED:
            self.forget()
        return Routes(self, everything, self._memo, {})

    def forget(self) -> None:
        self._memo = _Memo()

    def can_say(self, act: DialogueAct) -> bool:
        return self.routes(act).exist


class Routes:
    def __init__(self, chart: Chart, everything: int, memo: _Memo, windows: dict[int, int]) -> None:
        self.everything, self.slack = everything, chart.lattice.slack
        self._groups, self._owed, self._windows = chart.groups, chart.owed, windows
        self._costs, self._ways = memo.costs, memo.ways

    @property
    def exist(self) -> bool:
        is_hopeless = self.everything & _UNSAYABLE
        return not is_hopeless and self.cost_to_finish(FIRST_NODE, self.everything) < math.inf

    def _open_groups(self, node: int, unsaid: int) -> list[_Group]:
        groups = [group for group in self._groups[node] if group[0] & unsaid == group[0]]
        if not self._windows:
            return groups
        window = self._windows.get(unsaid & -unsaid, 0)
        return [group for group in groups if not group.slots or group.slots & window]

    def cost_to_finish(self, node: int, unsaid: int) -> float:
        costs = self._costs
        if (best := costs.get((node, unsaid))) is not None:
            return best
        best = math.inf if node != LAST_NODE or unsaid & self._owed else 0.0
        costs[node, unsaid] = best  # so that a loop which says nothing leads nowhere
        for _, keeps, _, generic, edges in self._open_groups(node, unsaid):
            left, extra = unsaid & keeps, _GENERIC_COST * (unsaid & generic).bit_count()
            for edge in edges:
                if (cost := edge.cost + extra) >= best:
                    break
                rest = costs.get((edge.target, left))
                cost += self.cost_to_finish(edge.target, left) if rest is None else rest
                if cost < best:
                    best = cost
        costs[node, unsaid] = best
        return best

    def ways(self, node: int, unsaid: int) -> list[Way]:
        """Those whose detour is within the slack, the shortest first."""
        if (ways := self._ways.get((node, unsaid))) is None:
            ways, best = [], self.cost_to_finish(node, unsaid)
            for _, keeps, _, generic, edges in self._open_groups(node, unsaid):
                left, extra = unsaid & keeps, _GENERIC_COST * (unsaid & generic).bit_count() - best
                for edge in edges:
                    if edge.cost + extra > self.slack + 1e-6:
                        break
                    detour = edge.cost + extra + self.cost_to_finish(edge.target, left)
                    if detour <= self.slack + 1e-6:
                        # A little less, so that rounding never loses a path that uses all the slack.
                        ways.append(Way(detour - 1e-9, edge, left))
            ways.sort(key=itemgetter(0))
            self._ways[node, unsaid] = ways
        return ways
