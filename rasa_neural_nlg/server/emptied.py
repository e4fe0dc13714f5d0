"""Notices that a settings file was lost. A project loads without one, and then says something else."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import yaml

from ..bot.archive import project_folder
from ..bot.project import project_files
from ..bot.proposals import PROPOSALS_FILE
from ..bot.settings import SETTINGS_FILE
from ..errors import UserError

_GUARDED = (SETTINGS_FILE, PROPOSALS_FILE, "config.yml")
"""The others hold responses, and one that vanishes is served on."""


def filled_files(source: Path, filled_before: Iterable[Path] = ()) -> list[Path]:
    """The project's settings files that have a key. Refuses if one of `filled_before` is deleted or empty."""
    guarded = [project_folder(source) / name for name in _GUARDED]
    has_keys = {file: _has_keys(file) for file in project_files(source) if file in guarded}
    for file in filled_before:
        if has_keys[file] is None:
            raise UserError(
                f"this file was {'emptied' if file.exists() else 'deleted'}. Put it back. "
                "To do without it, write {} in it, or restart the server.",
                file,
            )
    return [file for file in has_keys if has_keys[file]]


def _has_keys(file: Path) -> bool | None:
    """False for `{}`, and None where there is not even that. It parses no further than the first key."""
    try:
        with file.open("rb") as stream:
            events = [type(event) for event in islice(yaml.parse(stream, yaml.CSafeLoader), 4)]
    except FileNotFoundError:
        return None
    except yaml.YAMLError:  # whether that matters is for `load_bot` to say
        return True
    return yaml.MappingEndEvent not in events if yaml.MappingStartEvent in events else None
