"""The Python files of a bot's actions, parsed and indexed. None of it is ever run."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..bot.folders import files_under
from ..errors import Place
from .findings import Finding

ANY_TEXT = ".*"
_MAX_DEPTH = 6
_MAX_TEXTS = 64
Definition = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True, eq=False)
class Function:
    node: Definition
    path: Path

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for statement in self.node.body for node in ast.walk(statement)]

    @cached_property
    def parameters(self) -> frozenset[str]:
        return frozenset(node.arg for node in ast.walk(self.node) if isinstance(node, ast.arg))

    def binds(self, name: str) -> bool:
        return any(name == bound for bound, _ in bindings(self.nodes))


@dataclass(frozen=True, eq=False)
class Class:
    node: ast.ClassDef
    methods: dict[str, Function]


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c`; empty for anything but a name."""
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def bindings(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.expr | None]]:
    """Each name that is given a value, with None where that value is not plain to see."""
    plain: dict[ast.AST, ast.expr] = {}
    for node in nodes:
        if isinstance(node, ast.Assign):
            plain |= dict.fromkeys(node.targets, node.value)
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
            plain[node.target] = node.value
        elif isinstance(node, ast.For | ast.comprehension):
            plain[node.target] = ast.Starred(node.iter)  # any one of its items
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield last_name(node), plain.get(node)


class Source:
    """Names are matched across files without following imports, so a lookup may give too much, never less."""

    def __init__(self, folder: Path) -> None:
        self.functions: dict[str, list[Function]] = defaultdict(list)
        self.classes: dict[str, list[Class]] = defaultdict(list)
        self.modules: dict[Path, list[ast.AST]] = {}
        self.unreadable: list[Finding] = []
        self._aliases: dict[tuple[Path, str], str] = {}
        self._values: dict[str, list[ast.expr | None]] = defaultdict(list)
        for path in [folder / "actions.py", *files_under(folder / "actions", ".py")]:
            inner = path.relative_to(folder).parts
            if path.is_file() and not any(re.match(r"\.|(?:tests?|venv|site-packages)$", p) for p in inner):
                self._read(path)

    def _read(self, path: Path) -> None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # such as a bad escape in the author's regex
                nodes = list(ast.walk(ast.parse(path.read_bytes())))
        except (SyntaxError, ValueError, RecursionError) as error:
            problem = f"this Python cannot parse the file ({getattr(error, 'msg', error)})"
            place = Place(path, getattr(error, "lineno", None))
            self.unreadable.append(Finding(place, f"{problem}, so its actions go unchecked. Fix the syntax."))
            return
        self.modules[path] = nodes
        functions = {node: Function(node, path) for node in nodes if isinstance(node, Definition)}
        for function in functions.values():
            self.functions[function.node.name].append(function)
        for node in nodes:
            if isinstance(node, ast.ClassDef):
                methods = {each.name: functions[each] for each in node.body if isinstance(each, Definition)}
                self.classes[node.name].append(Class(node, methods))
            elif isinstance(node, ast.alias) and node.asname:
                self._aliases[path, node.asname] = node.name
        local = {node for each in functions.values() for node in each.nodes if isinstance(node, ast.Name)}
        for name, value in bindings([node for node in nodes if node not in local]):
            self._values[name].append(value)

    def name_of(self, node: ast.AST, path: Path) -> str:
        """The name under which it was defined, whatever it was imported as."""
        return self._aliases.get((path, last_name(node)), last_name(node))

    def lineage(self, start: Class) -> tuple[list[Class], set[str]]:
        """The class and its bases in these files, and the names of the bases from elsewhere."""
        found, outside = [start], set()
        for each in found:
            for base in each.node.bases:
                own = [other for other in self.classes.get(last_name(base), ()) if other is not each]
                found += [other for other in own if other not in found]
                if not own:
                    outside.add(last_name(base))
        return found, outside

    def texts(self, node: ast.expr | None, scope: Function | None, depth: int = 0) -> list[str]:
        """Regular expressions for all the strings that the expression may be."""
        if node is None or depth > _MAX_DEPTH:
            return [ANY_TEXT]
        if isinstance(node, ast.Constant):
            return [] if node.value is None else [re.escape(str(node.value))]
        if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)):
            found = [""]
            for part in node.values if isinstance(node, ast.JoinedStr) else (node.left, node.right):
                found = [start + end for start in found for end in self.texts(part, scope, depth + 1)]
                if len(found) > _MAX_TEXTS:
                    return [ANY_TEXT]
            return [re.sub(r"(?:\.\*)+", ANY_TEXT, text) for text in found]
        choices = self._choices(node, scope)
        return list(dict.fromkeys(text for each in choices for text in self.texts(each, scope, depth + 1)))

    def _choices(self, node: ast.expr, scope: Function | None) -> list[ast.expr | None]:
        if isinstance(node, ast.IfExp):
            return [node.body, node.orelse]
        if isinstance(node, ast.FormattedValue) and not node.format_spec:
            return [node.value]
        if isinstance(node, ast.Starred):  # a list might have been added to since
            is_written_out = isinstance(node.value, ast.Tuple | ast.List | ast.Set)
            groups = [node.value] if is_written_out else self._choices(node.value, scope)
            if all(isinstance(group, ast.Tuple) or is_written_out for group in groups):
                return [item for group in groups for item in getattr(group, "elts", ())]
            return [None]
        if isinstance(node, ast.Name) and scope:
            if node.id in scope.parameters:
                return [None]
            if scope.binds(node.id):
                return [value for name, value in bindings(scope.nodes) if name == node.id]
        if isinstance(node, ast.Attribute) and node.attr == "value" and isinstance(node.value, ast.Attribute):
            return [node.value]  # a member of an Enum
        if isinstance(node, ast.Attribute) and not self._is_own(node.value):
            return [None]
        return self._values.get(last_name(node)) or [None]

    def _is_own(self, owner: ast.expr) -> bool:
        """Whether the attributes of `owner` are defined in these files."""
        name = last_name(owner)
        return name in ("self", "cls") or name in self.classes or name in self._module_names

    @cached_property
    def _module_names(self) -> set[str]:
        return {path.stem for path in self.modules}


class Patterns:
    """Results of `Source.texts`. Most are known in full, and those are looked up rather than tried."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._whole = set(patterns)
        self._open = [pattern for pattern in self._whole if ANY_TEXT in pattern]

    def names(self, name: str) -> bool:
        """Whether one of them is just that name."""
        return re.escape(name) in self._whole

    def __contains__(self, name: str) -> bool:
        return self.names(name) or any(re.fullmatch(each, name) for each in self._open)


def exact(patterns: list[str]) -> list[str]:
    """The strings among the results of `Source.texts` that are known in full."""
    return [re.sub(r"\\(.)", r"\1", pattern) for pattern in patterns if ANY_TEXT not in pattern]
