"""Chart: a lattice as arrays and bits, ready for working out an act's routes."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..acts import ANY, SPECIAL_VALUES, DialogueAct, value_key
from .lattice import ASKED, FACT, LAST_NODE, Claim, Edge, Lattice

_NEVER_COPIED = SPECIAL_VALUES | {ASKED}
HUNDREDTHS = 100
"""Costs are counted in these, so that their sums are exact."""


class Kind(NamedTuple):
    """What some edges claim, as bits."""

    requires: int
    slots: int
    settles: int
    """Its slots and its facts."""
    generic: int
    """Where its wording is for any value."""


class Step(NamedTuple):
    """The edges of one kind from a node to another."""

    cost: int
    target: int
    kind: int
    edges: list[Edge]
    """Cheapest first."""


class Goal(NamedTuple):
    """An act, as bits."""

    holds: int
    """What its values make true, for `Kind.requires` and `Kind.generic`."""
    unsaid: int
    """Its slots and the facts that go with them. The earlier a slot tends to be said, the lower its bit."""
    optional: int
    slots: int
    """How many it has."""


def _heights(following: dict[int, list[int]]) -> dict[int, int]:
    """By node, the most edges on any path from it. An edge that closes a loop is not counted."""
    heights: dict[int, int] = {}

    def height(node: int) -> int:
        if node not in heights:
            heights[node] = -1
            heights[node] = 1 + max(map(height, following.get(node, ())), default=-1)
        return heights[node]

    for node in following:
        height(node)
    return heights


class Chart:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        numbers: dict[tuple[tuple[Claim, ...], tuple[Claim, ...]], int] = {}
        alike = defaultdict(list)
        for edge in sorted(lattice.edges, key=attrgetter("source", "cost")):
            kind = numbers.setdefault((edge.says, edge.needs), len(numbers))
            alike[edge.source, edge.target, kind].append(edge)
        said = sorted({slot for says, _ in numbers for slot, _ in says if not slot.startswith(FACT)})
        owed = dict.fromkeys([*lattice.slots, *said, *dict(lattice.facts)])
        self._bits: dict[Hashable, int] = {name: 1 << at for at, name in enumerate(owed)}
        self.kinds = [self._kind(says, needs) for says, needs in numbers]
        slotless = defaultdict(list)
        for source, target, kind in alike:
            if not self.kinds[kind].slots:
                slotless[source].append(target)
        heights = _heights(slotless)
        self.steps: dict[int, list[Step]] = {LAST_NODE: []}
        """By source, cheapest first. A loop that says no slot leads nowhere, and is cut."""
        rows = []
        for (source, target, kind), edges in alike.items():
            height = 0 if self.kinds[kind].slots else heights[source]
            if self.kinds[kind].slots or height > heights[target]:
                cost = round(edges[0].cost * HUNDREDTHS)
                self.steps.setdefault(source, []).append(Step(cost, target, kind, edges))
                rows.append((source, target, kind, height, cost))
        self.columns = np.array(rows, np.intp).reshape(-1, 5).T.copy()
        """The steps' sources in order, and their targets, kinds, heights and costs.

        A step that says a slot has height 0. Any other is higher than all such that can follow it.
        """
        self.nodes = 1 + int(self.columns[:2].max(initial=LAST_NODE))

    def _kind(self, says: tuple[Claim, ...], needs: tuple[Claim, ...]) -> Kind:
        slots = [claim for claim in says if not claim[0].startswith(FACT)]
        required = [*(("says", *claim) for claim in slots), *(("needs", *claim) for claim in needs)]
        generic = [("generic", slot) for slot, value in slots if value == ANY]
        for name in (*required, *generic):
            self._bits.setdefault(name, 1 << len(self._bits))
        return Kind(*map(self._mask, (required, dict(slots), dict(says), generic)))

    def _mask(self, names: Iterable[Hashable]) -> int:
        return sum({self._bits.get(name, 0) for name in names})

    def goal(self, act: DialogueAct) -> Goal | None:
        """None if the act has a slot that the lattice does not know."""
        lattice = self.lattice
        values = {name: value_key(item.value) for name, item in act.named().items()}
        if any(slot not in self._bits for slot in values.keys() - lattice.units):
            return None
        names: list[Hashable] = []
        for slot, value in values.items():
            names += [("needs", slot, value), ("needs", slot, ANY)]
            names += [("says", slot, value)] * (value != ANY)
            in_words = lattice.own_wording.get((slot, value))
            if not in_words and (lattice.copies_any_value or value not in _NEVER_COPIED):
                names += [("says", slot, ANY), *[("generic", slot)] * (in_words is False)]
        facts = [fact for fact, slots in lattice.facts if values.keys() >= set(slots)]
        return Goal(self._mask(names), self._mask([*values, *facts]), self._mask(lattice.units), len(values))
