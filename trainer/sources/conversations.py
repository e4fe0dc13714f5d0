"""Turn: a logged bot message, with the request that it answered."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rasa_neural_nlg import turn as turns
from rasa_neural_nlg.bot.project import Bot, Response
from rasa_neural_nlg.bot.templates import render_like_rasa
from rasa_neural_nlg.bot.variations import Variation, eligible
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.language.wording import Wording
from rasa_neural_nlg.responder import TAG, Request

from .replay import Slots, Tracker
from .timeline import Reading, Step, read_timelines

_RASA_KEYS = frozenset(
    {"utter_action", "template", "template_name", "model_id", "model_name", "assistant_id", TAG}
    | {"utter_source", "active_flow", "step_id", "domain_ground_truth"}
)
_VARIATION_KEYS = frozenset({"id", "channel", "condition", "metadata", "translation"})
_FALSY: dict[str, object] = {"0.0": 0.0, "0": 0, "False": False, "None": None, "[]": [], "": ""}
_BUILT_IN_ACTIONS = ("action_listen", "action_default_", "action_two_stage", "action_restart", "action_back")
_REMEMBERED = 100


@dataclass(frozen=True, slots=True)
class Turn:
    request: Request
    """Its response is "" for text that an action wrote itself."""
    text: str
    sender: str
    metadata: Mapping[str, Any]
    action: str | None
    """The action that was running."""
    set_afterwards: Slots
    """The slots that this action set after its messages. The request does not have them."""
    user_messages: Sequence[str]
    """The sender's latest."""
    values_seen: Sequence[object]
    """The latest values of the sender's slots and arguments, whether or not they still hold."""

    @property
    def is_own(self) -> bool:
        """Whether this product wrote the text."""
        return TAG in self.metadata

    @property
    def may_be_overridden(self) -> bool:
        """Whether a custom action asked for the response, and so may have passed a text of its own."""
        if "domain_ground_truth" in self.metadata:  # Rasa Pro's rephraser wrote it
            return False
        action = self.action or ""
        is_custom = action.startswith("action_") and not action.startswith(_BUILT_IN_ACTIONS)
        return "template" in self.metadata or is_custom  # Rasa 2 does not log `template`

    def variation(self, response: Response) -> Variation | None:
        """The variation that was logged by its id, or else whose text this is."""
        if (logged := self.metadata.get("id")) is not None:
            for variation in response.variations:
                if variation.fields.get("id") == logged:
                    return variation
        choices = eligible(response.variations, self.request.channel, self.request.slots)
        return next((each for each in choices if self.is_template([each])), None)

    def is_template(self, variations: Iterable[Variation]) -> bool:
        """Whether the text is what Rasa itself makes of one of these."""
        values, text = {**self.request.slots, **self.request.arguments}, self.text.strip()
        return any(render_like_rasa(each.text, values).strip() == text for each in variations)


def read_turns(bot: Bot, sources: Sequence[str]) -> Iterator[Turn]:
    """Every message that answered a request for a response. Damaged records are named on standard error."""
    reading = Reading()
    found = False
    for turn in read_messages(bot, sources, reading):
        if turn.request.response:
            found = True
            yield turn
    if not found:
        raise nothing_usable(reading, "no bot message names a response (metadata.utter_action)")
    if reading.damage.count:
        print(reading.damage, file=sys.stderr)


def nothing_usable(reading: Reading, cause: str) -> UserError:
    damage = f"\n{reading.damage}" if reading.damage.count else ""
    return UserError(
        f"{', '.join(reading.sources)}: nothing usable in {reading.events:,} events: {cause}. "
        f"Give conversations that this bot had, with their bot events.{damage}"
    )


def read_messages(bot: Bot, sources: Sequence[str], reading: Reading) -> Iterator[Turn]:
    """Every bot message, once, sender by sender."""
    for sender, steps in read_timelines(sources, reading):
        yield from _conversation(bot, sender, steps, Tracker(bot.domain.initial_values))


def _conversation(bot: Bot, sender: str, steps: Iterable[Step], tracker: Tracker) -> Iterator[Turn]:
    said: deque[str] = deque(maxlen=_REMEMBERED)
    values: deque[object] = deque(maxlen=_REMEMBERED)
    history: deque[turns.Event] = deque(maxlen=turns.TAIL_EVENTS)
    channel, action, latest = "", None, turns.FIRST_TURN
    # An action's slot events follow its messages, so these wait until the action is over.
    waiting: list[tuple[Request, str, Mapping[str, Any]]] = []
    afterwards: dict[str, object] = {}

    def finished() -> list[Turn]:
        context = dict(afterwards), tuple(said), tuple(values)
        done = [Turn(request, text, sender, logged, action, *context) for request, text, logged in waiting]
        waiting.clear()
        afterwards.clear()
        return done

    for kind, name, value in steps:
        if waiting and (kind in ("action", "user") or len(waiting) > _REMEMBERED):
            yield from finished()
        if kind == "bot":
            request = _request(bot, name or "", value or {}, tracker.slots, channel, action)
            response = bot.response_for(request.response, channel, request.slots)
            if response and response.fields:
                _, attempt = turns.read_history(history, request.response)
                request = replace(request, turn=latest._replace(attempt=attempt))
            history.appendleft((kind, request.response, None))
            values.extend(request.arguments.values())
            waiting.append((request, _without_variables(name or "", response), value or {}))
            continue
        tracker.apply(kind, name, value)
        history.appendleft((kind, None, None))
        if kind == "action":
            action = name
        elif kind == "user":
            said.append(name or "")
            # A request names the output channel, and REST answers through one called `collector`.
            channel = "collector" if value[0] == "rest" else value[0] or channel
            latest = turns.Turn(1, value[1], value[0] or latest.input_channel)
        elif kind == "slot" and name and value is not None:
            values.append(value)
            if waiting:
                afterwards[name] = value
    yield from finished()


def _without_variables(text: str, response: Response | None) -> str:
    for variation in response.variations if response and response.has_variables else ():
        for stand_in, value in variation.variables.items():
            text = text.replace(value, stand_in) if value else text
    return text


def _request(
    bot: Bot, text: str, metadata: Mapping[str, Any], slots: Slots, channel: str, action: str | None
) -> Request:
    name = str(metadata.get("utter_action") or metadata.get("template_name") or "")
    response = bot.responses.get(name)
    own_slots = response.read if response else frozenset()
    if isinstance(metadata.get("channel"), str) and "channel" not in own_slots:
        channel = metadata["channel"]
    if "template" not in metadata and (action or "").startswith("utter_"):
        return Request(name, slots, {}, channel)
    arguments = {
        key: value
        for key, value in metadata.items()
        if key not in _RASA_KEYS and (key not in _VARIATION_KEYS or key in own_slots)
    }
    if response and "template" in metadata and not response.template_slots <= arguments.keys():
        arguments |= _falsy_arguments(response, text, slots, arguments)
    return Request(name, slots, arguments, channel)


def _falsy_arguments(
    response: Response, text: str, slots: Slots, arguments: Mapping[str, object]
) -> dict[str, object]:
    """Rasa does not log an argument that is 0, false or empty, but its template shows that there was one."""
    values = {**slots, **arguments}
    for variation in response.variations:
        wording = variation.wording
        if wording.slots and (match := _pattern(wording).fullmatch(text[:2000])):
            differing = {
                slot: shown
                for slot, shown in zip(wording.slots, match.groups(), strict=True)
                if slot not in values or shown != str(values[slot])
            }
            if all(shown in _FALSY and slot not in arguments for slot, shown in differing.items()):
                return {slot: _FALSY[shown] for slot, shown in differing.items()}
    return {}


@lru_cache(maxsize=4096)
def _pattern(wording: Wording) -> re.Pattern[str]:
    """Each gap runs to the first place where the next literal fits, so a match never backtracks."""
    first, *inner, last = map(re.escape, wording.literals)
    gaps = "".join(f"((?:(?!{literal}).)*){literal}" for literal in inner)
    return re.compile(f"{first}{gaps}(.*){last}", re.DOTALL)
