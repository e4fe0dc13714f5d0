"""Sorts the statements that build a text in one variable, with `=` and `+=`, by what each can become."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import libcst as cst

from .expressions import literal, operands
from .flow import latest_writes
from .scopes import Write, target_of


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


def step_of(write: Write) -> Step:
    assert write.value
    first, *others = operands(write.value)
    if isinstance(write, cst.Assign) and others and first.deep_equals(target_of(write) or write):
        return Step(write, others, is_append=True)
    return Step(write, [write.value], isinstance(write, cst.AugAssign))


def chains(function: cst.FunctionDef, steps: list[Step], calls: list[cst.Call]) -> Iterator[list[Step]]:
    """The groups of steps that add to each other, each in the order of the source."""
    if any(step.is_append for step in steps):
        _link(function, steps, calls)
    order = {step: at for at, step in enumerate(steps)}
    seen: set[Step] = set()
    for first in (step for step in steps if step not in seen):
        chain = [first]
        seen.add(first)
        for step in chain:
            chain += (new := set(step.before + step.after) - seen)
            seen |= new
        chain.sort(key=order.__getitem__)
        _find_bases(chain, order)
        yield chain


def _link(function: cst.FunctionDef, steps: list[Step], calls: list[cst.Call]) -> None:
    by_write: dict[cst.CSTNode, Step] = {step.write: step for step in steps}
    latest = latest_writes(function, by_write, calls)
    for step in (each for each in steps if each.is_append):
        before = [by_write[write] for write in latest[step.write]]
        if before and all(
            isinstance(each.write, cst.Assign) and literal(each.write.value) == "" for each in before
        ):
            step.is_append = False
            continue
        step.before = before
        for each in before:
            each.after.append(step)
    sent = set().union(*(latest[call] for call in calls))
    for step in steps:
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
