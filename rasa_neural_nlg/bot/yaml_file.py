"""Reads YAML as Rasa does (version 1.2), and remembers lines for error messages."""

import os
import re
from pathlib import Path
from typing import Any, ClassVar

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


class _Loader(yaml.CSafeLoader):
    # YAML 1.1's resolvers would read `yes` as true and `14:20` as 860.
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]
    path: Path

    def place(self, node: yaml.Node) -> Place:
        return Place(self.path, node.start_mark.line + 1)


class _RasaLoader(_Loader):
    """Rasa also expands environment variables in unquoted text."""


def _construct_mapping(loader: _Loader, node: yaml.MappingNode) -> Mapping:
    mapping = Mapping(loader.place(node))
    own_keys = {id(key) for key, _ in node.value}
    loader.flatten_mapping(node)
    written = set()
    for key_node, value_node in node.value:
        if not isinstance(key_node, yaml.ScalarNode):
            raise UserError("text that starts with '{' needs quotes around it.", loader.place(key_node))
        key = loader.construct_object(key_node)
        if id(key_node) in own_keys:
            if key in written:
                raise UserError(f"'{key}' stands twice here. Merge the two.", loader.place(key_node))
            written.add(key)
        mapping[key] = loader.construct_object(value_node, deep=True)
        mapping.lines[key] = key_node.start_mark.line + 1
    return mapping


def _construct_sequence(loader: _Loader, node: yaml.SequenceNode) -> Sequence:
    sequence = Sequence(loader.construct_object(child, deep=True) for child in node.value)
    sequence.places = [loader.place(child) for child in node.value]
    return sequence


_TAG = "tag:yaml.org,2002:"
for _name, _pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]+",
    "float": r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?",
    "merge": r"<<",
}.items():
    _Loader.add_implicit_resolver(_TAG + _name, re.compile(f"(?:{_pattern})$"), None)
_Loader.add_constructor(_TAG + "int", lambda _, node: int(node.value))
_Loader.add_constructor(_TAG + "map", _construct_mapping)
_Loader.add_constructor(_TAG + "seq", _construct_sequence)
_RasaLoader.add_implicit_resolver("!env_var", re.compile(r".*\$\{.*\}"), None)
_RasaLoader.add_constructor("!env_var", lambda _, node: os.path.expandvars(node.value))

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
    loader = (_RasaLoader if expand_variables else _Loader)(text)
    loader.path = path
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
