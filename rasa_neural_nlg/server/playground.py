"""The playground's HTML. Imported on the first visit, so that Jinja stays out of the server's start."""

from functools import lru_cache

from ..bot.project import Bot
from ..bot.stories import read_training_data
from ..errors import UserError
from ..plan import Request
from ..responder import Responder
from ..review.pages import playground_page, playground_result


@lru_cache(maxsize=1)
def page(bot: Bot) -> bytes:
    try:
        values = read_training_data(bot.folder, bot.domain).values
    except (UserError, OSError):  # stories only suggest values, so a broken one must not close the page
        values = {}
    return playground_page(bot, values).encode(errors="replace")


def result(responder: Responder, request: Request) -> bytes:
    return playground_result(responder, request).encode(errors="replace")
