"""A response's variations, and Rasa's rules for which of them may be said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..errors import Place
from ..text.wording import Wording
from .templates import parse_template


@dataclass(frozen=True, eq=False)
class Variation:
    fields: Mapping[str, Any]
    """As written in the domain: text, buttons, channel, condition and the rest."""
    place: Place

    @property
    def text(self) -> str:
        return self.fields.get("text") or ""

    @cached_property
    def wording(self) -> Wording:
        return parse_template(self.text)

    @cached_property
    def is_default(self) -> bool:
        return self.fields.get("channel") is None and self.fields.get("condition") is None

    @cached_property
    def is_plain(self) -> bool:
        return self.is_default

    @property
    def tested(self) -> tuple[str, ...]:
        return tuple(slot for slots in self.triggers() for slot in slots)

    def triggers(self) -> list[dict[str, Any]]:
        """Slot values that select this variation."""
        return [{test["name"]: test["value"] for test in self.fields.get("condition") or ()}]

    def condition_holds(self, slots: Mapping[str, object]) -> bool:
        tests = self.fields.get("condition")
        return bool(tests) and all(_equal(slots.get(test["name"]), test["value"]) for test in tests or ())


def _equal(held: object, wanted: object) -> bool:
    if isinstance(held, str) and isinstance(wanted, str):
        return held.casefold() == wanted.casefold()
    return held == wanted


def eligible(variations: Sequence[Variation], channel: str, slots: Mapping[str, object]) -> list[Variation]:
    """The first group with a member: channel and condition, channel alone, condition alone, neither."""
    for wanted in (channel, None):
        group = [variation for variation in variations if variation.fields.get("channel") == wanted]
        if chosen := (
            [variation for variation in group if variation.condition_holds(slots)]
            or [variation for variation in group if variation.fields.get("condition") is None]
        ):
            return chosen
    return []
