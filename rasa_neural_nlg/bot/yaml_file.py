"""Reads YAML as Rasa does (version 1.2), and remembers lines for error messages."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from ..errors import Place, UserError
from .folders import files_under
from .variables import Expanded


class NotAMappingError(UserError):
    """YAML that is a list or a text."""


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
_COLLECTION_TAGS = {None, "!", *(_TAG + name for name in ("map", "seq", "set", "omap", "pairs"))}
# YAML 1.1's rules would read `yes` as true and `14:20` as 860.
_NOT_TEXT = re.compile(
    r"(?P<null>~|null|Null|NULL|)|(?P<bool>true|True|TRUE|false|False|FALSE)|(?P<int>[-+]?[0-9]+)"
    r"|(?P<float>[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)"
)
_STARTS_WITH_MARK = 'text that starts with [[ needs quotes around it: "[[...]] ...".'
_CAUSES = {
    r" *\t": "broken YAML (this line is indented with a tab). Use spaces.",
    r"```": "broken YAML (this line is a Markdown fence). Remove it.",
    r"[-\s]*(?:\{?\w+: +)?\[\[": _STARTS_WITH_MARK,
}
_HARD_SPACE = re.compile(r"[- ]*(?:\w+:)?\u00a0")
_HAS_VARIABLE = re.compile(r".*\$\{.*\}")


class _Reader:
    """Builds values from libyaml's events. PyYAML's own way, through a tree of nodes, takes twice as long."""

    def __init__(self, text: str, path: Path, expand_variables: bool, decode_escapes: bool) -> None:
        self._loader = yaml.CSafeLoader(text)
        self._next: Callable[[], Any] = self._loader.get_event
        self._path = path
        self._expands = expand_variables and "${" in text
        self._decodes = decode_escapes
        self._anchored: dict[str, Any] = {}

    def document(self) -> Any:
        self._next()  # the stream's start
        if isinstance(self._next(), yaml.StreamEndEvent):
            return None
        document = self._value(self._next())
        self._next()  # the document's end
        if not isinstance(event := self._next(), yaml.StreamEndEvent):
            raise _broken("but found another document", event)
        return document

    def _place(self, event: Any) -> Place:
        return Place(self._path, event.start_mark.line + 1)

    def _value(self, event: Any) -> Any:
        if (kind := type(event)) is yaml.ScalarEvent:
            value = self._scalar(event)
        elif kind is yaml.AliasEvent:
            if event.anchor not in self._anchored:
                raise _broken("found undefined alias", event)
            return self._anchored[event.anchor]
        elif event.tag not in _COLLECTION_TAGS:
            raise _broken(f"the tag {event.tag} is unknown", event)
        else:
            value = self._mapping(event) if kind is yaml.MappingStartEvent else self._sequence()
        if event.anchor:
            self._anchored[event.anchor] = value
        return value

    def _scalar(self, event: Any) -> Any:
        text, tag, is_unquoted = event.value, event.tag, event.implicit[0]
        if self._decodes and event.style != '"':
            text = _decoded(text)
        if is_unquoted and (found := _NOT_TEXT.fullmatch(text)):
            tag = f"{_TAG}{found.lastgroup}"
        elif tag == "!env_var" or (is_unquoted and self._expands and _HAS_VARIABLE.match(text)):
            return Expanded.of(text)  # as Rasa does
        elif tag in (None, "!"):
            return text
        if tag == _TAG + "int":
            return int(text)  # PyYAML reads 010 as 8
        return self._loader.construct_object(yaml.ScalarNode(tag, text, event.start_mark), deep=True)

    def _sequence(self) -> Sequence:
        sequence = Sequence()
        sequence.places = []
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            sequence.append(self._value(event))
            sequence.places.append(self._place(event))
        return sequence

    def _mapping(self, start: Any) -> Mapping:
        mapping, sources = Mapping(self._place(start)), list[Any]()
        while type(event := self._next()) is not yaml.MappingEndEvent:
            key, value = self._value(event), self._value(self._next())
            if isinstance(key, list):
                raise UserError(_STARTS_WITH_MARK, self._place(event))
            if isinstance(key, dict):
                raise UserError("text that starts with '{' needs quotes around it.", self._place(event))
            if key == "<<" and not getattr(event, "style", None):
                sources += reversed(value) if isinstance(value, list) else [value]
            elif key in mapping:
                raise UserError(f"'{key}' stands twice here. Merge the two.", self._place(event))
            else:
                mapping[key], mapping.lines[key] = value, event.start_mark.line + 1
        if not sources:
            return mapping
        merged = Mapping(mapping.place)
        for source in [*sources, mapping]:
            if not isinstance(source, Mapping):
                raise _broken("expected a mapping or list of mappings for merging", start)
            merged.update(source)
            merged.lines.update(source.lines)
        return merged


def _decoded(text: str) -> str:
    with suppress(UnicodeError):  # C:\users holds no escape, and half an emoji is no text
        return text.encode("raw_unicode_escape").decode("raw_unicode_escape").encode().decode()
    return text


def _broken(problem: str, event: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)


_ESCAPED_EMOJI = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError("this is not UTF-8 text. Save the file as UTF-8.", Place(path, line)) from None


def parse_yaml(
    text: str, path: Path, *, expand_variables: bool = True, decode_escapes: bool = False
) -> Mapping:
    r"""The top-level mapping. `path` is only for messages.

    `decode_escapes` reads \u00e9 outside double quotes too, as Rasa does in a file that is all ASCII.
    """
    decode_escapes = decode_escapes and text.isascii() and ("\\u" in text or "\\U" in text)
    # Rasa accepts an emoji escaped as two halves; libyaml does not.
    text = _ESCAPED_EMOJI.sub(lambda pair: bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be"), text)
    try:
        document = _Reader(text, path, expand_variables, decode_escapes).document()
    except yaml.MarkedYAMLError as error:
        mark = (error.context_mark if "scanning" in (error.context or "") else None) or error.problem_mark
        lines = text.split("\n")
        for each in filter(None, (error.problem_mark, error.context_mark)):
            for pattern, cause in _CAUSES.items():
                if re.match(pattern, "".join(lines[each.line : each.line + 1])):
                    raise UserError(cause, Place(path, each.line + 1)) from None
        for number, line in enumerate(lines, 1):  # the parser fails only on some later line
            if _HARD_SPACE.match(line):
                problem = "broken YAML (this line has a no-break space). Type a plain one in its place."
                raise UserError(problem, Place(path, number)) from None
        raise UserError(
            f"broken YAML ({error.problem}). Check the indentation, and put quotes around text that "
            "has ': ' or starts with '{' or '['.",
            Place(path, mark.line + 1 if mark else None),
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UserError(
            f"broken YAML ({str(error).splitlines()[0]}). Remove that part.", Place(path)
        ) from None
    except (AttributeError, LookupError, TypeError):  # how PyYAML fails on `!!bool maybe`
        raise UserError(
            "broken YAML (a value does not fit its !! tag). Remove the tag.", Place(path)
        ) from None
    if document is None:
        return Mapping(Place(path))
    if not isinstance(document, Mapping):
        raise NotAMappingError("expected 'name: value' pairs at the top of the file.", Place(path, 1))
    return document


def read_yaml(path: Path, *, expand_variables: bool = True, decode_escapes: bool = False) -> Mapping:
    return parse_yaml(read_text(path), path, expand_variables=expand_variables, decode_escapes=decode_escapes)


def yaml_files(folder: Path) -> list[Path]:
    return list(files_under(folder, (".yml", ".yaml")))
