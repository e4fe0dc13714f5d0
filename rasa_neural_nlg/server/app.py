"""The routes."""

import asyncio
from functools import cache, partial
from importlib.resources import files
from time import perf_counter
from typing import Any

from sanic import Sanic
from sanic.exceptions import SanicException
from sanic.request import Request
from sanic.response import HTTPResponse

from . import metrics as prometheus
from .access import Access
from .live import LiveResponder, logger, without_values
from .wire import MAX_BODY_BYTES, Malformed, read_request, write_json

MAX_PLAYGROUND_BYTES = 2**16
TIMEOUT_SECONDS = 60
"""How long a connection may be silent."""
_JSON = "application/json"
_HTML = "text/html; charset=utf-8"
# Sanic's own messages repeat the address, and with it the token.
_CAUSES = {
    400: "this is not a valid HTTP request.",
    401: "the token is missing or wrong. Send it in a header: Authorization: Bearer TOKEN.",
    403: "without a token, a browser must address this server as localhost or 127.0.0.1.",
    404: "no such path. Rasa's endpoint is POST /nlg.",
    405: "wrong method. Rasa's endpoint is POST /nlg.",
    408: "the request took too long to arrive.",
    413: f"a body may have at most {MAX_BODY_BYTES // 2**20} MiB ({MAX_PLAYGROUND_BYTES // 2**10} KiB in the "
    "playground), and its headers 8 KiB.",
    500: "the server failed. See its log.",
    503: "the reply took too long.",
}


def create_app(live: LiveResponder, access: Access, metrics: prometheus.Metrics) -> Sanic:
    app: Sanic = Sanic("rasa_neural_nlg", configure_logging=False, env_prefix=None)
    app.config.update(
        REQUEST_MAX_SIZE=MAX_BODY_BYTES,
        REQUEST_TIMEOUT=TIMEOUT_SECONDS,
        RESPONSE_TIMEOUT=TIMEOUT_SECONDS,
        KEEP_ALIVE_TIMEOUT=TIMEOUT_SECONDS,
        ACCESS_LOG=False,
        MOTD=False,
        AUTO_EXTEND=False,
    )

    def admit(request: Request) -> None:
        _require_host(request)
        if not access.admits(request):
            raise SanicException(status_code=401 if access.token else 403)

    # Streamed, so that a request with no token is refused before its body is kept.
    @app.post("/nlg", stream=True)
    async def nlg(request: Request) -> HTTPResponse:
        admit(request)
        body, start = await _body(request, MAX_BODY_BYTES), perf_counter()
        reply = await live.respond(read_request(body))
        content = write_json(reply.message)
        metrics.replied(reply, perf_counter() - start)
        return HTTPResponse(content, content_type=_JSON)

    @app.route("/health", methods=["GET", "HEAD"])
    async def health(request: Request) -> HTTPResponse:
        _require_host(request)
        # A problem's message names paths and quotes the files, so it is not for just anyone.
        is_trusted = access.admits(request)
        problems = {part: text if is_trusted else "See the log." for part, text in live.problems.items()}
        return _json(
            {
                "status": "stale" if problems else "ok",
                "responses": len(live.responder.bot.responses),
                "model": live.responder.generator is not None,
                "problems": problems,
            }
        )

    @app.get("/metrics")
    async def scrape(request: Request) -> HTTPResponse:
        admit(request)
        return HTTPResponse(metrics.exposition(), content_type=prometheus.CONTENT_TYPE)

    @app.get("/openapi.json")
    async def openapi(request: Request) -> HTTPResponse:
        admit(request)
        return HTTPResponse(_openapi_document(), content_type=_JSON)

    @app.get("/playground")
    async def playground_page(request: Request) -> HTTPResponse:
        from .playground import page

        admit(request)
        return HTTPResponse(await asyncio.to_thread(page, live.responder.bot), content_type=_HTML)

    @app.get("/playground/state")
    async def playground_state(request: Request) -> HTTPResponse:
        from .playground import state

        admit(request)
        # In a thread, since the first visit reads the stories and Rasa's requests must not wait for that.
        tag, content = await asyncio.to_thread(state, live.responder, tuple(live.problems.items()))
        headers = {"ETag": tag, "Cache-Control": "no-store"}
        if request.headers.get("if-none-match", "").removeprefix("W/") == tag:
            return HTTPResponse(status=304, headers=headers)
        return HTTPResponse(content, headers=headers, content_type=_JSON)

    @app.post("/playground/try", stream=True)
    async def playground_result(request: Request) -> HTTPResponse:
        from .playground import result

        admit(request)
        body = await _body(request, MAX_PLAYGROUND_BYTES)
        work = partial(result, live.responder, is_typed=request.headers.get("x-values") == "typed")
        content = await live.searches.run(work, read_request(body))
        return HTTPResponse(content, content_type=_HTML)

    @app.exception(Exception)
    async def refuse(request: Request, error: Exception) -> HTTPResponse:
        status = 400 if isinstance(error, Malformed) else getattr(error, "status_code", 500)
        stream: Any = request.stream
        if status == 503 and stream.request_body:
            # Sanic blames a stalled body on the handler, and would then wait for the rest with no timeout.
            status, stream.request_body = 408, None
        elif status == 500:
            logger.error(without_values(error))
        metrics.refused(status)
        cause = str(error) if isinstance(error, Malformed) else _CAUSES.get(status, _CAUSES[400])
        response = _json({"error": cause}, status)
        if status == 401:
            response.headers["WWW-Authenticate"] = 'Basic realm="rasa-nlg", charset="UTF-8"'
        elif status == 405:
            response.headers["Allow"] = "POST" if request.path in ("/nlg", "/playground/try") else "GET"
        return response

    return app


def _require_host(request: Request) -> None:
    """RFC 9112, section 3.2, which Sanic leaves to the app."""
    hosts = len(request.headers.getall("host", ()))
    if hosts > 1 or (hosts == 0 and request.version != "1.0"):
        raise Malformed("an HTTP/1.1 request needs one Host header.")


async def _body(request: Request, limit: int) -> bytes:
    stream: Any = request.stream
    stream.request_max_size = limit  # Sanic lifts the limit for a streamed route
    return b"".join([chunk async for chunk in stream])


def _json(content: dict[str, Any], status: int = 200) -> HTTPResponse:
    return HTTPResponse(write_json(content), status, content_type=_JSON)


@cache
def _openapi_document() -> bytes:
    return files(__package__).joinpath("openapi.json").read_bytes()
