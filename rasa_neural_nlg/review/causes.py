"""Why a reply falls short and what to write, in words for someone who does not program."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from ..acts import ANY, DialogueAct
from ..bot.project import Bot, Response
from ..bot.scripts import Script
from ..bot.variations import eligible
from ..compose.composer import Composer
from ..compose.marks import Claim
from ..compose.versions import spellings
from ..language.wording import Wording
from ..plan import Plan, Reason, Request
from .texts import shown


class Kind(IntEnum):
    """The worst first."""

    BROKEN = 0
    FORBIDDEN = 1
    NO_EXAMPLE = 2
    UNSAID = 3
    GAP = 4
    DRAFTS = 5
    UNTRAINED = 6


class Cause(NamedTuple):
    """Backticks enclose what is typed. The words name no combination, so that a page can give each once."""

    kind: Kind
    problem: str
    fix: str


_APPROVE = "Run `rasa-nlg approve`, or add an example to `nlg.yml` for the missing combination."
_GAP = Cause(
    Kind.GAP,
    "When a slot that it needs has no value, the reply has “…” in its place.",
    "If that can happen, give the response an `otherwise` sentence in `nlg.yml`.",
)
_BY_REASON = {
    Reason.UNKNOWN_RESPONSE: Cause(
        Kind.BROKEN, "The response is not in the domain, so nothing is said.", "If it is still used, add it."
    ),
    Reason.NO_VARIATION: Cause(
        Kind.BROKEN,
        "When none of its conditions or channels fits, the response has nothing to say.",
        "If that can happen, add a variation with no condition and no channel to the domain.",
    ),
    Reason.JINJA_ERROR: Cause(
        Kind.BROKEN,
        "The Jinja in the response's text fails, so the reply has gaps.",
        "Ask a developer to correct it in the domain.",
    ),
    Reason.EDITED: Cause(
        Kind.UNTRAINED,
        "The wording has changed since training. It is in use, but the most natural reply may not be picked.",
        "Run `rasa-nlg train`.",
    ),
}


def fallback_label(plan: Plan) -> str | None:
    """When the reply is a last resort, such as `otherwise` or a text with a gap. None if it is not one."""
    if plan.reason is Reason.REQUIRED_UNSET:
        return f"{' and '.join(plan.unset)} {'has' if len(plan.unset) == 1 else 'have'} no value"
    return {
        Reason.NO_VARIATION: "no variation fits",
        Reason.NO_CANDIDATE: "no example fits",
        Reason.JINJA_ERROR: "the Jinja fails",
        None: None,
    }.get(plan.reason)


def causes_of(bot: Bot, request: Request, plan: Plan) -> list[Cause]:
    causes = [_BY_REASON[plan.reason]] if plan.reason in _BY_REASON else []
    if not (response := plan.response):
        return causes
    if plan.unset and not (response.entry and response.entry.otherwise):
        causes.append(_GAP)
    if plan.act and (plan.unsaid or plan.reason is Reason.NO_CANDIDATE):
        # The plan's own values lack those that a fallback may not copy.
        variations = eligible(response.variations, request.channel, request.slots)
        values = bot.values_for(
            response, request.slots, request.arguments, variations, request.turn, request.channel
        )
        if script := response.script_for(values):
            causes += _why_unsaid(response, script, plan, plan.act, values)
    return sorted(set(causes))


def _why_unsaid(
    response: Response, script: Script, plan: Plan, act: DialogueAct, values: Mapping[str, object]
) -> list[Cause]:
    held, causes = dict(script.composer.held(act)), []
    for slot, key in held.items():
        if slot not in script.material.tested and not any(_saying(script, (slot, key))):
            value = shown(values.get(slot))
            fix = f"Add an example to `nlg.yml` that says it in words, with `slots: {{{slot}: {value}}}`."
            causes.append(Cause(Kind.NO_EXAMPLE, f"No example says that {slot} is “{value}”.", fix))
    is_fallback = plan.reason is Reason.NO_CANDIDATE
    if response.never:
        free = _without_never(script).allowed(act)
        if free.costs and (is_fallback or len(free.unsaid) < len(plan.unsaid)):
            phrases = [response.forbidden_in(each, values, plan.style) for each in free.costs]
            causes += [_forbidden(response, each.casefold()) for each in phrases[:1] if each]
    problem = "No example fits some values" if is_fallback else "No reply says all of the values at once"
    return causes or [Cause(Kind.UNSAID, f"{problem}.", _APPROVE)]


def forbidden_replies(plan: Plan) -> Iterator[tuple[Wording, str]]:
    """Those that only `never` rules out, each with the reason."""
    response = plan.response
    if response and response.never and plan.act and (script := response.script_for(plan.values)):
        for wording in _without_never(script).allowed(plan.act).costs if script.composes else ():
            if phrase := response.forbidden_in(wording, plan.values, plan.style):
                yield wording, f"contains '{phrase}', which is listed under never"


def _saying(script: Script, claim: Claim) -> Iterator[Wording]:
    """The wordings that say this value, in words or by copying it."""
    (slot, key), material = claim, script.material
    for passage in (*material.passages, *(each for group in material.kept for each in group)):
        for wording, said in spellings(passage, material.language):
            own = dict(said).get(slot)
            if own == key or (own == ANY and not (claim in material.worded and slot in wording.slots)):
                yield wording


@lru_cache(maxsize=64)
def _without_never(script: Script) -> Composer:
    return Composer(structs.replace(script.material, never=()))


@lru_cache(maxsize=64)
def _forbidden(response: Response, phrase: str) -> Cause:
    lost = {
        f"`slots: {{{claim[0]}: {claim[1]}}}`"
        for script in response.scripts
        for claim in script.material.worded
        if (found := [(response.forbidden_in(each) or "").casefold() for each in _saying(script, claim)])
        if all(found) and phrase in found
    }
    example = f"an example with {' and one with '.join(sorted(lost))}" if lost else "an example"
    return Cause(
        Kind.FORBIDDEN,
        f"“{phrase}” is listed under `never`, and some values have no other wording.",
        f"Add {example} to `nlg.yml` that does without those words, or take them off the list.",
    )
