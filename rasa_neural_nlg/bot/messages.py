"""Builds the object that Rasa gets back from a variation: its buttons, image and the rest, filled."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ..language.address import without_address
from ..language.codes import closest, language_code
from ..language.fill import fill
from ..language.markup import escaped, has_tags
from ..language.style import Style
from ..language.values import as_given
from ..language.wording import Wording
from .fields import with_fields
from .jinja import JinjaError, render_jinja, with_gaps
from .templates import fillable, parse_template, with_rasas_fields
from .variations import FILLED_KEYS, Variation

# `recipient_id` would clash with the channel's own argument.
_NEVER_SENT = ("recipient_id", "translation")
_SHOWN_KEYS = frozenset({
    "alt_text", "body", "caption", "content", "description", "fallback", "footer", "header", "label",
    "message", "placeholder", "pretext", "speech", "subtitle", "text", "title",
})  # fmt: skip
"""Under these, channels show a text to the user. What stands under any other key may be for a program."""
_HOLDS_JSON = re.compile(r'/|\s*[\[{][\s\[{]*"')
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_JSON_ESCAPE = re.compile(r"\\.", re.DOTALL)


def build_message(
    variation: Variation,
    text: str | None,
    values: Mapping[str, object],
    style: Style | None,
    language: str | None = None,
) -> dict[str, Any]:
    """With no `style`, values are rendered exactly as Rasa renders them."""
    fields = variation.fields.items()
    message = {key: value for key, value in fields if value is not None and key not in _NEVER_SENT}
    if text is not None:
        message["text"] = text
    if "buttons" in message:
        message["buttons"] = [_translated(button, language) for button in message["buttons"]]
    filler = _Filler(values, style, variation.is_jinja)
    for key in FILLED_KEYS:
        if key in message:
            message[key] = filler.filled(message[key], key)
    return message


def _translated(button: Mapping[str, Any], language: str | None) -> dict[str, Any]:
    texts = {language_code(code) or code: each for code, each in (button.get("translation") or {}).items()}
    own = (language and texts.get(closest(language, texts))) or {}
    return {key: own.get(key, value) for key, value in button.items() if key != "translation"}


@dataclass(frozen=True)
class _Filler:
    values: Mapping[str, object]
    style: Style | None
    is_jinja: bool

    def filled(self, part: Any, key: object) -> Any:
        if isinstance(part, dict):
            return {name: self.filled(inner, name) for name, inner in part.items()}
        if isinstance(part, list):
            return [self.filled(inner, key) for inner in part]
        if not isinstance(part, str):
            return part
        if "{" not in part and "}" not in part:
            return fill(Wording.plain(part), {}, self.style) if self.style and key in _SHOWN_KEYS else part
        try:
            wording, values = render_jinja(part, self.values) if self.is_jinja else self._parsed(part)
        except JinjaError:
            return with_gaps(part)
        if key != "title" and _HOLDS_JSON.match(wording.literals[0]):
            return _payload(wording, values)
        is_data = key not in _SHOWN_KEYS and not any(" " in literal for literal in wording.literals)
        if not self.style or (is_data and not has_tags(part)) or key == "payload":
            return wording.interleave(str(values[slot]) for slot in wording.slots)
        if key not in _SHOWN_KEYS or self.is_jinja:
            return with_given(wording, values)
        for slot in wording.slots:
            if values[slot] in (None, ""):
                wording = without_address(wording, slot) or wording
        return fill(wording, values, self.style)

    def _parsed(self, text: str) -> tuple[Wording, Mapping[str, object]]:
        placeholders = parse_template(text).slots
        values = (with_fields if self.style else with_rasas_fields)(self.values, placeholders)
        return fillable(text, values), values


def with_given(wording: Wording, values: Mapping[str, object]) -> str:
    """With no grammar and no format, but escaped in SSML and HTML."""
    texts = [as_given(values[slot]) for slot in wording.slots]
    if has_tags(" ".join(wording.literals)):
        texts = [
            escaped(text, before) for text, before in zip(texts, accumulate(wording.literals), strict=False)
        ]
    return wording.interleave(texts)


def _payload(wording: Wording, values: Mapping[str, object]) -> str:
    """Inside the JSON of `/intent{...}`, a value cannot close its string or add an entity."""
    texts, before = [], ""
    for literal, slot in zip(wording.literals, wording.slots, strict=False):
        before += literal
        value = values[slot]
        if "{" not in before and "[" not in before:
            texts.append(str(value))
        elif _JSON_ESCAPE.sub("", before).count('"') % 2:
            texts.append(json.dumps(str(value), ensure_ascii=False)[1:-1])
        elif isinstance(value, str) and _JSON_NUMBER.fullmatch(value):
            texts.append(value)
        else:
            texts.append(json.dumps(value, ensure_ascii=False, default=str))
    return wording.interleave(texts)
