"""Keeps what Rasa would take from the environment, as `${STAFF_CODE}`, out of everything but a reply."""

import os
import re
from collections.abc import Mapping
from typing import Any

from ..language.wording import Wording

_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\w+))", re.ASCII)
_HIDDEN = re.compile(r"\$⟦\w+⟧")


class Expanded(str):
    """Text from a YAML file, with the environment's values in it."""

    written: str

    @classmethod
    def of(cls, written: str) -> "Expanded":
        expanded = cls(os.path.expandvars(written))
        expanded.written = written
        return expanded


def hidden(part: Any, values: dict[str, str]) -> Any:
    """A copy with `$⟦NAME⟧` for each value from the environment. `values` gets what each stands for."""

    def stand_in(found: re.Match[str]) -> str:
        if (name := found[1] or found[2]) not in os.environ:
            return found[0]
        values[f"$⟦{name}⟧"] = os.environ[name]
        return f"$⟦{name}⟧"

    if isinstance(part, dict):
        return {key: hidden(inner, values) for key, inner in part.items()}
    if isinstance(part, list):
        return [hidden(inner, values) for inner in part]
    return _VARIABLE.sub(stand_in, part.written) if isinstance(part, Expanded) else part


def revealed(wording: Wording, values: Mapping[str, str]) -> Wording:
    """Before its gaps are filled, so that no user's value is read as a variable."""
    literals = (_HIDDEN.sub(lambda found: values.get(found[0], found[0]), text) for text in wording.literals)
    return Wording(tuple(literals), wording.slots)
