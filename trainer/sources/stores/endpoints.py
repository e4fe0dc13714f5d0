"""Finds the conversations that an endpoints.yml points to, with Rasa's defaults."""

import re
from pathlib import Path
from typing import Any

from rasa_neural_nlg.bot.yaml_file import Mapping, read_yaml
from rasa_neural_nlg.errors import UserError

from .address import Address, parse_url
from .files import WANTED

_READABLE = {"tracker_store": ("sql", "redis", "mongod"), "event_broker": ("sql", "file")}
_SINGLE_VALUES = frozenset(
    {"url", "host", "port", "db", "path", "dialect", "username", "password", "auth_source", "collection"}
    | {"key_prefix", "deployment_mode", "use_ssl", "ssl_keyfile", "ssl_certfile", "ssl_ca_certs"}
)


def read_endpoints(path: Path) -> Address | Path:
    """The tracker store, or else the event broker. Paths are relative to the file."""
    document = read_yaml(path, decode_escapes=True)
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


def _check_values(section: Mapping) -> None:
    for key, value in section.items():
        if key == "query" and isinstance(value, Mapping):
            _check_values(value)
        elif isinstance(value, Mapping) and "source" in value:
            raise UserError(
                f"'{key}' is kept in Rasa Pro's secrets manager, which cannot be read from here. "
                "Put the value in an environment variable, and write ${NAME} in a copy of this file.",
                section.at(key),
            )
        elif isinstance(value, dict | list) and key in _SINGLE_VALUES:
            raise UserError(f"'{key}' must be one value. Put quotes around it.", section.at(key))
        elif isinstance(value, str) and re.search(r"\$\{\w+\}", value):
            raise UserError(
                f"'{key}' names an environment variable that is not set. Set it.", section.at(key)
            )
        elif value == "" and key in ("url", "host"):  # the password would go to localhost
            raise UserError(f"'{key}' is empty. Give the store's host, or set its variable.", section.at(key))


def _check_one_redis_server(section: Mapping) -> None:
    """Rasa Pro's other modes name their servers under `endpoints`, and their `url` may be a sentinel."""
    mode = str(section.get("deployment_mode") or "standard").lower()
    if mode != "standard":
        fix = "Give the redis:// URL of its primary or a replica, or run" if mode == "sentinel" else "Run"
        raise UserError(
            f"Redis with 'deployment_mode: {mode}' cannot be read. "
            f"{fix} 'rasa export' into a file broker and give that file.",
            section.at("deployment_mode"),
        )
    if section.get("endpoints") and not (section.get("url") or section.get("host")):
        raise UserError(
            "'endpoints' cannot be read. Name one Redis server under 'url'.", section.at("endpoints")
        )


def _locate(kind: str, section: Mapping, folder: Path, default_db: str) -> Address | Path:
    _check_values(section)
    if kind == "redis":
        _check_one_redis_server(section)
    options: dict[str, Any] = {key: value for key, value in section.items() if value is not None}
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
