"""Who may talk to the server."""

import base64
import binascii
import hmac
import ipaddress
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes

from sanic.request import Request

_MAX_PARAMETERS = 16


@dataclass(frozen=True)
class Access:
    token: str | None = None
    local_only: bool = True
    """Without a token: whether the server is meant for this machine alone."""

    def admits(self, request: Request) -> bool:
        if self.token:
            token = self.token.encode(errors="surrogateescape")
            return any(hmac.compare_digest(offered, token) for offered in _credentials(request))
        # A web page can point its own name at 127.0.0.1, and would then read the bot's wording.
        # Rasa sends no Origin and asks for no page, so a proxy in front of it may use any name.
        from_browser = "origin" in request.headers or request.path.startswith("/playground")
        return not (self.local_only and from_browser) or is_loopback(request.server_name)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _credentials(request: Request) -> Iterator[bytes]:
    """What Rasa's `token` (under any `token_name`), `headers` and `basic_auth` settings send."""
    for parameter in request.query_string.split("&", _MAX_PARAMETERS):
        yield unquote_to_bytes(parameter.partition("=")[2].replace("+", " "))
    # A person pastes the token into the address as it is, with any "+", "&" or "%" in it.
    pasted = request.query_string.partition("=")[2]
    yield from (unquote_to_bytes(pasted), pasted.encode(errors="surrogateescape"))
    scheme, _, value = request.headers.get("authorization", "").partition(" ")
    secret = value.strip().encode(errors="surrogateescape")
    if scheme.lower() == "bearer":
        yield secret
    elif scheme.lower() == "basic":
        try:
            password = base64.b64decode(secret).partition(b":")[2]
        except binascii.Error:
            return
        yield password
        yield password.decode("latin-1").encode()  # as Rasa sends it, where a browser sends UTF-8
