"""Exports on disk: JSON, JSON Lines, gzip of either, SQLite, and folders of those."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from rasa_neural_nlg.bot.folders import files_under
from rasa_neural_nlg.errors import UserError

from .events import Damage, Event, events_in_json
from .json_document import read_document
from .sql import read_sqlite

_EXPORT_NAME = re.compile(r"[^.].*\.(?:json|jsonl|ndjson|log|gz|db|sqlite3?)(?:[.-][\d-]+)?", re.IGNORECASE)
_HEAD = 1 << 22
_RECORD_LINE = re.compile(r'^\{(?=.*"events?" ?:)(?=.*"(?:sender_id|name)" ?:).*\}[ \t]*$', re.MULTILINE)
WANTED = (
    "Give tracker JSON, the JSON Lines of 'rasa export' or the file broker, a tracker store's URL, "
    "or endpoints.yml."
)


def read_folder(folder: Path, damage: Damage) -> Iterator[Iterator[Event]]:
    """One stream for each file."""
    paths = sorted(path for path in files_under(folder) if _EXPORT_NAME.fullmatch(path.name))
    if not paths:
        raise UserError(f"no .json, .jsonl, .log, .gz or .db file in this folder. {WANTED}", folder)
    return (_unless_wrong_kind(path, damage) for path in paths)


def _unless_wrong_kind(path: Path, damage: Damage) -> Iterator[Event]:
    try:
        yield from read_file(path, damage)
    except UserError as error:
        damage.add(path, str(error).removeprefix(f"{path}: ").split(". ")[0])


def read_file(path: Path, damage: Damage) -> Iterator[Event]:
    with path.open("rb") as file:
        magic = file.peek(16)
        if magic.startswith(b"SQLite format 3"):
            yield from read_sqlite(path, damage)
            return
        if magic.startswith(b"PK\3\4"):
            raise UserError(f"this is a zip archive or a spreadsheet. {WANTED}", path)
        source = _UpToTheCut(file, path, damage) if magic.startswith(b"\x1f\x8b") else file
        yield from _read_text(io.BufferedReader(source, _HEAD), path, damage)


class _UpToTheCut(io.RawIOBase):
    """Unpacks gzip, and ends where the archive is damaged, so that what precedes the damage is kept."""

    def __init__(self, file: IO[bytes], path: Path, damage: Damage) -> None:
        self._unpacked, self._path, self._damage = gzip.GzipFile(fileobj=file), path, damage

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        filled = 0
        try:
            while not self._unpacked.closed and (data := self._unpacked.read1(len(buffer) - filled)):
                buffer[filled : filled + len(data)] = data
                filled += len(data)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            self._unpacked.close()
            self._damage.add(self._path, "the gzip data is cut off or damaged")
        return filled


def _read_text(data: io.BufferedReader, path: Path, damage: Damage) -> Iterator[Event]:
    start = data.peek(_HEAD)
    encoding = json.detect_encoding(start)
    head = start.decode(encoding, "replace").replace("\r", "\n").lstrip()
    # Undecodable bytes stay marked, so that they spoil their own line only.
    stream = io.TextIOWrapper(data, encoding, "surrogateescape" if "8" in encoding else "replace")
    if not head:
        raise UserError("this file is empty. Export the conversations again.", path)
    if not head.startswith("[") and _RECORD_LINE.search(head):
        for number, line in enumerate(stream, 1):
            if not line.isspace():
                yield from events_in_json(line, None, (path, ":", number), damage)
    elif head.startswith(("[", "{")):
        yield from read_document(stream, path, damage)
    else:
        raise UserError(f"this file is not JSON. {WANTED}", path)
