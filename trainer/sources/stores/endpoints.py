"""Finds the conversations that an endpoints.yml points to, with Rasa's defaults."""

import re
from pathlib import Path
from typing import Any

from rasa_neural_nlg.bot.yaml_file import Mapping, read_yaml
from rasa_neural_nlg.errors import UserError

from .address import Address, parse_url
from .files import WANTED

_READABLE = {"tracker_store": ("sql", "redis", "mongod"), "event_broker": ("sql", "file")}


def read_endpoints(path: Path) -> Address | Path:
    """The tracker store, or else the event broker. Paths are relative to the file."""
    document = read_yaml(path)
    for key, readable in _READABLE.items():
        section = document.section(key)
        kind = str(section.get("store_type", section.get("type"))).lower()
        if kind in readable:
            return _locate(kind, section, path.parent, "rasa.db" if key == "tracker_store" else "events.db")
    if document.keys() & {"stories", "rules"}:
        raise UserError(f"stories hold no wording of the bot's. {WANTED}", path)
    raise UserError(
        "no tracker_store of type SQL, redis or mongod here, and no event_broker of type SQL or file. "
        "For another store, run 'rasa export' into a file broker and give that file.",
        document.at("tracker_store"),
    )


def _locate(kind: str, section: Mapping, folder: Path, default_db: str) -> Address | Path:
    options: dict[str, Any] = {key: value for key, value in section.items() if value is not None}
    for key, value in options.items():
        if isinstance(value, str) and re.search(r"\$\{\w+\}", value):
            raise UserError(
                f"'{key}' names an environment variable that is not set. Set it.", section.at(key)
            )
    if "password" in options:
        options["password"] = str(options["password"])
    url = str(options.pop("url", options.pop("host", "")))
    if kind == "file":
        return folder / str(options.get("path", "rasa_event.log"))
    if kind == "mongod":
        options = {"db": "rasa", "auth_source": "admin"} | options
        return parse_url(url if "://" in url else f"mongodb://{url or 'localhost'}", options)
    if url.startswith("sqlite:///"):
        return folder / url.removeprefix("sqlite:///")
    if "://" in url:
        return parse_url(url, options if kind == "redis" else None)  # Rasa's SQL store takes such a URL whole
    if kind == "sql":
        options.setdefault("db", default_db)
        kind = str(options.get("dialect", "sqlite")).lower().split("+")[0]
        if kind == "sqlite":
            return folder / str(options["db"])
        if host := re.fullmatch(r"(.+):(\d+)", url):
            url, options["port"] = host.groups()
    if url:
        options["host"] = url
    port = f":{options['port']}" if "port" in options else ""
    label = f"{kind}://{url.rpartition('@')[2] or 'localhost'}{port}/{options.get('db', 0)}"
    return Address(kind, label, None, options, (options.get("password", ""), url.rpartition("@")[0]))
