"""Which slots the events that a function returns may set or clear."""

import ast
from dataclasses import dataclass, field

from .source import ANY_TEXT, Function, Source, bindings, last_name

_NO_EFFECT = {
    "ActionExecuted", "ActionExecutionRejected", "ActiveLoop", "AgentUttered", "BotUttered",
    "ConversationPaused", "ConversationResumed", "Form", "LoopInterrupted", "ReminderCancelled",
    "ReminderScheduled", "SessionStarted", "StoryExported",
}  # fmt: skip
_ADDS_TO_A_LIST = ("append", "extend", "insert")


@dataclass
class SlotChanges:
    """Slots are given as regular expressions, so ANY_TEXT stands for what could not be read."""

    sets: set[str] = field(default_factory=set)
    clears: set[str] = field(default_factory=set)
    resets_all: bool = False
    is_exact: bool = True
    """False where a name may be any one of several."""

    def lose_track(self) -> None:
        self.sets.add(ANY_TEXT)
        self.clears.add(ANY_TEXT)


class EventReader:
    """Follows returned values back to their events. Whatever it does not understand may do anything."""

    def __init__(self, source: Source, methods: dict[str, Function]) -> None:
        self.source = source
        self.methods = methods
        self.changes = SlotChanges()
        self._seen: set[object] = set()

    def read(self, function: Function) -> None:
        if any(
            last_name(each) not in ("staticmethod", "classmethod") for each in function.node.decorator_list
        ):
            self.changes.lose_track()
        for node in function.nodes:
            if isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) and node.value:
                self._value(node.value, function)

    def callees(self, call: ast.Call, scope: Function) -> list[Function]:
        name = self.source.name_of(call.func, scope.path)
        if isinstance(call.func, ast.Attribute) and last_name(call.func.value) in ("self", "cls"):
            return [self.methods[name]] if name in self.methods else []
        everywhere = self.source.functions.get(name, [])
        here = [each for each in everywhere if each.path == scope.path]
        # A file's own top-level function hides its namesakes in other files.
        is_own = getattr(call.func, "id", "") == name and any(each.node.col_offset == 0 for each in here)
        return here if is_own else everywhere

    def _value(self, node: ast.expr | None, scope: Function) -> None:
        if node in self._seen or isinstance(node, ast.Constant):
            return
        self._seen.add(node or object())
        if isinstance(node, ast.Call):
            self._call(node, scope)
        elif isinstance(node, ast.Dict):
            self._dictionary(node, scope)
        elif (parts := _parts(node, scope)) is None:
            self.changes.lose_track()
        else:
            for part in parts:
                self._value(part, scope)

    def _call(self, call: ast.Call, scope: Function) -> None:
        name = self.source.name_of(call.func, scope.path)
        given = dict(zip(("key", "value"), call.args, strict=False)) | {k.arg: k.value for k in call.keywords}
        # After super(), the base may be Rasa's.
        is_inherited = isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Call)
        if name == "SlotSet":
            is_unpacked = None in given or any(isinstance(each, ast.Starred) for each in call.args)
            if is_unpacked:
                self.changes.lose_track()
            else:
                self._set(given.get("key"), given.get("value", ast.Constant(None)), scope)
        elif name in ("AllSlotsReset", "Restarted"):
            self.changes.clears.add(ANY_TEXT)
            self.changes.resets_all = True
        elif (callees := self.callees(call, scope)) and not is_inherited:
            for callee in callees:
                self.read(callee)
        elif name not in _NO_EFFECT and (name != "list" or call.args):
            self.changes.lose_track()

    def _dictionary(self, node: ast.Dict, scope: Function) -> None:
        """A validator's {slot: value}, or an event written out."""
        pairs = list(zip(node.keys, node.values, strict=True))
        named = {key.value: value for key, value in pairs if isinstance(key, ast.Constant)}
        if "event" not in named:
            for key, value in pairs:
                self._set(key, value, scope)
        elif self.source.texts(named["event"], scope) == ["slot"] and "value" in named:
            self._set(named.get("name"), named["value"], scope)
        else:
            self.changes.lose_track()

    def _set(self, slot: ast.expr | None, value: ast.expr, scope: Function) -> None:
        names = self.source.texts(slot, scope)
        self.changes.is_exact &= len(names) == 1
        if not (isinstance(value, ast.Constant) and value.value is None):
            self.changes.sets.update(names)
        if slot is None or any(isinstance(n, ast.Constant) and n.value is None for n in ast.walk(value)):
            self.changes.clears.update(names)


def _parts(node: ast.expr | None, scope: Function) -> list[ast.expr | None] | None:
    """The expressions whose events make up this one's. None where they cannot be listed."""
    if isinstance(node, ast.List | ast.Tuple):
        return [*node.elts]
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        return [node.elt]
    if isinstance(node, ast.Starred | ast.Await):
        return [node.value]
    if isinstance(node, ast.BinOp):
        return [node.left, node.right]
    if isinstance(node, ast.IfExp):
        return [node.body, node.orelse]
    if isinstance(node, ast.Name) and node.id not in scope.parameters and scope.binds(node.id):
        return _contents(node.id, scope)
    return None


def _contents(variable: str, scope: Function) -> list[ast.expr | None] | None:
    """All that goes into a local list. None if it is handed to code that might add more."""
    parts: list[ast.expr | None] = []
    explained: set[ast.AST] = set()
    for node in scope.nodes:
        if isinstance(node, ast.AugAssign) and last_name(node.target) == variable:
            parts.append(node.value)
            explained.add(node.target)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            if last_name(node.func.value) == variable and node.func.attr in _ADDS_TO_A_LIST:
                parts += node.args[-1:]
                explained.add(node.func.value)
        elif isinstance(node, ast.Return | ast.BinOp | ast.List | ast.Starred):
            explained.update(ast.iter_child_nodes(node))
    rest = [node for node in scope.nodes if node not in explained]
    if any(isinstance(n, ast.Name) and n.id == variable and isinstance(n.ctx, ast.Load) for n in rest):
        return None
    return parts + [value for name, value in bindings(rest) if name == variable]
