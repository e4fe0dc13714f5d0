"""Works out from a corpus which values it copies and which it says in words, and delexicalises it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rasa_neural_nlg.acts import SPECIAL_VALUES, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.wording import Wording

from .delexicalise import delexicalise

_FEW_VALUES = 12
_COMMON = 10
_NEARLY_ALWAYS, OFTEN, _SELDOM = 0.88, 0.4, 0.3
_SAMPLE = 12_000
"""Rates are taken over about this many examples."""


def _spellings(example: Example, value: str | tuple[str, ...]) -> str:
    """A value as the sentence would have it. A list is one stretch from its first entry to its last."""
    if isinstance(value, str):
        if value.casefold() in (text := example.text.casefold()):
            return value
        parts = value.split(" or ") if " or " in value else value.split(" and ")
        orders = (joint.join(order) for joint in (" or ", " and ") for order in (parts, parts[::-1]))
        return next((order for order in orders if order.casefold() in text), value)
    entries = delexicalise(example.text, {str(at): entry for at, entry in enumerate(value)}, loosely=True)
    if len(entries.slots) < len(value) or any(len(joint.split()) > 2 for joint in entries.literals[1:-1]):
        return ", ".join(value)
    return Wording(("", *entries.literals[1:-1], ""), entries.slots).interleave(
        value[int(at)] for at in entries.slots
    )


def delexicalised(example: Example, rules: SlotRules) -> Example:
    """With a placeholder for each copied value that the text has."""
    values = {
        name: _spellings(example, item.value)
        for name, item in example.act.named().items()
        if item.value and rules.is_copied(item)
    }
    return replace(example, wording=delexicalise(example.text, values, loosely=True))


def closed_slots(examples: Sequence[Example]) -> dict[str, frozenset[str]]:
    """The slots that take a few values again and again, with those values."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for act, count in Counter(example.act for example in examples).items():
        for item in act.named().values():
            counts[item.slot][value_key(item.value)] += count
    return {
        slot: frozenset(values)
        for slot, values in counts.items()
        if len(values) <= _FEW_VALUES and values.total() >= _COMMON * len(values)
    }


def learn_rules(examples: Sequence[Example]) -> SlotRules:
    """A value is said in words where its sentences too often lack it, or spell it another way."""
    closed = closed_slots(examples)
    seen, copied = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    sample = examples[:: len(examples) // _SAMPLE + 1]
    for example in sample:
        found = delexicalised(example, SlotRules()).wording.slots
        for name, item in example.act.named().items():
            if (key := value_key(item.value)) not in SPECIAL_VALUES:
                is_respelled = (
                    item.slot in closed and str(item.value) not in example.text and key in example.text
                )
                seen[item.slot, key] += 1
                copied[item.slot, key] += name in found and not is_respelled
    slot_seen, slot_copied = Counter[str](), Counter[str]()
    for (slot, key), count in seen.items():
        slot_seen[slot] += count
        slot_copied[slot] += copied[slot, key]
    worded = set()
    for (slot, key), count in seen.items():
        slot_rate = slot_copied[slot] / slot_seen[slot]
        # Two sentences' worth of the slot's own rate steadies a rare value's.
        rate = (copied[slot, key] + 2 * slot_rate) / (count + 2)
        if slot in closed and count >= 3 * _COMMON:
            is_copied = rate >= _NEARLY_ALWAYS or (rate >= OFTEN and is_telling(slot, key, examples))
        else:
            is_copied = rate >= _SELDOM or slot_rate >= _NEARLY_ALWAYS
        if not is_copied:
            worded.add((slot, key))
    values = Counter(slot for slot, _ in seen)
    constant = {
        slot
        for (slot, key), count in seen.items()
        if values[slot] == 1
        and count > 1
        and (
            count >= 0.8 * len(sample)
            or (key.isalpha() and sum(key in each.text for each in sample) > 2 * count)
        )
    }
    worded |= {claim for claim in seen if claim[0] in constant}
    return SlotRules(frozenset(worded), constant=frozenset(constant))


def is_telling(slot: str, key: str, examples: Sequence[Example]) -> bool:
    """Whether a value's text points to its slot, as "Italian" does and "high" does not."""
    pattern = re.compile(rf"(?<!\w){re.escape(key)}(?!\w)", re.IGNORECASE)
    sample = examples[:: len(examples) // _SAMPLE + 1]
    acts = [each.act for each in sample if key in each.text.casefold() and pattern.search(each.text)]
    has_rival = sum(any(item.slot != slot and value_key(item.value) == key for item in act) for act in acts)
    has_slot = sum(any(item.slot == slot for item in act) for act in acts)
    return has_slot >= _NEARLY_ALWAYS * len(acts) and has_rival <= 0.1 * len(acts)
