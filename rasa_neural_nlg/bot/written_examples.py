"""An example as an author writes it: placeholders, entity mark-up, `slots:` and `when:`."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ..acts import ANY, value_key
from ..errors import Place, UserError
from ..language.wording import Wording
from .conditions import Condition, parse_condition
from .templates import parse_template
from .yaml_file import Mapping

EXAMPLE_KEYS = ("text", "slots", "when")
# A Markdown link has a dot, slash or colon in its target; a slot's name has none.
_MARKED_VALUE = re.compile(r'\[([^\[\]{}\n]+)\](?:\(([\w-]+)\)|\{\s*"entity"\s*:\s*"([\w-]+)"[^{}]*\})')


@dataclass(frozen=True)
class WrittenExample:
    wording: Wording
    values: tuple[tuple[str, str], ...]
    """Each slot that it mentions, with the value key that it was written for, or ANY."""
    condition: Condition | None
    place: Place


def reject_unknown_keys(mapping: Mapping, known: Collection[str], what: str = "key") -> None:
    for key in mapping:
        if key not in known:
            close = difflib.get_close_matches(str(key).lower(), known, n=1)
            listed = f"Use one of: {', '.join(known)}." if len(known) < 10 else "Check it against the domain."
            fix = f"Did you mean '{close[0]}'?" if close else listed
            raise UserError(f"unknown {what} '{key}'. {fix}", mapping.at(key))


def read_wording(text: Any, place: Place) -> Wording:
    if not isinstance(text, str) or not text.strip():
        raise UserError('expected a sentence in quotes, like "{name} is open."', place)
    wording = parse_template(text.strip())
    if not wording.slots and re.search("[{}]", text.replace("{{", "").replace("}}", "")):
        raise UserError("a brace has no partner. Write {slot}, or {{ and }} for literal braces.", place)
    return wording


def read_example(entry: Any, place: Place, extra_keys: Collection[str] = ()) -> WrittenExample:
    if isinstance(entry, Mapping) and list(entry.values()) != [None]:
        reject_unknown_keys(entry, [*EXAMPLE_KEYS, *extra_keys])
        fields = entry
    else:
        fields = Mapping(place)
        fields["text"] = entry
    text = fields.get("text")
    marked = {}
    if isinstance(text, str) and (found := _MARKED_VALUE.findall(text)):
        marked = {slot or entity: value_key(value) for value, slot, entity in found}
        text = _MARKED_VALUE.sub(r"{\2\3}", text)
    wording = read_wording(text, place)
    values = dict.fromkeys(wording.slots, ANY) | marked
    for slot, value in fields.section("slots").items():
        if value is None or isinstance(value, dict):
            raise UserError(f"give '{slot}' the value that the example says, or leave it out.", place)
        values[str(slot)] = value_key(value)
    condition = parse_condition(str(fields["when"]), fields.at("when")) if "when" in fields else None
    return WrittenExample(wording, tuple(values.items()), condition, place)
