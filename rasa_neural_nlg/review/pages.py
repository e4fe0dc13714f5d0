"""The review page and the playground. Both are single files made of the same parts."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..bot.project import Bot, Response
from ..compose.marks import Mark
from ..plan import Request
from ..responder import Responder
from .combinations import Values, copied_values, response_slots, sample_requests, worded_values
from .outcomes import channels_of, outcome_of
from .replay import Logged
from .sections import Section, Task
from .texts import shown

_MAX_SUGGESTIONS = 30


def review_page(
    bot: Bot, sections: Sequence[Section], tasks: Sequence[Task], logs: Mapping[str, Logged] | None = None
) -> str:
    # Backwards, so that a response links to its worst.
    task_of = {name: at for at, task in reversed(list(enumerate(tasks))) for name in task.responses}
    return _page(
        "review", bot, names=bot.responses, sections=sections, tasks=tasks, task_of=task_of, logs=logs
    )


def playground_page(bot: Bot) -> str:
    return _page("playground", bot)


def playground_forms(bot: Bot, values: Values) -> list[dict[str, Any]]:
    """The response with the most slots comes first, as the best to begin with."""
    own = (each for each in bot.responses.values() if not each.language)
    responses = sorted(own, key=lambda response: -len(response.slots))
    return [_form(bot, each, values) for each in responses]


def playground_result(responder: Responder, request: Request) -> str:
    """The part of the playground that changes with each request."""
    outcome, message = outcome_of(responder, request), responder.respond(request, reveals=False).message
    return _environment().get_template("result.html").render(outcome=outcome, message=shown(message))


def _form(bot: Bot, response: Response, values: Values) -> dict[str, Any]:
    first = next(sample_requests(bot, response, values, 1), Request(response.name))
    slots = []
    # A list's count follows from the list.
    for slot in (each for each in response_slots(response) if each in first.arguments or not first.arguments):
        known = [*worded_values(response.scripts, slot), *copied_values(bot, response, slot, values)]
        known += [each.trigger[slot] for each in response.variations if slot in each.trigger]
        suggestions = list(dict.fromkeys(filter(None, map(shown, known))))[:_MAX_SUGGESTIONS]
        slots.append(
            {"name": slot, "value": shown(first.arguments.get(slot)) or "", "suggestions": suggestions}
        )
    if languages := bot.translations.get(response.name):
        suggestions = [bot.settings.language, *languages]
        slots = [each for each in slots if each["name"] != bot.language_slot]
        slots.append({"name": bot.language_slot, "value": "", "suggestions": suggestions})
    return {"name": response.name, "slots": slots, "channels": channels_of(bot, response)}


def _page(name: str, bot: Bot, **content: object) -> str:
    assets = files(__package__).joinpath("assets")
    style, shared, own = (
        assets.joinpath(file).read_text(encoding="utf-8") for file in ("page.css", "shared.js", f"{name}.js")
    )
    script = shared + own
    # Only this script may run, so even text that escaped escaping could do nothing.
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = _environment().get_template(f"{name}.html")
    return template.render(
        bot=bot.folder.resolve().name, style=style, script=script, digest=digest, **content
    )


def templates_of(package: str) -> Environment:
    """Those in its `assets`. Every value in them is escaped."""
    return Environment(
        loader=PackageLoader(package, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


@cache
def _environment() -> Environment:
    environment = templates_of(__package__)
    environment.tests["mark"] = lambda part: isinstance(part, Mark)
    return environment
