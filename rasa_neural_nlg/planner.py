"""From a request to all that it may be answered with: in which language, by whose wording, and how long."""

from collections.abc import Mapping
from dataclasses import replace

from .bot.project import Bot, Response
from .bot.scripts import Script
from .bot.variations import Variation, eligible
from .corpus_replies import corpus_plan, load_corpus_models
from .fallback import rasa_text, template_plan
from .generator.generator import Generator
from .language.fill import fill
from .language.wording import Wording
from .offers import Offers, Refuses
from .plan import Option, Plan, Reason, Request
from .turn import TURN_NAMES

_GAPS = (Reason.NO_VARIATION, Reason.REQUIRED_UNSET, Reason.NO_CANDIDATE)
_PRO_INTERNAL_ERROR = "utter_internal_error_rasa"


class Planner:
    def __init__(self, bot: Bot, generator: Generator | None) -> None:
        self.bot, self._offers, self._corpus_models = bot, Offers(bot, generator), load_corpus_models(bot)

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
        """A true reply in the bot's own language is better than a gap or a wrong case in the user's."""
        if plan.reason in _GAPS:
            has_own, has_usual = (bool(each.entry and each.entry.otherwise) for each in (translation, usual))
            if not plan.options or (has_usual and not has_own):
                return True
            # An `otherwise` that the bot's own language has no need of here would be untrue.
            if has_own == has_usual and self._plan(usual, request).reason not in _GAPS:
                return True
            if not has_own:
                return False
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
        plan.response = response
        plan.style = self.bot.styles.of(response.language, is_plain, self.bot.users_language(request.slots))
        if not (channel and (most := channel.max_length) and plan.options):
            return plan

        def length(wording: Wording) -> int:
            return len(fill(wording, plan.values, plan.style))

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
            raw = request.rasas_values
            texts = (each for each in variations if not each.only_lends)
            return Plan(
                raw, [Option(Wording.plain(rasa_text(each, raw)), [each]) for each in texts], Reason.VERBATIM
            )
        values = self.bot.values_for(
            response, request.slots, request.arguments, variations, request.turn, request.channel
        )
        script = response.script_for(values) if all(each.is_plain for each in variations) else None
        writer = response.entry and response.entry.writer
        if not (writer and all(each.is_plain for each in variations)) or (script and script.condition):
            return self._own_wording(response, variations, script, values, request, refuses)
        lenders = variations or [response.blank]
        plan = corpus_plan(
            self._corpus_models[writer.folder],
            writer,
            response,
            lenders,
            values,
            request.waits,
            refuses,
            self._offers.choices,
        )
        if plan.options:
            return plan
        own = self._own_wording(response, variations, script, values, request, refuses)
        if plan.reason is Reason.BUSY or own.reason not in _GAPS:
            own.reason = plan.reason or own.reason
        said = {slot for each in own.options[:1] for slot in each.wording.slots}
        said.update(own.act.named() if own.act and script and script.composes else ())
        own.unsaid += tuple(s for s in writer.slots if s not in said and values.get(s) not in (None, "", []))
        return own

    def _own_wording(
        self,
        response: Response,
        variations: list[Variation],
        script: Script | None,
        values: Mapping[str, object],
        request: Request,
        refuses: Refuses | None,
    ) -> Plan:
        if not variations:
            if not (script and response.entry and script.composes):
                return Plan({}, (), Reason.NO_VARIATION)
            # nlg.yml alone may word a response that the domain only names.
            variations = [response.blank]
        if script is None or not (script.composes or all(each.text for each in variations)):
            return template_plan(
                response,
                variations,
                None,
                Plan(request.with_context(values), (), Reason.FIXED),
                self._offers.choices,
            )
        plan = self._offers.plan(response, variations, script, values, request.waits, refuses)
        return (
            plan if plan.options else template_plan(response, variations, script, plan, self._offers.choices)
        )

    def _no_variation(self, request: Request) -> Plan:
        """Rasa says nothing, and Rasa Pro apologises."""
        if request.response == _PRO_INTERNAL_ERROR:
            return Plan({}, (), Reason.NO_VARIATION)
        return replace(self.plan(replace(request, response=_PRO_INTERNAL_ERROR)), reason=Reason.NO_VARIATION)
