"""Outcome: all that one request may be answered with, beside what Rasa would have said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..bot.messages import build_message
from ..bot.project import Bot, Response
from ..bot.variables import hidden
from ..plan import Option, Plan, Request
from ..responder import Responder
from .causes import Cause, causes_of, fallback_label, forbidden_replies
from .combinations import response_slots
from .extras import Extra, extras_of
from .texts import Text, shown, text_of


@dataclass(frozen=True)
class Saying:
    text: Text
    extras: tuple[Extra, ...] = ()
    share: float = 0.0
    """How often it is picked, before repeats are avoided."""
    rejected: str | None = None


@dataclass(frozen=True)
class Outcome:
    values: Mapping[str, str | None]
    """As shown: None is unset."""
    channel: str | None
    """None where the response is the same on all."""
    templates: Sequence[Text]
    sayings: Sequence[Saying]
    """Most likely first."""
    rejected: Sequence[Saying]
    fallback: str | None
    unsaid: Sequence[str]
    causes: Sequence[Cause]
    is_ranked: bool
    act: str


def outcome_of(responder: Responder, request: Request, templates: Sequence[str] | None = None) -> Outcome:
    """New words are marked against `templates`, by default the texts of Rasa's own generator."""
    # Conditions read the slots, which stay as they are. The wording reads the arguments first.
    request = replace(request, arguments=hidden(dict(request.arguments), {}))
    bot, plan = responder.bot, responder.plan(request)
    templates = list(dict.fromkeys(responder.rasa_texts(request))) if templates is None else templates
    given = {**request.slots, **request.arguments, **{k: v for k, v in plan.values.items() if v is not None}}
    response = plan.response
    values = {slot: given.get(slot) for slot in (response_slots(response) if response else ())}
    total = sum(option.weight for option in plan.options)
    shares: dict[tuple[str, tuple[Extra, ...]], float] = {}
    for option in sorted(plan.options, key=lambda option: -option.weight):
        text = responder.text(plan, option.wording)
        for extras in _extras(bot, request, plan, option):
            share = option.weight / total / len(option.variations)
            shares[text, extras] = shares.get((text, extras), 0) + share
    unlikely = ((each.wording, each.rejected) for each in plan.candidates if each.rejected)
    return Outcome(
        values={slot: shown(value) for slot, value in values.items()},
        channel=shown(request.channel) if response and _own_channels(response) else None,
        templates=[text_of(each, values.values()) for each in templates],
        sayings=[
            Saying(text_of(text, values.values(), templates), extras, share)
            for (text, extras), share in shares.items()
        ],
        rejected=[
            Saying(text_of(responder.text(plan, wording), values.values()), rejected=reason)
            for wording, reason in (*unlikely, *forbidden_replies(plan))
        ],
        fallback=fallback_label(plan),
        unsaid=plan.unsaid,
        causes=causes_of(bot, request, plan),
        is_ranked=plan.reason is None,
        act=str(plan.act or ""),
    )


def channels_of(bot: Bot, response: Response) -> list[str]:
    return sorted(_own_channels(response).union(bot.settings.channels))


def _own_channels(response: Response) -> set[str]:
    return {shown(each.fields.get("channel")) or "" for each in response.variations} - {""}


def _extras(bot: Bot, request: Request, plan: Plan, option: Option) -> list[tuple[Extra, ...]]:
    """For each variation that may lend the wording its buttons and the rest."""
    values, style = bot.given_values(request.slots, request.arguments), plan.style
    return [
        extras_of(build_message(each, None, values, style, bot.users_language(request.slots)))
        for each in option.variations
    ]
