"""Requests that between them reach everything that a response can say."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from ..acts import ANY, SPECIAL_VALUES, DialogueAct, value_key
from ..bot.project import Bot, Response
from ..bot.scripts import Script
from ..bot.variations import eligible
from ..plan import Request
from .stand_ins import stand_ins, with_counted_lists

Values = Mapping[str, list[Any]]
"""The values that the project gives each slot."""
_SEARCH_LIMIT = 2000
_MOST_OTHERS = 20
_COPIED = object()
"""Among a slot's choices, stands for any value that is copied."""


class _Case(NamedTuple):
    """One channel and condition, with the choices that it leaves for each slot."""

    channel: str
    choices: dict[str, list[Any]]

    @property
    def size(self) -> int:
        return math.prod(map(len, self.choices.values()))

    def nth(self, number: int) -> dict[str, Any]:
        picked = {}
        for slot, choices in self.choices.items():
            number, at = divmod(number, len(choices))
            picked[slot] = choices[at]
        return picked


def sample_requests(
    bot: Bot, response: Response, values: Mapping[str, list[Any]], limit: int
) -> Iterator[Request]:
    """One request for each combination of optional slots, worded values, conditions and channels.

    Required slots are always set. Past `limit` it is a seeded sample, in which small cases stay whole.
    `values` holds the values that the project gives each slot.
    """
    rng = random.Random(response.name)
    pools = {slot: copied_values(bot, response, slot, values) for slot in response_slots(response)}
    cases = list(_cases(response, pools))
    general = {slot: _general(response, slot, pool) for slot, pool in pools.items()}
    shares, left = {}, limit
    for done, index in enumerate(sorted(range(len(cases)), key=lambda index: cases[index].size)):
        shares[index] = min(cases[index].size, math.ceil(left / (len(cases) - done)))
        left -= shares[index]
    for index, case in enumerate(cases):
        for number in _sample(case.size, shares[index], rng):
            picked = case.nth(number).items()
            given = {slot: rng.choice(general[slot]) if value is _COPIED else value for slot, value in picked}
            yield request_with(bot, response, given, case.channel)


def unusual_requests(bot: Bot, response: Response, values: Values) -> Iterator[Request]:
    """What `sample_requests` leaves out: no condition met, a required slot unset, a value with no words."""
    pools = {slot: copied_values(bot, response, slot, values) for slot in response_slots(response)}
    cases = list(_cases(response, pools))
    usual = {slot: _general(response, slot, pool)[0] for slot, pool in pools.items()}
    if not (response.scripts or any(each.is_default for each in response.variations)):
        unmet = {slot: choices[0] for slot, choices in _unmet(response, pools).items()}
        yield request_with(bot, response, usual | unmet)
    for case in cases:
        full = {slot: usual[slot] if value is _COPIED else value for slot, value in case.nth(0).items()}
        for slot in (slot for slot in full if slot in response.slots):
            choices, is_worded = case.choices[slot], worded_values(response.scripts, slot)
            others = values.get(slot, []) if is_worded and _COPIED not in choices else []
            known = set(map(value_key, choices))
            for value in [None, *(each for each in others[:_MOST_OTHERS] if value_key(each) not in known)]:
                if value not in choices:
                    yield request_with(bot, response, full | {slot: value}, case.channel)


class Combination(NamedTuple):
    script: Script
    act: DialogueAct
    values: Mapping[str, object]


def combinations_of(
    bot: Bot, response: Response, values: Mapping[str, list[Any]], limit: int
) -> list[Combination]:
    """Those of `sample_requests` that the examples answer, each once."""
    found: dict[object, Combination] = {}
    for request in sample_requests(bot, response, values, limit):
        variations = eligible(response.variations, request.channel, request.slots)
        given = bot.values_for(response, request.slots, request.arguments, variations)
        if all(each.is_plain for each in variations) and (script := response.script_for(given)):
            act = script.act_for(given)
            found.setdefault((script, script.composer.held(act)), Combination(script, act, given))
    return list(found.values())


def count_combinations(bot: Bot, response: Response, values: Mapping[str, list[Any]]) -> int:
    pools = {slot: copied_values(bot, response, slot, values) for slot in response_slots(response)}
    return sum(case.size for case in _cases(response, pools))


def request_with(bot: Bot, response: Response, given: Mapping[str, object], channel: str = "") -> Request:
    """The values go in as slots, for conditions, and as arguments, so that none counts as stale."""
    given = with_counted_lists(given)
    language = {bot.language_slot: response.language} if response.rasa_name in bot.translations else {}
    return Request(response.name, {**bot.domain.initial_values, **given, **language}, given, channel)


def response_slots(response: Response) -> list[str]:
    """Every slot that a reply depends on: those that it says, then those that it tests."""
    said = [slot for script in reversed(response.scripts) for slot in script.slots]
    said += [slot for variation in response.variations for slot in variation.slots]
    tested = [slot for variation in response.variations for slot in variation.trigger]
    return list(dict.fromkeys([*said, *sorted(response.slots), *tested]))


def worded_values(scripts: Sequence[Script], slot: str) -> list[Any]:
    """A slot that has words for one truth value can hold the other too."""
    keys = [
        key for script in scripts for each in script.examples if (key := each.worded.get(slot, ANY)) != ANY
    ]
    keys += ["true", "false"] * any(key in ("true", "false") for key in keys)
    return [{"true": True, "false": False}.get(key, key) for key in dict.fromkeys(keys)]


def copied_values(bot: Bot, response: Response, slot: str, values: Mapping[str, list[Any]]) -> list[Any]:
    """At least one: the project's own values, or else a stand-in of the slot's type."""
    definition: Mapping[str, Any] = bot.domain.slots.get(slot) or {}
    marked = [value for script in response.scripts for value in _marked_values(script, slot)]
    passed_over = {*SPECIAL_VALUES, *bot.settings.unset.get(slot, ()), ""}
    passed_over.update(map(value_key, worded_values(response.scripts, slot)))
    own = response.writing.style.slots.get(slot)
    if own and own.listing and own.listing.each:  # a story seldom spells out records
        return stand_ins(slot, response.writing.style)
    for found in (values.get(slot, []), marked, [bot.domain.initial_values.get(slot)]):
        if usable := [value for value in found if value_key(value) not in passed_over]:
            is_list = definition.get("type") == "list" and not isinstance(usable[0], list)
            return [usable[:1], usable[:3]] if is_list else usable
    return stand_ins(slot, response.writing.style, definition.get("type"))


def _sample(size: int, count: int, rng: random.Random) -> list[int]:
    """Combination 0, in which every slot is set, comes first."""
    if count >= size:
        return list(range(size))
    numbers = {0} if count else set()
    while len(numbers) < count:
        numbers.add(rng.randrange(size))
    return sorted(numbers)


def _unmet(response: Response, pools: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    """What the variations test, set to something else, so that the default wording is reached."""
    return {
        slot: [_other(slot, response, pools[slot])] for each in response.variations for slot in each.trigger
    }


def _cases(response: Response, pools: Mapping[str, list[Any]]) -> Iterator[_Case]:
    copied, others = {slot: [_COPIED] for slot in pools}, _unmet(response, pools)
    for script in sorted(response.scripts, key=lambda script: script.condition is not None):
        if (pinned := _satisfying(response, script, pools)) is not None:
            choices = {slot: _choices(response, script, slot, pools[slot]) for slot in script.slots}
            unsaid: dict[str, list[Any]] = {
                slot: [None] for other in response.scripts for slot in other.slots if slot not in choices
            }
            yield _Case("", copied | unsaid | choices | others | pinned)
    if not response.scripts and any(each.is_default for each in response.variations):
        yield _Case("", copied | others)
    seen = []
    for variation in response.variations:
        channel, slots = variation.fields.get("channel") or "", variation.trigger
        if (channel or slots) and (channel, slots) not in seen:
            seen.append((channel, slots))
            yield _Case(channel, copied | others | {slot: [value] for slot, value in slots.items()})


def _marked_values(script: Script, slot: str, pool: Sequence[Any] = ()) -> list[Any]:
    """The values that examples copy and were written for, in the pool's spelling where it has them."""
    spelling = {value_key(value): value for value in pool}
    keys = (each.act.named()[slot].value for each in script.examples if slot in each.wording.slots)
    return [spelling.get(value_key(key), key) for key in dict.fromkeys(keys) if key != ANY]


def _general(response: Response, slot: str, pool: list[Any]) -> list[Any]:
    """Without the values that have an example of their own, which get combinations of their own."""
    marked = {value_key(value) for script in response.scripts for value in _marked_values(script, slot)}
    return [value for value in pool if value_key(value) not in marked] or [f"‹{slot}›"]


def _choices(response: Response, script: Script, slot: str, pool: Sequence[Any] = ()) -> list[Any]:
    scripts = [each for each in response.scripts if each is script or not each.condition]
    examples = [example for each in scripts for example in each.examples if slot in example.slots]
    worded = worded_values(scripts, slot)
    takes_any = any(example.act.named()[slot].value == ANY for example in examples) and True not in worded
    marked = [value for each in scripts for value in _marked_values(each, slot, pool)]
    choices = [_COPIED] * (takes_any or not worded) + worded + marked
    return choices if slot in script.required else [*choices, None]


def _other(slot: str, response: Response, pool: list[Any]) -> object:
    spare = [*pool, f"‹{slot}›", None] if slot in response.slots else [None, *pool, f"‹{slot}›"]
    testing = [each for each in response.variations if slot in each.trigger]
    fails = (
        value
        for value in spare
        if not any(each.condition_holds(each.trigger | {slot: value}) for each in testing)
    )
    return next(fails, spare[0])


def _satisfying(
    response: Response, script: Script, pools: Mapping[str, list[Any]]
) -> dict[str, list[Any]] | None:
    """Values of the slots under `when` that select this script; None if there seem to be none."""
    trials: dict[str, list[Any]] = {}
    for condition in (each.condition for each in response.scripts if each.condition):
        for left, _, right in (test for tests in condition.alternatives for test in tests):
            for side, other in ((left, right), (right, left)):
                if side.slot:
                    trials.setdefault(side.slot, []).extend([3, 2] if other.slot else _near(other.constant))
    for slot, near in trials.items():
        is_numeric = any(type(value) in (int, float) for value in near)
        trials[slot] = list(dict.fromkeys(near)) + ([] if is_numeric else pools[slot][:3]) + [None]
    for picked in islice(product(*trials.values()), _SEARCH_LIMIT):
        if response.script_for(dict(zip(trials, picked, strict=True))) is script:
            return _widened(response, script, dict(zip(trials, picked, strict=True)))
    return None


def _widened(response: Response, script: Script, found: dict[str, Any]) -> dict[str, list[Any]]:
    """A tested slot that is also said keeps those of its other choices that select the same script."""
    choices = {slot: [value] for slot, value in found.items()}
    for slot in found.keys() & set(script.slots):
        others = [value for value in _choices(response, script, slot) if value is not _COPIED]
        singular = [1] if type(found[slot]) is int else []
        for value in singular + others:
            if value not in choices[slot] and response.script_for(found | {slot: value}) is script:
                choices[slot].append(value)
    return choices


def _near(constant: object) -> list[Any]:
    if isinstance(constant, bool):
        return [constant, not constant]
    if isinstance(constant, int | float):
        number = int(constant) if constant == int(constant) else constant
        return [number + 2, number + 1, number, number - 1]
    return [] if constant is None else [constant]
