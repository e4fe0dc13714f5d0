"""Puts one item of a list into words, by the response that `each` names or amounts to."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..acts import value_key
from ..language.fill import fill
from ..language.style import Style
from ..language.values import is_present
from ..language.wording import Wording
from .fields import with_fields
from .response import Response
from .variations import eligible

ITEM = "item"
"""What `each` calls an item that is no record."""


@dataclass(frozen=True)
class ItemWriter:
    response: Response
    style: Style
    unset: Mapping[str, frozenset[str]]
    """By field, the keys of the values that mean "not set"."""
    is_in_sentence: bool

    def __call__(self, item: object, escapes: bool) -> str | None:
        slots = self.response.slots
        fields = with_fields(item if isinstance(item, dict) else {ITEM: item}, slots)
        values = fields | {slot: self._given(slot, fields.get(slot)) for slot in slots}
        if (wording := self._wording(values)) is None:
            return None
        if self.is_in_sentence and wording.literals[-1].endswith((".", "。")):
            wording = Wording((*wording.literals[:-1], wording.literals[-1][:-1]), wording.slots)
        return fill(wording, values, self.style, escapes)

    def _given(self, slot: str, value: object) -> object:
        is_unset = not is_present(value) or (slot in self.unset and value_key(value) in self.unset[slot])
        return None if is_unset else value.strip() or None if isinstance(value, str) else value

    def _wording(self, values: Mapping[str, object]) -> Wording | None:
        """Always the first that fits, so that the items of a list read alike."""
        response = self.response
        variations = eligible(response.variations, "", values)
        wordings = [each.wording.stripped for each in variations if each.text and not each.is_jinja]
        if all(each.is_plain for each in variations) and (script := response.script_for(values)):
            wordings = [*script.composer.allowed_for(script.held_for(values)).costs][:1]
        if response.entry and response.entry.otherwise:
            wordings.append(response.entry.otherwise.wording)
        return next((each for each in wordings if None not in map(values.get, each.slots)), None)
