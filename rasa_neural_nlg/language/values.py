"""One value as text: its label, its format, or else the plain words for its type."""

import math
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from ..acts import value_key
from .formats import joined
from .numbers import as_amount, as_number, format_number, in_digits
from .style import SlotStyle
from .times import format_moment, format_period, is_ducklings
from .word_lists import WordLists, word_lists

GAP = "…"
_MAX_DEPTH = 3
_OTHER = "__other__"
"""Rasa's value for a categorical slot that holds none of its categories."""
_BOOLEANS = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}
# An entity's `additional_info` has Duckling's whole answer, which actions often pass on.
_RANGE_KEYS = {"from", "to", "type", "values"}
_VALUE_KEYS = {"value", "unit", "grain", "type", "values"}
_PLAIN = SlotStyle()


def is_unset(value: object) -> bool:
    """None, and what programs put in its place: NaN, an infinity, `__other__` and an empty object."""
    if isinstance(value, float):
        return not math.isfinite(value)
    if isinstance(value, dict):
        return all(each is None for each in value.values())
    return value is None or (isinstance(value, str) and value == _OTHER)


def as_boolean(value: object) -> bool | None:
    """Databases give 0 and 1, and forms give "yes" and "False". None for any other value."""
    if isinstance(value, str):
        return _BOOLEANS.get(value_key(value))
    return bool(value) if isinstance(value, int | float) and value in (0, 1) else None


def as_given(value: object) -> str:
    """What Rasa would write, but for a gap in place of an unset value."""
    try:
        return GAP if is_unset(value) and not isinstance(value, dict) else str(value)
    except (ValueError, RecursionError):  # Python's limits on an integer's digits and on nesting
        return str(Decimal(value)) if isinstance(value, int) else GAP


def in_words(value: object, own: SlotStyle | None, language: str, counts: bool) -> str:
    """`counts` says that the value is a number of things, so 2.0 is "2"."""
    return Writer(own, language, counts).write(value)


class Writer(NamedTuple):
    """Writes the values of one gap."""

    own: SlotStyle | None
    language: str
    counts: bool = False
    is_money: bool = False
    """Whether the text around the gap names a currency."""
    has_words: bool = True
    """False where the text may not be in `language`. Signs then stand for "and", "yes" and the like."""

    def write(self, value: object, depth: int = 0) -> str:
        if type(value) is str and not (self.own or self.is_money or value == _OTHER or is_ducklings(value)):
            return value
        if isinstance(value, list | tuple | dict):
            if depth >= _MAX_DEPTH:
                return GAP
            write = self._object if isinstance(value, dict) else self._list
            return write(value, depth + 1) or GAP  # type: ignore[arg-type]
        if value is not None and self.own and (label := self._label(value, self.own.labels)) is not None:
            return label
        return GAP if is_unset(value) else self._formatted(value) or self._plain(value)

    @property
    def _words(self) -> WordLists:
        return word_lists(self.language) if self.has_words else WordLists()

    @staticmethod
    def _label(value: object, labels: Mapping[str, str]) -> str | None:
        if not labels:
            return None
        key = value_key(value if isinstance(value, float | str) else as_given(value))
        if key not in labels and (boolean := as_boolean(value)) is not None:
            key = value_key(boolean)
        return labels.get(key)

    def _formatted(self, value: object) -> str | None:
        own = self.own or _PLAIN
        if own.format in ("number", "money"):
            return format_number(value, own.currency if own.format == "money" else None, self.language)
        if own.format or is_ducklings(value):
            return format_moment(value, own.format, self.language)
        return as_amount(value) if self.is_money else None

    def _plain(self, value: object) -> str:
        if isinstance(value, bool):
            return self._words.yes_no[not value]
        if isinstance(value, float):
            return in_digits(value).removesuffix(".0" if self.counts else "")
        return as_given(value)

    def _list(self, items: list[object], depth: int) -> str:
        present = [item for item in items if is_present(item)]
        texts = [self.write(item, depth) for item in present]
        if any(isinstance(item, dict) for item in present):  # their own text has commas
            return "; ".join(texts)
        return joined(texts, self.language) if self.has_words else ", ".join(texts)

    def _object(self, fields: dict[str, object], depth: int) -> str:
        """Rasa gives Duckling's ranges as {"from": ..., "to": ...}, with null for an open end."""
        present = {name: value for name, value in fields.items() if is_present(value)}
        is_range = fields.keys() <= _RANGE_KEYS and fields.get("type", "interval") == "interval"
        if is_range and present.keys() & {"from", "to"}:
            return self._range(present.get("from"), present.get("to"), depth)
        if _bare(present) is not present:
            unit = present.get("unit", "unknown")
            if unit == "unknown" or self.is_money or (self.own and self.own.format == "money"):
                return self.write(present["value"], depth)
            return f"{self.write(present['value'], depth)} {self.write(unit, depth)}"
        return ", ".join(
            f"{str(name).replace('_', ' ')}: {self._for_field(name).write(value, depth)}"
            for name, value in present.items()
        )

    def _for_field(self, name: str) -> "Writer":
        return self._replace(own=self.own.fields[name]) if self.own and name in self.own.fields else self

    def _range(self, start: object, end: object, depth: int) -> str:
        kind = self.own.format if self.own else None
        is_period = kind in ("date", "time") or (kind is None and is_ducklings(_bare(end)))
        texts = format_period(_bare(start), _bare(end), kind, self.language) if is_period else []
        if not texts or None in texts:
            texts = [self._replace(counts=True).write(each, depth) for each in (start, end)]
        given = _bare(end if start is None else start)
        is_time = kind in ("date", "time") or is_ducklings(given)
        if None in (start, end) and (is_time or as_number(given) is not None) and self._words.open_ends:
            return f"{texts[start is None]} {self._words.open_ends[2 * is_time + (start is None)]}"
        return " – ".join(map(str, dict.fromkeys(texts)))


def _bare(value: object) -> object:
    """20 for Duckling's {"value": 20, "unit": "$"}."""
    if isinstance(value, dict) and "value" in value and value.keys() <= _VALUE_KEYS:
        return value["value"] if value.get("type", "value") == "value" else value
    return value


def is_present(value: object) -> bool:
    return not is_unset(value) and value not in ("", [], ())
