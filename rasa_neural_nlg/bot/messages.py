"""Builds the object that Rasa gets back from a variation: its buttons, image and the rest, filled."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from ..text.fill import fill
from ..text.style import Style
from .templates import fillable, parse_template, render_like_rasa
from .variations import Variation

_FILLED_KEYS = ("image", "buttons", "quick_replies", "attachment", "custom")


def build_message(
    variation: Variation, text: str | None, values: Mapping[str, object], style: Style | None
) -> dict[str, Any]:
    """With no `style`, button titles are rendered exactly as Rasa renders them."""
    message = {key: value for key, value in variation.fields.items() if value is not None}
    message.pop("recipient_id", None)  # it would clash with the channel's own argument
    if text is not None:
        message["text"] = text
    for key in _FILLED_KEYS:
        if key in message:
            is_buttons = key in ("buttons", "quick_replies")
            message[key] = _filled(message[key], key, values, style if is_buttons else None)
    return message


def slots_in(variation: Variation) -> Iterator[str]:
    """The placeholders of its text, buttons and the rest."""
    parts = [variation.fields.get(key) for key in ("text", *_FILLED_KEYS)]
    for part in parts:
        if isinstance(part, str):
            yield from (slot for slot in parse_template(part).slots if '"' not in slot)
        elif isinstance(part, dict | list):
            parts += part.values() if isinstance(part, dict) else part


def _filled(part: Any, key: object, values: Mapping[str, object], style: Style | None) -> Any:
    if isinstance(part, dict):
        return {name: _filled(inner, name, values, style) for name, inner in part.items()}
    if isinstance(part, list):
        return [_filled(inner, key, values, style) for inner in part]
    if not isinstance(part, str) or ("{" not in part and "}" not in part):
        return part
    if key == "title" and style:
        return fill(fillable(part, values), values, style)
    return _payload(part, values) if part.startswith("/") else render_like_rasa(part, values)


def _payload(template: str, values: Mapping[str, object]) -> str:
    """Inside the JSON of `/intent{...}`, a value cannot close its string or add an entity."""
    wording = fillable(template, values)
    texts, before = [], ""
    for literal, slot in zip(wording.literals, wording.slots, strict=False):
        before += literal
        value = values[slot]
        if "{" not in before:
            texts.append(str(value))
        elif before.replace('\\"', "").count('"') % 2:
            texts.append(json.dumps(str(value), ensure_ascii=False)[1:-1])
        elif isinstance(value, str) and value.removeprefix("-").replace(".", "", 1).isdecimal():
            texts.append(value)
        else:
            texts.append(json.dumps(value, ensure_ascii=False))
    return wording.interleave(texts)
