"""Reads the lattice of a model folder of format 1 or 2: a graph whose paths are the model's sentences."""

import math
from collections import defaultdict
from functools import cached_property

import msgspec

from ..acts import ANY, SPECIAL_VALUES, DialogueAct, value_key
from ..compose.marks import Claim
from ..language.tokens import slot_of
from .rules import ASKED

_FIRST_NODE, _LAST_NODE = 0, 1
_FACT = "#"
"""Marks a fact outside the slots, such as a number, in `Edge.says`."""
_GENERIC_COST = 8.0
"""For wording written for any value, where this value has wording of its own."""
_FREE_ORDER, _WINDOW = 8, 6
"""Past this many slots, a step must say one of the next few, or each slot would double the work."""

Place = tuple[int, frozenset[str]]
"""A node, and the slots and facts that are left to say."""
_Way = tuple[float, tuple[str, ...], Place]


class Edge(msgspec.Struct, frozen=True, array_like=True, gc=False):
    source: int
    target: int
    tokens: tuple[str, ...]
    says: tuple[Claim, ...]
    needs: tuple[Claim, ...]
    cost: float


class Lattice(msgspec.Struct, frozen=True, dict=True):
    edges: tuple[Edge, ...]
    slots: tuple[str, ...]
    facts: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each must be stated whenever the act has the slots beside it."""
    slack: float = 0.0
    """How much dearer than an act's cheapest path a path may be."""
    units: frozenset[str] = frozenset()
    copies_any_value: bool = True

    @cached_property
    def own_wording(self) -> dict[Claim, bool]:
        """The values that have wording of their own, and whether that says them in words."""
        own: dict[Claim, bool] = {}
        for edge in self.edges:
            for slot, value in edge.says:
                if value != ANY:
                    own[slot, value] = own.get((slot, value), False) or slot not in map(slot_of, edge.tokens)
        truths = [slot for (slot, value), in_words in own.items() if in_words and value in ("true", "false")]
        return own | {(slot, value): True for slot in truths for value in ("true", "false")}


class Paths:
    """Those that say exactly one act."""

    def __init__(self, lattice: Lattice, act: DialogueAct) -> None:
        values = {name: value_key(item.value) for name, item in act.named().items()}
        extras = {claim: 0.0 for claim in values.items() if claim[1] != ANY}
        for slot, value in values.items():
            in_words = lattice.own_wording.get((slot, value))
            if not in_words and (lattice.copies_any_value or value not in SPECIAL_VALUES | {ASKED}):
                extras[slot, ANY] = _GENERIC_COST * (in_words is False)
        self._edges = defaultdict(list)
        for edge in lattice.edges:
            slots = [claim for claim in edge.says if not claim[0].startswith(_FACT)]
            if all(each in extras for each in slots) and all(
                s in values and v in (ANY, values[s]) for s, v in edge.needs
            ):
                cost = edge.cost + sum(map(extras.__getitem__, slots))
                self._edges[edge.source].append((cost, edge, frozenset(dict(slots))))
        facts = [fact for fact, slots in lattice.facts if values.keys() >= set(slots)]
        self._units, self._order = lattice.units, lattice.slots if len(values) > _FREE_ORDER else ()
        self._costs: dict[Place, float] = {}
        self.slack, self.start = lattice.slack, (_FIRST_NODE, frozenset([*values, *facts]))
        self.exist = self._cost(self.start) < math.inf

    def is_end(self, place: Place) -> bool:
        return place[0] == _LAST_NODE

    def ways(self, place: Place) -> list[_Way]:
        """Each edge from which the end is in reach, after how much dearer than the best it is."""
        best = self._cost(place) + 1e-9
        ways = ((cost - best, tokens, target) for cost, tokens, target in self._onward(place))
        return sorted(ways, key=lambda way: way[0])

    def _onward(self, place: Place) -> list[_Way]:
        node, unsaid = place
        window = [slot for slot in self._order if slot in unsaid][:_WINDOW]
        steps = (
            (cost, edge.tokens, (edge.target, unsaid.difference(dict(edge.says))))
            for cost, edge, slots in self._edges[node]
            if slots <= unsaid and not (slots and window and slots.isdisjoint(window))
        )
        return [(cost + self._cost(target), tokens, target) for cost, tokens, target in steps]

    def _cost(self, place: Place) -> float:
        if place not in self._costs:
            self._costs[place] = 0 if self.is_end(place) and place[1] <= self._units else math.inf
            if not self.is_end(place):
                self._costs[place] = min((way[0] for way in self._onward(place)), default=math.inf)
        return self._costs[place]
