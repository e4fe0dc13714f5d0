"""The `events` table of Rasa's SQL tracker store and SQL broker, in SQLite or PostgreSQL."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from rasa_neural_nlg.errors import UserError

from .address import TIMEOUT_SECONDS, Address
from .events import Damage, Event, events_in_json

_ROWS = 2000
_PAGE = f"SELECT id, sender_id, CAST(data AS BLOB) FROM events WHERE id > ? ORDER BY id LIMIT {_ROWS}"


def read_sqlite(path: Path, damage: Damage) -> Iterator[Event]:
    if not path.is_file():
        raise UserError("no such SQLite file. Check the path.", path)
    last = -1
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            # Page by page: one long read would lock a running Rasa out of its own store.
            while rows := database.execute(_PAGE, (last,)).fetchall():
                for last, sender, data in rows:
                    yield from events_in_json(data, sender, (path, ", row ", last), damage)
    except sqlite3.Error as error:
        if last < 0:
            raise UserError(
                f"cannot read Rasa's events from this database ({error}). Give the tracker store's file.",
                path,
            ) from None
        damage.add(f"{path}, after row {last}", f"{error}, so the table was read only up to here")


def read_postgresql(address: Address, damage: Damage) -> Iterator[Event]:
    psycopg = address.client("psycopg")
    names = {"host": "host", "port": "port", "db": "dbname", "username": "user", "password": "password"}
    settings = {names[key]: value for key, value in address.options.items() if key in names}
    settings |= {"connect_timeout": TIMEOUT_SECONDS, **(address.options.get("query") or {})}
    if schema := os.environ.get("POSTGRESQL_SCHEMA"):  # Rasa's own variable
        settings["options"] = f"-csearch_path={schema}"
    with address.explaining(psycopg.Error), psycopg.connect(address.url or "", **settings) as connection:
        connection.read_only = True
        with connection.cursor("rasa_nlg") as cursor:  # a named cursor keeps its rows on the server
            cursor.itersize = _ROWS
            for row, sender, data in cursor.execute("SELECT id, sender_id, data FROM events ORDER BY id"):
                yield from events_in_json(data, sender, (address.label, ", row ", row), damage)
