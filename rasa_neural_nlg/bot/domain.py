"""Finds and merges a project's domain, as Rasa 2 and 3 do."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import Place, UserError
from .jinja import check_syntax
from .variations import Variation
from .yaml_file import Mapping, parse_yaml, read_text, read_yaml, yaml_files

DOMAIN_FILES = ("domain.yml", "domain.yaml")
DOMAIN_FOLDER = "domain"


@dataclass(frozen=True)
class Domain:
    responses: dict[str, tuple[Variation, ...]]
    slots: dict[str, Mapping]
    """Each slot's definition: its type, values, initial value and mappings."""
    forms: dict[str, Mapping]
    actions: frozenset[str]

    @cached_property
    def initial_values(self) -> dict[str, Any]:
        return {name: slot.get("initial_value") for name, slot in self.slots.items()}


def find_domain(folder: Path) -> Path | None:
    return next(filter(Path.exists, (folder / name for name in (*DOMAIN_FILES, DOMAIN_FOLDER))), None)


def read_domain(folder: Path) -> Domain:
    if not folder.is_dir():
        raise UserError("no such folder. Give the folder of a Rasa project.", folder)
    if not (path := find_domain(folder)):
        raise UserError("no domain.yml or domain/ here. Give the folder of a Rasa project.", folder)
    # Most training data holds no responses, and parsing it would slow the server's start.
    data = [(file, read_text(file)) for file in yaml_files(folder / "data")]
    return merge_domain(
        [read_yaml(file) for file in (yaml_files(path) if path.is_dir() else [path])],
        [parse_yaml(text, file) for file, text in data if "responses" in text],
    )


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
    variation = Variation(fields, place)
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
    path = folder / "config.yml"
    return str((read_yaml(path).get("language") if path.is_file() else None) or "en")
