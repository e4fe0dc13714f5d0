"""Values to show a slot with, where the project's files give none."""

from collections.abc import Mapping
from typing import Any

from ..bot.fields import COUNT, sources
from ..bot.items import ITEM, ItemWriter
from ..language.style import Listing, Style

_BY_FORMAT: dict[object, object] = {"number": 1200, "money": 12.5, "date": "2030-03-14", "time": "19:30"}
_BY_TYPE: dict[object, object] = {"float": 2, "bool": True}
_LONGEST_LIST = 12


def stand_ins(slot: str, style: Style, kind: object = None, number: str = "") -> list[Any]:
    """`kind` is its type in the domain, and `number` tells the items of a list apart."""
    own, name = style.slots.get(slot), f"‹{slot}{number}›"
    if own and own.listing:
        items = [_item(slot, style, own.listing, f" {at + 1}") for at in range(_length(own.listing))]
        return [items, items[:1]]
    if own and (own.labels or own.format):
        return list(own.labels) or [_BY_FORMAT[own.format]]
    if slot.endswith(f".{COUNT}"):
        listed = style.slots.get(slot.removesuffix(f".{COUNT}"))
        return [_length(listed.listing) if listed and listed.listing else 3, 1]
    return [[name] if kind == "list" else 2 if slot == "turn.attempt" else _BY_TYPE.get(kind, name)]


def _length(listing: Listing) -> int:
    """Enough to show how the rest is said."""
    return min(listing.limit + 2, _LONGEST_LIST) if listing.limit else 3


def _item(slot: str, style: Style, listing: Listing, number: str) -> object:
    if not isinstance(writer := listing.each, ItemWriter):
        own = style.slots[slot]
        return next(iter(own.labels), None) or _BY_FORMAT.get(own.format, f"‹{slot}{number}›")
    fields = {name: stand_ins(name, writer.style, number=number)[0] for name in sorted(writer.response.said)}
    return fields[ITEM] if list(fields) == [ITEM] else fields


def with_counted_lists(given: Mapping[str, Any]) -> dict[str, Any]:
    """A list and its count are chosen apart, so the list is cut or stretched to agree."""
    agreed = dict(given)
    for slot, value in given.items():
        for counted in (f"{name}.{COUNT}" for name in sources(slot)[1:] if value is not None):
            if counted in agreed and agreed[counted] is None:  # a list that has a field has a count
                agreed[counted] = 1
        if value is not None and (name := f"{slot}.{COUNT}") in given and not isinstance(value, dict):
            items = value if isinstance(value, list) else [value]
            count = len(items) if given[name] is None else given[name]
            if isinstance(count, int) and 0 <= count <= 1000:
                agreed[slot] = (items * count)[:count]
                del agreed[name]
    return agreed
