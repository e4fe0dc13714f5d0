"""Notices that a settings file was lost. A project loads without one, and then says something else."""

from collections.abc import Iterable
from contextlib import suppress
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
_FIRST_KEY = [yaml.MappingStartEvent, yaml.ScalarEvent]


def filled_files(source: Path, filled_before: Iterable[Path] = ()) -> list[Path]:
    """The project's settings files that have a key. Refuses if one of `filled_before` is deleted or empty."""
    guarded = [project_folder(source) / name for name in _GUARDED]
    openings = {file: _opening(file) for file in project_files(source) if file in guarded}
    for file in filled_before:
        if yaml.MappingStartEvent not in openings[file]:
            raise UserError(
                f"this file was {'emptied' if file.exists() else 'deleted'}. Put it back. "
                "To do without it, write {} in it, or restart the server.",
                file,
            )
    return [file for file, events in openings.items() if events[2:] == _FIRST_KEY]


def _opening(file: Path) -> list[type]:
    """The kinds of its first four YAML events, which reach to its first key."""
    with suppress(FileNotFoundError), file.open("rb") as stream:
        return [type(event) for event in islice(yaml.parse(stream, yaml.CSafeLoader), 4)]
    return []
