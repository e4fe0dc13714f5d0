"""A responder that follows the project's files and model, and that answers whatever goes wrong."""

import logging
import re
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ..bot.project import Bot, default_model_folder, keeping_vanished, load_bot, project_files
from ..errors import UserError
from ..generator.folder import MANIFEST, holds_model
from ..generator.generator import Generator
from ..responder import Reason, Reply, Request, Responder
from .emptied import filled_files
from .searches import Searches

POLL_SECONDS = 0.25
SETTLE_SECONDS = 0.5
"""How long files must stay unchanged before they are read. A half-written domain is often valid YAML."""
_REPEAT_SECONDS = 60
_MAX_LOGGED = 1000
_ADVICE = {
    Reason.UNKNOWN_RESPONSE: "it is not in the domain, so nothing was said",
    Reason.NO_VARIATION: "no variation fits the channel and slots",
    Reason.EDITED: "it was edited after training, so the network has no say in it. Run rasa-nlg train",
    Reason.REQUIRED_UNSET: "a required slot is unset:",
    Reason.LONG_VALUE: "a value is very long, so the network was not asked",
    Reason.NO_CANDIDATE: "no reply is allowed for these slots, so its template was sent. Run rasa-nlg check",
    Reason.BUSY: "too many searches were waiting, so the network was not asked",
    Reason.JINJA_ERROR: "its Jinja failed on these values, so the gaps were left open",
}
_TOO_LONG = "no reply fits the channel's max_length, so the shortest was sent whole"

logger = logging.getLogger("rasa_neural_nlg")
Stamps = frozenset[tuple[Path, int, int, int, int]]


class LiveResponder:
    """Polls the files' stamps, which unlike change events also works over mounts and swapped links."""

    def __init__(self, source: Path, model: Path | None = None, domain: Path | None = None) -> None:
        self._source, self._domain = source, domain
        self._model = model or default_model_folder(source)
        self._corpus_models: list[Path] = []
        self._loaded = self._stamps()
        self._seen, self._changed_at = dict(self._loaded), dict.fromkeys(self._loaded, 0.0)
        self.responder = Responder.load(source, model, domain=domain)
        self.responder.warm_up()
        self._follow_corpus_models(self.responder.bot)
        self._filled = filled_files(source)
        self.searches = Searches()
        self.problems: dict[str, str] = {}
        """Why the "project" or the "model" on disk is not the one in service."""
        self._logged: set[tuple[object, ...]] = set()
        self._logged_since = time.monotonic()

    def describe(self) -> str:
        count = len(self.responder.bot.responses)
        if self.responder.generator:
            return f"{count} responses from {self._source}, with the model in {self._model}"
        return f"{count} responses from {self._source}, unranked: there is no model until rasa-nlg train"

    async def respond(self, request: Request) -> Reply:
        """Where a request that does not wait needs a search, that runs in another thread."""
        reply = self._reply(request)
        if reply.reason is Reason.BUSY:
            reply = await self.searches.run(self._reply, request)
        if reply.reason in _ADVICE and self._is_news(request.response[:100], reply.reason, reply.unset):
            advice = " ".join([_ADVICE[reply.reason], ", ".join(reply.unset)]).strip()
            logger.warning("%s: %s.", _loggable(request.response), advice)
        if reply.is_too_long and self._is_news(request.response[:100], "too long"):
            logger.warning("%s: %s.", _loggable(request.response), _TOO_LONG)
        return reply

    def _reply(self, request: Request) -> Reply:
        responder = self.responder
        try:
            return responder.respond(request)
        except Exception as error:  # an error would make Rasa drop the action's events
            if self._is_news(request.response, type(error)):
                logger.error("%s: %s", _loggable(request.response), without_values(error))
            with suppress(Exception):
                return responder.last_resort(request)
            return Reply({}, Reason.INTERNAL_ERROR)

    def _is_news(self, *cause: object) -> bool:
        """True once a minute for each cause."""
        if time.monotonic() - self._logged_since > _REPEAT_SECONDS:
            self._logged, self._logged_since = set(), time.monotonic()
        if cause in self._logged or len(self._logged) >= _MAX_LOGGED:
            return False
        self._logged.add(cause)
        return True

    def watch(self, on_reload: Callable[[], None] = lambda: None) -> threading.Event:
        """Follows the files from a thread until the returned event is set. Call it after any fork."""
        stop = threading.Event()
        threading.Thread(target=self._follow, args=(stop, on_reload), name="nlg-reload", daemon=True).start()
        return stop

    def _follow(self, stop: threading.Event, on_reload: Callable[[], None]) -> None:
        while not stop.wait(POLL_SECONDS):
            self.poll(on_reload)

    def poll(self, on_reload: Callable[[], object]) -> None:
        """Looks at the files once, and reads those that have changed and settled."""
        for part, stamps in self._stamps().items():
            if stamps != self._seen[part]:
                self._seen[part], self._changed_at[part] = stamps, time.monotonic()
            elif stamps != self._loaded[part] and time.monotonic() - self._changed_at[part] >= SETTLE_SECONDS:
                self._reload(part, stamps)
                on_reload()

    def _reload(self, part: str, stamps: Stamps) -> None:
        """The project and the model load apart, so that a broken one does not hold the other back."""
        bot, generator, filled, problem = self.responder.bot, self.responder.generator, self._filled, None
        try:
            if part == "project":
                bot = keeping_vanished(load_bot(self._source, self._domain), bot)
                filled = filled_files(self._source, filled)
                self._follow_corpus_models(bot)
            else:
                generator = Generator.load(self._model) if generator or holds_model(self._model) else None
            responder = Responder(bot, generator)
            responder.warm_up()
        except Exception as error:  # whatever a file holds, the last good state must stay in service
            problem = str(error) if isinstance(error, UserError | OSError) else without_values(error)
        if self._stamps()[part] != stamps:
            return  # written to while it was being read
        self._loaded[part] = stamps
        others = {name: text for name, text in self.problems.items() if name != part}
        if problem:
            self.problems = others | {part: problem}
            logger.error("The last good %s stays in service. %s", part, problem)
        else:
            self.responder, self.problems, self._logged = responder, others, set()
            self._filled = filled
            logger.info("Reloaded the %s.", part)

    def _follow_corpus_models(self, bot: Bot) -> None:
        writers = filter(None, (entry.writer for entry in bot.settings.entries.values()))
        self._corpus_models = [writer.folder / MANIFEST for writer in writers]

    def _stamps(self) -> dict[str, Stamps]:
        return {
            "project": _stamps(chain(project_files(self._source, self._domain), self._corpus_models)),
            "model": _stamps(self._model.glob("[!.]*")),
        }


def _stamps(files: Iterable[Path]) -> Stamps:
    stamps = set()
    with suppress(OSError):  # a folder went away while it was being listed; the next poll sees the rest
        for file in files:
            with suppress(OSError):
                status = file.stat()
                # On Windows ctime is the file's creation. Elsewhere it shows a copy that kept its mtime.
                stamps.add((file, status.st_ino, status.st_ctime_ns, status.st_mtime_ns, status.st_size))
    return frozenset(stamps)


def without_values(error: BaseException) -> str:
    """An error's type and place. Its message is left out, as it may quote what a user said."""
    frames = reversed(traceback.extract_tb(error.__traceback__)[-5:])
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"unexpected {type(error).__name__} at {places}. Please report it."


def _loggable(response: str) -> str:
    return response if re.fullmatch(r"[\w/.-]{1,100}", response) else "(a malformed name)"
