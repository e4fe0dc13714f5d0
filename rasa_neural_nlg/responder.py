"""One request in, one reply out. The server, the plugin and the command line all call this."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from .acts import DialogueAct
from .bot.jinja import stack_context
from .bot.messages import build_message
from .bot.project import Bot, Response, default_model_folder, load_bot
from .bot.scripts import Script
from .bot.variations import Variation, eligible, language_of
from .fallback import rasa_text, template_plan
from .generator.candidate import Candidate
from .generator.generator import Generator, NotReady
from .language.fill import fill
from .language.wording import Wording
from .plan import Option, Plan, Reason, Reply, Request
from .variety import pick

__all__ = ["MAX_VALUE_LENGTH", "TAG", "Option", "Plan", "Reason", "Reply", "Request", "Responder"]

TAG = "neural_nlg"
MAX_VALUE_LENGTH = 10_000
"""A longer value selects the template."""
_TEMPERATURE = 1.5
_PRO_INTERNAL_ERROR = "utter_internal_error_rasa"


class Responder:
    def __init__(self, bot: Bot, generator: Generator | None = None, seed: int | None = None) -> None:
        self.bot = bot
        self.generator = generator
        # The module's generator is seeded anew in each forked worker; a private one would not be.
        self._rng: Any = random if seed is None else random.Random(seed)
        self._offer = lru_cache(maxsize=4096)(_offer)

    @classmethod
    def load(cls, folder: Path, model: Path | None = None, seed: int | None = None) -> "Responder":
        """A model that is named must exist. Without one, the bot's own is used if it has one."""
        bot = load_bot(folder)
        if model is None and default_model_folder(folder).exists():
            model = default_model_folder(folder)
        return cls(bot, Generator.load(model) if model else None, seed)

    def respond(self, request: Request) -> Reply:
        plan = self.plan(request)
        if not plan.options:
            return Reply({}, plan.reason)
        is_verbatim = plan.reason is Reason.VERBATIM
        option, text = self._choose(plan, () if is_verbatim else request.recent)
        variation = self._rng.choice(option.variations)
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
        return Reply(message, plan.reason, plan.unset)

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
        while True:
            wordings, weights = tuple([each.wording for each in options]), [each.weight for each in options]
            option = options.pop(pick(wordings, weights, recent, self._rng))
            text = self.text(plan, option.wording)
            # Grammar or a format can change a wording until `pick` no longer knows it again.
            if not (options and recent and text == recent[0]):
                return option, text

    def text(self, plan: Plan, wording: Wording) -> str:
        return fill(wording, plan.values, self.bot.style_for(plan.language))

    def rasa_texts(self, request: Request) -> list[str]:
        """Each text that Rasa's own generator might give."""
        return [rasa_text(each, _rasa_values(request)) for each in self._variations(request)]

    def last_resort(self, request: Request) -> Reply:
        """The reply of Rasa's own generator, for when `respond` has failed."""
        message: dict[str, Any] = {}
        for variation in self._variations(request)[:1]:
            values = _rasa_values(request)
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
        plan = self._model_plan(response, variations, script, values, request.waits)
        return plan if plan.options else template_plan(response, variations, script, plan)

    def _no_variation(self, request: Request) -> Plan:
        """Rasa says nothing, and Rasa Pro apologises."""
        if request.response == _PRO_INTERNAL_ERROR:
            return Plan({}, (), Reason.NO_VARIATION)
        return replace(self.plan(replace(request, response=_PRO_INTERNAL_ERROR)), reason=Reason.NO_VARIATION)

    def _model_plan(
        self,
        response: Response,
        variations: list[Variation],
        script: Script,
        values: Mapping[str, object],
        wait: bool,
    ) -> Plan:
        act = script.act_for(values)
        if not script.composes and not all(slot in values for slot in script.slots):
            return Plan(values, (), Reason.FIXED, act)
        if any(values.get(slot) is None for slot in script.required):
            return Plan(values, (), Reason.REQUIRED_UNSET, act)
        learned = self.generator.fingerprints.get(script.key) if self.generator else None
        if self.generator is None or learned != script.fingerprint:
            is_fixed = learned is None and not script.needs_model(response.variations)
            reason = Reason.FIXED if is_fixed else Reason.EDITED if self.generator else Reason.NO_MODEL
            return Plan(values, (), reason, act)
        if _has_long_value(act):
            return Plan(values, (), Reason.LONG_VALUE, act)
        try:
            written = _Same(self.generator.candidates(act, script.key, wait=wait))
        except NotReady:
            return Plan(values, (), Reason.BUSY, act)
        candidates, options = self._offer(written, tuple(variations), script)
        if response.never:
            candidates, options = self._without_forbidden(response, candidates, options, values)
        # The tag says `model` only where the network had a choice of words.
        had_choice = script.composes or len(candidates) > 1
        outcome = Reason.NO_CANDIDATE if not options else None if had_choice else Reason.FIXED
        return Plan(values, options, outcome, act, candidates)

    def _without_forbidden(
        self,
        response: Response,
        candidates: list[Candidate],
        options: list[Option],
        values: Mapping[str, object],
    ) -> tuple[list[Candidate], list[Option]]:
        """Looks at the filled text, since a value can complete a phrase: "{cuisine} food"."""
        found = {
            each.wording: response.forbidden_in(each.wording, values, self.bot.settings.style)
            for each in options
        }
        causes = {
            wording.stripped: f"contains '{phrase}', which is listed under never"
            for wording, phrase in found.items()
            if phrase
        }
        return (
            [
                replace(each, rejected=causes[each.wording]) if each.wording in causes else each
                for each in candidates
            ],
            [each for each in options if not found[each.wording]],
        )


class _Same:
    """Makes the generator's cached list a cache key, without hashing each sentence in it."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self.candidates = candidates

    def __hash__(self) -> int:
        return id(self.candidates)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.candidates is other.candidates


def _offer(
    written: _Same, variations: Sequence[Variation], script: Script
) -> tuple[list[Candidate], list[Option]]:
    """The candidates, marked where they are out of date, and an option for each of the others."""
    candidates, options = [], []
    for candidate in written.candidates:
        option = _option(candidate, variations, script)
        if not (candidate.rejected or option.variations):
            candidate = replace(candidate, rejected="states a number or link that today's variation does not")
        candidates.append(candidate)
        if not candidate.rejected:
            options.append(option)
    return candidates, options


def _option(candidate: Candidate, variations: Sequence[Variation], script: Script) -> Option:
    weight = math.exp(max(candidate.score, -200) / _TEMPERATURE)
    if own := [each for each in variations if each.wording.stripped == candidate.wording]:
        return Option(own[0].wording, own, weight)
    facts = candidate.wording.facts - script.value_numbers
    fitting = [each for each in variations if not script.facts or facts <= each.wording.facts]
    return Option(
        candidate.wording, [each for each in fitting if facts == each.wording.facts] or fitting, weight
    )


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
