"""Address: how to reach a store, and how to speak of it without its password."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode

from rasa_neural_nlg.errors import UserError

TIMEOUT_SECONDS = 10
_URL = re.compile(r"([\w+]+)://(?:([^/?#@]*)@)?([^?#@]*)(?:\?([^#@]*))?")
_OWN_OPTIONS = ("key_prefix", "collection")


@dataclass(frozen=True, repr=False)
class Address:
    kind: str
    """postgresql, redis or mongodb, which is also the name of the extra that has its client."""
    label: str
    url: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    """Settings beside the URL, under their names in endpoints.yml."""
    secrets: tuple[str, ...] = ()

    def client(self, module: str) -> Any:
        try:
            return import_module(module)
        except ImportError:
            raise UserError(
                f"{self.label}: reading this store needs {module}. Install it: pip install '.[{self.kind}]'"
            ) from None

    @contextmanager
    def explaining(self, client_error: type[Exception]) -> Iterator[None]:
        """Turns a client's error into a message. Clients may quote the URL, so it is scrubbed."""
        try:
            yield
        except (client_error, ValueError, TypeError, OSError) as error:
            cause = (
                str(error).strip().split("\n")[0].split(" (configured timeouts")[0].split(", full error")[0]
            )
            for secret in sorted(filter(None, self.secrets), key=len, reverse=True):
                cause = cause.replace(secret, "***")
            raise UserError(
                f"{self.label}: cannot read this store ({cause.rstrip('.')}). "
                "Check that it is running, and its address, database, user and password."
            ) from None


def parse_url(url: str, options: dict[str, Any] | None = None) -> Address:
    if not (parts := _URL.fullmatch(url)):
        raise UserError(
            "cannot read a store's URL. In its user and password, write @ as %40, / as %2F, "
            "? as %3F and # as %23."
        )
    scheme, login, place, query = parts.groups("")
    scheme = scheme.lower()
    kind = {"postgres": "postgresql", "rediss": "redis"}.get(name := scheme.split("+")[0], name)
    label = f"{scheme}://{place}"
    pairs = parse_qsl(query)
    options = (options or {}) | {key: value for key, value in pairs if key in _OWN_OPTIONS}
    query = urlencode([pair for pair in pairs if pair[0] not in _OWN_OPTIONS]).replace("+", "%20")
    if kind == "postgresql":
        scheme = kind  # SQLAlchemy's URLs may name a driver
    password = login.partition(":")[2]
    secrets = [password, unquote(password), str(options.get("password") or "")]
    secrets += [value for key, value in pairs if "password" in key.lower()]
    url = f"{scheme}://{login}{'@' * bool(login)}{place}{'?' * bool(query)}{query}"
    return Address(kind, label, url, options, tuple(secrets))
