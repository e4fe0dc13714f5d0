"""Changes YAML text in place, so that its comments, order and layout stay as its owner left them."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

import yaml

Edits = Mapping[Any, Any]
"""Shaped like the document. A list is appended, and a number as key picks an entry of a list."""

_LINE = re.compile("[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]")
_PLAIN = re.compile(r"(?!(?:true|false|null)$)[^\W\d][\w/-]*", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_HALF_EMOJI = re.compile(r"\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE)


def edited(text: str, edits: Edits) -> str:
    text += "\n" * (not text.endswith("\n"))
    root = yaml.compose(_HALF_EMOJI.sub("-" * 6, text), yaml.CSafeLoader)  # libyaml refuses those
    if not isinstance(root, yaml.MappingNode):
        return text + _block(edits, 0)
    splices = list(_Editor(text).splices(root, edits))
    pieces, at = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[0]):
        pieces += [text[at:start], new]
        at = end
    return "".join(pieces) + text[at:]


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *accumulate(map(len, _LINE.findall(text)))]

    def offset(self, mark: Any) -> int:
        return self.line_starts[mark.line] + mark.column

    def splices(self, node: Any, edits: Any) -> Iterator[tuple[int, int, str]]:
        """Inner ones come first, since several may fall on one place."""
        if isinstance(edits, list):
            yield self.appended(node, edits)
        elif isinstance(node, yaml.SequenceNode):
            for index, inner in edits.items():
                yield from self.splices(node.value[index], inner)
        else:
            present = {key.value: (key, value) for key, value in node.value}
            for name in (name for name in edits if name in present):
                key, value = present[name]
                if isinstance(value, yaml.CollectionNode) and value.value:
                    yield from self.splices(value, edits[name])
                else:
                    yield from self.replaced(key, value, edits[name], bool(node.flow_style))
            if new := {name: inner for name, inner in edits.items() if name not in present}:
                yield self.appended(node, new)

    def replaced(self, key: Any, value: Any, new: Any, is_flow: bool) -> Iterator[tuple[int, int, str]]:
        start = self.offset(value.start_mark)
        end = start + len(self.text[start : self.offset(value.end_mark)].rstrip())
        if is_flow or not isinstance(new, list | dict):
            yield start, end, " " * (start == end) + _flow(new)
        else:
            yield start, end, ""
            below = self.line_starts[value.end_mark.line + 1]
            yield below, below, _block(new, key.start_mark.column + 2)

    def appended(self, node: Any, new: Any) -> tuple[int, int, str]:
        if node.flow_style:
            at = self.offset(_last_child(node).end_mark) if node.value else self.offset(node.end_mark) - 1
            return at, at, ", " * bool(node.value) + _flow(new)[1:-1]
        last = node
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:
            last = _last_child(last)
        at = self.line_starts[last.end_mark.line + bool(last.end_mark.column)]
        return at, at, _block(new, node.start_mark.column)


def _last_child(node: Any) -> Any:
    return node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return value
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _block(value: Any, indent: int) -> str:
    """A list's entries get one line for each key."""
    space = " " * indent
    if isinstance(value, list):
        entries = ([f"{_flow(key)}: {_flow(inner)}\n" for key, inner in entry.items()] for entry in value)
        return "".join(f"{space}- " + f"{space}  ".join(lines) for lines in entries)
    return "".join(
        f"{space}{_flow(key)}:"
        + (f"\n{_block(inner, indent + 2)}" if isinstance(inner, list | dict) else f" {_flow(inner)}\n")
        for key, inner in value.items()
    )


def merged(document: Any, edits: Any) -> Any:
    """What `edited` should make of a parsed document."""
    if isinstance(edits, list):
        return [*(document or ()), *edits]
    if not isinstance(edits, dict):
        return edits
    if document and isinstance(document, list):
        return [merged(entry, edits[at]) if at in edits else entry for at, entry in enumerate(document)]
    document = document or {}
    return {**document, **{key: merged(document.get(key), inner) for key, inner in edits.items()}}
