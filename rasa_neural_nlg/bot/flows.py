"""Reads Rasa Pro's flows, each as a graph of steps."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import Place, UserError
from .yaml_file import Mapping

_KINDS = ("action", "collect", "link", "call", "set_slots", "noop")


class Named(NamedTuple):
    """A name or a condition, and where it is written."""

    text: str
    place: Place


class Branch(NamedTuple):
    condition: Named | None
    target: "FlowStep | None"
    """None is the end of the flow."""


@dataclass(eq=False)
class FlowStep:
    kind: str
    """The key that marks it, such as `collect`. A call of an MCP tool is a `tool`."""
    name: str
    """Its action, its slot or its flow."""
    place: Place
    slots: tuple[tuple[Named, Any], ...] = ()
    """Those that it sets. A tool's values are not known."""
    question: Named | None = None
    rejections: tuple[Named, ...] = ()
    """The responses that turn down an answer."""
    always_asks: bool = False
    branches: list[Branch] = field(default_factory=list, repr=False)
    """The first whose condition holds is taken. The last has none."""


@dataclass(frozen=True, eq=False)
class Flow:
    name: str
    place: Place
    guard: Named | None
    steps: tuple[FlowStep, ...]
    """As written, with the nested ones."""
    persisted: frozenset[str]
    """The slots that keep their values when it ends."""

    def names(self, *kinds: str) -> list[str]:
        return [step.name for step in self.steps if step.kind in kinds]

    @property
    def filled(self) -> set[str]:
        """The slots that it collects or has under `set_slots`."""
        given = (slot.text for step in self.steps if step.kind == "set_slots" for slot, _ in step.slots)
        return {*self.names("collect"), *given}

    @property
    def conditions(self) -> list[Named]:
        tested = (branch.condition for step in self.steps for branch in step.branches)
        return [each for each in (self.guard, *tested) if each]


def read_flows(documents: Iterable[Mapping]) -> dict[str, Flow]:
    flows: dict[str, Flow] = {}
    for section in (document.section("flows") for document in documents):
        for name in section:
            if other := flows.get(str(name)):
                raise UserError(f"the flow {name} is also at {other.place}. Rename one.", section.at(name))
            flows[str(name)] = _FlowReader(str(name)).flow(section.section(name), section.at(name))
    return flows


def rejections(fields: Mapping) -> tuple[Named, ...]:
    """The responses under `rejections`, in a step or in a slot's `validation`."""
    return tuple(_named(each, "utter") for each in _mappings(fields, "rejections", "'if' and 'utter'"))


class _FlowReader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.steps: list[FlowStep] = []
        self.by_id: dict[str, FlowStep | None] = {"END": None}
        self.jumps: list[tuple[FlowStep, Named | None, Named | FlowStep]] = []
        self.persisted: set[str] = set()
        self.firsts: dict[int, FlowStep] = {}
        """By list of steps, as YAML's aliases can repeat one any number of times."""

    def flow(self, fields: Mapping, place: Place) -> Flow:
        self.by_id["START"] = self._sequence(fields, "steps", place)
        for step, condition, target in self.jumps:
            step.branches.append(
                Branch(condition, self._find(target) if isinstance(target, Named) else target)
            )
        self.persisted.update(str(slot) for slot, _ in fields.entries("persisted_slots"))
        guard = None if fields.get("if") is None else _condition(fields)
        return Flow(self.name, place, guard, tuple(self.steps), frozenset(self.persisted))

    def _find(self, target: Named) -> FlowStep | None:
        if target.text in self.by_id:
            return self.by_id[target.text]
        numbered = re.match(rf"{re.escape(self.name)}_(\d{{1,9}})_", target.text)  # the id that Pro gives
        if numbered and int(numbered[1]) < len(self.steps):
            return self.steps[int(numbered[1])]
        problem = f"no step of the flow {self.name} has the id '{target.text}'"
        raise UserError(f"{problem}. Give a step that id, or write END.", target.place)

    def _sequence(self, parent: Mapping, key: str, place: Place) -> FlowStep:
        """Reads the steps under `key`, and returns the first."""
        if not parent.get(key):
            raise UserError(f"the flow {self.name} needs at least one step under '{key}'.", place)
        identity = id(parent[key])
        if identity in self.firsts:
            return self.firsts[identity]
        waiting = None
        for fields in _mappings(parent, key, "a key, such as 'action' or 'collect'"):
            step = self._add(fields)
            self.firsts.setdefault(identity, step)
            if waiting:
                waiting.branches.append(Branch(None, step))
            waiting = None if fields.get("next") or step.kind == "link" else step
            if fields.get("next"):
                self._read_next(step, fields)
        if waiting and key != "steps":
            raise UserError(
                "the last step of a branch needs a 'next'. Add a step's id, or END.", waiting.place
            )
        if waiting:
            waiting.branches.append(Branch(None, None))
        return self.firsts[identity]

    def _add(self, fields: Mapping) -> FlowStep:
        step = _step(fields)
        self.steps.append(step)
        if fields.get("reset_after_flow_ends") is False:
            self.persisted.add(step.name)
        if "id" in fields:
            name, place = _named(fields, "id")
            if name in self.by_id or name == "START":
                raise UserError(f"the id '{name}' is taken in the flow {self.name}. Choose another.", place)
            self.by_id[name] = step
        return step

    def _read_next(self, step: FlowStep, fields: Mapping) -> None:
        if step.kind == "link":
            raise UserError("a link ends its flow. Remove 'next', or use 'call'.", fields.at("next"))
        if not isinstance(fields["next"], list):
            self.jumps.append((step, None, _named(fields, "next")))
            return
        needed, otherwise = "'if' and 'then', or 'else'", []
        for branch in _mappings(fields, "next", needed):
            keys = branch.keys() & {"if", "then", "else"}
            if keys == {"if", "then"}:
                self.jumps.append((step, _condition(branch), self._target(branch, "then")))
            elif keys == {"else"}:
                otherwise.append(self._target(branch, "else"))
            else:
                raise UserError(f"each entry of 'next' needs {needed}. Start each with '- '.", branch.place)
        if not otherwise:
            raise UserError(
                "these branches need an 'else'. Add '- else: END', or a step's id.", fields.at("next")
            )
        self.jumps.append((step, None, otherwise[0]))

    def _target(self, branch: Mapping, key: str) -> Named | FlowStep:
        if isinstance(branch[key], str | int):
            return _named(branch, key)
        return self._sequence(branch, key, branch.at(key))


def _step(fields: Mapping) -> FlowStep:
    kinds = [kind for kind in _KINDS if kind in fields]
    if len(kinds) != 1:
        raise UserError(f"a step needs just one of {', '.join(_KINDS)}. Start each with '- '.", fields.place)
    kind, place = kinds[0], fields.at(kinds[0])
    step = FlowStep(kind, "" if kind in ("set_slots", "noop") else _named(fields, kind).text, place)
    if kind == "collect":
        step.question = (
            _named(fields, "utter") if "utter" in fields else Named(f"utter_ask_{step.name}", place)
        )
        step.rejections = rejections(fields)
        step.always_asks = fields.get("ask_before_filling") is True
    elif kind == "set_slots":
        pairs = _mappings(fields, kind, "a slot and its value, as in '- amount: null'")
        step.slots = tuple((Named(str(slot), each.at(slot)), each[slot]) for each in pairs for slot in each)
    elif kind == "call" and "mcp_server" in fields:
        outputs = _mappings(fields.section("mapping"), "output", "'slot' and 'value'")
        step.kind, step.slots = "tool", tuple((_named(each, "slot"), None) for each in outputs)
    return step


def _mappings(fields: Mapping, key: str, needed: str) -> Iterator[Mapping]:
    for entry, place in fields.entries(key):
        if not isinstance(entry, Mapping):
            raise UserError(f"each entry of '{key}' needs {needed}.", place)
        yield entry


def _named(fields: Mapping, key: str) -> Named:
    if not isinstance(fields.get(key), str | int) or fields[key] == "":
        hint = " For branches, start each with '- '." if key == "next" else ""
        raise UserError(f"'{key}' needs one name after it.{hint}", fields.at(key))
    return Named(str(fields[key]), fields.at(key))


def _condition(fields: Mapping) -> Named:
    if not isinstance(fields["if"], str | bool):
        raise UserError("'if' needs a condition, such as slots.amount > 0.", fields.at("if"))
    return Named(str(fields["if"]), fields.at("if"))
