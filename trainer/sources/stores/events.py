"""Event, the part of a Rasa event that matters here, and the records that hold events."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

_PLACES_KEPT = 5


class _Parse(msgspec.Struct):
    intent: Any = None


class Event(msgspec.Struct, gc=False):
    event: str
    sender_id: str | int | None = None
    timestamp: float | None = None
    name: Any = None
    value: Any = None
    text: str | None = None
    input_channel: str | None = None
    metadata: dict[str, Any] | None = None
    parse_data: _Parse | None = None


@dataclass
class Damage:
    """The records that were skipped. Only places are kept: a record's content may be private."""

    count: int = 0
    places: list[str] = field(default_factory=list)

    def add(self, place: object, cause: str) -> None:
        self.count += 1
        if len(self.places) < _PLACES_KEPT:
            self.places.append(f"{place}: {cause}")

    def __str__(self) -> str:
        more = [f"and {self.count - len(self.places):,} more"] if self.count > len(self.places) else []
        heading = f"Skipped {self.count:,} damaged record{'s' * (self.count != 1)}:"
        return "\n  ".join([heading, *self.places, *more])


_decode_event = msgspec.json.Decoder(Event).decode


def events_in_json(
    text: str | bytes, sender: str | None, place: tuple[object, ...], damage: Damage
) -> Iterable[Event]:
    """The events of a record that holds one event or one tracker. `place` is joined only for a message."""
    try:
        event = _decode_event(text)
    except (ValueError, TypeError, RecursionError):
        # Trackers come this way, and NaN and half an emoji, which Rasa writes and msgspec refuses.
        return _events_in_lenient_json(text, sender, "".join(map(str, place)), damage)
    return _with_sender(event, sender, place, damage)


def _events_in_lenient_json(text: Any, sender: str | None, place: str, damage: Damage) -> Iterator[Event]:
    try:
        record = json.loads(text.lstrip("\ufeff").encode() if isinstance(text, str) else text)
    except UnicodeError:
        damage.add(place, "not UTF-8 text")
    except (ValueError, TypeError, RecursionError):
        damage.add(place, "broken or cut-off JSON")
    else:
        yield from events_in(record, sender, place, damage)


def events_in(record: object, sender: str | None, place: object, damage: Damage) -> Iterator[Event]:
    """The events of a parsed event or tracker."""
    if isinstance(record, dict) and isinstance(record.get("events"), list):
        sender = sender_of(record) or sender or _unnamed_sender(record["events"])
        for number, inner in enumerate(record["events"], 1):
            yield from _one_event(inner, sender, (place, ", event ", number), damage)
    else:
        yield from _one_event(record, sender, (place,), damage)


def sender_of(tracker: dict[str, Any]) -> str | None:
    sender = tracker.get("sender_id", tracker.get("name"))  # Redis says `name`
    return None if sender is None else str(sender)


def _unnamed_sender(events: list[Any]) -> str:
    """Named by its start, so that a second copy of the conversation is still the same one."""
    return f"conversation at {events[0].get('timestamp') if events and isinstance(events[0], dict) else 0}"


def _one_event(record: object, sender: str | None, place: tuple[object, ...], damage: Damage) -> list[Event]:
    try:
        return _with_sender(msgspec.convert(record, Event, strict=False), sender, place, damage)
    except (msgspec.ValidationError, UnicodeError) as error:
        damage.add("".join(map(str, place)), f"not a Rasa event ({error})")
        return []


def _with_sender(event: Event, sender: str | None, place: tuple[object, ...], damage: Damage) -> list[Event]:
    if event.sender_id is None:
        if sender is None:
            damage.add("".join(map(str, place)), "an event with no sender_id")
            return []
        event.sender_id = sender
    return [event]
