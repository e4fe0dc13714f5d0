"""Script: all the ways in which a response may be worded, and the act that they share."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import msgspec

from ..acts import ANY, DialogueAct, Item, Value, value_key
from ..compose.composer import Composer
from ..compose.marks import Claim
from ..compose.material import Material
from ..compose.versions import slots_in_order, spellings
from ..examples import Example
from ..language.address import without_address
from .conditions import Condition
from .fields import COUNT, sources
from .writing import Writing
from .written_examples import WrittenExample

_LONGEST_LIST = 100
_UNIT = re.compile(r"(?i)(?<![a-z])(currency|ccy|symbol|units?|valuta|währung|moneda|moeda|devise)(?![a-z])")


@dataclass(frozen=True, eq=False)
class Script:
    """A response has one script, and one more for each distinct `when` among its examples."""

    response: str
    condition: Condition | None
    writing: Writing

    @cached_property
    def key(self) -> str:
        return f"{self.response} when {self.condition.text}" if self.condition else self.response

    @property
    def when(self) -> str | None:
        return self.condition.text if self.condition else None

    @cached_property
    def composes(self) -> bool:
        """Whether examples may be shortened and joined. Without an entry in nlg.yml they stay whole."""
        return self.writing.composes

    @cached_property
    def shape(self) -> DialogueAct:
        """The act with every slot set. Its values are ANY, or None for a slot that is only asked for."""
        writing, tested = self.writing, self.condition.slots if self.condition else frozenset()
        own = [slot for each in (*writing.under(self.condition), *writing.always) for slot in each.slots]
        # What follows a `when` example does not go on to greet the user by name.
        usual = [
            slot
            for each in writing.under(None)
            for slot in each.slots
            if slot not in tested and not (self.condition and without_address(each.wording, slot))
        ]
        return _shape(
            self.response, writing.entry.act if writing.entry else None, own + usual, not self.condition
        )

    @cached_property
    def slots(self) -> tuple[str, ...]:
        return tuple(self.shape.named())

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        """Its whole examples as plain wording. One with marks stands here in several of its spellings."""
        spelt = {
            pair: written.place
            for written, passage in reversed(self.writing.wholes(self.condition))
            for pair in reversed([*spellings(passage, self.writing.language)])
        }
        return tuple(
            Example(_act_over(self.shape, dict(values)), wording, self.response, place)
            for (wording, values), place in reversed(spelt.items())
        )

    @cached_property
    def required(self) -> frozenset[str]:
        in_every_example = frozenset(self.slots).intersection(*(example.slots for example in self.examples))
        return in_every_example.union(*(self._needed_by(each) for each in self.writing.always))

    def _needed_by(self, written: WrittenExample) -> set[str]:
        said = [set(dict(values)) for _, values in spellings(written.passage, self.writing.language)]
        return set.intersection(*said) if written.text[:2] + written.text[-2:] != "[[]]" else set()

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
        has_marks = any("[[" in each.text for each in self.writing.under(self.condition) if not each.of)
        return {
            slot: frozenset().union(*found)
            for slot, found in partners.items()
            if all(found) and (_UNIT.search(slot) or not (has_marks or set.intersection(*found)))
        }

    @cached_property
    def material(self) -> Material:
        has_usual = self.condition and None in self.writing.conditions
        repeatable = Script(self.response, None, self.writing).required if has_usual else self.required
        return self.writing.material(
            self.condition, _usual_order(self), self.required, repeatable, frozenset(self.units)
        )

    @cached_property
    def composer(self) -> Composer:
        return Composer(self.material)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with any edit that would change what the model learns. `never` only narrows that."""
        material = msgspec.structs.replace(self.material, never=())
        content = msgspec.json.encode((str(self.shape), material), order="deterministic")
        return hashlib.sha256(content).hexdigest()[:16]

    @cached_property
    def needs_model(self) -> bool:
        """Whether a network has a part to play. Slotless variations need none to take turns."""
        if self.composes:
            return len(self.examples) > 1 or len(self.material.passages) > 1
        if self.slots:
            return len({each.slots for each in self.examples}) < len(self.examples)
        return bool(self.writing.approved)

    @cached_property
    def _said_by_field(self) -> list[str]:
        """Records whose fields have wording. Said whole too, they would repeat those and show the rest."""
        read = {name for slot in self.slots if not slot.endswith(f".{COUNT}") for name in sources(slot)[1:]}
        styles = self.writing.style.slots
        listed = {slot for slot in read if slot in styles and (own := styles[slot].listing) and own.each}
        return sorted(read.intersection(self.slots) - self.required - listed)

    def _set_in(self, values: Mapping[str, object]) -> dict[str, object]:
        """The slots that are set. A currency without its amount is not."""
        held = {
            slot: value
            for slot in self.slots
            if (value := values.get(slot)) is not None and (slot in self.required or value not in ("", []))
        }
        for slot in self._said_by_field:
            if isinstance(value := values.get(slot), dict) or _has_records(value):
                held.pop(slot, None)
        for unit, amounts in self.units.items():
            if amounts.isdisjoint(held):
                held.pop(unit, None)
        return held

    def held_for(self, values: Mapping[str, object]) -> tuple[Claim, ...]:
        """What `Material.held` gives for their act, without the act."""
        key_of = self.material.key_of
        return tuple([(slot, key_of(slot, value)) for slot, value in self._set_in(values).items()])

    def act_for(self, values: Mapping[str, object]) -> DialogueAct:
        held = {
            slot: each if isinstance(each, str) else _act_value(each)
            for slot, each in self._set_in(values).items()
        }
        act = _act_over(self.shape, held)
        return self.composer.normalised(act) if self.composes else act


def _usual_order(script: Script) -> tuple[str, ...]:
    """An example with more slots tells more about their order."""
    places: dict[str, list[float]] = {slot: [] for slot in script.slots}
    for written in script.writing.written:
        slots = slots_in_order(written.passage, script.writing.language)
        for at, slot in enumerate(slots):
            places.get(slot, []).extend([at / len(slots)] * len(slots) ** 2)
    return tuple(sorted(places, key=lambda slot: sum(places[slot]) / (len(places[slot]) or 1)))


def _act_value(value: object) -> Value:
    """No wording depends on a record as a whole, or on a long list, and spelling them out takes time."""
    if not isinstance(value, list):
        return value_key(value)
    is_short = len(value) <= _LONGEST_LIST and not _has_records(value)
    return tuple(map(str, value)) if is_short else (f"{len(value)} items",)


def _has_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _act_over(shape: DialogueAct, values: Mapping[str, Value]) -> DialogueAct:
    items = [
        item if item.value is None else Item(item.kind, item.slot, values[item.slot])
        for item in shape
        if item.value is None or item.slot in values
    ]
    return DialogueAct(tuple(items) or (Item(shape.items[0].kind),))


def build_scripts(name: str, writing: Writing) -> tuple[Script, ...]:
    """The conditional scripts in the order written, then the unconditional one."""
    conditions = sorted(writing.conditions, key=lambda condition: condition is None)
    return tuple(Script(name, condition, writing) for condition in conditions)


def _shape(name: str, act: DialogueAct | None, slots: Iterable[str], complete: bool) -> DialogueAct:
    mentioned = dict.fromkeys(slots)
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
