"""One request in, one reply out. The server, the plugin and the command line all call this."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .bot.jinja import stack_context
from .bot.messages import build_message
from .bot.project import Bot, Response, default_model_folder, load_bot
from .bot.variables import revealed
from .bot.variations import Variation, eligible
from .fallback import rasa_text, template_plan
from .generator.folder import holds_model
from .generator.generator import Generator
from .language.fill import fill
from .language.wording import Wording
from .offers import MAX_VALUE_LENGTH, Offers, Refuses
from .plan import Option, Plan, Reason, Reply, Request
from .turn import TURN_NAMES
from .variety import pick

__all__ = ["MAX_VALUE_LENGTH", "TAG", "Option", "Plan", "Reason", "Reply", "Request", "Responder"]

TAG = "neural_nlg"
_GAPS = (Reason.NO_VARIATION, Reason.REQUIRED_UNSET, Reason.NO_CANDIDATE)
_PRO_INTERNAL_ERROR = "utter_internal_error_rasa"


class Responder:
    def __init__(self, bot: Bot, generator: Generator | None = None, seed: int | None = None) -> None:
        self.bot = bot
        self.generator = generator
        # The module's generator is seeded anew in each forked worker; a private one would not be.
        self._rng: Any = random if seed is None else random.Random(seed)
        self._offers = Offers(bot, generator)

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
        if reveals and plan.response and plan.response.has_variables:
            variables = {
                key: value for each in plan.response.variations for key, value in each.variables.items()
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
                None if is_verbatim else plan.style,
                self.bot.users_language(request.slots),
            )
        message[TAG] = {"source": "template" if plan.reason else "model"}
        if plan.unsaid:
            message[TAG]["unsaid"] = list(plan.unsaid)
        return Reply(message, plan.reason, plan.unset, plan.unsaid, plan.is_too_long)

    def search_ahead(self, requests: Iterable[Request], workers: int) -> None:
        """Shares out among processes the searches that these requests would wait for one by one."""
        jobs = []
        for request in requests:
            plan = self.plan(replace(request, waits=False))
            if plan.reason is Reason.BUSY and plan.act and plan.response:
                script = plan.response.script_for(plan.values)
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
        return fill(wording, plan.values, plan.style)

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
        """As Rasa has them."""
        response = self.bot.response_for(request.response, request.channel, request.slots)
        for each in (response, self.bot.responses.get(response.rasa_name)) if response else ():
            found = eligible(each.variations, request.channel, request.slots) if each else []
            if own := [variation for variation in found if not variation.only_lends]:
                return own
        return []

    def plan(self, request: Request) -> Plan:
        bot = self.bot
        if (response := bot.response_for(request.response, request.channel, request.slots)) is None:
            return Plan({}, (), Reason.UNKNOWN_RESPONSE)
        plan = self._for_channel(response, request)
        if response.language and self._gives_way(
            response, plan, usual := bot.responses[response.rasa_name], request
        ):
            plan = self._for_channel(usual, request)
        return plan if plan.options else self._no_variation(request)

    def _gives_way(self, translation: Response, plan: Plan, usual: Response, request: Request) -> bool:
        """A whole and true reply in the bot's own language is better than a gap or a wrong case in the user's."""
        if plan.reason in _GAPS and not (translation.entry and translation.entry.otherwise):
            return not plan.options or bool(usual.entry and usual.entry.otherwise)
        if (own := translation.script_for(plan.values)) and own.condition:
            return False
        values = self.bot.values_for(
            usual, request.slots, request.arguments, None, request.turn, request.channel
        )
        script = usual.script_for(values)
        # A test of the turn, or of a value that the translation says, leaves the translation true.
        return bool(
            script and script.condition and script.condition.slots - translation.said - set(TURN_NAMES)
        )

    def _for_channel(self, response: Response, request: Request) -> Plan:
        channel = self.bot.channel_for(request.channel, request.turn)
        plan = self._plan(response, request)
        is_plain = bool(channel and channel.is_plain and plan.reason is not Reason.VERBATIM)
        plan.response, plan.style = response, self.bot.styles.of(response.language, is_plain)
        if not (channel and (most := channel.max_length) and plan.options):
            return plan

        def length(wording: Wording) -> int:
            return len(self.text(plan, wording))

        if fitting := [each for each in plan.options if length(each.wording) <= most]:
            return replace(plan, options=fitting)
        # A reply that reads less well may fit, but it must say no less.
        other = self._plan(response, request, lambda wording: length(wording) > most)
        fitting = [each for each in other.options if length(each.wording) <= most]
        if fitting and other.reason not in _GAPS and set(other.unsaid) <= set(plan.unsaid):
            return replace(other, options=fitting, response=response, style=plan.style)
        return replace(
            plan, options=[min(plan.options, key=lambda each: length(each.wording))], is_too_long=True
        )

    def _plan(self, response: Response, request: Request, refuses: Refuses | None = None) -> Plan:
        variations = eligible(response.variations, request.channel, request.slots)
        if variations and response.entry and response.entry.verbatim:
            raw = _rasa_values(request)
            own = (each for each in variations if not each.only_lends)
            return Plan(
                raw, [Option(Wording.plain(rasa_text(each, raw)), [each]) for each in own], Reason.VERBATIM
            )
        values = self.bot.values_for(
            response, request.slots, request.arguments, variations, request.turn, request.channel
        )
        script = response.script_for(values) if all(each.is_plain for each in variations) else None
        if not variations:
            if not (script and response.entry and script.composes):
                return Plan({}, (), Reason.NO_VARIATION)
            # nlg.yml alone may word a response that the domain only names.
            variations = [response.blank]
        if script is None or not (script.composes or all(each.text for each in variations)):
            return template_plan(
                response, variations, None, Plan(_with_context(values, request), (), Reason.FIXED)
            )
        plan = self._offers.plan(response, variations, script, values, request.waits, refuses)
        return plan if plan.options else template_plan(response, variations, script, plan)

    def _no_variation(self, request: Request) -> Plan:
        """Rasa says nothing, and Rasa Pro apologises."""
        if request.response == _PRO_INTERNAL_ERROR:
            return Plan({}, (), Reason.NO_VARIATION)
        return replace(self.plan(replace(request, response=_PRO_INTERNAL_ERROR)), reason=Reason.NO_VARIATION)


def _with_context(values: Mapping[str, object], request: Request) -> Mapping[str, object]:
    return {"context": stack_context(request.stack), **values} if request.stack else values


def _rasa_values(request: Request) -> Mapping[str, object]:
    return _with_context({**request.slots, **request.arguments}, request)
