"""What a message has beside its text: buttons, an image, a custom payload and the like."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .texts import shown

_NOT_SHOWN = frozenset({"text", "translation", "channel", "condition", "id", "metadata"})
_BUTTONS = {"buttons": "Button", "quick_replies": "Quick reply"}


class Extra(NamedTuple):
    kind: str
    title: str = ""
    data: str = ""
    """What a program reads: a button's payload, an address, or JSON."""


def extras_of(message: Mapping[str, Any]) -> tuple[Extra, ...]:
    return tuple(
        extra
        for key, part in message.items()
        if key not in _NOT_SHOWN and part
        for extra in _extras(str(key), part)
    )


def _extras(key: str, part: Any) -> Iterator[Extra]:
    if key in _BUTTONS and isinstance(part, list) and all(isinstance(each, dict) for each in part):
        for button in part:
            rest = {name: value for name, value in button.items() if name != "title"}
            data = rest["payload"] if list(rest) == ["payload"] else rest or None
            yield Extra(_BUTTONS[key], shown(button.get("title")) or "", shown(data) or "")
    else:
        yield Extra("Custom payload" if key == "custom" else key.capitalize(), data=shown(part) or "")
