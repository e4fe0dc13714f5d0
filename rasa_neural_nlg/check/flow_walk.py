"""Walks Rasa Pro's flows, and finds what the slots may hold wherever something is said."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar

from ..bot.flows import Flow, FlowStep, Named
from ..bot.predicates import mentioned
from ..bot.stories import slot_mappings
from .actions import UNREAD, Action
from .project import SESSION_START, Project
from .slot_states import UNKNOWN, SlotStates, union
from .source import ANY_TEXT, exact

# These keep the time in proportion to the number of steps, where that of paths is exponential.
_MAX_STATES = 64
"""At one step."""
_MAX_STARTS = 16
"""The different states from which one flow is walked."""
_MAX_ROUNDS = 6
"""How often one path goes back to an earlier step."""
_MAX_DEPTH = 12
"""Of calls within calls."""
_NOT_FROM_NLU = ("from_llm", "controlled", "custom")
_Node = TypeVar("_Node")


class FlowWalk:
    def __init__(self, project: Project) -> None:
        self.project, self.flows = project, project.data.flows
        steps = [step for flow in self.flows.values() for step in flow.steps]
        responses = project.bot.responses
        said = {name for step in steps for name in self._responses(step) if name in responses}
        self.states = SlotStates(
            project.bot.domain,
            (slot for name in said for slot in responses[name].read),
            ((slot.text, value) for step in steps for slot, value in step.slots),
            (each.text for flow in self.flows.values() for each in flow.conditions),
        )
        self.reached: dict[Named, set[int]] = {}
        """By response or custom action, as a flow names it: the states in which it runs."""
        self._effects = cache(self._effect)
        mask = self.states.mask
        self._reads = {step: self._read_by(step) for step in steps}
        self._touched = self._with_calls(self._touched_by)
        self._filled = self._with_calls(lambda flow: mask(flow.filled))
        self._persisted = self._with_calls(lambda flow: mask(flow.persisted))
        self._offered = self._with_calls(
            lambda flow: mask(s.name for s in flow.steps if s.kind == "collect" and not s.always_asks)
        )
        self._companions = self._find_companions()
        self._orders = {flow: _in_order(flow) for flow in self.flows.values()}
        self._needed = self._find_needed()
        self._ends: dict[Flow, dict[int, list[int] | None]] = {flow: {} for flow in self.flows.values()}
        self._waiting = deque(self._starts())
        self._walk_waiting()
        for flow in self.flows.values():
            if not self._ends[flow]:  # called too deep, or started in a way that the files do not show
                holds = flow.guard and self.states.split(self.states.unknown, flow.guard.text)[0]
                self._waiting.append((flow, holds or self.states.unknown))
                self._walk_waiting()

    def _actions(self, step: FlowStep) -> list[str]:
        names = [f"action_ask_{step.name}", f"validate_{step.name}"] if step.question else []
        return [
            n for n in [*names, *[step.name] * (step.kind == "action")] if n in self.project.custom_actions
        ]

    def _responses(self, step: FlowStep) -> Iterator[str]:
        yield from (each.text for each in (step.question, *step.rejections) if each)
        yield from [step.name] * (step.kind == "action")
        for name in self._actions(step):
            yield from (each.response or "" for each in self.project.custom_actions[name].utterances)

    def _effect(self, name: str) -> tuple[int, int, int]:
        """The masks of the slots that a custom action may set, may clear, and always clears."""
        action = self.project.custom_actions.get(name)
        return self._effect_of(action) if action else (0, 0, 0)

    def _effect_of(self, action: Action) -> tuple[int, int, int]:
        sets, clears = self._matching(action.changes.sets), self._matching(action.changes.clears)
        return sets, clears, self.states.mask(exact([*action.changes.clears])) * action.is_straight

    def _matching(self, patterns: set[str]) -> int:
        if ANY_TEXT in patterns:
            return self.states.unknown | self.states.unset
        partial = [each for each in patterns if ANY_TEXT in each]
        fitting = (slot for each in partial for slot in self.states.slots if re.fullmatch(each, slot))
        return self.states.mask([*exact([*patterns]), *fitting])

    def _read_by(self, step: FlowStep) -> int:
        responses = self.project.bot.responses
        names = [slot for name in self._responses(step) if name in responses for slot in responses[name].read]
        names += [slot for each, _ in step.branches if each for slot in mentioned(each.text)[0]]
        return self.states.mask([*names, *[step.name] * (step.kind == "collect")])

    def _find_needed(self) -> dict[FlowStep | None, int]:
        """By step, the slots that may yet be read. States that differ only in others are one."""
        needed: dict[FlowStep | None, int] = {}
        reads = {flow: union(self._reads[step] for step in flow.steps) for flow in self._orders}
        anywhere = in_several = 0
        for mask in reads.values():
            anywhere, in_several = anywhere | mask, in_several | anywhere & mask
        called = {name for flow in reads for name in flow.names("call")}
        for flow, order in self._orders.items():
            elsewhere = in_several | anywhere & ~reads[flow]
            needed[None] = elsewhere if flow.name in called else 0
            for step in order[::-1] * _MAX_ROUNDS:
                other = self.flows.get(step.name) if step.kind == "call" else None
                handed = self._touched[other] if other else elsewhere if step.kind == "link" else 0
                needed[step] = union(
                    [self._reads[step], handed, *(needed.get(to, 0) for _, to in step.branches)]
                )
        return needed | {None: anywhere}

    def _touched_by(self, flow: Flow) -> int:
        """The slots that it reads or changes. No other makes a difference to a call of it."""
        names = [slot.text for step in flow.steps for slot, _ in step.slots]
        reads = [self._reads[step] for step in flow.steps]
        changes = [
            mask for step in flow.steps for name in self._actions(step) for mask in self._effects(name)
        ]
        # A link hands on every slot, and an agent may set any.
        is_open = flow.names("link") or any(name not in self.flows for name in flow.names("call"))
        return union([self.states.mask(names), *reads, *changes, self._matching({ANY_TEXT}) * bool(is_open)])

    def _with_calls(self, own: Callable[[Flow], int]) -> dict[Flow, int]:
        """Each flow's mask, joined with those of the flows that it calls."""
        callees = {
            f: [self.flows[n] for n in f.names("call") if n in self.flows] for f in self.flows.values()
        }
        masks = {flow: own(flow) for flow in callees}
        for flow in _after_successors(callees, callees.__getitem__) * 2:  # twice, for calls in a circle
            masks[flow] |= union(masks[each] for each in callees[flow])
        return masks

    def _find_companions(self) -> dict[str, int]:
        """By slot, those that are set along with it. A test of `logged_in` then vouches for `user_name`."""
        groups = [exact([*action.changes.sets]) for action in self.project.custom_actions.values()]
        groups += [[*flow.persisted] for flow in self.flows.values()]
        companions: dict[str, int] = {}
        for group in groups:
            mask = self.states.mask(group)
            companions |= {slot: companions.get(slot, 0) | mask for slot in group}
        return companions

    def _starts(self) -> Iterator[tuple[Flow, int]]:
        """The flows that a user or Pro can start, each with its first state."""
        states, slots = self.states, self.project.bot.domain.slots
        by_nlu = (
            n
            for n in states.slots
            if any(e.get("type") not in _NOT_FROM_NLU for e in slot_mappings(slots[n]))
        )
        by_actions = (self._effects(name)[0] for name in self.project.custom_actions)
        lasting = union([states.mask(by_nlu), *by_actions, *self._persisted.values()])
        # A slot that nothing in the project sets may well be set through Rasa's HTTP API.
        lasting |= ~union(self._filled.values())
        state = states.initial | states.unknown & lasting & ~(states.unset * UNKNOWN)
        state = self._after_turn(self._after_action(state, SESSION_START))
        if opening := self.flows.get("pattern_session_start"):
            sets = self._with_calls(
                lambda flow: union(self._effects(n)[0] for step in flow.steps for n in self._actions(step))
            )
            # It may hand over to other flows, which are then the first of every conversation too.
            opened = _after_successors(
                [opening], lambda flow: [self.flows[n] for n in flow.names("link", "call") if n in self.flows]
            )
            state = states.doubting(state, union(sets[each] | self._persisted[each] for each in opened))
        for flow in self.flows.values():
            # A pattern interrupts any flow at any step.
            first: int | None = states.unknown if flow.name.startswith("pattern_") else state
            if flow.guard:
                first = self._split(first or 0, flow.guard)[0]
            if first is not None:
                yield flow, states.offering(first, self._offered[flow])

    def _walk_waiting(self) -> None:
        while self._waiting:
            self._run(*self._waiting.popleft(), depth=0)

    def _run(self, flow: Flow, state: int, depth: int) -> list[int]:
        """The states in which the flow may end."""
        touched, ends = self._touched[flow], self._ends[flow]
        start = self.states.forgetting(state, ~touched)
        if start not in ends and len(ends) >= _MAX_STARTS:
            start = self.states.unknown
        if start not in ends and depth < _MAX_DEPTH:
            ends[start] = None  # for a call of itself
            ends[start] = self._walk(flow, start, depth)
        found = ends.get(start)
        return [
            state & ~touched | end & touched for end in ([self.states.unknown] if found is None else found)
        ]

    def _walk(self, flow: Flow, start: int, depth: int) -> list[int]:
        held: dict[FlowStep | None, list[int]] = {flow.steps[0]: [start]}
        done: set[tuple[FlowStep, int]] = set()
        for _ in range(_MAX_ROUNDS):
            for step in self._orders[flow]:
                for before in [each for each in held.get(step, ()) if (step, each) not in done]:
                    done.add((step, before))
                    for after in self._step(flow, step, before, depth):
                        for target, state in self._branches(step, after):
                            self._add(
                                held.setdefault(target, []),
                                self.states.forgetting(state, ~self._needed[target]),
                            )
        return held.get(None, [])

    def _add(self, held: list[int], state: int) -> None:
        """Past the limit, the two with the fewest unset slots are joined, as they show the fewest faults."""
        if state not in held:
            held.append(state)
        if len(held) > _MAX_STATES:
            held.sort(key=lambda each: -(each & self.states.unset).bit_count())
            held.append(self.states.joined(held.pop(), held.pop()))

    def _branches(self, step: FlowStep, state: int) -> Iterator[tuple[FlowStep | None, int]]:
        for condition, target in step.branches:
            holds, fails = self._split(state, condition) if condition else (state, None)
            if holds is not None:
                yield target, holds
            if fails is None:
                return
            state = fails

    def _split(self, state: int, condition: Named) -> list[int | None]:
        tested = [(name, self.states.slots.get(name)) for name in mentioned(condition.text)[0]]
        outcomes = []
        for each in self.states.split(state, condition.text):
            for name, slot in tested:
                if each and slot and not each & slot.initial:
                    each = self.states.doubting(each, self._companions.get(name, 0))
            outcomes.append(each)
        return outcomes

    def _step(self, flow: Flow, step: FlowStep, state: int, depth: int) -> list[int]:
        states, other = self.states, self.flows.get(step.name)
        if step.kind == "call":
            return self._run(other, state, depth + 1) if other else [states.unknown]
        if step.kind == "link" and other:  # the flow ends first, and that resets its slots
            reset = self._filled[flow] & ~self._persisted[flow]
            self._waiting.append((other, state & ~reset | states.initial & reset))
        elif step.kind == "action":
            state = self._reach(Named(step.name, step.place), state)
        elif step.question:
            state = self._collect(flow, step, step.question, state)
        for name, value in step.slots:
            for slot in states.of([name.text]):
                state = slot.given(state, slot.unknown if step.kind == "tool" else slot.bits_of(value))
        return [state]

    def _collect(self, flow: Flow, step: FlowStep, question: Named, state: int) -> int:
        slot = self.states.slots.get(step.name)
        if step.always_asks or not slot or state & slot.null:
            state = self._reach(question, slot.given(state, slot.unset) if slot else state)
            state = self._reach(Named(f"action_ask_{step.name}", step.place), state)
            state = self._after_turn(self.states.offering(state, self._offered[flow]))
            state = slot.given(state, slot.answers) if slot else state
        for rejection in step.rejections:  # said before the answer is cleared
            self._reach(rejection, state)
        validated = self._reach(Named(f"validate_{step.name}", step.place), state)
        return (
            slot.given(validated, validated & slot.mask & ~slot.null or slot.answers) if slot else validated
        )

    def _reach(self, name: Named, state: int) -> int:
        if name.text in self.project.custom_actions or name.text in self.project.bot.responses:
            self.reached.setdefault(name, set()).add(state)
        if name.text == "action_restart":
            return self._after_action(self.states.initial, SESSION_START)
        if name.text in self.project.bot.domain.forms or ("{" in name.text and "utter" not in name.text):
            return self._after(state, self._effect_of(UNREAD))
        return self._after_action(state, name.text)

    def _after_turn(self, state: int) -> int:
        for name in self.project.every_turn_names:
            state = self._after_action(state, name)
        return state

    def _after_action(self, state: int, name: str) -> int:
        action = self.project.custom_actions.get(name)
        if action and action.is_straight and action.changes.resets_all:
            state = self.states.initial
        return self._after(state, self._effects(name))

    def _after(self, state: int, effect: tuple[int, int, int]) -> int:
        sets, may_clear, clears = effect
        state |= (self.states.unset & may_clear) * UNKNOWN
        return self.states.forgetting(state & ~clears | self.states.unset & clears, sets)


def _in_order(flow: Flow) -> list[FlowStep]:
    """Each step before those that it leads to, loops aside."""
    return _after_successors(flow.steps[:1], lambda step: [to for _, to in step.branches if to])[::-1]


def _after_successors(starts: Iterable[_Node], successors: Callable[[_Node], list[_Node]]) -> list[_Node]:
    """All that can be reached, in the order in which a depth-first search leaves them."""
    order: list[_Node] = []
    seen: set[_Node] = set()
    stack = [(each, False) for each in starts]
    while stack:
        node, is_leaving = stack.pop()
        if is_leaving:
            order.append(node)
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *((each, False) for each in successors(node))]
    return order
