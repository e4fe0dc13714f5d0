"""Works out from a corpus which values it copies and which it says in words, and delexicalises it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from rasa_neural_nlg.acts import SPECIAL_VALUES, DialogueAct, Item, Value, entries_of, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.rules import SlotRules

from .sentences import Claim, Values, copied_values, delexicalised

_FEW_VALUES, _FEW_ENTRIES = 12, 60
COMMON = 10
NEARLY_ALWAYS, _MOSTLY, _SELDOM = 0.88, 0.75, 0.3
_SAMPLE = 8_000
_T = TypeVar("_T")


def sample_of(examples: Sequence[_T]) -> Sequence[_T]:
    """Enough to take rates from."""
    return examples[:: len(examples) // _SAMPLE + 1]


def items_of(acts: Iterable[DialogueAct], rules: SlotRules | None = None) -> Counter[Item]:
    """Those with a value. With `rules`, a list's entries are counted apart."""
    items = Counter[Item]()
    for act, count in Counter(acts).items():
        for item in (rules.itemised(act) if rules else act).items:
            if item.value is not None:
                items[item] += count
    return items


def closed_slots(items: Counter[Item]) -> dict[str, frozenset[str]]:
    """The slots that take a few values again and again, with those values."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for item, count in items.items():
        counts[item.slot][value_key(item.value)] += count
    return {
        slot: frozenset(values)
        for slot, values in counts.items()
        if len(values) <= _FEW_VALUES and values.total() >= COMMON * len(values)
    }


def learn_rules(examples: Sequence[Example], *, by_entry: bool = True) -> SlotRules:
    """`by_entry` has a list's common entries said in words, each where it fits: "a jazz record with soul"."""
    sample, items = sample_of(examples), items_of(example.act for example in examples)
    closed, lists = closed_slots(items), _list_slots(sample)
    seen, copied = _count_copies(sample, SlotRules(lists=lists), closed)
    constant = _constant_slots(seen, sample) - lists
    worded = {claim for claim in _worded(seen, copied, closed) if claim[0] not in lists}
    worded |= {(slot, key) for _, slot, key in seen if slot in constant}
    worded |= {(slot, key) for slot in lists if by_entry for key in _common_entries(slot, items)}
    return SlotRules(frozenset(worded), constant=constant, lists=lists)


def _list_slots(examples: Sequence[Example]) -> frozenset[str]:
    """A comma parts "jazz, soul" but not "May 5, 2019", as only the date's sentences have it so."""
    uses, parted, whole = Counter[str](), Counter[str](), Counter[str]()
    for example in examples:
        for _, slot, value in example.act.items:
            uses[slot] += 1
            if isinstance(value, tuple) or (value and ", " in value):
                parted[slot] += 1
                whole[slot] += isinstance(value, str) and value.casefold() in example.text.casefold()
    # One name with a comma in it, which writers shorten, makes no list of the names.
    return frozenset(
        slot for slot, count in parted.items() if count - whole[slot] > max(count / 2, uses[slot] / 25)
    )


def _common_entries(slot: str, items: Counter[Item]) -> list[str]:
    """None where they are too many for the network to learn each one's word."""
    entries = Counter[str]()
    for item, count in items.items():
        for entry in entries_of(item.value) if item.slot == slot else ():
            entries[value_key(entry)] += count
    common = [key for key, count in entries.items() if count >= 2 * COMMON and key not in SPECIAL_VALUES]
    return common if len(common) <= _FEW_ENTRIES else []


_Counts = Counter[tuple[str, str, str]]
"""By act type, slot and value key."""


def _count_copies(
    examples: Sequence[Example], rules: SlotRules, closed: dict[str, frozenset[str]]
) -> tuple[_Counts, _Counts]:
    """How often each value is given, and how often it is copied."""

    @cache
    def values_of(act: DialogueAct) -> tuple[Values, list[tuple[str, tuple[str, str, str]]]]:
        named = (act := rules.itemised(act)).named()
        values = copied_values(act, rules)
        return values, [(name, (*named[name][:2], value_key(value))) for name, value in values.items()]

    seen, copied = [], []
    for example in examples:
        (values, keys), text = values_of(example.act), example.text
        found = delexicalised(text, values).slots
        for name, key in keys:
            seen.append(key)
            if name in found and not (key[1] in closed and _is_respelled(values[name], text)):
                copied.append(key)
    return Counter(seen), Counter(copied)


def _is_respelled(value: Value, text: str) -> bool:
    """As "Fast food" is in "fast food" and "moderate" in "moderately". A copy would not fit there."""
    if not isinstance(value, str) or value + " " in text:
        return False
    return value.casefold() in text and not re.search(rf"{re.escape(value)}(?![^\W\d])", text)


def _worded(seen: _Counts, copied: _Counts, closed: dict[str, frozenset[str]]) -> set[Claim]:
    """A common value is said in words unless it is nearly always copied, and a rare one if it seldom is."""
    uses, copies = Counter[str | Claim](), Counter[str | Claim]()
    for (kind, slot, key), count in seen.items():
        for group in (slot, (slot, key)):
            uses[group] += count
            copies[group] += copied[kind, slot, key]
    worded = set()
    for (kind, slot, key), count in seen.items():
        slot_rate, total = copies[slot] / uses[slot], uses[slot, key]
        # Two sentences' worth of the slot's own rate steadies a rare value's.
        rate = (copies[slot, key] + 2 * slot_rate) / (total + 2)
        if slot in closed and total >= 3 * COMMON:
            is_usual = rate >= NEARLY_ALWAYS or (slot_rate >= NEARLY_ALWAYS and rate >= _MOSTLY)
            is_copied = is_usual and (count < COMMON or copied[kind, slot, key] > _SELDOM * count)
        else:
            is_copied = rate >= _SELDOM or slot_rate >= NEARLY_ALWAYS
        if not is_copied:
            worded.add((slot, key))
    return worded


def _constant_slots(seen: _Counts, examples: Sequence[Example]) -> frozenset[str]:
    """Those with one value, which nearly every act has or which sentences say whether it is given or not."""
    values: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (_, slot, key), count in seen.items():
        values[slot][key] += count
    return frozenset(
        slot
        for slot, counts in values.items()
        for key, count in counts.items()
        if len(counts) == 1 < count
        and (
            count >= 0.8 * len(examples)
            or (key.isalpha() and sum(key in each.text for each in examples) > 2 * count)
        )
    )
