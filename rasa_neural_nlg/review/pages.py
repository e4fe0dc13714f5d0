"""The review page and the playground. Both are single files made of the same parts."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..bot.project import Bot, Response
from ..generator.generator import ALL_CORES
from ..plan import Request
from ..responder import Responder
from .combinations import copied_values, count_combinations, response_slots, sample_requests, worded_values
from .outcomes import Outcome, outcome_of, shown
from .replay import Replay

_MAX_SUGGESTIONS = 30
_MAX_CHANGES = 500
_BATCH = 2000
"""Requests that are searched for together. The generator's cache holds more."""
Values = Mapping[str, list[Any]]


@dataclass(frozen=True)
class Section:
    name: str
    outcomes: Sequence[Outcome]
    combinations: int
    """More than the outcomes where those are a sample."""

    @property
    def is_neural(self) -> bool:
        return any(outcome.is_neural for outcome in self.outcomes)

    @property
    def fallbacks(self) -> int:
        return sum(bool(outcome.fallback) for outcome in self.outcomes)


def review_sections(responder: Responder, values: Values, limit: int) -> list[Section]:
    """What needs a reader's eye comes first: fallbacks, then the network's wording, then changed grammar."""
    bot = responder.bot
    outcomes: dict[str, list[Outcome]] = {name: [] for name in bot.responses}
    requests = (each for one in bot.responses.values() for each in sample_requests(bot, one, values, limit))
    while batch := list(islice(requests, _BATCH)):
        responder.search_ahead(batch, ALL_CORES)
        for request in batch:
            outcomes[request.response].append(outcome_of(responder, request))
    sections = [
        Section(name, outcomes[name], count_combinations(bot, response, values))
        for name, response in bot.responses.items()
    ]
    return sorted(
        sections,
        key=lambda each: (
            not each.fallbacks,
            not each.is_neural,
            not any(one.has_new for one in each.outcomes),
        ),
    )


def review_page(bot: Bot, sections: Sequence[Section], replay: Replay | None = None) -> str:
    return _page("review", bot, sections=sections, replay=replay, max_changes=_MAX_CHANGES)


def playground_page(bot: Bot, values: Values) -> str:
    responses = sorted(bot.responses.values(), key=lambda response: -len(response.slots))
    return _page("playground", bot, forms={each.name: _form(bot, each, values) for each in responses})


def playground_result(responder: Responder, request: Request) -> str:
    """The part of the playground that changes with each request."""
    outcome, message = outcome_of(responder, request), responder.respond(request, reveals=False).message
    return _environment().get_template("result.html").render(outcome=outcome, message=shown(message))


def _form(bot: Bot, response: Response, values: Values) -> dict[str, Any]:
    first = next(sample_requests(bot, response, values, 1), Request(response.name))
    slots = []
    for slot in response_slots(response):
        known = [*worded_values(response.scripts, slot), *copied_values(bot, response, slot, values)]
        suggestions = [shown(value) for value in known[:_MAX_SUGGESTIONS]]
        slots.append(
            {"name": slot, "value": shown(first.arguments.get(slot)) or "", "suggestions": suggestions}
        )
    channels = sorted({each.fields.get("channel") or "" for each in response.variations} - {""})
    return {"slots": slots, "channels": channels}


def _page(name: str, bot: Bot, **content: object) -> str:
    assets = files(__package__).joinpath("assets")
    style, script = (assets.joinpath(file).read_text(encoding="utf-8") for file in ("page.css", f"{name}.js"))
    # Only this script may run, so even text that escaped escaping could do nothing.
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = _environment().get_template(f"{name}.html")
    return template.render(
        bot=bot.folder.resolve().name, style=style, script=script, digest=digest, **content
    )


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
