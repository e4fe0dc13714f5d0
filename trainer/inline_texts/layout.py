"""Writes the new Python, on one line where that fits."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import libcst as cst

from .expressions import code_of

Arguments = Mapping[str, cst.BaseExpression]
_WIDTH = 88
_TIGHT = cst.AssignEqual(cst.SimpleWhitespace(""), cst.SimpleWhitespace(""))


def quoted(text: str) -> cst.SimpleString:
    return cst.SimpleString(json.dumps(text))


def keywords(arguments: Arguments) -> list[cst.Arg]:
    return [cst.Arg(value, cst.Name(name), _TIGHT) for name, value in arguments.items()]


@dataclass(frozen=True)
class Layout:
    column: int
    """Where the new code starts on its line."""
    indent: str

    def _is_long(self, node: cst.CSTNode) -> bool:
        return self.column + len(code_of(node)) > _WIDTH

    def _line_break(self, steps: int = 1) -> cst.ParenthesizedWhitespace:
        return cst.ParenthesizedWhitespace(indent=True, last_line=cst.SimpleWhitespace(self.indent * steps))

    def _commas(self, count: int) -> list[cst.Comma]:
        return [cst.Comma(whitespace_after=self._line_break(at < count - 1)) for at in range(count)]

    def dictionary(self, arguments: Arguments) -> cst.Dict:
        elements = [cst.DictElement(quoted(name), value) for name, value in arguments.items()]
        if len(elements) < 2 or not self._is_long(cst.Dict(elements)):
            return cst.Dict(elements)
        return cst.Dict(
            [
                each.with_changes(comma=comma)
                for each, comma in zip(elements, self._commas(len(elements)), strict=True)
            ],
            cst.LeftCurlyBrace(self._line_break()),
        )

    def call(self, call: cst.Call, old: cst.Arg | None, new: Sequence[cst.Arg]) -> cst.Call:
        """With `new` in place of the argument `old`. The others keep their lines and comments."""
        at = call.args.index(old) if old else 0
        # The old argument's comma holds any comment that stood behind it.
        last = (
            new[-1].with_changes(comma=old.comma, whitespace_after_arg=old.whitespace_after_arg)
            if old
            else new[-1]
        )
        comma = call.args[at - 1].comma if at else None
        lead = comma.whitespace_after if isinstance(comma, cst.Comma) else call.whitespace_before_args

        def spaced(space: cst.BaseParenthesizableWhitespace) -> cst.Call:
            firsts = [each.with_changes(comma=cst.Comma(whitespace_after=space)) for each in new[:-1]]
            return call.with_changes(args=[*call.args[:at], *firsts, last, *call.args[at + 1 :]])

        if isinstance(lead, cst.ParenthesizedWhitespace):
            return spaced(lead.with_changes(first_line=cst.TrailingWhitespace(), empty_lines=()))
        flat = spaced(cst.SimpleWhitespace(" "))
        if len(new) < 2 or "#" in code_of(flat) or not self._is_long(flat):
            return flat
        commas = self._commas(len(flat.args))
        return flat.with_changes(
            whitespace_before_args=self._line_break(),
            args=[
                each.with_changes(comma=comma, whitespace_after_arg=cst.SimpleWhitespace(""))
                for each, comma in zip(flat.args, commas, strict=True)
            ],
        )
