"""Rasa's template syntax, with its quirks about braces."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..language.wording import Wording

_PART = re.compile(r"\{\{|\}\}|\{([^\n{}]+)\}|[{}]|[^{}]+")
_ESCAPED_FIELD = re.compile(r"\{\{[^\n{}]+\}\}")
RASAS_FIELD = "]["
"""Rasa turns `{a}` into Python's `{0[a]}`, so `{parcel][depot}` and `{stops][0}` look inside a value."""


@lru_cache(maxsize=8192)
def parse_template(text: str) -> Wording:
    """Text that Rasa would not fill, or would fail on, is one literal."""
    literals, slots = [""], []
    for part in _PART.finditer(text):
        if part[1]:
            slots.append(part[1])
            literals.append("")
        elif part[0] in ("{", "}"):
            return Wording.plain(text)
        else:
            literals[-1] += part[0][0] if part[0] in ("{{", "}}") else part[0]
    if slots and _ESCAPED_FIELD.search(text) and any(re.search(r"\{[^\n{}]+\}", part) for part in literals):
        return Wording.plain(text)  # Rasa fills nothing in `{name} {{x}}`
    return Wording(tuple(literals), tuple(slots))


def with_rasas_fields(values: Mapping[str, object], placeholders: Iterable[str]) -> Mapping[str, object]:
    """Adds only the fields that exist, so that a missing one leaves its text unfilled, as in Rasa."""
    found = {}
    for placeholder in (each for each in placeholders if RASAS_FIELD in each):
        value: Any = values
        with suppress(LookupError, TypeError, ValueError):
            for key in placeholder.split(RASAS_FIELD):
                value = value[int(key) if key.isdecimal() else key]
            found[placeholder] = value
    return {**values, **found} if found else values


def fillable(text: str, values: Mapping[str, object]) -> Wording:
    """As in Rasa, one placeholder that is neither a slot nor an argument leaves the whole text unfilled."""
    wording = parse_template(text)
    return wording if all(slot in values for slot in wording.slots) else Wording.plain(text)


def render_like_rasa(text: str, values: Mapping[str, object]) -> str:
    values = with_rasas_fields(values, parse_template(text).slots)
    wording = fillable(text, values)
    return wording.interleave(str(values[slot]) for slot in wording.slots)
