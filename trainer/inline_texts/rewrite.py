"""Rewrites one Python file so that its messages name responses."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider

from .expressions import (
    Parts,
    Reader,
    Unmovable,
    Value,
    code_of,
    has_words,
    joined,
    literal,
    operands,
    parenthesized,
)
from .layout import Arguments, Layout, keywords, quoted
from .responses import GENERATOR_PARAMETERS, Responses
from .scopes import Scope, has_comment, last_name, nodes_in, scopes_in
from .variables import Step, Use, uses_of

_REST = Value(cst.Name("details"), quoted(""), may_be_empty=True)


class Rewrite:
    def __init__(self, code: bytes, responses: Responses, obstacle: str | None = None) -> None:
        """With an `obstacle`, every text is left for that reason."""
        self._module, self._responses, self._obstacle = cst.parse_module(code), responses, obstacle
        self._positions = MetadataWrapper(self._module, unsafe_skip_copy=True).resolve(PositionProvider)
        self._new: dict[cst.CSTNode, cst.CSTNode] = {}
        self.moved = 0
        self.left: list[tuple[int, str]] = []
        """Lines and reasons."""
        for scope in scopes_in(self._module):
            self._move_texts(scope)
        self.code = self._module.visit(_Replacer(self._new)).bytes if self._new else code

    def _leave(self, node: cst.CSTNode, reason: object) -> None:
        self.left.append((self._positions[node].start.line, str(reason)))

    def _layout(self, node: cst.CSTNode) -> Layout:
        return Layout(self._positions[node].start.column, self._module.default_indent)

    def _move_texts(self, scope: Scope) -> None:
        by_variable: dict[str, dict[cst.Call, cst.Arg]] = defaultdict(dict)
        for call in scope.calls:
            try:
                if not (text := _text_argument(call)):
                    continue
                if self._obstacle:
                    raise Unmovable(self._obstacle)
                if isinstance(text.value, cst.Name):
                    by_variable[text.value.value][call] = text
                else:
                    self._move_from_call(scope, call, text)
            except Unmovable as reason:
                self._leave(call, reason)
        for name, calls in by_variable.items():
            if not scope.values_of(name):
                why = f"'{name}' gets its text outside this function, or not by a plain assignment"
            elif name in scope.used_within or "locals" in scope.mentions:
                why = f"'{name}' may also be read by an inner function or by locals()"
            else:
                for use in uses_of(scope, name, calls):
                    self._move_from_variable(scope, name, use, calls)
                continue
            for call in calls:
                self._leave(call, why)

    def _move_from_call(self, scope: Scope, call: cst.Call, text: cst.Arg) -> None:
        reader, taken = Reader(scope, call in scope.may_be_caught), _keywords_of([call])
        if not isinstance(text.value, cst.IfExp):
            new = keywords(self._arguments(reader, text.value, taken))
        else:
            moved, message = self.moved, self._message(reader, text.value, taken, self._layout(call))
            if moved == self.moved:
                return
            new = [cst.Arg(parenthesized(message), star="**")]
        self._new[call] = self._layout(call).call(call, text, new)

    def _arguments(self, reader: Reader, node: cst.BaseExpression, taken: Collection[str]) -> Arguments:
        """Those of `utter_message` that say the same."""
        _refuse_what_would_be_lost(node)
        if isinstance(node, cst.Call) and len(node.args) == 1 and code_of(node.func) == "random.choice":
            return self._variations(reader, node.args[0].value)
        self._responses.check(parts := reader.parts(node))
        parts = self._responses.named(parts, taken)
        self.moved += 1
        return {"response": quoted(self._responses.add(parts, reader.scope.title)), **_passed(parts)}

    def _variations(self, reader: Reader, choices: cst.BaseExpression) -> Arguments:
        """A list that serves only `random.choice` goes with it."""
        scope, writes = reader.scope, []
        name = choices.value if isinstance(choices, cst.Name) else ""
        if (
            len(scope.values_of(name)) == 1
            and len(scope.mentions[name]) == 2
            and name not in scope.used_within
        ):
            writes, choices = scope.writes[name], scope.values_of(name)[0]
        elements = choices.elements if isinstance(choices, cst.List | cst.Tuple) else ()
        texts = [text for each in elements if isinstance(each, cst.Element) and (text := literal(each.value))]
        if not texts or len(texts) < len(elements):
            raise Unmovable("random.choice has values in its texts, or a list that is not its own")
        _refuse_what_would_be_lost(choices)
        for text in texts:
            self._responses.check([text])
        self._new |= {write: cst.Pass(write.semicolon) for write in writes}
        self.moved += 1
        return {"response": quoted(self._responses.add_variations(texts, scope.title))}

    def _message(
        self, reader: Reader, node: cst.BaseExpression, taken: Collection[str], layout: Layout
    ) -> cst.BaseExpression:
        """A dict of arguments for each text that the expression may be."""
        if isinstance(node, cst.IfExp):
            body, orelse = (self._message(reader, each, taken, layout) for each in (node.body, node.orelse))
            return node.with_changes(body=body, orelse=orelse)
        try:
            return layout.dictionary(self._arguments(reader, node, taken))
        except Unmovable as reason:
            if not _is_blank(node):
                self._leave(node, reason)
            return _as_text(node)

    def _move_from_variable(self, scope: Scope, name: str, use: Use, texts: dict[cst.Call, cst.Arg]) -> None:
        """The variable comes to hold the call's arguments, so each value is still read when it was."""
        if not (use.calls or use.other_reads):
            for step in (step for chain in use.chains for step in chain):
                if has_words(list(filter(None, map(literal, nodes_in(step.write))))):
                    self._leave(step.write, "it is never sent")
            return
        if use.other_reads:
            line = self._positions[use.other_reads[0]].start.line
            for call in use.calls:
                self._leave(call, f"line {line} needs the text of '{name}' too")
            return
        moved, taken, new = self.moved, _keywords_of(use.calls), dict[cst.CSTNode, cst.CSTNode]()
        for chain in use.chains:
            first = chain[0]
            if len(chain) == 1 and len(first.added) == 1 and not first.is_append:
                reader = Reader(scope, first.write in scope.may_be_caught)
                message = self._message(reader, first.added[0], taken, self._layout(first.added[0]))
                new[first.write] = _assignment(first, message)
                continue
            try:
                new |= self._move_chain(scope, name, chain, taken)
            except Unmovable as reason:
                self._leave(first.write, reason)
                new |= {step.write: _kept(step, name, "text") for step in chain}
        if moved < self.moved:
            self._new |= new
            for call in use.calls:
                unpacked = cst.Arg(texts[call].value, star="**")
                self._new[call] = self._layout(call).call(call, texts[call], [unpacked])

    def _move_chain(
        self, scope: Scope, name: str, chain: list[Step], taken: Collection[str]
    ) -> Iterator[tuple[cst.CSTNode, cst.CSTNode]]:
        """Each text that may be sent becomes a response, and each statement passes its own values."""
        own = self._checked_parts(scope, chain)
        (rest,) = self._responses.named([_REST], taken)
        assert isinstance(rest, Value)
        whole: dict[Step, Parts] = {}
        for step in chain:
            if step.is_rest:
                if has_words(own[step]):
                    self._leave(
                        step.write, f"it is added in a loop or to several texts, and goes in {{{rest.name}}}"
                    )
                yield step.write, _kept(step, name, rest.name)
                continue
            start = whole[step.base] if step.base else []
            start = start + [rest] * any(each.is_rest for each in step.before)
            parts = self._responses.named(own[step], {*taken, rest.name, *_passed(start)}, is_whole=False)
            whole[step], ending = start + parts, [rest] * step.has_rest
            arguments = _passed([*parts, *ending])
            if step.is_sent:
                earlier = start if step.base and step.base.is_sent else None
                response = self._responses.add([*whole[step], *ending], scope.title, earlier)
                arguments = {"response": quoted(response), **arguments}
            self.moved += has_words(parts)
            if not step.is_append:
                yield step.write, _assignment(step, self._layout(step.added[0]).dictionary(arguments))
            elif arguments:
                update = cst.Call(cst.Attribute(cst.Name(name), cst.Name("update")))
                call = self._layout(step.write).call(update, None, keywords(arguments))
                yield step.write, cst.Expr(call, step.write.semicolon)
            else:
                yield step.write, cst.Pass(step.write.semicolon)

    def _checked_parts(self, scope: Scope, chain: list[Step]) -> dict[Step, Parts]:
        if not any(step.is_sent and not step.is_rest for step in chain):
            raise Unmovable("its text is never sent")
        own: dict[Step, Parts] = {}
        whole: dict[Step | None, Parts] = {None: []}
        for step in chain:
            own[step] = Reader(scope, step.write in scope.may_be_caught).parts(*step.added)
            if not step.is_rest:
                _refuse_what_would_be_lost(step.write)
                gap = [_REST] * any(each.is_rest for each in step.before)
                whole[step] = joined([*whole[step.base], *gap, *own[step]])
                if step.is_sent and not has_words(whole[step]):
                    raise Unmovable(
                        "it is put together piece by piece, and does not open with words of its own"
                    )
                if step.is_sent:
                    self._responses.check(whole[step] + [_REST] * step.has_rest)
        return own


def _text_argument(call: cst.Call) -> cst.Arg | None:
    positional = [each for each in call.args if not (each.keyword or each.star)]
    text = next((each for each in call.args if each.keyword and each.keyword.value == "text"), None)
    if not (text := text or next(iter(positional), None)) or _is_blank(text.value):
        return None
    given = _keywords_of([call])
    if last_name(call.func) != "utter_message":
        raise Unmovable(f"{last_name(call.func)} takes no response. Call utter_message instead")
    if given & {"response", "template"}:
        raise Unmovable("it names a response too, whose text it replaces")
    if len(positional) > 1 or any(each.star for each in call.args):
        raise Unmovable("the call has further arguments with no name")
    if clashing := given & GENERATOR_PARAMETERS:
        raise Unmovable(f"Rasa would fail on the argument '{min(clashing)}' beside a response")
    if (literal(text.value) or "").startswith("utter_"):
        raise Unmovable("this sends a response's name as text. Pass it as response=")
    return text


def _is_blank(node: cst.BaseExpression) -> bool:
    return literal(node) == "" or last_name(node) == "None"


def _keywords_of(calls: Collection[cst.Call]) -> set[str]:
    return {each.keyword.value for call in calls for each in call.args if each.keyword}


def _refuse_what_would_be_lost(node: cst.CSTNode) -> None:
    if has_comment(node):
        raise Unmovable("a comment stands inside it")


def _passed(parts: Parts) -> dict[str, cst.BaseExpression]:
    return {part.name: part.passed for part in parts if isinstance(part, Value)}


def _as_text(node: cst.BaseExpression) -> cst.Dict:
    is_bare = isinstance(node, cst.Tuple | cst.Yield) and not node.lpar
    return cst.Dict([cst.DictElement(quoted("text"), parenthesized(node) if is_bare else node)])


def _assignment(step: Step, value: cst.BaseExpression) -> cst.Assign:
    if isinstance(step.write, cst.Assign):
        return step.write.with_changes(value=value)
    return cst.Assign([cst.AssignTarget(step.write.target)], value, step.write.semicolon)


def _kept(step: Step, name: str, key: str) -> cst.CSTNode:
    """The statement, with its text still in Python, under that key of the variable."""
    assert step.write.value
    if not step.is_append:
        is_reread = len(step.added) > 1 or step.added[0] is not step.write.value
        return _assignment(
            step, _as_text(_reading(step.write.value, quoted("")) if is_reread else step.added[0])
        )
    entry = cst.parse_expression(f'{name}["{key}"]')
    if isinstance(step.write, cst.AugAssign):
        return step.write.with_changes(target=entry)
    return step.write.with_changes(targets=[cst.AssignTarget(entry)], value=_reading(step.write.value, entry))  # type: ignore[arg-type]


def _reading(total: cst.BaseExpression, first: cst.BaseExpression) -> Any:
    """The sum with another first operand."""
    return total.deep_replace(operands(total)[0], first)


class _Replacer(cst.CSTTransformer):
    def __init__(self, new: dict[cst.CSTNode, cst.CSTNode]) -> None:
        self._new = new

    def on_visit(self, node: cst.CSTNode) -> bool:
        return node not in self._new

    def on_leave(self, original_node: Any, updated_node: Any) -> Any:
        is_emptied = isinstance(original_node, cst.SimpleStatementLine) and all(
            isinstance(self._new.get(each), cst.Pass) for each in original_node.body
        )
        if is_emptied and not has_comment(updated_node):
            return cst.RemoveFromParent()
        return self._new.get(original_node, updated_node)
