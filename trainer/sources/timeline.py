"""Brings events from any number of sources into one order, on disk, and drops second copies."""

import pickle
import sqlite3
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import chain, count, groupby, islice
from operator import itemgetter
from typing import Any

from rasa_neural_nlg.errors import UserError

from .stores.events import Damage, Event
from .stores.files import WANTED
from .stores.opening import open_source

Step = tuple[str, Any, Any]
"""An event's type, its name or text, and its value, its channel and intent, or its metadata."""
_Entry = tuple[float, int, int, Step]
"""A step with its time, its number among all events, and the number of its file or store."""

_BATCH = 20_000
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
        database.execute("CREATE TABLE runs (sender BLOB, start REAL, entries BLOB)")
        database.execute("CREATE INDEX in_order ON runs (sender, start)")
        database.executemany("INSERT INTO runs VALUES (?, ?, ?)", _runs(sources, reading))
        runs = database.execute("SELECT * FROM runs ORDER BY sender, start")
        for sender, own in groupby(runs, itemgetter(0)):
            reading.conversations += 1
            steps = chain.from_iterable(_once_each(entries, reading) for entries in _merged(own))
            yield sender.decode(errors="backslashreplace"), steps


def _runs(sources: Sequence[str], reading: Reading) -> Iterator[tuple[bytes, float, bytes]]:
    """Each sender's share of a batch of events: one row for each event would take twice as long."""
    stream_numbers = count()
    for source in sources:
        label, streams = open_source(source, reading.damage)
        reading.sources.append(label)
        events_before, damage_before = reading.events, reading.damage.count
        for stream, stream_number in zip(streams, stream_numbers, strict=False):
            time = 0.0
            while events := list(islice(stream, _BATCH)):
                runs: dict[object, list[_Entry]] = defaultdict(list)
                for number, event in enumerate(events, reading.events):
                    time = event.timestamp or time
                    if event.event in _REPLAYED:
                        runs[event.sender_id].append((time, number, stream_number, _step(event)))
                reading.events += len(events)
                for sender, entries in runs.items():
                    yield str(sender).encode(errors="surrogatepass"), min(entries)[0], pickle.dumps(entries)
        if reading.events == events_before:
            damage = f"\n{reading.damage}" if reading.damage.count > damage_before else ""
            raise UserError(f"{label}: there are no Rasa events here. {WANTED}{damage}")


def _step(event: Event) -> Step:
    if event.event == "bot":
        return "bot", event.text, event.metadata
    if event.event == "user":
        intent = event.parse_data and event.parse_data.intent
        return (
            "user",
            event.text,
            (event.input_channel, intent.get("name") if isinstance(intent, dict) else None),
        )
    return event.event, event.name if isinstance(event.name, str) else None, event.value


def _merged(runs: Iterable[tuple[Any, ...]]) -> Iterator[list[_Entry]]:
    """One sender's entries in order, holding back only those that a later run may precede."""
    pending: list[_Entry] = []
    for _, start, entries in runs:
        settled = bisect_left(pending, start, key=itemgetter(0))
        yield pending[:settled]
        pending = sorted(pending[settled:] + pickle.loads(entries))
    yield pending


def _once_each(entries: list[_Entry], reading: Reading) -> list[Step]:
    if len({entry[0] for entry in entries}) == len(entries):
        return [entry[3] for entry in entries]
    kept: list[Step] = []
    for _, same_time in groupby(entries, itemgetter(0)):
        kept += _without_copies(
            [[entry[3] for entry in copy] for _, copy in groupby(same_time, itemgetter(2))]
        )
    reading.repeated_messages += sum(entry[3][0] == "bot" for entry in entries)
    reading.repeated_messages -= sum(step[0] == "bot" for step in kept)
    return kept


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
