"""Brings events from any number of sources into one order, on disk, and drops second copies."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any

from rasa_neural_nlg.errors import UserError

from .stores.events import Damage, Event
from .stores.files import WANTED
from .stores.opening import open_source

Step = tuple[str, Any, Any]
"""An event's type, its name or text, and its value, channel or metadata."""

_REPLAYED = frozenset(
    {"action", "user", "bot", "slot", "restart", "session_started", "reset_slots", "rewind", "undo"}
    | {"active_loop", "action_execution_rejected"}
)


@dataclass
class Reading:
    """What has been read so far."""

    events: int = 0
    conversations: int = 0
    repeated_messages: int = 0
    sources: list[str] = field(default_factory=list)
    damage: Damage = field(default_factory=Damage)


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    """SQLite spills a nameless database to a private temporary file, which outlives no process."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -16000")
        try:
            yield database
        except sqlite3.OperationalError as error:
            raise UserError(
                f"cannot sort the conversations on disk ({error}). Set TMPDIR to a folder with more room."
            ) from None


def read_timelines(sources: Sequence[str], reading: Reading) -> Iterator[tuple[str, Iterator[Step]]]:
    """Each sender with its steps, ordered by time as `rasa export` orders them."""
    with scratch_database() as database:
        database.execute("CREATE TABLE steps (sender BLOB, time REAL, stream INTEGER, step BLOB)")
        database.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", _rows(sources, reading))
        rows = database.execute("SELECT * FROM steps ORDER BY sender, time, rowid")
        for sender, own in groupby(rows, itemgetter(0)):
            reading.conversations += 1
            yield sender.decode(errors="backslashreplace"), _once_each(own, reading)


def _rows(sources: Sequence[str], reading: Reading) -> Iterator[tuple[bytes, float, int, bytes]]:
    stream_number = 0
    for source in sources:
        label, streams = open_source(source, reading.damage)
        reading.sources.append(label)
        events_before, damage_before = reading.events, reading.damage.count
        for stream in streams:
            stream_number += 1
            time = 0.0
            for event in stream:
                reading.events += 1
                time = event.timestamp or time
                if event.event in _REPLAYED:
                    sender = str(event.sender_id).encode(errors="surrogatepass")
                    yield sender, time, stream_number, pickle.dumps(_step(event))
        if reading.events == events_before:
            damage = f"\n{reading.damage}" if reading.damage.count > damage_before else ""
            raise UserError(f"{label}: there are no Rasa events here. {WANTED}{damage}")


def _step(event: Event) -> Step:
    if event.event == "bot":
        return "bot", event.text, event.metadata
    if event.event == "user":
        return "user", event.text, event.input_channel
    return event.event, event.name if isinstance(event.name, str) else None, event.value


def _once_each(rows: Iterable[tuple[Any, ...]], reading: Reading) -> Iterator[Step]:
    for _, same_time in groupby(rows, itemgetter(1)):
        first, *others = same_time
        if not others:
            yield pickle.loads(first[3])
            continue
        copies = [
            [pickle.loads(row[3]) for row in copy] for _, copy in groupby([first, *others], itemgetter(2))
        ]
        kept = _without_copies(copies)
        reading.repeated_messages += sum(step[0] == "bot" for copy in copies for step in copy)
        reading.repeated_messages -= sum(step[0] == "bot" for step in kept)
        yield from kept


def _without_copies(copies: list[list[Step]]) -> list[Step]:
    """A coarse clock gives several events one time, so whole runs are compared, not single events."""
    kept: list[Step] = []
    for copy in copies:
        names = list(map(_likeness, copy))
        # `rasa export` appends, so one file may hold the same run several times.
        size = len(copy)
        period = next(n for n in range(1, size + 1) if size % n == 0 and names[n:] == names[:-n])
        known = list(map(_likeness, kept))
        if not any(known[at : at + period] == names[:period] for at in range(len(known) - period + 1)):
            overlap = max(
                n for n in range(min(len(known), period) + 1) if known[len(known) - n :] == names[:n]
            )
            kept += copy[overlap:period]
    return kept


def _likeness(step: Step) -> tuple[object, ...]:
    """What two copies of an event share, even if one export left out metadata."""
    return step if step[0] == "slot" else step[:2]
