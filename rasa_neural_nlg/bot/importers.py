"""Which files of a project Rasa's importers read, beside its own domain."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from ..errors import UserError
from .yaml_file import Mapping, parse_yaml, read_text, yaml_files

CONFIG_FILE = "config.yml"
_CONFIG_FILES = (CONFIG_FILE, "config.yaml")


def data_files(folder: Path) -> list[Path]:
    """In Rasa's order."""
    return sorted(yaml_files(folder / "data"), key=str)


def training_files(folder: Path) -> list[Path]:
    """Those that may hold stories, rules or NLU examples. In an import, `test_` marks test stories."""
    imported = (path for path in imported_files(folder) if not path.name.startswith("test_"))
    return list(dict.fromkeys([*data_files(folder), *imported]))


def imported_files(folder: Path) -> Iterator[Path]:
    """The YAML files under MultiProjectImporter's `imports:`. A config is yielded before it is read."""
    config = folder / CONFIG_FILE
    importers = (each for each, _ in _importing_config(config).entries("importers"))
    if any(isinstance(e, Mapping) and str(e.get("name")).endswith("MultiProjectImporter") for e in importers):
        yield from _imported_by(config, {os.path.realpath(config)})


def _imported_by(config: Path, followed: set[str]) -> Iterator[Path]:
    for entry, place in _importing_config(config).entries("imports"):
        if not isinstance(entry, str) or "\0" in entry:
            raise UserError("each entry of 'imports' is a project's folder. Put quotes around it.", place)
        path = Path(os.path.normpath(config.parent / entry))
        for file in [path] if path.name in _CONFIG_FILES and path.is_file() else yaml_files(path):
            yield file
            if file.name in _CONFIG_FILES and (real := os.path.realpath(file)) not in followed:
                followed.add(real)
                yield from _imported_by(file, followed)


def _importing_config(path: Path) -> Mapping:
    """Empty where it imports nothing."""
    text = read_text(path) if path.is_file() else ""
    return _parsed(text if "imports" in text else "", path)


# A running server asks several times a second.
_parsed = lru_cache(maxsize=256)(parse_yaml)
