"""One request in, one reply out. The server, the plugin and the command line all call this."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from .acts import DialogueAct
from .bot.jinja import stack_context
from .bot.messages import build_message
from .bot.project import Bot, Response, default_model_folder, load_bot
from .bot.scripts import Script
from .bot.variables import revealed
from .bot.variations import Variation, eligible, language_of
from .compose.composer import Allowed
from .fallback import rasa_text, template_plan
from .generator.candidate import Candidate
from .generator.folder import holds_model
from .generator.generator import Generator, NotReady
from .language.fill import fill
from .language.wording import Wording
from .plan import Option, Plan, Reason, Reply, Request
from .variety import pick

__all__ = ["MAX_VALUE_LENGTH", "TAG", "Option", "Plan", "Reason", "Reply", "Request", "Responder"]

TAG = "neural_nlg"
MAX_VALUE_LENGTH = 10_000
"""With a longer value, the network is not asked."""
_TEMPERATURE = 1.5
_COST_WEIGHT = 2.0
_PRO_INTERNAL_ERROR = "utter_internal_error_rasa"
_Value = TypeVar("_Value")


class Responder:
    def __init__(self, bot: Bot, generator: Generator | None = None, seed: int | None = None) -> None:
        self.bot = bot
        self.generator = generator
        # The module's generator is seeded anew in each forked worker; a private one would not be.
        self._rng: Any = random if seed is None else random.Random(seed)
        self._offer = lru_cache(maxsize=4096)(_offer)

    @classmethod
    def load(
        cls, folder: Path, model: Path | None = None, seed: int | None = None, domain: Path | None = None
    ) -> "Responder":
        """A model that is named must exist. Without one, the bot's own is used if it has one."""
        bot = load_bot(folder, domain)
        if model is None and holds_model(default_model_folder(folder)):
            model = default_model_folder(folder)
        return cls(bot, Generator.load(model) if model else None, seed)

    def respond(self, request: Request, *, reveals: bool = True) -> Reply:
        """Unless it `reveals` them, values from the environment stay hidden, as a page needs them."""
        plan = self.plan(request)
        if not plan.options:
            return Reply({}, plan.reason)
        is_verbatim = plan.reason is Reason.VERBATIM
        option, text = self._choose(plan, () if is_verbatim else request.recent)
        variation = self._rng.choice(option.variations)
        if reveals and self.bot.responses[request.response].has_variables:
            variables = {
                key: value for each in self._variations(request) for key, value in each.variables.items()
            }
            variation, text = (
                variation.revealed or variation,
                self.text(plan, revealed(option.wording, variables)),
            )
        message: dict[str, Any] = {"text": text}
        if variation.fields.keys() != {"text"}:
            # Buttons and the rest see the tracker as they do in Rasa: they offer choices, and state no facts.
            values = plan.values if is_verbatim else self.bot.given_values(request.slots, request.arguments)
            message = build_message(
                variation,
                text if text or "text" in variation.fields else None,
                _with_context(values, request),
                None if is_verbatim else self.bot.style_for(plan.language),
                language_of(request.slots),
            )
        message[TAG] = {"source": "template" if plan.reason else "model"}
        if plan.unsaid:
            message[TAG]["unsaid"] = list(plan.unsaid)
        return Reply(message, plan.reason, plan.unset, plan.unsaid)

    def search_ahead(self, requests: Iterable[Request], workers: int) -> None:
        """Shares out among processes the searches that these requests would wait for one by one."""
        jobs = []
        for request in requests:
            plan = self.plan(replace(request, waits=False))
            if plan.reason is Reason.BUSY and plan.act:
                script = self.bot.responses[request.response].script_for(plan.values)
                jobs.append((plan.act, script.key if script else None))
        if self.generator:
            self.generator.candidates_by_key(jobs, workers)

    def _choose(self, plan: Plan, recent: Sequence[str]) -> tuple[Option, str]:
        options = list(plan.options)
        while len(options) > 1:
            wordings, weights = tuple([each.wording for each in options]), [each.weight for each in options]
            option = options.pop(pick(wordings, weights, recent, self._rng))
            text = self.text(plan, option.wording)
            # Grammar or a format can change a wording until `pick` no longer knows it again.
            if not (recent and text == recent[0]):
                return option, text
        return options[0], self.text(plan, options[0].wording)

    def text(self, plan: Plan, wording: Wording) -> str:
        return fill(wording, plan.values, self.bot.style_for(plan.language))

    def rasa_texts(self, request: Request) -> list[str]:
        """Each text that Rasa's own generator might give."""
        return [rasa_text(each, _rasa_values(request)) for each in self._variations(request)]

    def last_resort(self, request: Request) -> Reply:
        """The reply of Rasa's own generator, for when `respond` has failed."""
        message: dict[str, Any] = {}
        for first in self._variations(request)[:1]:
            variation, values = first.revealed or first, _rasa_values(request)
            message = build_message(variation, rasa_text(variation, values), values, None)
            message[TAG] = {"source": "template"}
        return Reply(message, Reason.INTERNAL_ERROR)

    def _variations(self, request: Request) -> list[Variation]:
        response = self.bot.responses.get(request.response)
        return eligible(response.variations, request.channel, request.slots) if response else []

    def plan(self, request: Request) -> Plan:
        response = self.bot.responses.get(request.response)
        if response is None:
            return Plan({}, (), Reason.UNKNOWN_RESPONSE)
        variations = self._variations(request)
        if variations and response.entry and response.entry.verbatim:
            raw = _rasa_values(request)
            rendered = [Option(Wording.plain(rasa_text(each, raw)), [each]) for each in variations]
            return Plan(raw, rendered, Reason.VERBATIM)
        values = self.bot.values_for(response, request.slots, request.arguments, variations)
        script = response.script_for(values) if all(each.is_plain for each in variations) else None
        if not variations:
            if not (script and response.entry and script.composes):
                return self._no_variation(request)
            # nlg.yml alone may word a response that the domain only names.
            variations = [response.blank]
        if script is None or not (script.composes or all(each.text for each in variations)):
            plan = Plan(_with_context(values, request), (), Reason.FIXED, language=variations[0].language)
            return template_plan(response, variations, None, plan)
        plan = self._composed(response, variations, script, values, request.waits)
        return plan if plan.options else template_plan(response, variations, script, plan)

    def _no_variation(self, request: Request) -> Plan:
        """Rasa says nothing, and Rasa Pro apologises."""
        if request.response == _PRO_INTERNAL_ERROR:
            return Plan({}, (), Reason.NO_VARIATION)
        return replace(self.plan(replace(request, response=_PRO_INTERNAL_ERROR)), reason=Reason.NO_VARIATION)

    def _composed(
        self,
        response: Response,
        variations: list[Variation],
        script: Script,
        values: Mapping[str, object],
        wait: bool,
    ) -> Plan:
        """It has no options where the variation or `otherwise` must do."""
        act = script.act_for(values)
        if not script.composes and not all(slot in values for slot in script.slots):
            return Plan(values, (), Reason.FIXED, act)
        if any(values.get(slot) is None for slot in script.required):
            return Plan(values, (), Reason.REQUIRED_UNSET, act)
        if not (script.composes or script.needs_model):
            return Plan(values, (), Reason.FIXED, act)
        allowed = self._allowed(response, script, act, values)
        if not allowed.costs or not script.material.must_say.isdisjoint(allowed.unsaid):
            return Plan(values, (), Reason.NO_CANDIDATE, act)
        ranked, reason = self._ranked(script, act, wait)
        candidates, options, is_ranked = self._offer(_Same(ranked), _Same(allowed), tuple(variations))
        if response.never:
            candidates = [self._with_cause(each, response, values) for each in candidates]
        if reason is None and not is_ranked:
            reason = Reason.FIXED if response.never else Reason.EDITED
        elif reason is None and not (script.composes or len(allowed.costs) > 1):
            reason = Reason.FIXED
        return Plan(
            values, options, reason, act, candidates, unsaid=allowed.unsaid if script.composes else ()
        )

    def _allowed(
        self, response: Response, script: Script, act: DialogueAct, values: Mapping[str, object]
    ) -> Allowed:
        allowed = script.composer.allowed(act)

        def is_forbidden(wording: Wording) -> bool:
            """A value can complete a phrase under `never`: "{cuisine} food"."""
            return bool(response.forbidden_in(wording, values, self.bot.settings.style))

        if response.never and any(map(is_forbidden, allowed.costs)):
            return script.composer.compose(dict(script.composer.held(act)), is_forbidden)
        return allowed

    def _with_cause(
        self, candidate: Candidate, response: Response, values: Mapping[str, object]
    ) -> Candidate:
        phrase = candidate.rejected and response.forbidden_in(
            candidate.wording, values, self.bot.settings.style
        )
        return (
            replace(candidate, rejected=f"contains '{phrase}', which is listed under never")
            if phrase
            else candidate
        )

    def _ranked(
        self, script: Script, act: DialogueAct, wait: bool
    ) -> tuple[Sequence[Candidate], Reason | None]:
        """The network's ranking, or why there is none."""
        if not script.needs_model:
            return (), Reason.FIXED
        if self.generator is None:
            return (), Reason.NO_MODEL
        if not self.generator.has_learned(script.key, script.fingerprint):
            return (), Reason.EDITED
        if _has_long_value(act):
            return (), Reason.LONG_VALUE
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


def _has_long_value(act: DialogueAct) -> bool:
    for _, _, value in act.items:
        length = sum(map(len, value)) + len(value) if isinstance(value, tuple) else len(value or "")
        if length > MAX_VALUE_LENGTH:
            return True
    return False


def _with_context(values: Mapping[str, object], request: Request) -> Mapping[str, object]:
    return {"context": stack_context(request.stack), **values} if request.stack else values


def _rasa_values(request: Request) -> Mapping[str, object]:
    return _with_context({**request.slots, **request.arguments}, request)
