"""What the slots may hold at a step of a flow, and what a condition tells of them.

A state is an integer with a bit for each value that each slot may have. So joining two states, or setting
a slot, is one operation however many slots there are.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from itertools import product
from math import prod
from operator import or_
from typing import Any

from ..acts import ANY
from ..bot.domain import Domain
from ..bot.predicates import compares_with_constants, is_readable, mentioned, predicate_holds

# Each slot's first three bits. UNKNOWN is a null that nothing speaks for, as after an unread action.
UNSET, OTHER, UNKNOWN = 1, 2, 4
_MAX_VALUES = 40
_MAX_COMBINATIONS = 256


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class SlotBits:
    """One slot's part of a state."""

    def __init__(
        self, offset: int, definition: Mapping[str, Any], given: list[Any], tested: list[Any]
    ) -> None:
        """`given` are the values that flows set, and `tested` those that conditions compare it with."""
        listed = definition.get("values") if definition.get("type") == "categorical" else None
        choices = [True, False] if definition.get("type") == "bool" else _scalars(listed)
        named = _scalars([*choices, definition.get("initial_value"), *given, *tested])
        # These stand for the values between those that are named.
        between = [each + gap for each in tested if isinstance(each, float) for gap in (-1e-3, 1e-3)]
        values = _scalars([*named, *between, *([""] if tested and not choices else [])])
        self.is_exact = len(values) <= _MAX_VALUES
        self.named = set(named)
        self.values = [None, ANY, None, *(values if self.is_exact else ())]
        self.offset = offset
        self.mask = (1 << len(self.values)) - 1 << offset
        self.unset, self.null = UNSET << offset, (UNSET | UNKNOWN) << offset
        self.unknown = self.mask & ~self.unset
        self.answers = union(map(self.bits_of, choices if self.is_exact else ())) or self.mask & ~self.null
        self.initial = self.bits_of(definition.get("initial_value"))

    def bits_of(self, value: object) -> int:
        return 1 << self.offset + self.values.index(value) if value in self.values else self.mask & ~self.null

    def held(self, state: int) -> list[tuple[int, Any]]:
        """Each value that it may have, with its bit."""
        own = (state & self.mask) >> self.offset
        return [(1 << self.offset + at, value) for at, value in enumerate(self.values) if own >> at & 1]

    def given(self, state: int, bits: int) -> int:
        return state & ~self.mask | bits


class SlotStates:
    def __init__(
        self, domain: Domain, said: Iterable[str], given: Iterable[tuple[str, Any]], conditions: Iterable[str]
    ) -> None:
        """Follows the slots that are `said`, and those that the conditions test."""
        tested: dict[str, list[Any]] = {slot: [] for slot in said}
        for condition in dict.fromkeys(conditions):
            slots, constants = mentioned(condition)
            for slot in slots:
                tested.setdefault(slot, []).extend([*constants, True, False])
        values: dict[str, list[Any]] = {}
        for slot, value in given:
            values.setdefault(slot, []).append(value)
        self.slots: dict[str, SlotBits] = {}
        offset = 0
        for name in sorted(tested.keys() & domain.slots.keys()):
            self.slots[name] = SlotBits(offset, domain.slots[name], values.get(name, []), tested[name])
            offset += len(self.slots[name].values)
        self.unset = union(each.unset for each in self.slots.values())
        self.unknown = union(each.unknown for each in self.slots.values())
        self.initial = union(each.initial for each in self.slots.values())
        self._splits: dict[tuple[str, int], tuple[int | None, int | None]] = {}

    def of(self, names: Iterable[str]) -> list[SlotBits]:
        return [self.slots[name] for name in names if name in self.slots]

    def mask(self, names: Iterable[str]) -> int:
        return union(each.mask for each in self.of(names))

    def forgetting(self, state: int, mask: int) -> int:
        """Those slots may hold anything."""
        return state & ~mask | self.unknown & mask

    def doubting(self, state: int, mask: int) -> int:
        """Those slots are no longer known to be unset, if they may have a value."""
        unset = state & self.unset & mask & state // OTHER
        return state & ~unset | unset * UNKNOWN

    def joined(self, one: int, other: int) -> int:
        """It no longer shows which values go together, so a slot stays unset only if it is so in both."""
        disputed = (one ^ other) & self.unset
        return (one | other) & ~disputed | disputed * UNKNOWN

    def offering(self, state: int, mask: int) -> int:
        """Those slots may get a value, if they have none."""
        return state | (state & self.unset & mask) * OTHER

    def split(self, state: int, condition: str) -> tuple[int | None, int | None]:
        """The state where the condition holds, and that where it fails. None is impossible."""
        names = mentioned(condition)[0]
        mask = self.mask(names)
        key = condition, state & mask
        if key not in self._splits:
            self._splits[key] = self._split(state & mask, condition, names)
        holds, fails = (None if bits is None else state & ~mask | bits for bits in self._splits[key])
        return holds, fails

    def _split(self, state: int, condition: str, names: list[str]) -> tuple[int | None, int | None]:
        slots = self.of(names)
        held = [each.held(state) for each in slots]
        if not is_readable(condition) or len(slots) < len(names) or prod(map(len, held)) > _MAX_COMBINATIONS:
            return (self.forgetting(state, self.mask(names)),) * 2
        is_exact = compares_with_constants(condition) and all(each.is_exact for each in slots)
        found: dict[bool, int] = {}
        for combination in product(*held):
            values = {name: value for name, (_, value) in zip(names, combination, strict=True)}
            is_decided = is_exact or all(value is None for value in values.values())
            for outcome in [predicate_holds(condition, values)] if is_decided else [True, False]:
                found[outcome] = found.get(outcome, 0) | union(bit for bit, _ in combination)
        return found.get(True), found.get(False)


def _scalars(values: object) -> list[Any]:
    listed = values if isinstance(values, list) else ()
    return list(dict.fromkeys(each for each in listed if isinstance(each, str | int | float) and each != ANY))
