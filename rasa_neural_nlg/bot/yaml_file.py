"""Reads YAML as Rasa does (version 1.2), and remembers lines for error messages."""

import os
import re
from pathlib import Path
from typing import Any

import yaml

from ..errors import Place, UserError


class Mapping(dict[Any, Any]):
    """A YAML mapping that knows where it, and each of its keys, stands."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.lines: dict[Any, int] = {}

    def at(self, key: object) -> Place:
        return Place(self.place.path, self.lines.get(key, self.place.line))

    def section(self, key: str) -> "Mapping":
        """The mapping under `key`; empty where there is none."""
        if self.get(key) in (None, []):
            return Mapping(self.at(key))
        if not isinstance(self[key], Mapping):
            raise UserError(f"'{key}' must hold 'name: value' pairs, indented below it.", self.at(key))
        return self[key]

    def entries(self, key: str) -> list[tuple[Any, Place]]:
        """The list under `key`, each entry with its place; empty where there is none."""
        if self.get(key) is None:
            return []
        if not isinstance(self[key], Sequence):
            raise UserError(f"'{key}' must be a list. Start each entry with '- '.", self.at(key))
        return list(zip(self[key], self[key].places, strict=True))


class Sequence(list[Any]):
    places: list[Place]


_TAG = "tag:yaml.org,2002:"
_TEXT, _MERGE, _VARIABLE = _TAG + "str", _TAG + "merge", "!env_var"
_COLLECTIONS = {yaml.MappingNode: _TAG + "map", yaml.SequenceNode: _TAG + "seq"}
# YAML 1.1's rules would read `yes` as true and `14:20` as 860.
_NOT_TEXT = re.compile(
    r"(?P<null>~|null|Null|NULL|)|(?P<bool>true|True|TRUE|false|False|FALSE)|(?P<int>[-+]?[0-9]+)"
    r"|(?P<float>[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)|(?P<merge><<)"
)
_HAS_VARIABLE = re.compile(r".*\$\{.*\}")


class _Loader(yaml.CSafeLoader):
    def __init__(self, text: str, path: Path, expand_variables: bool) -> None:
        super().__init__(text)
        self._path = path
        self._expands = expand_variables and "${" in text

    def resolve(self, kind: Any, value: Any, implicit: Any) -> str:
        if kind is not yaml.ScalarNode:
            return _COLLECTIONS[kind]
        is_unquoted = implicit[0]
        if is_unquoted and (found := _NOT_TEXT.fullmatch(value)):
            return f"{_TAG}{found.lastgroup}"
        # Rasa also expands environment variables in unquoted text.
        return _VARIABLE if is_unquoted and self._expands and _HAS_VARIABLE.match(value) else _TEXT

    def place(self, node: yaml.Node) -> Place:
        return Place(self._path, node.start_mark.line + 1)

    def value(self, node: yaml.Node) -> Any:
        """Most nodes are text, which needs none of PyYAML's slow bookkeeping."""
        is_text = node.tag == _TEXT and type(node) is yaml.ScalarNode
        return node.value if is_text else self.construct_object(node, deep=True)


def _construct_mapping(loader: _Loader, node: yaml.MappingNode) -> Mapping:
    mapping = Mapping(loader.place(node))
    own = [pair for pair in node.value if pair[0].tag != _MERGE]
    if len(own) < len(node.value):
        loader.flatten_mapping(node)  # puts what `<<` brings first
        for key_node, value_node in node.value[: len(node.value) - len(own)]:
            _add(loader, mapping, key_node, value_node)
    written = set()
    for key_node, value_node in own:
        if (key := _add(loader, mapping, key_node, value_node)) in written:
            raise UserError(f"'{key}' stands twice here. Merge the two.", loader.place(key_node))
        written.add(key)
    return mapping


def _add(loader: _Loader, mapping: Mapping, key_node: yaml.Node, value_node: yaml.Node) -> Any:
    """Returns the key."""
    if not isinstance(key_node, yaml.ScalarNode):
        raise UserError("text that starts with '{' needs quotes around it.", loader.place(key_node))
    key = loader.value(key_node)
    mapping[key] = loader.value(value_node)
    mapping.lines[key] = key_node.start_mark.line + 1
    return key


def _construct_sequence(loader: _Loader, node: yaml.SequenceNode) -> Sequence:
    sequence = Sequence(map(loader.value, node.value))
    sequence.places = list(map(loader.place, node.value))
    return sequence


_Loader.add_constructor(_TAG + "int", lambda _, node: int(node.value))
_Loader.add_constructor(_TAG + "map", _construct_mapping)
_Loader.add_constructor(_TAG + "seq", _construct_sequence)
_Loader.add_constructor(_VARIABLE, lambda _, node: os.path.expandvars(node.value))

_ESCAPED_EMOJI = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError("this is not UTF-8 text. Save the file as UTF-8.", Place(path, line)) from None


def parse_yaml(text: str, path: Path, *, expand_variables: bool = True) -> Mapping:
    """The top-level mapping. `path` is only for messages."""
    # Rasa accepts an emoji escaped as two halves; libyaml does not.
    text = _ESCAPED_EMOJI.sub(lambda pair: bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be"), text)
    loader = _Loader(text, path, expand_variables)
    try:
        document = loader.get_single_data()
    except yaml.MarkedYAMLError as error:
        mark = (error.context_mark if "scanning" in (error.context or "") else None) or error.problem_mark
        raise UserError(
            f"broken YAML ({error.problem}). Check the indentation, and put quotes around text that "
            "has ': ' or starts with '{' or '['.",
            Place(path, mark.line + 1 if mark else None),
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UserError(f"broken YAML ({str(error).splitlines()[0]}). Remove that part.", path) from None
    except (AttributeError, LookupError, TypeError):  # how PyYAML fails on `!!bool maybe`
        raise UserError("broken YAML (a value does not fit its !! tag). Remove the tag.", path) from None
    if document is None:
        return Mapping(Place(path))
    if not isinstance(document, Mapping):
        raise UserError("expected 'name: value' pairs at the top of the file.", Place(path, 1))
    return document


def read_yaml(path: Path, *, expand_variables: bool = True) -> Mapping:
    return parse_yaml(read_text(path), path, expand_variables=expand_variables)


def yaml_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".yml", ".yaml") and path.is_file())
