"""The page's routes, and who may use them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from sanic import Sanic
from sanic.exceptions import SanicException
from sanic.request import Request
from sanic.response import HTTPResponse

from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.server.access import is_loopback
from rasa_neural_nlg.server.launch import serve_on_loopback
from rasa_neural_nlg.server.live import logger, without_values
from rasa_neural_nlg.server.wire import write_json

from ..drafts.session import Session
from . import views
from .answers import Message, answer, tried, turn_of

_T = TypeVar("_T")
_MAX_BODY_BYTES = 2**16
_HEADERS = {
    # In a frame, another site could have the author press the keys unawares.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_OUT_OF_DATE = "That was not saved, because this page was out of date. Here is where things stand now."


class _Worker:
    """The one thread that uses the session. While the author reads, it prepares what follows yes and no."""

    def __init__(self, session: Session) -> None:
        self._session, self._thread = session, ThreadPoolExecutor(1)
        self._ahead: list[Future[None]] = []

    async def run(self, work: Callable[[], _T], then_looks_ahead: bool = False) -> _T:
        for each in self._ahead:
            each.cancel()
        done = self._thread.submit(work)
        self._ahead = [
            self._thread.submit(self._look_ahead, yes) for yes in (True, False) if then_looks_ahead
        ]
        # A closed tab must not cancel an answer that waits its turn.
        return await asyncio.shield(asyncio.wrap_future(done))

    def _look_ahead(self, is_approved: bool) -> None:
        if (question := self._session.next_question()) and not question.missing:
            self._session.look_ahead(question.draft, is_approved)

    def stop(self) -> None:
        for each in self._ahead:
            each.cancel()
        self._thread.shutdown()


def serve_page(session: Session, port: int, on_ready: Callable[[str], None]) -> None:
    """Returns after SIGTERM or SIGINT."""
    worker = _Worker(session)
    try:
        serve_on_loopback(_create_app(session, worker), port, on_ready)
    finally:
        worker.stop()


def _create_app(session: Session, worker: _Worker) -> Sanic:
    app: Sanic = Sanic("rasa_nlg_approve", configure_logging=False, env_prefix=None)
    app.config.update(
        REQUEST_MAX_SIZE=_MAX_BODY_BYTES,
        RESPONSE_TIMEOUT=600,
        ACCESS_LOG=False,
        MOTD=False,
        AUTO_EXTEND=False,
    )

    @app.on_request
    async def admit(request: Request) -> None:
        # A site can point its own name at 127.0.0.1, and any site can post to it.
        if not is_loopback(request.server_name):
            raise SanicException("open this page as 127.0.0.1 or localhost.", 403)
        if request.method != "GET" and request.headers.get("origin") != f"http://{request.host}":
            raise SanicException("only the approval page itself may send this.", 403)

    @app.get("/")
    async def page(request: Request) -> HTTPResponse:
        html = await worker.run(lambda: views.page(session), then_looks_ahead=True)
        return _reply(html.encode(errors="replace"), "text/html")

    @app.get("/approve.css")
    async def style(request: Request) -> HTTPResponse:
        return _asset("approve.css", "text/css")

    @app.get("/approve.js")
    async def script(request: Request) -> HTTPResponse:
        return _asset("approve.js", "text/javascript")

    async def respond(
        request: Request, work: Callable[[Message], dict[str, Any]], moves_on: bool = False
    ) -> HTTPResponse:
        message = msgspec.json.decode(request.body, type=Message)

        def if_current() -> dict[str, Any]:
            if message.turn != turn_of(session.next_question()):
                return {"notice": _OUT_OF_DATE, "state": views.state(session)}
            try:
                return work(message)
            except UserError as error:
                return {"problem": str(error)}
            except OSError as error:
                return {"problem": f"{error.filename}: {error.strerror}."}

        return _json(await worker.run(if_current, moves_on))

    @app.post("/answer")
    async def decide(request: Request) -> HTTPResponse:
        def work(message: Message) -> dict[str, Any]:
            if not message.answer:
                raise UserError("answer yes, no, skip or undo.")
            return {"notice": answer(session, message), "state": views.state(session)}

        return await respond(request, work, moves_on=True)

    @app.post("/try")
    async def check(request: Request) -> HTTPResponse:
        return await respond(request, lambda message: views.preview(session, tried(session, message)))

    @app.post("/examples")
    async def examples(request: Request) -> HTTPResponse:
        return await respond(request, lambda message: {"html": views.examples(session, message.response)})

    @app.exception(Exception)
    async def refuse(request: Request, error: Exception) -> HTTPResponse:
        if isinstance(error, SanicException):
            return _json({"problem": str(error)}, error.status_code)
        if isinstance(error, msgspec.DecodeError | UnicodeDecodeError):
            return _json({"problem": f"the message cannot be read: {error}."}, 400)
        logger.error(cause := without_values(error))
        return _json({"problem": cause}, 500)

    return app


def _asset(name: str, kind: str) -> HTTPResponse:
    return _reply(files(__package__).joinpath("assets").joinpath(name).read_bytes(), kind)


def _json(content: dict[str, Any], status: int = 200) -> HTTPResponse:
    return _reply(write_json(content), "application/json", status)


def _reply(content: bytes, kind: str, status: int = 200) -> HTTPResponse:
    return HTTPResponse(content, status, dict(_HEADERS), f"{kind}; charset=utf-8")
