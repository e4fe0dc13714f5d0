"""One request in, one reply out. The server, the plugin and the command line all call this."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import Any

from .acts import DialogueAct
from .bot.messages import build_message
from .bot.project import Bot, Response, default_model_folder, load_bot
from .bot.scripts import Script, says_exactly
from .bot.templates import fillable, render_like_rasa
from .bot.variations import Variation, eligible
from .errors import Place
from .generator.generator import Generator
from .generator.reranker import Candidate
from .text.address import without_address
from .text.fill import fill
from .text.wording import Wording
from .variety import pick

TAG = "neural_nlg"
MAX_VALUE_LENGTH = 10_000
"""A longer value selects the template."""
_TEMPERATURE = 1.5


class Reason(str, Enum):
    """Why a reply is not the model's."""

    UNKNOWN_RESPONSE = "unknown_response"
    NO_VARIATION = "no_variation"
    VERBATIM = "verbatim"
    FIXED = "fixed"
    NO_MODEL = "no_model"
    EDITED = "edited"
    REQUIRED_UNSET = "required_unset"
    LONG_VALUE = "long_value"
    NO_CANDIDATE = "no_candidate"
    JINJA_ERROR = "jinja_error"
    INTERNAL_ERROR = "internal_error"


@dataclass(frozen=True)
class Request:
    response: str
    slots: Mapping[str, object] = field(default_factory=dict)
    arguments: Mapping[str, object] = field(default_factory=dict)
    channel: str = ""
    recent: Sequence[str] = ()
    """What this response last said in the conversation, latest first."""
    stack: Sequence[Mapping[str, Any]] = ()
    """Rasa Pro's dialogue stack, from which Jinja responses get `context`."""


@dataclass(frozen=True)
class Option:
    """A wording that may be sent, with the variations that may lend it their buttons and the rest."""

    wording: Wording
    variations: Sequence[Variation]
    weight: float = 1.0


@dataclass(frozen=True)
class Plan:
    """Everything that a request could be answered with."""

    values: Mapping[str, object]
    options: Sequence[Option]
    reason: Reason | None
    act: DialogueAct | None = None
    candidates: Sequence[Candidate] = ()
    """The model's, best first, the rejected ones included."""
    unset: tuple[str, ...] = ()
    """Required slots that have no value."""


@dataclass(frozen=True)
class Reply:
    message: dict[str, Any]
    """The object that Rasa gets. Empty where there is nothing to say."""
    reason: Reason | None = None
    unset: tuple[str, ...] = ()


class Responder:
    def __init__(self, bot: Bot, generator: Generator | None = None, seed: int | None = None) -> None:
        self.bot = bot
        self.generator = generator
        # The module's generator is seeded anew in each forked worker; a private one would not be.
        self._rng: Any = random if seed is None else random.Random(seed)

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
        weights = [option.weight for option in plan.options]
        recent = () if plan.reason is Reason.VERBATIM else request.recent
        option = plan.options[pick([option.wording for option in plan.options], weights, recent, self._rng)]
        variation = self._rng.choice(option.variations)
        text = self.text(plan, option.wording)
        style = None if plan.reason is Reason.VERBATIM else self.bot.settings.style
        has_text = text or "text" in variation.fields
        message = build_message(variation, text if has_text else None, plan.values, style)
        message[TAG] = {"source": "template" if plan.reason else "model"}
        return Reply(message, plan.reason, plan.unset)

    def last_resort(self, request: Request) -> Reply:
        """The template as Rasa would fill it, for when `respond` has failed."""
        response = self.bot.responses.get(request.response)
        variations = eligible(response.variations, request.channel, request.slots) if response else []
        if not variations:
            return Reply({}, Reason.INTERNAL_ERROR)
        values = {**request.slots, **request.arguments}
        message = build_message(variations[0], render_like_rasa(variations[0].text, values), values, None)
        return Reply(message | {TAG: {"source": "template"}}, Reason.INTERNAL_ERROR)

    def text(self, plan: Plan, wording: Wording) -> str:
        return fill(wording, plan.values, self.bot.settings.style)

    def plan(self, request: Request) -> Plan:
        response = self.bot.responses.get(request.response)
        if response is None:
            return Plan({}, (), Reason.UNKNOWN_RESPONSE)
        variations = eligible(response.variations, request.channel, request.slots)
        if response.entry and response.entry.verbatim:
            raw = {**request.slots, **request.arguments}
            rendered = [Option(Wording.plain(render_like_rasa(v.text, raw)), [v]) for v in variations]
            return Plan(raw, rendered, Reason.VERBATIM)
        values = self.bot.values_for(response, request.slots, request.arguments)
        script = response.script_for(values) if all(each.is_plain for each in variations) else None
        if not variations and not (script and response.entry and script.composes):
            return Plan(values, (), Reason.NO_VARIATION)
        if script is None or not (script.composes or all(each.text for each in variations)):
            return _template_plan(response, variations, None, Plan(values, (), Reason.FIXED))
        # nlg.yml alone may word a response that the domain only names.
        variations = variations or [Variation({}, Place(self.bot.folder))]
        plan = self._model_plan(response, variations, script, values)
        return plan if plan.options else _template_plan(response, variations, script, plan)

    def _model_plan(
        self, response: Response, variations: list[Variation], script: Script, values: Mapping[str, object]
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
        if any(sum(map(len, item.value)) > MAX_VALUE_LENGTH for item in act if item.value):
            return Plan(values, (), Reason.LONG_VALUE, act)
        candidates, options = [], []
        for candidate in self.generator.candidates(act, script.key):
            option = _option(candidate, variations, script)
            if not candidate.rejected and (problem := _objection(option, response)):
                candidate = replace(candidate, rejected=problem)
            candidates.append(candidate)
            if not candidate.rejected:
                options.append(option)
        # The tag says `model` only where the network had a choice of words.
        had_choice = script.composes or len(candidates) > 1
        outcome = Reason.NO_CANDIDATE if not options else None if had_choice else Reason.FIXED
        return Plan(values, options, outcome, act, candidates)


def _option(candidate: Candidate, variations: Sequence[Variation], script: Script) -> Option:
    weight = math.exp(max(candidate.score, -200) / _TEMPERATURE)
    if own := [each for each in variations if each.wording.stripped == candidate.wording]:
        return Option(own[0].wording, own, weight)
    facts = candidate.wording.facts
    fitting = [each for each in variations if not script.facts or facts <= each.wording.facts]
    return Option(
        candidate.wording, [each for each in fitting if facts == each.wording.facts] or fitting, weight
    )


def _objection(option: Option, response: Response) -> str | None:
    if not option.variations:
        return "states a number or link that today's variation does not"
    if response.never and (
        found := response.never.search(option.wording.interleave("\0" * len(option.wording.slots)))
    ):
        return f"contains '{found[0]}', which is listed under never"
    return None


def _template_plan(
    response: Response, variations: list[Variation], script: Script | None, plan: Plan
) -> Plan:
    """The author's own text: a variation, or a whole example where that says the act better."""
    values = plan.values
    options = [Option(_unaddressed(fillable(each.text, values), values), [each]) for each in variations]
    if script and plan.act and script.composes:
        whole = [each for each in script.examples if says_exactly(each, plan.act) and script.is_current(each)]
        examples = [Option(each.wording, variations) for each in whole]
        examples = [each for each in examples if script.condition or not _objection(each, response)]
        if script.condition:
            options = examples or [
                Option(each.wording, variations) for each in script.examples if not each.worded
            ]
        elif not any(option.wording.literals != ("",) and not _gaps(option, values) for option in options):
            options = examples or options
    fewest = min((len(_gaps(option, values)) for option in options), default=0)
    options = [option for option in options if len(_gaps(option, values)) == fewest]
    unset = _gaps(options[0], values) if options else ()
    if script and plan.reason is Reason.REQUIRED_UNSET:
        unset = tuple(slot for slot in script.slots if slot in script.required and values.get(slot) is None)
    if unset and response.entry and response.entry.otherwise:
        # The variation's buttons and image belong to the text that could not be said.
        options = [Option(response.entry.otherwise, [Variation({}, response.entry.place)])]
    elif script:
        said = [{slot for slot in each.wording.slots if values.get(slot) not in ("", [])} for each in options]
        options = [
            each for each, slots in zip(options, said, strict=True) if not any(slots < s for s in said)
        ]
    return replace(plan, options=options, unset=unset, reason=Reason.REQUIRED_UNSET if unset else plan.reason)


def _gaps(option: Option, values: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(slot for slot in option.wording.slots if values.get(slot) is None))


def _unaddressed(wording: Wording, values: Mapping[str, object]) -> Wording:
    for slot in wording.slots:
        if values.get(slot) in (None, ""):
            wording = without_address(wording, slot) or wording
    return wording
