"""What would have changed in a team's logged conversations.

The page gets passed around, so it shows only values that the project's own files hold.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from ..acts import SPECIAL_VALUES, value_key
from ..bot.project import Response
from ..bot.variations import LANGUAGE_SLOT
from ..plan import Request
from ..responder import Responder
from .combinations import copied_values, response_slots, worded_values
from .outcomes import Outcome, outcome_of

_HARMLESS = frozenset({*map(str, range(11)), *SPECIAL_VALUES, ""})
"""Small numbers decide singular or plural, and identify nobody."""
MIN_SENDERS = 5
"""A logged text that no template gives may hold anything about a user. It is shown once this many got it."""


class LoggedTurn(Protocol):
    @property
    def request(self) -> Request: ...
    @property
    def text(self) -> str: ...
    @property
    def sender(self) -> str: ...


@dataclass
class Change:
    """Logged replies that would have changed in the same way. `outcome.templates` holds what was sent."""

    outcome: Outcome
    is_certain: bool
    """False where the logged text is still among those that may be picked."""
    count: int = 0


@dataclass
class Replay:
    total: int = 0
    changes: list[Change] = field(default_factory=list)
    """Most frequent first."""

    @property
    def changed(self) -> int:
        return sum(change.count for change in self.changes)


def replay(responder: Responder, turns: Iterable[LoggedTurn], values: Mapping[str, list[Any]]) -> Replay:
    bot, result = responder.bot, Replay()
    public = {name: _public_values(responder, response, values) for name, response in bot.responses.items()}
    changes: dict[object, Change] = {}
    senders: dict[tuple[object, str], set[str]] = {}
    for turn in turns:
        result.total += 1
        request, sent = turn.request, turn.text.strip()
        plan, templates = responder.plan(request), [each.strip() for each in responder.rasa_texts(request)]
        texts = {responder.text(plan, option.wording).strip() for option in plan.options} or {""}
        if sent in texts and texts <= {sent, *templates}:
            continue
        index = templates.index(sent) if sent in templates else None
        # One kind of change: the same template gives way to the same wordings.
        wordings = frozenset(option.wording for option in plan.options)
        key = (request.response, index, plan.reason, plan.unset, wordings, sent in texts)
        if key not in changes:
            masked = _masked(request, public.get(request.response, {}))
            changes[key] = Change(_outcome(responder, masked, index), is_certain=sent not in texts)
        changes[key].count += 1
        if index is None:
            text = _without_values(sent, request, public.get(request.response, {}))
            if len(got_it := senders.setdefault((key, text), set())) < MIN_SENDERS:
                got_it.add(turn.sender)
    for (kind, text), got_it in senders.items():
        if len(got_it) == MIN_SENDERS:
            outcome = changes[kind].outcome
            changes[kind].outcome = replace(outcome, templates=[*outcome.templates, text])
    result.changes = sorted(changes.values(), key=lambda change: -change.count)
    return result


def _outcome(responder: Responder, masked: Request, index: int | None) -> Outcome:
    templates = responder.rasa_texts(masked)
    sent = templates[index : index + 1] if index is not None else []
    outcome = outcome_of(responder, masked, sent or None)
    return replace(outcome, templates=sent)


def _public_values(
    responder: Responder, response: Response, values: Mapping[str, list[Any]]
) -> dict[str, set[str]]:
    bot, public = responder.bot, {}
    for slot in response_slots(response):
        known = [
            *values.get(slot, ()),
            *copied_values(bot, response, slot, {}),
            *worded_values(response.scripts, slot),
        ]
        known += [each.trigger[slot] for each in response.variations if slot in each.trigger]
        known += [code for each in response.variations for code in each.translations if slot == LANGUAGE_SLOT]
        known += _constants(response)
        public[slot] = {*map(value_key, known), *_HARMLESS}
        public[slot].update(bot.settings.unset.get(slot, ()))
    return public


def _constants(response: Response) -> list[object]:
    conditions = [script.condition for script in response.scripts if script.condition]
    tests = [test for condition in conditions for tests in condition.alternatives for test in tests]
    return [side.constant for test in tests for side in (test.left, test.right)]


def _without_values(text: str, request: Request, public: Mapping[str, set[str]]) -> str:
    given = [*request.slots.items(), *request.arguments.items()]
    private = {
        str(value): slot for slot, value in given if value_key(value) not in public.get(slot, _HARMLESS)
    }
    for value in sorted(private, key=len, reverse=True):
        text = text.replace(value, f"‹{private[value]}›")
    return text


def _masked(request: Request, public: Mapping[str, set[str]]) -> Request:
    def mask(slot: str, value: object) -> object:
        if isinstance(value, list):
            return [mask(slot, entry) for entry in value[:3]]
        if value is None or value_key(value) in public.get(slot, ()):
            return value
        # A number keeps its type and rough size, so that conditions and formats still apply.
        if isinstance(value, int | float) and abs(value) < 1e9:
            return type(value)((-1 if value < 0 else 1) * 10 ** len(str(int(abs(value)))[1:]))
        return f"‹{slot}›"

    slots, arguments = (
        {slot: mask(slot, value) for slot, value in given.items()}
        for given in (request.slots, request.arguments)
    )
    return Request(request.response, slots, arguments, request.channel)
