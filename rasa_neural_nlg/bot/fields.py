"""Placeholders that look inside a value: `{order.address.town}`, `{products.count}` and `{parcel][depot}`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from ..language.listing import items_of
from ..language.values import is_unset
from .templates import RASAS_FIELD, with_rasas_fields

COUNT = "count"


@lru_cache(maxsize=8192)
def sources(placeholder: str) -> tuple[str, ...]:
    """The slots or arguments that it may read, the longest name first: a slot's name may have a dot."""
    parts = placeholder.partition(RASAS_FIELD)[0].split(".")
    return tuple(".".join(parts[:length]) for length in range(len(parts), 0, -1))


def with_fields(values: Mapping[str, object], placeholders: Iterable[str]) -> dict[str, object]:
    """Adds a value for each placeholder that looks inside another. A field that is missing is unset."""
    found = dict(values)
    for placeholder in placeholders:
        if values.get(placeholder) is not None:
            continue
        known = [name for name in sources(placeholder) if name in values and name != placeholder]
        if not known:
            continue
        source = next((name for name in known if values[name] is not None), known[0])
        if RASAS_FIELD in placeholder:
            value = with_rasas_fields(values, [placeholder]).get(placeholder)
        elif isinstance(value := values[source], dict | list | tuple | None):
            for key in placeholder[len(source) + 1 :].split("."):
                value = _field(value, key)
        else:
            continue  # "{name.upper}" on a text is no field, and stays as Rasa leaves it
        found[placeholder] = None if is_unset(value) else value
    return found


def _field(value: object, key: str) -> object:
    if isinstance(value, dict):
        return value.get(key)
    if not isinstance(value, list | tuple):
        return None
    if key == COUNT:
        return len(items_of(value))
    if key.isdecimal():
        return next(iter(items_of(value)[int(key) :]), None)
    return items_of([each.get(key) for each in value if isinstance(each, dict)]) or None
