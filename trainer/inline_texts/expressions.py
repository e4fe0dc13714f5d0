"""Reads an expression that builds a text as its words and the values between them."""

import ast
import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby

import libcst as cst

from .scopes import Scope, last_name, names_in, nodes_in

_GIVEN_BY_BUILTINS = {"str": str, "repr": str, "len": int, "int": int}
_HARMLESS_CALLS = frozenset({
    *_GIVEN_BY_BUILTINS, "abs", "capitalize", "float", "get", "get_slot", "isoformat", "join", "lower", "max",
    "min", "round", "strftime", "strip", "title", "upper",
})  # fmt: skip
_PERCENT = re.compile(r"%(?:\((\w+)\))?([-+ #0]*\d*(?:\.\d+)?[diouxXeEfFgGcrsa%])?")
_MOST_STEPS = 3
code_of = cst.Module([]).code_for_node


class Unmovable(Exception):
    """Says why a text stays in the code."""


@dataclass(frozen=True)
class Value:
    source: cst.BaseExpression
    passed: cst.BaseExpression
    """Gives what the text showed, as a string or an integer. JSON would change or refuse other types."""
    groups_digits: bool = False
    """Whether `source` is an integer that was shown as 1,234."""
    may_be_empty: bool = False
    name: str = ""


Parts = list[str | Value]


def joined(parts: Iterable[str | Value]) -> Parts:
    """With neighbouring words as one string."""
    result: Parts = []
    for is_text, group in groupby(filter(None, parts), lambda part: isinstance(part, str)):
        run = list(group)
        result += ["".join(map(str, run))] if is_text else run
    return result


def has_words(parts: Parts) -> bool:
    return any(isinstance(part, str) and any(map(str.isalpha, part)) for part in parts)


def may_have_effects(node: cst.CSTNode) -> bool:
    return any(
        isinstance(each, cst.Await | cst.NamedExpr | cst.Yield)
        or (isinstance(each, cst.Call) and last_name(each.func) not in _HARMLESS_CALLS)
        for each in nodes_in(node)
    )


def literal(node: cst.CSTNode) -> str | None:
    is_string = isinstance(node, cst.SimpleString | cst.ConcatenatedString)
    return text if is_string and isinstance(text := node.evaluated_value, str) else None  # type: ignore[attr-defined]


def operands(node: cst.BaseExpression) -> list[cst.BaseExpression]:
    """Those of `a + b + c`."""
    later = []
    while isinstance(node, cst.BinaryOperation) and isinstance(node.operator, cst.Add):
        later.append(node.right)
        node = node.left
    return [node, *reversed(later)]


@dataclass(frozen=True)
class Reader:
    scope: Scope
    may_be_caught: bool
    """Whether a handler may rely on the TypeError of `"Hi " + None`."""

    def parts(self, *nodes: cst.BaseExpression) -> Parts:
        """Those of the expressions, added up. One that is no visible text is a single value."""
        return joined(part for node in nodes for part in self._parts(node))

    def _parts(self, node: cst.BaseExpression) -> Parts:
        if (text := literal(node)) is not None:
            return [text]
        if isinstance(node, cst.ConcatenatedString):
            return self.parts(node.left, node.right)
        if isinstance(node, cst.FormattedString):
            return [self._piece(node, piece) for piece in node.parts]
        if isinstance(node, cst.BinaryOperation):
            if isinstance(node.operator, cst.Add):
                return self.parts(*operands(node))
            if isinstance(node.operator, cst.Modulo) and (text := literal(node.left)) is not None:
                return self._percent(text, node.right)
        if isinstance(node, cst.Call) and (parts := self._call(node)) is not None:
            return parts
        if self.may_be_caught and self._type_of(node) is not str:
            return [self._value(node, cst.BinaryOperation(cst.SimpleString('""'), cst.Add(), _atom(node)))]
        return [self._value(node, node)]

    def _call(self, call: cst.Call) -> Parts | None:
        name, only = last_name(call.func), call.args[0].value if len(call.args) == 1 else None
        if isinstance(call.func, cst.Name):
            return parts if name == "str" and only and has_words(parts := self.parts(only)) else None
        if not isinstance(call.func, cst.Attribute) or (text := literal(call.func.value)) is None:
            return None
        if name == "format":
            return self._format(text, call.args)
        if name == "join" and isinstance(only, cst.List | cst.Tuple) and not _is_unpacked(only):
            return [part for each in only.elements for part in (text, *self.parts(each.value))][1:]
        return None

    def _piece(self, whole: cst.FormattedString, piece: cst.BaseFormattedStringContent) -> str | Value:
        if isinstance(piece, cst.FormattedStringText):
            # The space keeps a last quote or backslash from touching the closing quote.
            written = f"{whole.start.lower().replace('f', '')}{piece.value} {whole.end}"
            return ast.literal_eval(written)[:-1].replace("{{", "{").replace("}}", "}")
        assert isinstance(piece, cst.FormattedStringExpression)
        alone = cst.FormattedString([piece], whole.start, whole.end)
        spec = "".join(map(code_of, piece.format_spec or ()))
        if piece.equal or re.search(r"[{\\]", spec):
            return self._value(piece.expression, alone)
        return self._field(piece.expression, piece.conversion, spec, alone)

    def _field(
        self, node: cst.BaseExpression, conversion: str | None, spec: str, otherwise: cst.BaseExpression
    ) -> Value:
        """`otherwise` is for what a plain f-string cannot hold before Python 3.12."""
        kind = self._type_of(node)
        if kind and not spec and conversion in (None, "s"):
            return self._value(node, node)
        inner = code_of(node) + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        quotes = [quote for quote in "\"'" if quote not in inner]
        is_simple = quotes and inner.isprintable() and not re.search(r"[\\#{]|lambda", inner)
        passed = cst.parse_expression(f"f{quotes[0]}{{{inner}}}{quotes[0]}") if is_simple else otherwise
        groups_digits = kind is int and not conversion and spec in (",", ",d")
        return replace(self._value(node, passed), groups_digits=groups_digits)

    def _format(self, template: str, arguments: Sequence[cst.Arg]) -> Parts:
        if any(each.star for each in arguments):
            raise Unmovable("its values are unpacked with * or **")
        given = {
            each.keyword.value if each.keyword else str(at): each.value for at, each in enumerate(arguments)
        }
        parts: Parts = []
        numbers = count()
        try:
            for text, field, spec, conversion in string.Formatter().parse(template):
                parts.append(text)
                if field is None:
                    continue
                if "{" in (spec := spec or "") or conversion not in (None, "r", "s", "a"):
                    raise Unmovable("a field's format is not plain to see")
                key, path = re.findall(r"([^.\[]*)(.*)", field)[0]
                node = given[key or str(next(numbers))]
                alone = f"{{0{path}{'!' + conversion if conversion else ''}{':' * bool(spec)}{spec}}}"
                call = cst.Call(cst.parse_expression(f"{alone!r}.format"), [cst.Arg(node)])
                parts.append(self._value(node, call) if path else self._field(node, conversion, spec, call))
        except (KeyError, ValueError):
            raise Unmovable("its fields and its values do not match") from None
        return self._in_order(parts, list(given.values()))

    def _percent(self, template: str, right: cst.BaseExpression) -> Parts:
        given: dict[str | None, cst.BaseExpression] = {"0": right}
        if isinstance(right, cst.Tuple | cst.Dict) and _is_unpacked(right):
            raise Unmovable("its values are unpacked with * or **")
        if isinstance(right, cst.Tuple):
            given = {str(at): each.value for at, each in enumerate(right.elements)}
        elif isinstance(right, cst.Dict):
            given = {literal(each.key): each.value for each in right.elements}  # type: ignore[attr-defined]
        parts: Parts = []
        numbers, (first, *rest) = count(), _PERCENT.split(template)
        for key, spec, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if spec == "%":
                parts.append("%" + text)
                continue
            if not spec or (node := given.get(key or str(next(numbers)))) is None:
                raise Unmovable("the values after its % are not plain to see")
            # A lone name after % may hold a tuple, and so keeps its %.
            operand = _atom(node) if node is right or spec != "s" else cst.Tuple([cst.Element(node)])
            alone = cst.BinaryOperation(cst.SimpleString(f'"%{spec}"'), cst.Modulo(), operand)
            kind = self._type_of(node)
            is_plain = (spec == "s" and (kind or node is not right)) or (spec == "d" and kind is int)
            parts += [self._field(node, "s", "", alone) if is_plain else self._value(node, alone), text]
        return self._in_order([first, *parts], list(given.values()))

    def _in_order(self, parts: Parts, given: list[cst.BaseExpression]) -> Parts:
        """Python works out all of `given` first. The arguments are worked out and written one by one."""
        changing = [at for at, node in enumerate(given) if may_have_effects(node)]
        if changing and [part.source for part in parts if isinstance(part, Value)] != given:
            raise Unmovable("its values call functions, which would run in another order or number")
        for at, node in enumerate(given[: max(changing, default=0)]):
            is_changeable = isinstance(node, cst.Name) and not self._type_of(node)
            if is_changeable and any(last_name(node) in names_in(given[n]) for n in changing if n > at):
                raise Unmovable("a call among its values may change an earlier one")
        return parts

    def _value(self, source: cst.BaseExpression, passed: cst.BaseExpression) -> Value:
        return Value(source, passed, may_be_empty=self._may_be_empty(source))

    def _may_be_empty(self, node: cst.BaseExpression, steps: int = 0) -> bool:
        """Whether the code itself gives it a blank text in some case."""
        if (text := literal(node)) is not None:
            return not text.strip()
        choices = self._choices(node)
        if isinstance(node, cst.Call) and last_name(node.func) in ("get", "str"):
            choices = [each.value for each in node.args[-1:]]
        return steps < _MOST_STEPS and any(self._may_be_empty(each, steps + 1) for each in choices)

    def _choices(self, node: cst.BaseExpression) -> Sequence[cst.BaseExpression]:
        if isinstance(node, cst.IfExp):
            return node.body, node.orelse
        if isinstance(node, cst.BooleanOperation):
            return node.left, node.right
        return self.scope.values_of(node.value) if isinstance(node, cst.Name) else ()

    def _type_of(self, node: cst.BaseExpression, steps: int = 0) -> type | None:
        """`str` or `int` where the code shows it."""
        if isinstance(node, cst.FormattedString) or literal(node) is not None:
            return str
        if isinstance(node, cst.Call):
            if isinstance(node.func, cst.Attribute):
                is_of_text = literal(node.func.value) is not None and last_name(node.func) in (
                    "join",
                    "format",
                )
                return str if is_of_text else None
            return _GIVEN_BY_BUILTINS.get(last_name(node.func))
        choices = self._choices(node)
        if isinstance(node, cst.BinaryOperation) and isinstance(node.operator, cst.Add | cst.Subtract):
            choices = node.left, node.right
        kinds = {self._type_of(each, steps + 1) for each in choices} if steps < _MOST_STEPS else set()
        return int if isinstance(node, cst.Integer) else kinds.pop() if len(kinds) == 1 else None


def _is_unpacked(node: cst.List | cst.Tuple | cst.Dict) -> bool:
    return any(isinstance(each, cst.StarredElement | cst.StarredDictElement) for each in node.elements)


def _atom(node: cst.BaseExpression) -> cst.BaseExpression:
    is_atom = node.lpar or isinstance(node, cst.Name | cst.Attribute | cst.Subscript | cst.Call)
    return node if is_atom else parenthesized(node)


def parenthesized(node: cst.BaseExpression) -> cst.BaseExpression:
    return node.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
