"""Streams a JSON file that holds a tracker or a list of them, one event at a time."""

# ijson cannot serve: it stops at the NaN and Infinity that Rasa writes, and the rest of the file is lost.

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from rasa_neural_nlg.errors import Place, UserError

from .events import Damage, Event, events_in, sender_of

_CHUNK = 1 << 20
_LARGEST_VALUE = 1 << 25
_NEXT = re.compile(r"[^\s,:\ufeff]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_decode = json.JSONDecoder().raw_decode


class _Cursor:
    """A place in a file of which only a window is in memory."""

    def __init__(self, stream: IO[str], path: Path) -> None:
        self._stream, self._path = stream, path
        self._text, self._at, self._lines_dropped = "", 0, 0

    def __str__(self) -> str:
        return str(Place(self._path, self._lines_dropped + self._text.count("\n", 0, self._at) + 1))

    def _read_more(self) -> bool:
        more = self._stream.read(max(_CHUNK, len(self._text) - self._at))
        if not more.isascii() and _UNDECODED.search(more):
            raise UserError("this is not UTF-8 text. Save the file as UTF-8.", self._path)
        self._lines_dropped += self._text.count("\n", 0, self._at)
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def peek(self) -> str:
        """The first character of what comes next; "" at the end."""
        while not (found := _NEXT.search(self._text, self._at)):
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError:
                if len(self._text) - self._at > _LARGEST_VALUE or not self._read_more():
                    raise
            else:
                # A number at the window's edge may go on.
                start = self._at
                if len(self._text) - end > 2:
                    self._at = end
                    return value
                if not self._read_more():
                    self._at = end - start
                    return value

    def members(self, closer: str) -> Iterator[None]:
        """Enters a list or an object, and pauses before each of its members."""
        self._at += 1
        while self.peek() != closer:
            yield None
        self._at += 1


def read_document(stream: IO[str], path: Path, damage: Damage) -> Iterator[Event]:
    cursor = _Cursor(stream, path)
    try:
        while start := cursor.peek():
            for _ in cursor.members("]") if start == "[" else [None]:
                yield from _record(cursor, damage)
    except (ValueError, RecursionError):
        damage.add(cursor, "broken or cut-off JSON, so the file was read only up to here")


def _record(cursor: _Cursor, damage: Damage) -> Iterator[Event]:
    if cursor.peek() != "{":
        yield from events_in(cursor.value(), None, cursor, damage)
        return
    fields: dict[str, Any] = {}
    streamed = False
    for _ in cursor.members("}"):
        key = str(cursor.value())
        if key == "events" and cursor.peek() == "[" and (sender := sender_of(fields)) is not None:
            streamed = True
            for _ in cursor.members("]"):
                yield from events_in(cursor.value(), sender, cursor, damage)
        else:
            fields[key] = cursor.value()
    if not streamed:
        yield from events_in(fields, None, cursor, damage)
