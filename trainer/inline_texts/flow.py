"""Which assignments of a variable may be the latest one at each statement of its function."""

from collections import defaultdict
from collections.abc import Collection

import libcst as cst

from .scopes import last_name

_Latest = frozenset[cst.CSTNode]
_NONE: _Latest = frozenset()


def latest_writes(
    function: cst.FunctionDef, writes: Collection[cst.CSTNode], reads: Collection[cst.CSTNode]
) -> dict[cst.CSTNode, set[cst.CSTNode]]:
    """By write and by read. It may give too many, never too few."""
    flow = _Flow(set(writes), set(reads))
    flow.after(function.body, _NONE)
    return flow.before


def _opens_a_file(item: cst.WithItem) -> bool:
    return isinstance(item.item, cst.Call) and last_name(item.item.func) == "open"


class _Flow:
    def __init__(self, writes: set[cst.CSTNode], reads: set[cst.CSTNode]) -> None:
        self.writes, self.reads = writes, reads
        self.before: dict[cst.CSTNode, set[cst.CSTNode]] = defaultdict(set)
        self._passed: list[cst.CSTNode] = []
        self._breaks = self._continues = _NONE

    def after(self, node: cst.CSTNode | None, latest: _Latest) -> _Latest:
        if node is None or isinstance(node, cst.FunctionDef | cst.ClassDef):
            return latest
        if isinstance(node, cst.If):
            latest = self.after(node.test, latest)
            return self.after(node.body, latest) | self.after(node.orelse, latest)
        if isinstance(node, cst.Match):
            latest = self.after(node.subject, latest)
            return latest.union(*(self.after(case, latest) for case in node.cases))
        if isinstance(node, cst.For | cst.While):
            return self._loop(node, latest)
        if isinstance(node, cst.Try | cst.TryStar):
            return self._try(node, latest)
        start, first = len(self._passed), latest
        for child in node.children:
            latest = self.after(child, latest)
        if node in self.reads or node in self.writes:
            self.before[node] |= latest
        if node in self.writes:
            self._passed.append(node)
            return frozenset({node})
        if isinstance(node, cst.With) and not all(map(_opens_a_file, node.items)):  # it may swallow an error
            return first.union(self._passed[start:])
        if isinstance(node, cst.Break):
            self._breaks |= latest
        elif isinstance(node, cst.Continue):
            self._continues |= latest
        return _NONE if isinstance(node, cst.Break | cst.Continue | cst.Return | cst.Raise) else latest

    def _loop(self, loop: cst.For | cst.While, latest: _Latest) -> _Latest:
        outer = self._breaks, self._continues
        self._breaks = self._continues = _NONE
        head = loop.iter if isinstance(loop, cst.For) else loop.test
        while not (again := self.after(loop.body, self.after(head, latest)) | self._continues) <= latest:
            latest |= again
        breaks = self._breaks
        self._breaks, self._continues = outer
        return self.after(loop.orelse, latest) | breaks

    def _try(self, node: cst.Try | cst.TryStar, latest: _Latest) -> _Latest:
        start = len(self._passed)
        ended = self.after(node.body, latest)
        raised = latest.union(self._passed[start:])
        handled = [self.after(each, raised) for each in node.handlers]
        ended = self.after(node.orelse, ended).union(*handled)
        if node.finalbody:
            ended = self.after(node.finalbody, latest.union(self._passed[start:]))
            self._breaks |= ended
            self._continues |= ended
        return ended
