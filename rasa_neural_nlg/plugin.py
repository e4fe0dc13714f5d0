"""The class that Rasa loads in its own process: `nlg: {type: rasa_neural_nlg.NeuralNLG}`."""

import json
import weakref
from pathlib import Path
from typing import Any

from .errors import UserError
from .plan import Request
from .server.live import LiveResponder, logger
from .turn import Turn, read_history

_SETTINGS = ("bot", "model", "domain")


class NeuralNLG:
    """In endpoints.yml it takes `bot` (by default the folder that Rasa runs in), `model` and `domain`."""

    def __init__(self, endpoint_config: Any = None, domain: Any = None) -> None:
        # Under `rasa run` the domain is still empty here, so the responses come from the files.
        settings = endpoint_config.kwargs if endpoint_config else {}
        if unknown := [key for key in settings if key not in _SETTINGS]:
            raise UserError(
                f"unknown key '{unknown[0]}' under nlg in endpoints.yml. Use 'bot', 'model' or 'domain'."
            )
        model, domain_path = (
            Path(settings[key]).absolute() if settings.get(key) else None for key in _SETTINGS[1:]
        )
        self._live = LiveResponder(Path(settings.get("bot") or ".").absolute(), model, domain_path)
        self._is_watching = False
        logger.info("Serving %s.", self._live.describe())

    async def generate(
        self, utter_action: str, tracker: Any, output_channel: Any, **kwargs: Any
    ) -> dict[str, Any] | None:
        if not self._is_watching:
            # Not in the constructor: Rasa may fork after that, and Pro also constructs this to train.
            self._is_watching = True
            weakref.finalize(self, self._live.watch().set)
        kwargs.pop("domain_responses", None)
        events = (
            (each.type_name, (each.metadata or {}).get("utter_action"), getattr(each, "text", None))
            for each in reversed(tracker.events)
        )
        recent, attempt = read_history(events, utter_action)
        intent = tracker.latest_message and (tracker.latest_message.intent or {}).get("name")
        stack = getattr(tracker, "stack", None)  # only Pro has one, and only Pro passes a channel object
        request = Request(
            utter_action,
            tracker.current_slot_values(),
            kwargs,
            output_channel if isinstance(output_channel, str) else output_channel.name(),
            recent,
            () if stack is None else stack.as_dict(),
            waits=False,
            turn=Turn(attempt, intent or None, tracker.get_latest_input_channel()),
        )
        reply = await self._live.respond(request)
        # A copy, as over HTTP, since Rasa adds to the reply and its buttons.
        return json.loads(json.dumps(reply.message, default=str)) or None
