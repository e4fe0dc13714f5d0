"""Rasa Pro's Jinja responses, in a sandbox. Jinja is imported only by a bot that has some."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from ..errors import Place, UserError
from ..language.values import GAP
from ..language.wording import Wording

if TYPE_CHECKING:
    from jinja2 import Environment, Template

MAX_RENDERED = 1_000_000
"""Characters. It also bounds what `*` may build from a user's number."""
_MAX_EXPONENT = 100


class JinjaError(Exception):
    """The template failed on these values."""


class _Printed(str):
    """What `{{ ... }}` printed. Its type survives Jinja, and so tells it from the author's text."""

    value: object

    def __str__(self) -> str:
        return self


def _printed(value: object) -> _Printed:
    text = _Printed(value)
    text.value = value
    return text


@cache
def _environment() -> "Environment":
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    class Sandbox(ImmutableSandboxedEnvironment):
        intercepted_binops = frozenset({"*", "**"})

        def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
            if operator == "**" and abs(right) > _MAX_EXPONENT:
                raise OverflowError
            for repeated, count in ((left, right), (right, left)):
                if isinstance(repeated, Sequence) and len(repeated) * count > MAX_RENDERED:
                    raise OverflowError
            return super().call_binop(context, operator, left, right)

    return Sandbox(finalize=_printed)


@lru_cache(maxsize=2048)
def _template(text: str) -> "Template":
    return _environment().from_string(text)


def check_syntax(text: str, place: Place) -> None:
    from jinja2 import TemplateSyntaxError

    try:
        _template(text)
    except TemplateSyntaxError as error:
        raise UserError(f"broken Jinja ({error.message}) Fix its braces and tags.", place) from None


def variables_in(text: str) -> list[str]:
    from jinja2.meta import find_undeclared_variables

    return sorted(find_undeclared_variables(_environment().parse(text)) - {"context"})


def render_jinja(text: str, values: Mapping[str, object]) -> tuple[Wording, dict[str, object]]:
    """The author's text with a gap for each printed value, and those values, for the caller to escape."""
    literals, printed, length = [""], dict[str, object](), 0
    try:
        for chunk in _template(text).generate({"context": {}, **values}):
            if (length := length + len(chunk) + 1) > MAX_RENDERED:
                raise OverflowError
            # `| tojson` and `| safe` mark text that is escaped already.
            if isinstance(chunk, _Printed) and not hasattr(chunk.value, "__html__"):
                is_data = isinstance(chunk.value, bool | int | float | list | dict | None)
                printed[str(len(printed))] = chunk.value if is_data else chunk[:]
                literals.append("")
            else:
                literals[-1] += chunk
    except Exception as error:  # a template is a program, and may raise anything
        raise JinjaError from error
    return Wording(tuple(literals), tuple(printed)), printed


def with_gaps(text: str) -> str:
    """What can be said of a template that failed: its text outside all tags."""
    outside = re.sub(r"\{%.*%\}", GAP, re.sub(r"\{#.*?#\}", "", text, flags=re.DOTALL), flags=re.DOTALL)
    return re.sub(r"\{\{.*?\}\}", GAP, outside, flags=re.DOTALL)


def stack_context(stack: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Pro's `context`: the top frame. One that collects a slot is overlaid with the frame beneath it."""
    context: dict[str, Any] = {}
    for frame in reversed(stack):
        context.update(frame)
        if frame.get("type") != "pattern_collect_information":
            break
    return context
