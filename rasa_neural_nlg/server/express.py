"""A shortcut for the one request that Rasa makes, on a connection that it never uses again.

Sanic's work for a new connection costs more than the reply does. So a plain, admitted and well-formed
POST /nlg is answered here, and any other connection is handed to Sanic with the bytes read so far.
Sanic thus decides every refusal, and waits for every search.
"""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from sanic.server.protocols.http_protocol import HttpProtocol

from .access import Access
from .wire import MAX_BODY_BYTES

_HEAD = re.compile(rb"POST /nlg(?:\?([!-~]*))? HTTP/1\.[01]\r\n((?:[\w-]+:[ -~]*\r\n)+)\r\n")
_HEADER = re.compile(
    rb"\n(content-length|authorization|transfer-encoding|expect|origin|upgrade): *(.*)\r", re.I
)
_MAX_HEAD_BYTES = 4096
_PATIENCE_SECONDS = 5
_REPLY = (
    b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%b"
)


class Express(asyncio.Protocol):
    def __init__(self, answer: Callable[[bytes], bytes | None], access: Access, **for_sanic: Any) -> None:
        self._answer, self._access, self._for_sanic = answer, access, for_sanic
        self._received: list[bytes] = []
        self._is_late = False
        self._length = self._body_start = self._body_end = 0

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._for_sanic["connections"].add(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._for_sanic["connections"].discard(self)

    def close_if_idle(self) -> bool:
        """As on Sanic's connections, for a clean stop."""
        if not self._received:
            self._transport.close()
        return not self._received

    def data_received(self, data: bytes) -> None:
        self._received.append(data)
        self._length += len(data)
        if not (self._body_end or self._read_head()) or self._length > self._body_end:
            self._hand_over()
        elif self._length == self._body_end:
            if reply := self._reply():
                self._transport.write(_REPLY % (len(reply), reply))
                self._transport.close()
            else:
                self._hand_over()

    def _reply(self) -> bytes | None:
        first, *rest = self._received
        try:
            return self._answer(b"".join([memoryview(first)[self._body_start :], *rest]))
        except Exception:  # Sanic then meets the same error, and answers for it
            return None

    def _read_head(self) -> bool:
        """False for all that is unusual, a head that arrives in pieces included."""
        if not (head := _HEAD.match(self._received[0], 0, _MAX_HEAD_BYTES)):
            return False
        found = _HEADER.findall(b"\n" + head[2])
        headers = {name.lower(): value for name, value in found}
        is_plain = len(found) == len(headers) and headers.keys() <= {b"content-length", b"authorization"}
        length = headers.get(b"content-length", b"")
        if not (is_plain and length.isdigit() and int(length) <= MAX_BODY_BYTES):
            return False
        self._body_start, self._body_end = head.end(), head.end() + int(length)
        return self._access.has_token((head[1] or b"").decode(), headers.get(b"authorization", b"").decode())

    def hurry(self) -> None:
        """The second call gives up on the connection."""
        if not self._is_late:
            self._is_late = True
        elif self._transport.is_closing():
            self._transport.abort()  # the client does not read its reply
        else:
            self._hand_over()

    def _hand_over(self) -> None:
        self.connection_lost(None)
        protocol = HttpProtocol(**self._for_sanic)
        self._transport.set_protocol(protocol)
        protocol.connection_made(self._transport)
        if self._received:
            protocol.data_received(b"".join(self._received))


async def hurry_connections(connections: set[Any]) -> None:
    """Runs for ever. One round over all costs less than a timer for each."""
    while True:
        await asyncio.sleep(_PATIENCE_SECONDS)
        for connection in [each for each in connections if isinstance(each, Express)]:
            connection.hurry()
