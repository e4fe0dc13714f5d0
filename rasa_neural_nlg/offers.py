"""The allowed replies of a script for one request, each with the weight that the network gives it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from .acts import DialogueAct
from .bot.project import Bot, Response
from .bot.scripts import Script
from .bot.variations import Variation
from .compose.composer import Allowed
from .compose.marks import Claim
from .generator.candidate import Candidate
from .generator.choices import UNTRAINED
from .generator.generator import Generator, NotReady
from .language.wording import Wording
from .plan import Option, Plan, Reason

_TEMPERATURE = 1.5
_COST_WEIGHT = 2.0
Refuses = Callable[[Wording], bool]


class Offers:
    def __init__(self, bot: Bot, generator: Generator | None) -> None:
        self.bot, self.generator = bot, generator
        self.choices = generator.spec.choices if generator else UNTRAINED
        self._remembered = lru_cache(maxsize=4096)(self._offer)

    def plan(
        self,
        response: Response,
        variations: list[Variation],
        script: Script,
        values: Mapping[str, object],
        wait: bool,
        refuses: Refuses | None = None,
    ) -> Plan:
        """It has no options where the variation or `otherwise` must do."""
        if not script.composes and not all(slot in values for slot in script.slots):
            return Plan(values, (), Reason.FIXED, script.act_for(values))
        if None in map(values.get, script.required):
            return Plan(values, (), Reason.REQUIRED_UNSET, script.act_for(values))
        if not (script.composes or script.needs_model):
            return Plan(values, (), Reason.FIXED, script.act_for(values))
        held, style = script.held_for(values), script.writing.style
        ruled_out = self.choices.chooser(script.composer).ruled_out(values, style)
        allowed = script.composer.allowed_for(held, ruled_out)

        def is_forbidden(wording: Wording) -> bool:
            """A value can complete a phrase under `never`: "{cuisine} food"."""
            return bool(response.forbidden_in(wording, values, style) or (refuses and refuses(wording)))

        if (response.never or refuses) and any(map(is_forbidden, allowed.costs)):
            allowed = script.composer.compose(dict(held), is_forbidden, ruled_out=ruled_out)
        try:
            offer = self._remembered(script, held, _Same(allowed), tuple(variations), wait)
        except NotReady:
            offer = _Offer.of(script, script.act_for(values), allowed, variations, (), Reason.BUSY)
        return Plan(values, offer.options, offer.reason, offer.act, offer.candidates, unsaid=offer.unsaid)

    def _offer(
        self,
        script: Script,
        held: tuple[Claim, ...],
        same: "_Same",
        variations: Sequence[Variation],
        wait: bool,
    ) -> "_Offer":
        """The network sees only the values that have wording of their own, and nothing that a user said."""
        generator, allowed, act = self.generator, same.allowed, script.act_for(dict(held))
        if not allowed.costs or not script.material.must_say.isdisjoint(allowed.unsaid):
            return _Offer((), Reason.NO_CANDIDATE, act)
        if not script.needs_model:
            reason = Reason.FIXED
        elif generator is None:
            reason = Reason.NO_MODEL
        elif not generator.has_learned(script.key, script.fingerprint):
            reason = Reason.EDITED
        elif generator.has_material(script.key):
            return _Offer.of(script, act, allowed, variations, generator.rank(act, script.key, allowed.costs))
        else:
            return _Offer.of(
                script, act, allowed, variations, generator.candidates(act, script.key, wait=wait)
            )
        return _Offer.of(script, act, allowed, variations, (), reason)


class _Same:
    """Makes the composer's remembered result a cache key, without hashing each sentence in it."""

    def __init__(self, allowed: Allowed) -> None:
        self.allowed = allowed

    def __hash__(self) -> int:
        return id(self.allowed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.allowed is other.allowed


class _Offer(NamedTuple):
    options: Sequence[Option]
    reason: Reason | None
    act: DialogueAct
    candidates: Sequence[Candidate] = ()
    unsaid: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        script: Script,
        act: DialogueAct,
        allowed: Allowed,
        variations: Sequence[Variation],
        ranked: Sequence[Candidate],
        reason: Reason | None = None,
    ) -> "_Offer":
        """Whatever an earlier release's model writes, only what today's text allows is an option."""
        costs = allowed.costs
        candidates = [
            each if each.wording in costs else replace(each, rejected="today's text does not allow it")
            for each in ranked
        ]
        passed = [each for each in candidates if not each.rejected]
        if reason is None and not passed:
            reason = Reason.FIXED if script.writing.never else Reason.EDITED
        elif reason is None and not (script.composes or len(costs) > 1):
            reason = Reason.FIXED
        chosen = passed or [Candidate(wording, -_COST_WEIGHT * cost) for wording, cost in costs.items()]
        options = [_option(each, variations) for each in chosen]
        return cls(
            options, reason, act, candidates if passed else (), allowed.unsaid if script.composes else ()
        )


def _option(candidate: Candidate, variations: Sequence[Variation]) -> Option:
    """A variation's buttons go with its own text, or else with a text that states the same numbers."""
    weight = math.exp(max(candidate.score, -200) / _TEMPERATURE)
    if own := [each for each in variations if each.wording.stripped == candidate.wording]:
        return Option(own[0].wording, own, weight)
    fitting = [each for each in variations if each.wording.facts == candidate.wording.facts]
    return Option(candidate.wording, fitting or variations, weight)
