"""Finds and merges a project's domain, as Rasa 2 and 3 do."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import Place, UserError
from .importers import CONFIG_FILE, data_files, imported_files
from .jinja import check_syntax
from .variables import hidden
from .variations import Variation
from .yaml_file import (
    Mapping,
    NotAMappingError,
    parse_yaml,
    read_text,
    read_yaml,
    yaml_files,
)

DOMAIN_FILES = ("domain.yml", "domain.yaml")
DOMAIN_FOLDER = "domain"
# Most training data holds no part of the domain, and parsing it would slow the server's start.
_RESPONSES_KEY = re.compile(r"""responses["']?\s*:""")
_DOMAIN_KEY = re.compile(r"""(?:responses|templates|slots|forms|actions)["']?\s*:""")


@dataclass(frozen=True)
class Domain:
    responses: dict[str, tuple[Variation, ...]]
    slots: dict[str, Mapping]
    """Each slot's definition: its type, values, initial value and mappings."""
    forms: dict[str, Mapping]
    actions: frozenset[str]

    @cached_property
    def initial_values(self) -> dict[str, Any]:
        return {name: hidden(slot.get("initial_value"), {}) for name, slot in self.slots.items()}


def find_domain(folder: Path) -> Path | None:
    return next(filter(Path.exists, (folder / name for name in (*DOMAIN_FILES, DOMAIN_FOLDER))), None)


def read_domain(folder: Path, domain: Path | None = None) -> Domain:
    """`domain` is a file or a folder, as after Rasa's -d. It stands in for the project's own."""
    if not folder.is_dir():
        raise UserError("no such folder. Give the folder of a Rasa project.", folder)
    if domain and not domain.exists():
        raise UserError("no such file or folder. Give the domain as you give it to Rasa's -d.", domain)
    path, imported = domain or find_domain(folder), list(imported_files(folder))
    if not (path or imported):
        raise UserError(
            "no domain.yml or domain/ here. Give the folder of a Rasa project, or add --domain.", folder
        )
    documents = [read_yaml(path, decode_escapes=True)] if path and not path.is_dir() else []
    # Rasa passes over a broken file. Here it is an error, or the responses in it would go missing.
    for file in dict.fromkeys([*(yaml_files(path) if path else ()), *imported]):
        documents += _document_with(_DOMAIN_KEY, file)
    # Of two files in data/, the later wins.
    data = [each for file in reversed(data_files(folder)) for each in _document_with(_RESPONSES_KEY, file)]
    return merge_domain(documents, data)


def _document_with(key: re.Pattern[str], path: Path) -> Iterator[Mapping]:
    if key.search(text := read_text(path)):
        with suppress(NotAMappingError):
            yield parse_yaml(text, path, decode_escapes=True)


def domain_files(folder: Path, domain: Path | None = None) -> Iterator[Path]:
    """Every file that `read_domain` and `read_language` may read, whether or not it exists."""
    yield folder / CONFIG_FILE
    with suppress(UserError, OSError):  # the file at fault is listed, so its repair is seen
        own = [domain] if domain else [folder / name for name in DOMAIN_FILES]
        yield from (path for path in own if not path.is_dir())
        yield from yaml_files(domain or folder / DOMAIN_FOLDER)
        yield from data_files(folder)
        yield from imported_files(folder)


def merge_domain(documents: list[Mapping], training_data: Iterable[Mapping] = ()) -> Domain:
    """The first file to define a name wins, and responses in training data win over the domain's."""
    responses: dict[str, tuple[Variation, ...]] = {}
    for document in [*training_data, *documents]:
        section = document.section("responses") or document.section("templates")
        for name in section:
            variations = tuple(_variation(fields, place) for fields, place in section.entries(name))
            responses.setdefault(str(name), variations)
    slots: dict[str, Mapping] = {}
    forms: dict[str, Mapping] = {}
    actions: set[str] = set()
    for document in documents:
        for key, found in (("slots", slots), ("forms", forms)):
            if isinstance(document.get(key), Mapping):  # early Rasa 2 lists its forms by name only
                for name in document[key]:
                    found.setdefault(str(name), document[key].section(name))
        for action, _ in document.entries("actions"):
            actions.update(map(str, action) if isinstance(action, Mapping) else [str(action)])
    return Domain(responses, slots, forms, frozenset(actions))


def _variation(fields: Any, place: Place) -> Variation:
    if not isinstance(fields, Mapping):
        raise UserError('a variation needs a key. Write it as - text: "..."', place)
    for key in ("text", "id", "image", "channel"):
        if not isinstance(fields.get(key), str | None):
            raise UserError(f"'{key}' must be text. Put quotes around it.", fields.at(key))
    for key in ("custom", "attachment"):
        if not isinstance(fields.get(key), Mapping | None):
            raise UserError(f"Rasa accepts only 'name: value' pairs under '{key}'.", fields.at(key))
    for key in ("buttons", "elements"):
        if not all(isinstance(entry, Mapping) for entry, _ in fields.entries(key)):
            raise UserError(f"each entry of '{key}' needs keys, such as 'title'.", fields.at(key))
    is_predicate = isinstance(fields.get("condition"), str)  # Rasa Pro's
    for test, test_place in () if is_predicate else fields.entries("condition"):
        if not (isinstance(test, Mapping) and isinstance(test.get("name"), str) and "value" in test):
            raise UserError("a condition needs a slot's 'name' and a 'value'.", test_place)
    _check_translations(fields)
    variation, variables = Variation(fields, place), dict[str, str]()
    shown = {
        key: each if key in ("condition", "channel") else hidden(each, variables)
        for key, each in fields.items()
    }
    if variables:
        variation = Variation(shown, place, revealed=variation, variables=variables)
    for template in variation.templates() if variation.is_jinja else ():
        check_syntax(template, place)
    return variation


def _check_translations(fields: Mapping) -> None:
    if not all(isinstance(text, str) for text in fields.section("translation").values()):
        raise UserError("each translation is a language's code and its text.", fields.at("translation"))
    for button, _ in fields.entries("buttons"):
        for language in button.section("translation"):
            button["translation"].section(language)


def read_language(folder: Path) -> str:
    path = folder / CONFIG_FILE
    return str((read_yaml(path).get("language") if path.is_file() else None) or "en")
