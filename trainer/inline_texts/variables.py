"""Sorts the statements that build texts in one variable, with `=` and `+=`, by what each can become."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import libcst as cst

from .expressions import literal, operands
from .flow import latest_writes
from .scopes import Scope, Write, target_of


@dataclass(eq=False)
class Step:
    """One statement that sets the variable or adds to it."""

    write: Write
    added: Sequence[cst.BaseExpression]
    is_append: bool
    before: list["Step"] = field(default_factory=list)
    """Those that it may add to."""
    after: list["Step"] = field(default_factory=list)
    is_sent: bool = False
    """Whether the text may be sent as this statement leaves it."""
    base: "Step | None" = None
    """For an append, the step whose text it is certain to go on from."""

    @property
    def is_rest(self) -> bool:
        """Whether it adds to one of several texts, or many times. All such go into one last argument."""
        return self.is_append and self.base is None

    @property
    def has_rest(self) -> bool:
        return not self.is_rest and any(each.is_rest for each in self.after)


class Use(NamedTuple):
    """One of the jobs that a variable has: calls, and all the statements whose texts they may send."""

    calls: list[cst.Call]
    chains: list[list[Step]]
    """The groups of steps that add to each other, each in the order of the source."""
    other_reads: list[cst.Name]


def uses_of(scope: Scope, name: str, calls: Mapping[cst.Call, cst.Arg]) -> Iterator[Use]:
    assert isinstance(scope.node, cst.FunctionDef)
    steps: dict[cst.CSTNode, Step] = {write: _step(write) for write in scope.writes[name]}
    known: set[cst.CSTNode | None] = {text.value for text in calls.values()}
    for step in steps.values():
        known |= {target_of(step.write), _reread(step.write)}
    reads = [each for each in scope.mentions[name] if each not in known]
    latest = latest_writes(scope.node, steps, [*calls, *reads])
    links: dict[cst.CSTNode, set[cst.CSTNode]] = {node: latest[node] for node in [*calls, *reads]}
    links |= {write: latest[write] if step.is_append else set() for write, step in steps.items()}
    _link(steps, latest, set().union(*(latest[call] for call in calls)))
    order = {step: at for at, step in enumerate(steps.values())}
    for group in _groups(links):
        own_calls = [each for each in group if isinstance(each, cst.Call)]
        writes = {each: [step.write for step in steps[each].before] for each in group if each in steps}
        chains = [[steps[write] for write in chain] for chain in _groups(writes)]
        for chain in chains:
            _find_bases(chain, order)
        yield Use(own_calls, chains, [each for each in group if isinstance(each, cst.Name)])


def _reread(write: Write) -> cst.BaseExpression | None:
    """The second `text` of `text = text + ...`."""
    first, *others = operands(write.value) if isinstance(write, cst.Assign) else [None]
    return first if first and others and first.deep_equals(target_of(write) or write) else None


def _step(write: Write) -> Step:
    assert write.value
    if _reread(write):
        return Step(write, operands(write.value)[1:], is_append=True)
    return Step(write, [write.value], isinstance(write, cst.AugAssign))


def _groups(links: Mapping[Any, Iterable[cst.CSTNode]]) -> list[list[cst.CSTNode]]:
    """The keys that are linked, however distantly, in their order."""
    neighbours = defaultdict(set)
    for node, others in links.items():
        for other in others:
            neighbours[node].add(other)
            neighbours[other].add(node)
    first_of: dict[cst.CSTNode, cst.CSTNode] = {}
    groups = defaultdict(list)
    for node in links:
        reached = [] if node in first_of else [node]
        for each in reached:
            new = [other for other in (each, *neighbours[each]) if other not in first_of]
            first_of |= dict.fromkeys(new, node)
            reached += [other for other in new if other is not each]
        groups[first_of[node]].append(node)
    return list(groups.values())


def _link(
    steps: dict[cst.CSTNode, Step], latest: dict[cst.CSTNode, set[cst.CSTNode]], sent: set[cst.CSTNode]
) -> None:
    for step in (each for each in steps.values() if each.is_append):
        before = [steps[write] for write in latest[step.write]]
        if before and all(isinstance(e.write, cst.Assign) and literal(e.write.value) == "" for e in before):
            step.is_append = False
            continue
        step.before = before
        for each in before:
            each.after.append(step)
    for step in steps.values():
        step.is_sent = step.write in sent or not step.after


def _find_bases(chain: list[Step], order: dict[Step, int]) -> None:
    for step in chain:
        if len(step.before) == 1 and order[only := step.before[0]] < order[step] and not only.is_rest:
            step.base = only
    # A last sentence may follow the rest, if one text leads to both.
    heads = [step for step in chain if step.has_rest]
    for step in chain if len(heads) == 1 else ():
        if step.is_rest and not step.after and any(each.is_rest for each in step.before):
            step.base = heads[0] if order[heads[0]] < order[step] else None
    if any(step.is_rest and step.is_sent for step in chain):
        for step in heads:
            step.is_sent = True
