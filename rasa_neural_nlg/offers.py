"""The allowed replies of a script for one request, each with the weight that the network gives it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Generic, TypeVar

from .acts import DialogueAct
from .bot.project import Bot, Response
from .bot.scripts import Script
from .bot.variations import Variation
from .compose.composer import Allowed
from .compose.fits import RuledOut
from .compose.marks import Claim
from .generator.candidate import Candidate
from .generator.choices import UNTRAINED
from .generator.generator import Generator, NotReady
from .language.wording import Wording
from .plan import Option, Plan, Reason

MAX_VALUE_LENGTH = 10_000
"""With a longer value, the network is not asked."""
_TEMPERATURE = 1.5
_COST_WEIGHT = 2.0
_Value = TypeVar("_Value")
Refuses = Callable[[Wording], bool]


class Offers:
    def __init__(self, bot: Bot, generator: Generator | None) -> None:
        self.bot, self.generator = bot, generator
        self.choices = generator.spec.choices if generator else UNTRAINED
        self._offer, self._rank = lru_cache(maxsize=4096)(_offer), lru_cache(maxsize=4096)(_rank)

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
        act = script.act_for(values)
        if not script.composes and not all(slot in values for slot in script.slots):
            return Plan(values, (), Reason.FIXED, act)
        if any(values.get(slot) is None for slot in script.required):
            return Plan(values, (), Reason.REQUIRED_UNSET, act)
        if not (script.composes or script.needs_model):
            return Plan(values, (), Reason.FIXED, act)
        ruled_out = self.choices.chooser(script.composer).ruled_out(values, script.writing.style)
        held = script.material.held(act)
        allowed = self._allowed(response, script, held, values, refuses, ruled_out)
        if not allowed.costs or not script.material.must_say.isdisjoint(allowed.unsaid):
            return Plan(values, (), Reason.NO_CANDIDATE, act)
        ranked, reason = self._ranked(script, act, held, allowed, wait)
        candidates, options, is_ranked = self._offer(_Same(ranked), _Same(allowed), tuple(variations))
        if reason is None and not is_ranked:
            reason = Reason.FIXED if response.never else Reason.EDITED
        elif reason is None and not (script.composes or len(allowed.costs) > 1):
            reason = Reason.FIXED
        return Plan(
            values, options, reason, act, candidates, unsaid=allowed.unsaid if script.composes else ()
        )

    def _allowed(
        self,
        response: Response,
        script: Script,
        held: tuple[Claim, ...],
        values: Mapping[str, object],
        refuses: Refuses | None,
        ruled_out: RuledOut,
    ) -> Allowed:
        allowed = script.composer.allowed_for(held, ruled_out)

        def is_forbidden(wording: Wording) -> bool:
            """A value can complete a phrase under `never`: "{cuisine} food"."""
            style = script.writing.style
            return bool(response.forbidden_in(wording, values, style) or (refuses and refuses(wording)))

        if (response.never or refuses) and any(map(is_forbidden, allowed.costs)):
            return script.composer.compose(dict(held), is_forbidden, ruled_out=ruled_out)
        return allowed

    def _ranked(
        self, script: Script, act: DialogueAct, held: tuple[Claim, ...], allowed: Allowed, wait: bool
    ) -> tuple[Sequence[Candidate], Reason | None]:
        """The network's ranking, or why there is none."""
        if not script.needs_model:
            return (), Reason.FIXED
        if self.generator is None:
            return (), Reason.NO_MODEL
        if not self.generator.has_learned(script.key, script.fingerprint):
            return (), Reason.EDITED
        if has_long_value(act):
            return (), Reason.LONG_VALUE
        if self.generator.has_material(script.key):
            return self._rank(self.generator, script, held, _Same(allowed)), None
        try:
            return self.generator.candidates(act, script.key, wait=wait), None
        except NotReady:
            return (), Reason.BUSY


class _Same(Generic[_Value]):
    """Makes a cached object a cache key, without hashing each sentence in it."""

    def __init__(self, value: _Value) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.value is other.value


def _rank(
    generator: Generator, script: Script, held: tuple[Claim, ...], allowed: _Same[Allowed]
) -> list[Candidate]:
    """The network sees only the values that have wording of their own, and nothing that a user said."""
    return generator.rank(script.act_for(dict(held)), script.key, allowed.value.costs)


def _offer(
    ranked: _Same[Sequence[Candidate]], allowed: _Same[Allowed], variations: Sequence[Variation]
) -> tuple[list[Candidate], list[Option], bool]:
    """Whatever a model holds, only what today's text allows is an option. Also says whose ranking it is."""
    costs = allowed.value.costs
    candidates = [
        each if each.wording in costs else replace(each, rejected="today's text does not allow it")
        for each in ranked.value
    ]
    passed = [each for each in candidates if not each.rejected]
    chosen = passed or [Candidate(wording, -_COST_WEIGHT * cost) for wording, cost in costs.items()]
    return candidates if passed else [], [_option(each, variations) for each in chosen], bool(passed)


def _option(candidate: Candidate, variations: Sequence[Variation]) -> Option:
    """A variation's buttons go with its own text, or else with a text that states the same numbers."""
    weight = math.exp(max(candidate.score, -200) / _TEMPERATURE)
    if own := [each for each in variations if each.wording.stripped == candidate.wording]:
        return Option(own[0].wording, own, weight)
    fitting = [each for each in variations if each.wording.facts == candidate.wording.facts]
    return Option(candidate.wording, fitting or variations, weight)


def has_long_value(act: DialogueAct) -> bool:
    for _, _, value in act.items:
        length = sum(map(len, value)) + len(value) if isinstance(value, tuple) else len(value or "")
        if length > MAX_VALUE_LENGTH:
            return True
    return False
