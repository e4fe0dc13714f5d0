"""One request in, one reply out. The server, the plugin and the command line all call this."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .bot.messages import build_message
from .bot.project import Bot, default_model_folder, load_bot
from .bot.variables import revealed
from .bot.variations import Variation, eligible
from .fallback import rasa_text
from .generator.folder import holds_model
from .generator.generator import Generator
from .language.fill import fill
from .language.wording import Wording
from .plan import Option, Plan, Reason, Reply, Request
from .planner import Planner
from .variety import pick

__all__ = ["TAG", "Option", "Plan", "Reason", "Reply", "Request", "Responder"]

TAG = "neural_nlg"


class Responder:
    def __init__(self, bot: Bot, generator: Generator | None = None, seed: int | None = None) -> None:
        self.bot = bot
        self.generator = generator
        # The module's generator is seeded anew in each forked worker; a private one would not be.
        self._rng: Any = random if seed is None else random.Random(seed)
        self._planner = Planner(bot, generator)

    @classmethod
    def load(
        cls, folder: Path, model: Path | None = None, seed: int | None = None, domain: Path | None = None
    ) -> "Responder":
        """A model that is named must exist. Without one, the bot's own is used if it has one."""
        bot = load_bot(folder, domain)
        if model is None and holds_model(default_model_folder(folder)):
            model = default_model_folder(folder)
        return cls(bot, Generator.load(model) if model else None, seed)

    def warm_up(self) -> None:
        """Loads the network now, so that no request waits for that."""
        _ = self.generator and (self.generator.writer, self.generator.edits_writer)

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
                request.with_context(values),
                None if is_verbatim else plan.style,
                self.bot.users_language(request.slots),
            )
        message[TAG] = {"source": "template" if plan.reason else "model"}
        if plan.unsaid:
            message[TAG]["unsaid"] = list(plan.unsaid)
        return Reply(message, plan.reason, plan.unset, plan.unsaid, plan.is_too_long)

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
        return [rasa_text(each, request.rasas_values) for each in self._variations(request)]

    def last_resort(self, request: Request) -> Reply:
        """The reply of Rasa's own generator, for when `respond` has failed."""
        message: dict[str, Any] = {}
        for first in self._variations(request)[:1]:
            variation, values = first.revealed or first, request.rasas_values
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
        return self._planner.plan(request)
