"""Outcome: all that one request may be answered with, beside what Rasa would have said."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..bot.project import Response
from ..bot.variables import hidden
from ..plan import Plan, Reason, Request
from ..responder import Responder
from .combinations import response_slots
from .marks import Span, mark_new

_FALLBACKS = {
    Reason.UNKNOWN_RESPONSE: "this response is not in the domain",
    Reason.NO_VARIATION: "no variation fits",
    Reason.NO_MODEL: "there is no model",
    Reason.EDITED: "edited since training",
    Reason.REQUIRED_UNSET: "a required slot is unset",
    Reason.LONG_VALUE: "a value is very long",
    Reason.NO_CANDIDATE: "no reply is allowed",
    Reason.BUSY: "too many searches are waiting",
    Reason.JINJA_ERROR: "its Jinja failed",
}


@dataclass(frozen=True)
class Saying:
    spans: Sequence[Span]
    share: float = 0.0
    """How often it is picked, before repeats are avoided."""
    score: float | None = None
    rejected: str | None = None

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Outcome:
    response: str
    values: Mapping[str, str | None]
    """As shown: None is unset."""
    channel: str
    templates: Sequence[str]
    sayings: Sequence[Saying]
    """Most likely first."""
    rejected: Sequence[Saying]
    is_neural: bool
    fallback: str | None
    """Why the author's text stands in, where that is not by design."""
    act: str
    unsaid: Sequence[str] = ()

    @property
    def has_new(self) -> bool:
        return any(saying.text not in self.templates for saying in self.sayings)


def outcome_of(responder: Responder, request: Request, templates: Sequence[str] | None = None) -> Outcome:
    """New words are marked against `templates`, by default the texts of Rasa's own generator."""
    plan = responder.plan(request)
    templates = list(dict.fromkeys(responder.rasa_texts(request))) if templates is None else templates
    scores = {each.wording: each.score for each in plan.candidates}
    total = sum(option.weight for option in plan.options)
    sayings: dict[str, Saying] = {}
    for option in sorted(plan.options, key=lambda option: -option.weight):
        text = responder.text(plan, option.wording)
        share = option.weight / total + (sayings[text].share if text in sayings else 0)
        sayings[text] = Saying(mark_new(text, templates), share, scores.get(option.wording.stripped))
    rejected = [
        Saying(mark_new(responder.text(plan, each.wording), templates), 0, each.score, each.rejected)
        for each in plan.candidates
        if each.rejected
    ]
    response = responder.bot.responses.get(request.response)
    given = {**request.slots, **request.arguments, **plan.values}
    values = {slot: shown(given.get(slot)) for slot in (response_slots(response) if response else ())}
    return Outcome(
        response=request.response,
        values=values,
        channel=request.channel if response and _has_channels(response) else "",
        templates=templates,
        sayings=list(sayings.values()),
        rejected=rejected,
        is_neural=plan.reason is None,
        fallback=_fallback(plan),
        act=str(plan.act or ""),
        unsaid=plan.unsaid,
    )


def shown(value: object) -> str | None:
    value = hidden(value, {})
    return value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False, default=str)


def _has_channels(response: Response) -> bool:
    return any(variation.fields.get("channel") for variation in response.variations)


def _fallback(plan: Plan) -> str | None:
    cause = _FALLBACKS.get(plan.reason) if plan.reason else None
    return f"{cause}: {', '.join(plan.unset)}" if cause and plan.unset else cause
