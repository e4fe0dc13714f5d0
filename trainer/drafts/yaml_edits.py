"""Changes YAML text in place, so that its comments, order and layout stay as its owner left them."""

# ruamel.yaml cannot serve: it re-indents the whole file, drops `---`, and takes 1.4 s for 2,000 entries.

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from rasa_neural_nlg.bot.yaml_file import parse_yaml
from rasa_neural_nlg.errors import UserError

Edits = Mapping[Any, Any]
"""Shaped like the document. A list is appended, and a number as key picks an entry of a list.

A single value replaces only a single value, or an empty list or mapping."""
REMOVE: Any = object()
"""As an edit's value, removes that key or entry. A list or mapping that loses all it held goes too."""
_Splice = tuple[int, int, str]

_LINE = re.compile("[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]")
_PLAIN = re.compile(r"(?!(?:true|false|null)\Z)[^\W\d][\w/-]*", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_HALF_EMOJI = re.compile(r"\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE)


def edited(text: str, edits: Edits) -> str:
    text += "\n" * (not text.endswith("\n"))
    root = yaml.compose(_HALF_EMOJI.sub(r"\\u0020", text), yaml.CSafeLoader)  # libyaml refuses those
    if not isinstance(root, yaml.MappingNode):
        return text + _block(merged(None, edits), 0)
    splices = _Editor(text).splices(root, edits)
    pieces, at = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[at:start], new]
        at = end
    return "".join(pieces) + text[at:]


def checked_edit(text: str, edits: Edits, path: Path, *, decode_escapes: bool = False) -> str:
    """`edited`, or an error if the file would not read as it should. See `parse_yaml` for the option."""
    parse = partial(parse_yaml, path=path, expand_variables=False, decode_escapes=decode_escapes)
    expected = merged(parse(text), edits)
    with suppress(yaml.YAMLError, UserError, IndexError):
        new = edited(text, edits) if text else _block(expected, 0)
        if parse(new) == expected:
            return new
        # Rasa reads the escapes in a file only while all of it is ASCII.
        new = re.sub(r"[^\0-\x7f]", lambda found: f"\\U{ord(found[0]):08x}", new)
        if text.isascii() and parse(new) == expected:
            return new
    raise UserError("cannot change this file and keep its layout. Write out any YAML anchors.", path)


def merged(document: Any, edits: Edits) -> Any:
    """What `edited` should make of a parsed document."""
    return {} if (result := _merged(document, edits)) is REMOVE else result


def _merged(old: Any, edits: Any) -> Any:
    if isinstance(edits, list):
        return [*(old or ()), *edits]
    if not isinstance(edits, dict):
        return edits
    is_list = bool(old) and isinstance(old, list)
    members = dict(enumerate(old) if is_list else old or {})
    members |= {name: _merged(members.get(name), inner) for name, inner in edits.items()}
    kept = {name: value for name, value in members.items() if value is not REMOVE}
    return REMOVE if edits and not kept else list(kept.values()) if is_list else kept


class _Member(NamedTuple):
    """A key with its value, or an entry of a list, which is both."""

    key: Any
    value: Any


def _members(node: Any) -> dict[Any, _Member]:
    if isinstance(node, yaml.MappingNode):
        return {key.value: _Member(key, value) for key, value in node.value}
    entries = node.value if isinstance(node, yaml.SequenceNode) else ()
    return {index: _Member(entry, entry) for index, entry in enumerate(entries)}


def _is_removed(node: Any, edits: Any) -> bool:
    if not (isinstance(edits, dict) and edits):
        return edits is REMOVE
    values = {name: member.value for name, member in _members(node).items()}
    return values.keys() <= edits.keys() and all(_is_removed(values.get(name), edits[name]) for name in edits)


def _scalars(member: _Member) -> Iterator[Any]:
    for node in dict.fromkeys(member):
        if isinstance(node, yaml.ScalarNode):
            yield node
        for inner in _members(node).values():
            yield from _scalars(inner)


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *accumulate(map(len, _LINE.findall(text)))]

    def offset(self, mark: Any) -> int:
        return self.line_starts[mark.line] + mark.column

    def below(self, node: Any) -> int:
        """The start of the line after a node's last."""
        while isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        return self.line_starts[node.end_mark.line + bool(node.end_mark.column)]

    def splices(self, node: Any, edits: Any) -> Iterator[_Splice]:
        """Inner ones come first, since several may fall on one place."""
        members = _members(node)
        changes = {} if isinstance(edits, list) else {n: edits[n] for n in edits if n in members}
        gone = [members[name] for name in changes if _is_removed(members[name].value, changes[name])]
        for name, inner in changes.items():
            if (member := members[name]) in gone:
                continue
            if isinstance(inner, list | dict) and _members(member.value):
                yield from self.splices(member.value, inner)
            else:
                yield from self.replaced(member, _merged(None, inner), bool(node.flow_style))
        new = (
            edits
            if isinstance(edits, list)
            else merged(None, {n: edits[n] for n in edits if n not in members})
        )
        rearranged = self.flow_members if node.flow_style else self.block_members
        yield from rearranged(node, list(members.values()), gone, new)

    def replaced(self, member: _Member, new: Any, is_flow: bool) -> Iterator[_Splice]:
        key, value = member
        start = self.offset(value.start_mark)
        end = start + len(self.text[start : self.offset(value.end_mark)].rstrip())
        if is_flow or key is value or not (new and isinstance(new, list | dict)):
            yield start, end, " " * (start == end) + _flow(new)
        else:
            yield start, end, ""
            yield self.below(value), self.below(value), _block(new, key.start_mark.column + 2)

    def flow_members(
        self, node: Any, members: list[_Member], gone: list[_Member], new: Any
    ) -> Iterator[_Splice]:
        """Removes members and adds new ones between brackets."""
        kept = [member for member in members if member not in gone] if gone else members
        closer = self.offset(node.end_mark) - 1
        starts = [*(self.offset(member.key.start_mark) for member in members), closer]
        ends = [self.offset(member.value.end_mark) for member in members]
        for member in gone:
            at = members.index(member)
            # A member goes with the comma after it, or with the one before it if no other stays behind it.
            is_trailing = kept and at > members.index(kept[-1])
            start, end = (ends[at - 1], ends[at]) if is_trailing else (starts[at], starts[at + 1])
            comments = self.comments(member, start, end, column := member.key.start_mark.column)
            yield start, end, comments and f"\n{comments}{' ' * column}"
        if new:
            at = ends[-1] if kept else closer
            yield at, at, ", " * bool(kept) + _flow(new)[1:-1]

    def block_members(
        self, node: Any, members: list[_Member], gone: list[_Member], new: Any
    ) -> Iterator[_Splice]:
        """Removes members and adds new ones, as whole lines."""
        column = node.start_mark.column
        for member in gone:
            start, end = self.first_line(node, member), self.below(member.value)
            yield start, end, self.comments(member, start, end, column)
        added = _block(new, column)
        if members[0] in gone:  # its line may hold the dash of the entry that the node is
            lead = self.text[self.line_starts[node.start_mark.line] : self.offset(node.start_mark)]
            if first := next((member for member in members if member not in gone), None):
                yield (start := self.first_line(node, first)), start + column, lead
            elif added:
                added = lead + added[column:]
        if added:
            yield self.below(node), self.below(node), added

    def first_line(self, node: Any, member: _Member) -> int:
        """Where it starts. An entry's dash may stand on a line above it."""
        line, column = member.key.start_mark.line, node.start_mark.column
        while member.key is member.value and line > node.start_mark.line:
            if self.text.startswith(" " * column + "-", self.line_starts[line]):
                break
            line -= 1
        return self.line_starts[line]

    def comments(self, member: _Member, start: int, end: int, column: int) -> str:
        """Those in a stretch that is cut out, each on a line of its own."""
        gaps = []
        for scalar in _scalars(member):
            gaps.append(self.text[start : self.offset(scalar.start_mark)])
            start = max(start, self.offset(scalar.end_mark))
        found = re.findall("#.*", "\n".join([*gaps, self.text[start:end]]))
        return "".join(f"{' ' * column}{comment}\n" for comment in found)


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
        entries = (
            [f"{_flow(key)}: {_flow(inner)}\n" for key, inner in entry.items()]
            if entry and isinstance(entry, dict)
            else [f"{_flow(entry)}\n"]
            for entry in value
        )
        return "".join(f"{space}- " + f"{space}  ".join(lines) for lines in entries)
    return "".join(
        f"{space}{_flow(key)}:"
        + (
            f"\n{_block(inner, indent + 2)}"
            if inner and isinstance(inner, list | dict)
            else f" {_flow(inner)}\n"
        )
        for key, inner in value.items()
    )
