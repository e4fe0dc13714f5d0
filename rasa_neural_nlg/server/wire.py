"""Rasa's JSON in and out, and the limits on it."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Generic, TypedDict, TypeVar

import msgspec

from ..responder import Request
from ..variety import REMEMBERED, TAIL_EVENTS, recent_texts

MAX_BODY_BYTES = 32 * 2**20
"""About ten times a conversation of 2,000 turns."""
MAX_DEPTH = 200
"""Levels of lists and objects in one slot, argument or stack frame."""
_TOO_DEEP = f"a value is nested more than {MAX_DEPTH} levels deep."

Event = TypeVar("Event")


class Malformed(Exception):
    """The message gives the cause, and never repeats the request."""


class _Tracker(msgspec.Struct, Generic[Event]):
    slots: dict[str, Any] | None = None
    events: list[Event] | None = None
    stack: list[dict[str, Any]] | None = None


class _Channel(msgspec.Struct):
    name: str | None = None


class _Body(msgspec.Struct, Generic[Event]):
    tracker: _Tracker[Event]
    response: str | None = None
    template: str | None = None  # Rasa 2's name for it
    arguments: dict[str, Any] | None = None
    channel: _Channel | None = None

    @property
    def name(self) -> str | None:
        return self.template if self.response is None else self.response

    def recent(self) -> list[str]:
        return recent_texts(islice(reversed(self.tracker.events or ()), TAIL_EVENTS), self.name or "")


class _Metadata(TypedDict, total=False):
    utter_action: Any


class _Event(TypedDict, total=False):
    event: Any
    text: Any
    metadata: _Metadata | None


_decode_body = msgspec.json.Decoder(_Body[_Event]).decode
_encode = msgspec.json.Encoder().encode

# As Rasa spells them. Neither can stand inside a string, where quotes are escaped.
_FIRST_EVENT, _NEXT_EVENT = b'"events": [{"event": "', b', {"event": "'
_CUT: _Event = {"event": "\0cut"}
_EVENTS_FROM_CUT = b'"events": [' + _encode(_CUT)
_FIRST_TAIL_BYTES = 2**14


def read_request(content: bytes) -> Request:
    """The request does not wait for a search."""
    try:
        body = _parse_tail(content) or _parse(content)
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    if (name := body.name) is None:
        raise Malformed("the request has no `response`. Send the name of a response.")
    slots, arguments, stack = body.tracker.slots or {}, body.arguments or {}, body.tracker.stack or ()
    _check_depth([*slots.values(), *arguments.values(), *stack])
    channel = (body.channel and body.channel.name) or ""
    return Request(name, slots, arguments, channel, body.recent(), stack, waits=False)


def _parse_tail(content: bytes) -> _Body[_Event] | None:
    """The body without its older events, which are most of a long one. None where they cannot be cut out."""
    size = _FIRST_TAIL_BYTES
    first = content.find(_FIRST_EVENT) if len(content) > 2 * size else -1
    while 0 <= first < len(content) - size and (cut := content.find(_NEXT_EVENT, len(content) - size)) > 0:
        try:
            body = _decode_body(b"".join([content[:first], _EVENTS_FROM_CUT, memoryview(content)[cut:]]))
        except ValueError:  # among other causes, the cut fell in a list inside an event
            return None
        events = body.tracker.events or []
        if events[:1] != [_CUT] or body.arguments is None:  # it began or ended in a slot or an argument
            return None
        if len(events) > TAIL_EVENTS or len(body.recent()) == REMEMBERED:
            return body
        size = size * (TAIL_EVENTS * 9 // 8) // len(events)
    return None


def _parse(content: bytes) -> _Body[Any]:
    try:
        return _decode_body(content)
    except ValueError:
        # Rasa writes with Python's json, which also allows NaN and half an emoji. msgspec does not.
        return _parse_like_python(content)


def _parse_like_python(content: bytes) -> _Body[Any]:
    try:
        return msgspec.convert(json.loads(content), _Body[Any])
    except msgspec.ValidationError as error:
        raise Malformed(f"this is not Rasa's NLG request: {error}.") from None
    except json.JSONDecodeError as error:
        raise Malformed(f"the body is not JSON: {error}.") from None
    except ValueError:
        raise Malformed("the body is not JSON in UTF-8, or has a number too long to read.") from None


def _check_depth(values: Iterable[Any]) -> None:
    for _ in range(MAX_DEPTH + 1):
        containers = [value for value in values if type(value) in (dict, list)]
        if not containers:
            return
        values = [inner for each in containers for inner in (each.values() if type(each) is dict else each)]
    raise Malformed(_TOO_DEEP)


def write_json(message: Mapping[str, Any]) -> bytes:
    try:
        return _encode(message)
    except (TypeError, ValueError):
        # Half an emoji has no UTF-8, and YAML allows keys such as `null:` that msgspec does not.
        return json.dumps(message, default=str).encode()
