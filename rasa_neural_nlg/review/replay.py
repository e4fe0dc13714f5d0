"""What would have changed in a team's logged conversations.

The page gets passed around, so it shows only values that the project's own files hold.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from ..acts import SPECIAL_VALUES, value_key
from ..bot.fields import sources
from ..bot.items import ItemWriter
from ..bot.project import Bot, Response
from ..bot.variables import hidden
from ..plan import Request
from ..responder import Responder
from .causes import Cause, Kind, causes_of, fallback_label
from .combinations import Values, copied_values, response_slots, worded_values
from .outcomes import Outcome, outcome_of

_HARMLESS = frozenset({*map(str, range(11)), *SPECIAL_VALUES, ""})
"""Small numbers decide singular or plural, and identify nobody."""
MIN_SENDERS = 5
"""A logged text that no template gives may hold anything about a user. It is shown once this many got it."""
_MOST_ITEMS = 10
_MOST_TEXTS = 30
"""For each response."""


class LoggedTurn(Protocol):
    @property
    def request(self) -> Request: ...
    @property
    def text(self) -> str: ...
    @property
    def sender(self) -> str: ...


@dataclass(frozen=True)
class Change:
    """One logged text, which is in `outcome.templates`. That is empty for all the texts that are withheld."""

    outcome: Outcome
    """For the values with which it most often would have changed."""
    count: int
    changed: int
    is_certain: bool
    """Whether it could be sent in none of those cases."""


@dataclass
class Logged:
    """A response's logged messages."""

    total: int = 0
    changed: int = 0
    fallbacks: int = 0
    causes: Counter[Cause] = field(default_factory=Counter)
    changes: list[Change] = field(default_factory=list)
    """Most frequent first."""


@dataclass
class _Tally:
    count: int = 0
    certain: int = 0
    """How often it could no longer be sent."""
    cases: Counter[str] = field(default_factory=Counter)
    """Those in which it could change, by the key of `requests`."""
    requests: dict[str, Request] = field(default_factory=dict)
    senders: set[str] = field(default_factory=set)
    is_template: bool = False


def replay(responder: Responder, turns: Iterable[LoggedTurn], values: Values) -> dict[str, Logged]:
    """By response, with the most changed first."""
    bot = responder.bot
    publics = {name: _public_values(bot, response, values) for name, response in bot.responses.items()}
    logs: dict[str, Logged] = {}
    tallies: dict[str, dict[str, _Tally]] = {}
    for turn in turns:
        request, sent = turn.request, turn.text.strip()
        if response := bot.response_for(request.response, request.channel, request.slots):
            request = replace(request, response=response.name)
        name = request.response
        logged, public = logs.setdefault(name, Logged()), publics.get(name, {})
        plan, templates = responder.plan(request), [each.strip() for each in responder.rasa_texts(request)]
        masked = _masked(request, public)
        logged.total += 1
        logged.fallbacks += bool(fallback_label(plan))
        if fallback_label(plan) or plan.unsaid:
            causes = causes_of(bot, masked, responder.plan(masked))  # a cause may quote a value
            logged.causes.update(each for each in causes if each.kind is not Kind.UNTRAINED)
        own = responder.rasa_texts(masked)[templates.index(sent) :][:1] if sent in templates else []
        text = own[0].strip() if own else _without_values(sent, request, public)
        tally = tallies.setdefault(name, {}).setdefault(text, _Tally())
        tally.count += 1
        tally.is_template |= bool(own)
        if len(tally.senders) < MIN_SENDERS:
            tally.senders.add(turn.sender)
        texts = {responder.text(plan, option.wording).strip() for option in plan.options} or {""}
        if sent not in texts or not texts <= {sent, *templates}:
            given = [(masked.slots.get(slot), masked.arguments.get(slot)) for slot in public]
            case = repr((given, masked.channel, masked.turn.attempt > 1))
            tally.requests.setdefault(case, masked)
            tally.cases[case] += 1
            tally.certain += sent not in texts
            logged.changed += 1
    for name, by_text in tallies.items():
        logs[name].changes = _changes(responder, by_text)
    return dict(sorted(logs.items(), key=lambda pair: -pair[1].changed))


def _changes(responder: Responder, by_text: Mapping[str, _Tally]) -> list[Change]:
    withheld, listed = _Tally(), list[tuple[list[str], _Tally]]()
    for text, tally in by_text.items():
        if tally.is_template or len(tally.senders) == MIN_SENDERS:
            listed.append(([text], tally))
        elif tally.cases:
            withheld.count += tally.count
            withheld.certain += tally.certain
            withheld.cases.update(tally.cases)
            withheld.requests.update(tally.requests)
    changing = [pair for pair in (*listed, ([], withheld)) if pair[1].cases]
    return [
        Change(
            outcome_of(responder, tally.requests[tally.cases.most_common(1)[0][0]], sent),
            tally.count,
            tally.cases.total(),
            tally.certain == tally.count,
        )
        for sent, tally in sorted(changing, key=lambda pair: -pair[1].count)[:_MOST_TEXTS]
    ]


def _public_values(bot: Bot, response: Response, values: Values) -> dict[str, set[str]]:
    public = {}
    for slot in response_slots(response):
        known = [
            *values.get(slot, ()),
            *copied_values(bot, response, slot, {}),
            *worded_values(response.scripts, slot),
        ]
        known += [each.trigger[slot] for each in response.variations if slot in each.trigger]
        known += _constants(response)
        public[slot] = {*map(value_key, hidden(known, {})), *_HARMLESS}
        public[slot].update(bot.settings.unset.get(slot, ()))
        own = response.writing.style.slots.get(slot)
        if own and own.listing and isinstance(writer := own.listing.each, ItemWriter):
            public |= {f"{slot}.{name}": set(_HARMLESS) for name in writer.response.slots}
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
    fields = {source for name in public for source in sources(name)}

    def mask(slot: str, value: object) -> object:
        if isinstance(value, list):
            return [mask(slot, entry) for entry in value[:_MOST_ITEMS]]
        if isinstance(value, dict):  # a key that no wording reads may itself be private
            read = ((f"{slot}.{key}", key) for key in value)
            return {key: mask(name, value[key]) for name, key in read if name in fields} or f"‹{slot}›"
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
    return Request(request.response, slots, arguments, request.channel, turn=request.turn)
