"""What each function of a Python file assigns, reads and says."""

from collections import defaultdict
from dataclasses import dataclass, field

import libcst as cst

Write = cst.Assign | cst.AnnAssign | cst.AugAssign
_SCOPES = (cst.FunctionDef, cst.ClassDef, cst.Lambda, cst.BaseComp)
_SENDERS = ("utter_message", "utter_button_message", "BotUttered")
_ENTRY_POINTS = ("run", "submit", "validate", "extract_")


@dataclass(eq=False)
class Scope:
    node: cst.CSTNode
    title: str
    """The name of its class, or else its own."""
    calls: list[cst.Call] = field(default_factory=list)
    """Those that send a message."""
    writes: dict[str, list[Write]] = field(default_factory=lambda: defaultdict(list))
    """By name, its statements of the forms `name = ...` and `name += ...`."""
    mentions: dict[str, list[cst.Name]] = field(default_factory=lambda: defaultdict(list))
    used_within: set[str] = field(default_factory=set)
    """The names that stand in its inner functions and comprehensions, which may run at any time."""
    bound_otherwise: set[str] = field(default_factory=set)
    may_be_caught: set[cst.CSTNode] = field(default_factory=set)
    """The calls and writes whose exceptions the bot's own code may handle."""

    def values_of(self, name: str) -> list[cst.BaseExpression]:
        """All that is assigned or added to a local name. Empty where that is not known."""
        is_plain = isinstance(self.node, cst.FunctionDef) and name not in self.bound_otherwise
        return [each.value for each in self.writes.get(name, ()) if each.value and is_plain]


def last_name(node: cst.CSTNode) -> str:
    """`c` for `a.b.c`; empty for anything but a name."""
    node = node.attr if isinstance(node, cst.Attribute) else node
    return node.value if isinstance(node, cst.Name) else ""


def nodes_in(node: cst.CSTNode) -> list[cst.CSTNode]:
    found = [node]
    for each in found:
        found += (
            each.children if not isinstance(each, cst.Name | cst.SimpleString | cst.SimpleWhitespace) else ()
        )
    return found


def names_in(node: cst.CSTNode) -> set[str]:
    return {each.value for each in nodes_in(node) if isinstance(each, cst.Name)}


def has_comment(node: cst.CSTNode) -> bool:
    return any(isinstance(each, cst.Comment) for each in nodes_in(node))


def target_of(node: cst.CSTNode) -> cst.Name | None:
    """The name that a Write sets."""
    target = None
    if isinstance(node, cst.Assign) and len(node.targets) == 1:
        target = node.targets[0].target
    elif (isinstance(node, cst.AnnAssign) and node.value) or (
        isinstance(node, cst.AugAssign) and isinstance(node.operator, cst.AddAssign)
    ):
        target = node.target
    return target if isinstance(target, cst.Name) else None


def scopes_in(module: cst.Module) -> list[Scope]:
    reader = _Reader(module)
    module.visit(reader)
    return reader.found


class _Reader(cst.CSTVisitor):
    def __init__(self, module: cst.Module) -> None:
        self.found = [Scope(module, "")]
        self._open = [self.found[0]]
        self._handlers = 0
        self._no_variables: set[cst.CSTNode | None] = set()

    def on_visit(self, node: cst.CSTNode) -> bool:
        scope = self._open[-1]
        if isinstance(node, cst.Name):
            if node not in self._no_variables:
                scope.mentions[node.value].append(node)
                for each in self._open[:-1]:
                    each.used_within.add(node.value)
        elif isinstance(node, cst.ComparisonTarget) and isinstance(node.comparator, cst.Call):
            self._no_variables.add(node.comparator.func)  # `"db" in locals()` reads no value
        elif isinstance(node, cst.Attribute | cst.Arg):
            self._no_variables.add(node.attr if isinstance(node, cst.Attribute) else node.keyword)
        elif isinstance(node, cst.Try | cst.TryStar | cst.With):
            self._handlers += 1
        elif isinstance(node, cst.Call) and last_name(node.func) in _SENDERS:
            scope.calls.append(node)
            self._note_handlers(node)
        elif isinstance(node, Write) and (target := target_of(node)):
            scope.writes[target.value].append(node)
            self._note_handlers(node)
        elif bound := _bound_by(node):
            for each in self._open:
                each.bound_otherwise |= bound
        if isinstance(node, _SCOPES):
            name = node.name.value if isinstance(node, cst.FunctionDef | cst.ClassDef) else ""
            scope.bound_otherwise.add(name)
            self._open.append(Scope(node, scope.title or name))
            self.found.append(self._open[-1])
        return True

    def on_leave(self, original_node: cst.CSTNode) -> None:
        if original_node is self._open[-1].node:
            self._open.pop()
        self._handlers -= isinstance(original_node, cst.Try | cst.TryStar | cst.With)

    def _note_handlers(self, node: cst.CSTNode) -> None:
        scope = self._open[-1]
        is_entry = isinstance(scope.node, cst.FunctionDef) and scope.node.name.value.startswith(_ENTRY_POINTS)
        if self._handlers or not is_entry:
            scope.may_be_caught.add(node)


def _bound_by(node: cst.CSTNode) -> set[str]:
    if isinstance(node, cst.Assign):
        return {name for each in node.targets for name in names_in(each)}
    if isinstance(node, cst.For | cst.CompFor | cst.NamedExpr | cst.AugAssign | cst.AnnAssign):
        return names_in(node.target)
    if isinstance(node, cst.Param):
        return {node.name.value}
    binds_all = isinstance(node, cst.AsName | cst.NameItem | cst.MatchPattern | cst.ImportAlias)
    return names_in(node) if binds_all else set()
