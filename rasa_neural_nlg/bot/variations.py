"""A response's variations, and Rasa's rules for which of them may be said."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product
from typing import Any

from ..errors import Place
from ..language.values import GAP
from ..language.wording import Wording
from .jinja import variables_in
from .predicates import mentioned, predicate_holds
from .templates import RASAS_FIELD, parse_template

FILLED_KEYS = ("image", "buttons", "quick_replies", "attachment", "custom")
"""Beside the text, the parts in which Rasa fills placeholders."""
_TRIALS = 5000


@dataclass(frozen=True, eq=False)
class Variation:
    fields: Mapping[str, Any]
    """As written in the domain: text, buttons, channel, condition and the rest."""
    place: Place
    revealed: "Variation | None" = None
    """Where `fields` hide values from the environment: the variation with those values."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """Those values, by what stands for each."""
    is_for_language: bool = False
    """Whether its condition also tested the language, before it was filed under that."""
    only_lends: bool = False
    """Whether it has no text of its own, but any buttons and the like for a text from nlg.yml."""

    @property
    def text(self) -> str:
        return self.fields.get("text") or ""

    @cached_property
    def is_jinja(self) -> bool:
        metadata = self.fields.get("metadata")
        return isinstance(metadata, dict) and metadata.get("template") == "jinja"

    @cached_property
    def wording(self) -> Wording:
        return Wording.plain(self.text) if self.is_jinja else parse_template(self.text)

    @cached_property
    def is_default(self) -> bool:
        return self.fields.get("channel") is None and self.fields.get("condition") is None

    @cached_property
    def is_plain(self) -> bool:
        """Whether the network may learn from it and speak for it. Any other keeps its own wording."""
        return self.is_default and not self.is_jinja

    def templates(self) -> Iterator[str]:
        """Each text that gets filled: its own, its buttons' and the rest."""
        parts = [self.fields.get(key) for key in ("text", *FILLED_KEYS)]
        for part in parts:
            if isinstance(part, str):
                yield part
            elif isinstance(part, dict | list):
                parts += part.values() if isinstance(part, dict) else part

    @cached_property
    def slots(self) -> tuple[str, ...]:
        """The slots and arguments that all of those read."""
        found = (
            variables_in(each) if self.is_jinja else parse_template(each).slots for each in self.templates()
        )
        # `/inform{"area": "north"}` is a payload that Rasa leaves alone, and no placeholder.
        names = (slot.partition(RASAS_FIELD)[0] for slots in found for slot in slots if '"' not in slot)
        return tuple(dict.fromkeys(names))

    def condition_holds(self, slots: Mapping[str, object]) -> bool:
        if not (condition := self.fields.get("condition")):
            return False
        if isinstance(condition, str):
            return predicate_holds(condition, slots)
        return all(_equal(slots.get(test["name"]), test["value"]) for test in condition)

    @cached_property
    def trigger(self) -> dict[str, Any]:
        """Slot values that meet its condition. For one of Pro's, a short search may find none."""
        condition = self.fields.get("condition") or ()
        if not isinstance(condition, str):
            return {test["name"]: test["value"] for test in condition}
        names, constants = mentioned(condition)
        near = [value + step for value in constants if isinstance(value, float) for step in (1, -1)]
        values = [*constants, *near, True, False, None, *([value] for value in constants)]
        values = [int(each) if isinstance(each, float) and each.is_integer() else each for each in values]
        trials = (dict(zip(names, picked, strict=True)) for picked in product(values, repeat=len(names)))
        return next(filter(self.condition_holds, islice(trials, _TRIALS)), {})


def _equal(held: object, wanted: object) -> bool:
    if isinstance(held, str) and isinstance(wanted, str):
        return held.casefold() == wanted.casefold()
    return held == wanted


def literal_texts(variations: Iterable[Variation]) -> list[str]:
    """The author's own words, from which to tell their language."""
    return [GAP.join(each.wording.literals) for each in variations if each.text and not each.is_jinja]


def eligible(variations: Sequence[Variation], channel: str, slots: Mapping[str, object]) -> list[Variation]:
    """The first group with a member: channel and condition, channel alone, condition alone, neither."""
    for wanted in (channel, None):
        group = [variation for variation in variations if variation.fields.get("channel") == wanted]
        if group and (
            chosen := [variation for variation in group if variation.condition_holds(slots)]
            or [variation for variation in group if variation.fields.get("condition") is None]
        ):
            return chosen
    return []
