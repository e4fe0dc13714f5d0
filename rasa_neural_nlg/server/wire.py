"""Rasa's JSON in and out, and the limits on it."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

import msgspec

from ..responder import Request
from ..turn import Turn, read_history

MAX_BODY_BYTES = 32 * 2**20
"""About ten times a conversation of 2,000 turns."""
MAX_DEPTH = 200
"""Levels of lists and objects in one slot, argument or stack frame."""
_LONG_BODY = 100_000
_TOO_DEEP = f"a value is nested more than {MAX_DEPTH} levels deep."

Event = TypeVar("Event")


class Malformed(Exception):
    """The message gives the cause, and never repeats the request."""


class _Metadata(msgspec.Struct, gc=False):
    utter_action: Any = None


class _Event(msgspec.Struct, gc=False):
    event: Any = None
    text: Any = None
    metadata: _Metadata | None = None


class _Named(msgspec.Struct, gc=False):
    name: str | None = None


class _Message(msgspec.Struct, gc=False):
    intent: _Named | None = None


class _Tracker(msgspec.Struct, Generic[Event]):
    slots: dict[str, Any] | None = None
    events: list[Event] | None = None
    stack: list[dict[str, Any]] | None = None
    latest_message: _Message | None = None
    latest_input_channel: str | None = None


class _Body(msgspec.Struct, Generic[Event]):
    tracker: _Tracker[Event]
    response: str | None = None
    template: str | None = None  # Rasa 2's name for it
    arguments: dict[str, Any] | None = None
    channel: _Named | None = None

    def request(self, read_event: Callable[[Event], _Event]) -> Request:
        if (name := self.template if self.response is None else self.response) is None:
            raise Malformed("the request has no `response`. Send the name of a response.")
        slots, arguments, stack = self.tracker.slots or {}, self.arguments or {}, self.tracker.stack or ()
        check_depth([*slots.values(), *arguments.values(), *stack])
        tail = map(read_event, reversed(self.tracker.events or ()))
        events = ((each.event, each.metadata and each.metadata.utter_action, each.text) for each in tail)
        recent, attempt = read_history(events, name)
        intent = (message := self.tracker.latest_message) and message.intent and message.intent.name
        turn = Turn(attempt, intent or None, self.tracker.latest_input_channel)
        channel = (self.channel and self.channel.name) or ""
        return Request(name, slots, arguments, channel, recent, stack, False, turn)


# Events are most of a long body. As Raw their syntax is checked, and only the latest become objects.
_decode_long = msgspec.json.Decoder(_Body[msgspec.Raw]).decode
_decode_short = msgspec.json.Decoder(_Body[_Event]).decode
_decode_event = msgspec.json.Decoder(_Event).decode
_encode = msgspec.json.Encoder().encode


def read_request(content: bytes) -> Request:
    """The request does not wait for a search."""
    try:
        return _read(content)
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None


def _read(content: bytes) -> Request:
    try:
        # msgspec checks the UTF-8 only of the strings that it keeps.
        text = content if content.isascii() else content.decode()
        if len(text) < _LONG_BODY:
            return _decode_short(text).request(lambda event: event)
        return _decode_long(text).request(_decode_event)
    except (msgspec.DecodeError, ValueError):
        # Rasa writes with Python's json, which also allows NaN and half an emoji. msgspec does not.
        return _parse_like_python(content).request(_as_event)


def _as_event(event: object) -> _Event:
    try:
        return msgspec.convert(event, _Event)
    except msgspec.ValidationError:
        return _Event()


def _parse_like_python(content: bytes) -> _Body[Any]:
    try:
        return msgspec.convert(json.loads(content), _Body[Any])
    except msgspec.ValidationError as error:
        raise Malformed(f"this is not Rasa's NLG request: {error}.") from None
    except json.JSONDecodeError as error:
        raise Malformed(f"the body is not JSON: {error}.") from None
    except ValueError:
        raise Malformed("the body is not JSON in UTF-8, or has a number too long to read.") from None


def check_depth(values: Iterable[Any]) -> None:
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
