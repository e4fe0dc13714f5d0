"""Rasa Pro's string conditions: Jinja first, then the language of the pypred package, over `slots`."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from .jinja import JinjaError, render_jinja

_Expression = Callable[[Mapping[str, object]], Any]
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_TOKEN = re.compile(rf"""\s+|#.*|({_NUMBER.pattern}|[\w.:;\0-]+|"[^"]*"|'[^']*'|[<>!=]=|\S)""")
_ESCAPED = re.compile("\0([0-9a-f]{6})")
_JINJA = re.compile(r"\{[{%#]")
_MAX_LENGTH = 10_000


class _Nothing:
    """`undefined`, which an unknown name is too, and `empty`. Only the second equals "" and []."""

    def __bool__(self) -> bool:
        return False


_UNDEFINED, _EMPTY = _Nothing(), _Nothing()
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": _UNDEFINED, "empty": _EMPTY}


def _equal(left: Any, right: Any) -> bool:
    for one, other in ((left, right), (right, left)):
        if isinstance(one, _Nothing):
            return isinstance(other, _Nothing) or (one is _EMPTY and other in ("", [], {}, set()))
        if isinstance(one, set) and isinstance(other, list):
            return one == set(other)
    return left == right


def _unequal(left: Any, right: Any) -> bool:
    # In pypred an unknown name is `empty`, and yet also `is not empty`.
    return right is not _UNDEFINED if left is _UNDEFINED else not _equal(left, right)


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda a, b: not (isinstance(a, _Nothing) or isinstance(b, _Nothing)) and compare(a, b)


_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "=": _equal,
    "==": _equal,
    "is": _equal,
    "!=": _unequal,
    "<": _ordered(operator.lt),
    "<=": _ordered(operator.le),
    ">": _ordered(operator.gt),
    ">=": _ordered(operator.ge),
    "contains": lambda left, right: hasattr(left, "__contains__") and right in left,
}
_KEYWORDS = {*_CONSTANTS, *_OPERATORS, "and", "or", "not", "matches"}


def predicate_holds(condition: str, slots: Mapping[str, object]) -> bool:
    """As in Pro, any error counts as false."""
    document = {"slots": slots}
    try:
        if not _JINJA.search(condition):
            return bool(_parse_written(condition)(document))
        wording, printed = render_jinja(condition, document)
        if sum(len(str(value)) for value in printed.values()) > _MAX_LENGTH:
            return False
        return bool(_parse(wording.interleave(map(_escaped, printed.values())))(document))
    except (JinjaError, ValueError, TypeError, IndexError, RecursionError, re.error):
        return False


def mentioned(condition: str) -> tuple[list[str], list[Any]]:
    """The slots that a condition names, and its constants."""
    slots = dict.fromkeys(re.findall(r"\bslots\.([\w-]+)", condition))
    tokens = _tokens(condition)
    texts = [token[1:-1] for token in tokens if token[0] in "\"'" and "{" not in token]
    return list(slots), texts + [float(token) for token in tokens if _NUMBER.fullmatch(token)]


def is_well_formed(condition: str) -> bool:
    """One with Jinja gets the benefit of the doubt."""
    try:
        return bool(_JINJA.search(condition) or _parse_written(condition))
    except (ValueError, IndexError, RecursionError, re.error):
        return False


def is_readable(condition: str) -> bool:
    """Whether the slots alone decide it."""
    uses_context = any(token.startswith("context.") for token in _tokens(condition))
    return is_well_formed(condition) and not uses_context and not _JINJA.search(condition)


def compares_with_constants(condition: str) -> bool:
    """Whether trying its constants, and the values between them, shows all that it can do."""
    for clause in re.split(r"\0(?:and|or)\0", "\0".join(_tokens(condition))):
        tokens = clause.split("\0")
        dots = sum(token.count(".") for token in tokens if token.startswith("slots."))
        if dots > 1 or "matches" in tokens or ("contains" in tokens and "}" not in tokens):
            return False
    return True


def _escaped(value: object) -> str:
    """A user's text can then neither close a quote nor add a clause."""
    text = str(value)
    return text if _NUMBER.fullmatch(text) else re.sub(r"\W", lambda char: f"\0{ord(char[0]):06x}", text)


def _unescaped(text: str, convert: Callable[[str], str] = str) -> str:
    return _ESCAPED.sub(lambda code: convert(chr(int(code[1], 16))), text)


def _tokens(text: str) -> list[str]:
    return [token.lower() if token.lower() in _KEYWORDS else token for token in _TOKEN.findall(text) if token]


def _parse(text: str) -> _Expression:
    stack = ["", *reversed(_tokens(text))]
    expression = _expression(stack)
    if stack != [""]:
        raise ValueError(stack[-1])
    return expression


_parse_written = lru_cache(maxsize=2048)(_parse)


def _take(stack: list[str], token: str) -> bool:
    return stack[-1] == token and bool(stack.pop())


def _expression(stack: list[str]) -> _Expression:
    """`and` and `or` bind alike, from the right: `a and b or c` is `a and (b or c)`."""
    left = _term(stack)
    if _take(stack, "and"):
        right = _expression(stack)
        return lambda document: bool(left(document) and right(document))
    if _take(stack, "or"):
        right = _expression(stack)
        return lambda document: bool(left(document) or right(document))
    return left


def _term(stack: list[str]) -> _Expression:
    if _take(stack, "not"):
        negated = _term(stack)
        return lambda document: not negated(document)
    left = _factor(stack)
    if _take(stack, "matches"):
        pattern = re.compile(_unescaped(stack.pop().strip("'\""), re.escape))
        return lambda document: isinstance(text := left(document), str) and bool(pattern.search(text))
    if stack[-1] not in _OPERATORS:
        return left
    sign = stack.pop()
    compare = _OPERATORS["!=" if sign == "is" and _take(stack, "not") else sign]
    right = _factor(stack)
    return lambda document: compare(left(document), right(document))


def _factor(stack: list[str]) -> _Expression:
    token = stack.pop()
    if token == "(":
        inner = _expression(stack)
        if not _take(stack, ")"):
            raise ValueError(token)
        return inner
    if token == "{":
        members = []
        while not _take(stack, "}"):
            members.append(_factor(stack))
        return lambda document: {member(document) for member in members}
    if token in _CONSTANTS:
        return lambda _: _CONSTANTS[token]
    if _NUMBER.fullmatch(token):
        return lambda _: float(token)
    if len(token) > 1 and token[0] in "\"'":
        return lambda _: _unescaped(token[1:-1])
    if token in _KEYWORDS or not re.match(r"[\w.:;\0-]", token):
        raise ValueError(token)
    return lambda document: _look_up(document, [_unescaped(part) for part in token.split(".")])


def _look_up(found: Any, path: list[str]) -> Any:
    for part in path:
        if part not in found:
            return _UNDEFINED
        found = found[part]
    return found
