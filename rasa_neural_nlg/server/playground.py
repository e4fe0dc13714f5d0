"""The playground's answers. Imported on the first visit, so that Jinja stays out of the server's start."""

import secrets
from dataclasses import replace
from functools import lru_cache

from ..bot.project import Bot
from ..bot.stories import read_training_data
from ..errors import UserError
from ..plan import Request
from ..responder import Responder
from ..review.pages import playground_forms, playground_page, playground_result
from ..typed import typed_value
from .wire import check_depth, write_json


def page(bot: Bot) -> bytes:
    return playground_page(bot).encode(errors="replace")


@lru_cache(maxsize=1)
def state(responder: Responder, problems: tuple[tuple[str, str], ...]) -> tuple[str, bytes]:
    """With its ETag, which is new after any reload, since the wording may change where the fields do not."""
    bot = responder.bot
    try:
        values = read_training_data(bot.folder, bot.domain).values
    except (UserError, OSError):  # stories only suggest values, so a broken one must not close the page
        values = {}
    content = {"forms": playground_forms(bot, values), "problems": dict(problems)}
    return f'"{secrets.token_hex(8)}"', write_json(content)


def result(responder: Responder, request: Request, is_typed: bool) -> bytes:
    if is_typed:  # JavaScript would make 1 of 1.0, and round a long number
        given = {
            slot: typed_value(value) if isinstance(value, str) else value
            for slot, value in request.arguments.items()
        }
        check_depth(given.values())
        request = replace(request, slots=responder.bot.domain.initial_values | given, arguments=given)
    return playground_result(responder, request).encode(errors="replace")
