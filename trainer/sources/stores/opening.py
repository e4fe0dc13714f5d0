"""From what a user gives as a source to its events."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rasa_neural_nlg.errors import UserError

from .address import Address, parse_url
from .endpoints import read_endpoints
from .events import Damage, Event
from .files import WANTED, read_file, read_folder
from .mongodb import read_mongodb
from .redis_store import read_redis
from .sql import read_postgresql

_READERS = {"postgresql": read_postgresql, "redis": read_redis, "mongodb": read_mongodb}


def open_source(source: str, damage: Damage) -> tuple[str, Iterable[Iterator[Event]]]:
    """A name that is safe to show, and a stream for each file or store."""
    target = _target(source)
    if isinstance(target, Address):
        if target.kind not in _READERS:
            raise UserError(
                f"{target.label}: only sqlite, postgresql, redis and mongodb URLs can be read. Save the "
                "trackers as JSON, or run 'rasa export' into a file broker, and give that file."
            )
        return target.label, [_READERS[target.kind](target, damage)]
    if not target.exists():
        # A mistyped URL ends up here, with its password.
        shown = "a source" if "@" in str(target) or "password" in str(target).lower() else target
        raise UserError(f"{shown}: no such file or folder. {WANTED}")
    return str(target), read_folder(target, damage) if target.is_dir() else [read_file(target, damage)]


def _target(source: str) -> Address | Path:
    if source.lower().startswith("sqlite:///"):
        return Path(source[len("sqlite:///") :])
    if "://" in source:
        return parse_url(source)
    path = Path(source).expanduser()
    return read_endpoints(path) if path.suffix.lower() in (".yml", ".yaml") and path.is_file() else path
