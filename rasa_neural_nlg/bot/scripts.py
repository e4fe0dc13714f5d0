"""Script: all the ways in which a response may be worded, and the act that they share."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..acts import ANY, DialogueAct, Item, Value, value_key
from ..examples import Example
from ..language.address import without_address
from ..language.wording import Wording
from .conditions import Condition
from .settings import Entry
from .variations import Variation
from .written_examples import WrittenExample

_UNIT = re.compile(r"(?i)(?<![a-z])(currency|ccy|symbol|units?|valuta|währung|moneda|moeda|devise)(?![a-z])")
_NAME_WITH_DIGIT = re.compile(r"\b(\d[A-Z]|[A-Z]+\d)\b")


@dataclass(frozen=True, eq=False)
class Script:
    """A response has one script, and one more for each distinct `when` among its examples."""

    response: str
    condition: Condition | None
    shape: DialogueAct
    """The act with every slot set. Its values are ANY, or None for a slot that is only asked for."""
    examples: tuple[Example, ...]
    composes: bool
    """Whether examples may be cut and recombined. Without an entry in nlg.yml they stay whole."""
    facts: tuple[frozenset[str], ...]
    """The numbers and links of each of today's variations. Empty where nothing binds them."""

    @cached_property
    def key(self) -> str:
        return f"{self.response} when {self.condition.text}" if self.condition else self.response

    @cached_property
    def slots(self) -> tuple[str, ...]:
        return tuple(self.shape.named())

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset(self.slots).intersection(*(example.slots for example in self.examples))

    @cached_property
    def units(self) -> dict[str, frozenset[str]]:
        """Slots that only ever qualify another, as in "{currency}{amount}", each with those others."""
        partners: dict[str, list[set[str]]] = {}
        for wording in (example.wording for example in self.examples):
            for at, slot in enumerate(wording.slots):
                gaps = ("", " ") if _UNIT.search(slot) else ("",)
                sides = ((at - 1, wording.literals[at]), (at + 1, wording.literals[at + 1]))
                beside = {wording.slots[n] for n, gap in sides if 0 <= n < len(wording.slots) and gap in gaps}
                partners.setdefault(slot, []).append(beside)
        return {
            slot: frozenset().union(*found)
            for slot, found in partners.items()
            if all(found) and (_UNIT.search(slot) or not set.intersection(*found))
        }

    @cached_property
    def fingerprint(self) -> str:
        """Changes with any edit that would change what the model learns for this script."""
        examples = sorted(f"{example.act} {example.wording}" for example in self.examples)
        content = ascii((str(self.shape), self.composes, sorted(map(sorted, self.facts)), examples))
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def needs_model(self, variations: Iterable[Variation]) -> bool:
        """Whether a network has a part to play. Slotless variations need none to take turns."""
        if self.composes:
            return len(self.examples) > 1
        own = {variation.wording for variation in variations}
        if self.slots:
            return len({each.slots for each in self.examples}) < len(self.examples)
        return any(example.wording not in own for example in self.examples)

    @cached_property
    def value_numbers(self) -> frozenset[str]:
        """Digits that are no facts of the response, as they only serve to say a value in words: "5G"."""
        stated = frozenset[str]().union(*self.facts)
        others = (each.wording.facts - numbers_of_values(each) for each in self.examples)
        return frozenset[str]().union(*map(numbers_of_values, self.examples)).difference(stated, *others)

    def is_current(self, example: Example) -> bool:
        """Whether the example states no number or link that today's variations lack."""
        stated = example.wording.facts - self.value_numbers
        return not self.facts or any(stated <= facts for facts in self.facts)

    def act_for(self, values: Mapping[str, object]) -> DialogueAct:
        """The act over those slots that are set. A currency without its amount is not."""
        held = {
            slot: _act_value(value)
            for slot in self.slots
            if (value := values.get(slot)) is not None and (slot in self.required or value not in ("", []))
        }
        for unit, amounts in self.units.items():
            if amounts.isdisjoint(held):
                held.pop(unit, None)
        return _act_over(self.shape, held)

    def example(self, written: WrittenExample) -> Example:
        return Example(
            _act_over(self.shape, dict(written.values)), written.wording, self.response, written.place
        )


def numbers_of_values(example: Example) -> frozenset[str]:
    """Its numbers that a worded slot's name or value has too, or that are part of a name such as "3D"."""
    if not example.worded:
        return frozenset()
    names = [*example.worded, *example.worded.values(), *_NAME_WITH_DIGIT.findall(example.text)]
    return example.wording.facts & Wording.plain(" ".join(names)).facts


def _act_value(value: object) -> Value:
    if isinstance(value, list):
        return tuple(map(str, value))
    return value if isinstance(value, str) else value_key(value)


def _act_over(shape: DialogueAct, values: Mapping[str, Value]) -> DialogueAct:
    items = [
        item if item.value is None else Item(item.kind, item.slot, values[item.slot])
        for item in shape
        if item.value is None or item.slot in values
    ]
    return DialogueAct(tuple(items) or (Item(shape.items[0].kind),))


def build_scripts(
    name: str, variations: Sequence[Variation], entry: Entry | None, examples: Iterable[WrittenExample]
) -> tuple[Script, ...]:
    """The conditional scripts in the order written, then the unconditional one."""
    plain = [
        WrittenExample(each.wording, tuple(dict.fromkeys(each.wording.slots, ANY).items()), None, each.place)
        for each in variations
        if each.is_plain and each.text.strip()
    ]
    groups: dict[Condition | None, list[WrittenExample]] = {}
    for written in [*plain, *examples]:
        groups.setdefault(written.condition, []).extend(_with_unaddressed(written))
    scripts = []
    for condition, group in sorted(groups.items(), key=lambda pair: pair[0] is None):
        # A conditional example speaks of another case than the variation, so its numbers are its own.
        facts = () if condition else tuple(dict.fromkeys(each.wording.facts for each in plain))
        shape = _shape(name, entry.act if entry else None, group, complete=condition is None)
        composes = bool(entry and (entry.examples or entry.act))
        script = Script(name, condition, shape, (), composes, facts)
        distinct = {(each.wording, each.values): each for each in reversed(group)}
        scripts.append(replace(script, examples=tuple(map(script.example, reversed(distinct.values())))))
    return tuple(scripts)


def _with_unaddressed(written: WrittenExample) -> Iterator[WrittenExample]:
    yield written
    for slot in written.wording.slots:
        if wording := without_address(written.wording, slot):
            yield replace(written, wording=wording, values=tuple(v for v in written.values if v[0] != slot))


def _shape(name: str, act: DialogueAct | None, group: list[WrittenExample], complete: bool) -> DialogueAct:
    mentioned = dict.fromkeys(slot for written in group for slot, _ in written.values)
    kind = name.removeprefix("utter_")
    if act is None:
        asks = kind.startswith("ask_")
        act = DialogueAct((Item("request", kind.removeprefix("ask_")) if asks else Item(kind),))
        kind, declared = "inform" if asks else kind, set()
    else:
        kind, declared = "inform", {item.slot for item in act}
    items: list[Item] = []
    for item in dict.fromkeys(Item(item.kind, item.slot) for item in act):
        is_question = item.kind.lstrip("?") in ("request", "ask")
        if item.slot in declared and item.slot and (item.slot in mentioned or (complete and not is_question)):
            if all(earlier.slot != item.slot for earlier in items):
                items.append(item._replace(value=ANY))
        elif is_question or not item.slot:
            items.append(item)
    items += [Item(kind, slot, ANY) for slot in mentioned if slot not in declared]
    kinds_with_slots = {item.kind for item in items if item.slot}
    items = [item for item in items if item.slot or item.kind not in kinds_with_slots]
    return DialogueAct(tuple(items) or (Item(act.items[0].kind),))
