"""Lattice: every wording that a set of examples allows, as a graph of their pieces."""

import math
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import msgspec

from ..acts import ANY, SPECIAL_VALUES, DialogueAct, value_key
from ..text.tokens import slot_of

FIRST_NODE, LAST_NODE = 0, 1
FACT = "#"
"""Marks a fact outside the slots (a number, a link, a sentence that all examples have) in `Edge.says`."""

ASKED = "?"
"""The value of a slot that a corpus's act asks for."""

_NEVER_COPIED = SPECIAL_VALUES | {ASKED}
_GENERIC_COST = 8.0
"""For wording written for any value, where this value has wording of its own."""
_FREE_ORDER = 8
"""Past this many slots, only the next few may be said, which keeps the work linear in their number."""
_WINDOW = 6

Claim = tuple[str, str]
"""A slot, and a value key or ANY."""


class Edge(msgspec.Struct, frozen=True, array_like=True):
    source: int
    target: int
    tokens: tuple[str, ...]
    says: tuple[Claim, ...]
    needs: tuple[Claim, ...]
    """What the act must hold for the words to be true, although they do not count as saying it."""
    cost: float
    """How far the step strays from what the examples show."""


class Lattice(msgspec.Struct, frozen=True, dict=True):
    edges: tuple[Edge, ...]
    slots: tuple[str, ...]
    """In the order in which the examples tend to say them."""
    facts: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each must be stated whenever the act has the slots beside it."""
    slack: float = 0.0
    """How much dearer than an act's cheapest path a path may be."""
    units: frozenset[str] = frozenset()
    """Slots, such as a currency, that are said as often as the slots that they go with."""
    copies_any_value: bool = True
    """False for a corpus, which never writes a special value such as dontcare as it stands."""

    @cached_property
    def own_wording(self) -> dict[Claim, bool]:
        """The values that have wording of their own, and whether that says them in words."""
        own: dict[Claim, bool] = {}
        for edge in self.edges:
            for slot, value in edge.says:
                if value != ANY:
                    own[slot, value] = own.get((slot, value), False) or slot not in map(slot_of, edge.tokens)
        # "True" is no way to say a slot whose other truth value is put in words.
        for (slot, value), in_words in list(own.items()):
            if in_words and value in ("true", "false"):
                own[slot, "true"] = own[slot, "false"] = True
        return own

    @cached_property
    def by_claims(self) -> dict[tuple[tuple[Claim, ...], tuple[Claim, ...]], list[Edge]]:
        groups = defaultdict(list)
        for edge in self.edges:
            groups[edge.says, edge.needs].append(edge)
        return groups


class Step(NamedTuple):
    """An edge that is true of one act. Slots and facts are bits."""

    slots: int
    facts: int
    target: int
    cost: float
    tokens: tuple[str, ...]


class Routes:
    """The part of a lattice that is true of one act, and the cost of finishing from anywhere in it."""

    def __init__(self, lattice: Lattice, act: DialogueAct) -> None:
        values = {name: value_key(item.value) for name, item in act.named().items()}
        ordered = [slot for slot in lattice.slots if slot in values]
        ordered = [slot for slot in dict.fromkeys([*ordered, *values]) if slot not in lattice.units]
        ordered += [fact for fact, slots in lattice.facts if all(slot in values for slot in slots)]
        self.bits = {name: 1 << index for index, name in enumerate(ordered)}
        self.everything = (1 << len(ordered)) - 1
        self.slack = lattice.slack
        self._is_windowed = len(values) > _FREE_ORDER
        self._steps: dict[int, list[Step]] = defaultdict(list)
        self._memo: dict[tuple[int, int], float] = {(LAST_NODE, 0): 0.0}
        for (says, needs), edges in lattice.by_claims.items():
            claims = [claim for claim in says if not claim[0].startswith(FACT)]
            if not all(slot in values and value in (ANY, values[slot]) for slot, value in (*claims, *needs)):
                continue
            own = [lattice.own_wording.get((slot, values[slot])) for slot, value in claims if value == ANY]
            is_special = any(value == ANY and values[slot] in _NEVER_COPIED for slot, value in claims)
            if not any(own) and (lattice.copies_any_value or not is_special):
                slots = sum({self.bits[slot] for slot, _ in claims})
                facts = sum({self.bits.get(name, 0) for name, _ in says}) - slots
                extra = _GENERIC_COST * own.count(False)
                for edge in edges:
                    step = Step(slots, facts, edge.target, edge.cost + extra, edge.tokens)
                    self._steps[edge.source].append(step)

    def steps(self, node: int, unsaid: int) -> list[Step]:
        steps = [step for step in self._steps[node] if not step.slots & ~unsaid]
        if not self._is_windowed:
            return steps
        window = ((unsaid & -unsaid) << _WINDOW) - 1
        return [step for step in steps if not step.slots or step.slots & window]

    def cost_to_finish(self, node: int, unsaid: int) -> float:
        memo = self._memo
        if (best := memo.get((node, unsaid))) is not None:
            return best
        best = memo[node, unsaid] = math.inf  # so that a loop which says nothing leads nowhere
        for slots, facts, target, cost, _ in self.steps(node, unsaid):
            if cost < best:
                left = unsaid & ~(slots | facts)
                rest = memo.get((target, left))
                cost += self.cost_to_finish(target, left) if rest is None else rest
                if cost < best:
                    best = cost
        memo[node, unsaid] = best
        return best

    @property
    def cheapest(self) -> float:
        return self.cost_to_finish(FIRST_NODE, self.everything)

    def affordable(self, node: int, unsaid: int, budget: float) -> list[tuple[Step, int, float]]:
        """The steps from which the end is still in reach, each with what it leaves unsaid and unspent."""
        found = []
        for step in self.steps(node, unsaid):
            left, rest = unsaid & ~(step.slots | step.facts), round(budget - step.cost, 3)
            if rest >= 0 and self.cost_to_finish(step.target, left) <= rest + 1e-6:
                found.append((step, left, rest))
        return found
