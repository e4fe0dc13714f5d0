"""`when:` on an example. It is parsed into comparisons, and never evaluated as Python."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..acts import value_key
from ..errors import Place, UserError
from ..language.values import as_boolean

_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge,
    "<": operator.lt, ">": operator.gt,
}  # fmt: skip
_TOKEN = re.compile(r"""\s*("[^"]*"|'[^']*'|[=!<>]=|[<>]|-?\d+(?:\.\d+)?(?![\w.-])|\w[\w.-]*)""")
_NUMBER = re.compile(r"[-+]?[0-9]{1,100}(?:\.[0-9]{1,100})?")
_KEYWORDS = {"true": True, "false": False, "null": None, "none": None}


class Operand(NamedTuple):
    slot: str | None
    constant: object = None

    def value(self, values: Mapping[str, object]) -> object:
        return values.get(self.slot) if self.slot else self.constant


class Comparison(NamedTuple):
    left: Operand
    sign: str
    right: Operand

    def holds(self, values: Mapping[str, object]) -> bool:
        """An unset slot passes no test but `== null`. Only numbers have an order."""
        left, right = self.left.value(values), self.right.value(values)
        compare = _OPERATORS[self.sign]
        is_equality = self.sign in ("==", "!=")
        if Operand(None) in (self.left, self.right):
            return is_equality and compare(left is None, right is None)
        if left is None or right is None:
            return False
        numbers = _number(left), _number(right)
        if None not in numbers:
            return compare(*numbers)
        # A slot's 0 is false beside a boolean. A 0 that the author wrote is a number.
        booleans = as_boolean(left), as_boolean(right)
        if None not in booleans and all(_number(side.constant) is None for side in (self.left, self.right)):
            return is_equality and compare(*booleans)
        return is_equality and compare(value_key(left), value_key(right))


def _number(value: object) -> int | float | None:
    """Entity extractors give numbers as text, so "2" counts too."""
    if isinstance(value, str) and _NUMBER.fullmatch(text := value.strip()):
        return float(text) if "." in text else int(text)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None


@dataclass(frozen=True)
class Condition:
    text: str
    alternatives: tuple[tuple[Comparison, ...], ...]
    """Joined by `or`; the comparisons inside each are joined by `and`."""

    def holds(self, values: Mapping[str, object]) -> bool:
        return any(all(test.holds(values) for test in tests) for tests in self.alternatives)

    @property
    def slots(self) -> frozenset[str]:
        sides = (side for tests in self.alternatives for test in tests for side in (test.left, test.right))
        return frozenset(side.slot for side in sides if side.slot)


def parse_condition(text: str, place: Place) -> Condition:
    tokens = _TOKEN.findall(text)
    problem = UserError(
        f"cannot read the condition {text!r}. Write it like count == 0, 1 < count <= 5, steps >= goal "
        "or tier == 'gold', joined by 'and' or 'or'.",
        place,
    )
    if _TOKEN.sub("", text).strip() or len(tokens) % 2 == 0:
        raise problem
    if any(token in _OPERATORS or token in ("and", "or") for token in tokens[::2]):
        raise problem
    operands, signs = [_operand(token) for token in tokens[::2]], tokens[1::2]
    alternatives: list[list[Comparison]] = [[]]
    compared = False
    for left, sign, right in zip(operands, signs, operands[1:], strict=False):
        if sign in _OPERATORS:
            alternatives[-1].append(Comparison(left, sign, right))
        elif sign not in ("and", "or") or not compared:
            raise problem
        elif sign == "or":
            alternatives.append([])
        compared = sign in _OPERATORS
    if not compared:
        raise problem
    for test in (test for tests in alternatives for test in tests):
        if fault := _never_decided(test):
            raise UserError(f"in the condition {text!r}, {fault}", place)
    return Condition(" ".join(tokens), tuple(map(tuple, alternatives)))


def _never_decided(test: Comparison) -> str | None:
    """Why no request could change the comparison's result."""
    sides = (test.left, test.right)
    if not any(side.slot for side in sides):
        return "a comparison names no slot. Write a slot's name without quotes."
    for slot, constant in sides:
        if slot and slot[0].isdigit():
            return f"{slot} is not a number. Put quotes around it to compare it as text."
        if not slot and test.sign not in ("==", "!=") and _number(constant) is None:
            return f"'{test.sign}' needs numbers. Compare anything else with == or !=."
    return None


def _operand(token: str) -> Operand:
    if token[0] in "\"'":
        return Operand(None, token[1:-1])
    if token.lower() in _KEYWORDS:
        return Operand(None, _KEYWORDS[token.lower()])
    if (number := _number(token)) is None:
        return Operand(token)
    return Operand(None, float(number) if float(number) == number else number)
