"""SlotRules: which values a corpus copies, and with which phrases it says the others."""

from functools import cached_property

import msgspec

from ..acts import SPECIAL_VALUES, DialogueAct, Item, entries_of, things_in, value_key
from .meaning import Phrase, Reader

ASKED = "?"
"""The value of a slot that a corpus's act asks for."""


def statement_and_question(act: DialogueAct) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """The question is the items of the act types that ask for a slot."""
    asking = {item.kind for item in act if item.slot and item.value is None}
    return tuple(i for i in act if i.kind not in asking), tuple(i for i in act if i.kind in asking)


class SlotRules(msgspec.Struct, frozen=True, dict=True):
    """How a corpus says its slots."""

    worded: frozenset[tuple[str, str]] = frozenset()
    """The (slot, value key) pairs that are said in words, beside the special values. The rest are copied."""
    phrases: tuple[Phrase, ...] = ()
    insisted: frozenset[tuple[str, str]] = frozenset()
    """The pairs whose phrases are known well enough that a sentence must have one."""
    names: dict[str, frozenset[str]] = {}
    """By slot, words that name it. A value with no known phrase needs one, and so does a bare "not"."""
    constant: frozenset[str] = frozenset()
    """Slots that have one value throughout, such as type=laptop. They may go unsaid."""
    unsaid: frozenset[tuple[str, str]] = msgspec.field(name="silent", default=frozenset())
    """The (act type, slot) pairs that no sentence says, such as the name in "there is no other place".

    The network gets its act without them, and they are named beside their value.
    """
    asked_with: frozenset[tuple[str, str]] = frozenset()
    """Each slot that acts ask for, with each type of act that states something beside it; "" for none."""
    asked_by: frozenset[tuple[str, str]] | None = None
    """Each act type with each slot that it asks for. Formats 1 and 2 do not tell."""
    asking_words: dict[str, frozenset[str]] = {}
    """By slot, words of which a question for it needs one."""
    worded_slots: frozenset[str] = frozenset()
    """Slots of which no value is copied, by a paper's list."""
    hints: dict[str, dict[str, frozenset[str]]] = {}
    """By slot and value key, words that suggest a value which has no phrase or name to insist on."""
    lists: frozenset[str] = frozenset()
    """Slots in whose values commas part entries. `worded` may hold single entries of them."""

    def copies(self, slot: str, key: str) -> bool:
        is_worded = slot in self.worded_slots or (slot, key) in self.worded
        return not (is_worded or key in SPECIAL_VALUES or key == ASKED)

    def is_copied(self, item: Item) -> bool:
        return self.copies(item.slot, value_key(item.value))

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.phrases, self.lists)

    def unchecked(self, act: DialogueAct) -> set[str]:
        """Slots whose words cannot be held to one value: asked for, given twice, or with no phrases."""
        slots = [item.slot for item in act]
        return {
            item.slot
            for item in act
            if item.value is None
            or (slots.count(item.slot) > 1 and item.slot not in self.lists)
            or not (self.is_copied(item) or (item.slot, value_key(item.value)) in self.insisted)
        }

    def can_check(self, item: Item) -> bool:
        """Whether some word shows that a sentence says an item that is not copied."""
        slot, key = item.slot, value_key(item.value)
        # A word for the slot alone would let "dogs are allowed" pass for a no.
        has_words = key != "false" and (slot in self.names or key in self.hints.get(slot, ()))
        return has_words or (slot, key) in self.insisted or slot in self.constant

    def itemised(self, act: DialogueAct) -> DialogueAct:
        """A list's copied entries stay together, and each one that is said in words becomes an item."""
        if not self.lists:
            return act
        items = []
        for item in act:
            entries = tuple(dict.fromkeys(entries_of(item.value))) if item.slot in self.lists else ()
            if not entries:
                items.append(item)
                continue
            worded = [entry for entry in entries if (item.slot, value_key(entry)) in self.worded]
            if copied := tuple(entry for entry in entries if entry not in worded):
                items.append(item._replace(value=copied if len(copied) > 1 else copied[0]))
            items += [item._replace(value=entry) for entry in worded]
        return DialogueAct(tuple(items))

    def apart(self, act: DialogueAct) -> list[DialogueAct]:
        """A statement and a question that training never showed together become a sentence each."""
        statement, question = statement_and_question(act)
        pairs = {(asked.slot, item.kind) for asked in question for item in statement}
        if pairs <= self.asked_with or any((item.slot, "") not in self.asked_with for item in question):
            return [act]
        return [DialogueAct(statement), DialogueAct(question)]

    def spoken(self, act: DialogueAct) -> DialogueAct:
        """Of an unsaid slot only the act type is left, once."""
        items: list[Item] = []
        for item in act:
            if (item.kind, item.slot) not in self.unsaid:
                items.append(item)
            elif Item(item.kind) not in items:
                items.append(Item(item.kind))
        return DialogueAct(tuple(items))

    def for_examples(self, act: DialogueAct) -> DialogueAct:
        """A small corpus treats the question for a slot as one more value that is said in words.

        An unsaid slot's act type is said by the opening, so it becomes the type of the whole act.
        """
        if unsaid := [item for item in act if (item.kind, item.slot) in self.unsaid]:
            rest = tuple(item for item in act if item not in unsaid)
            act = DialogueAct(rest or (Item(""),)).as_kind(unsaid[0].kind)
        # "Do you want wifi?" offers both true and false.
        offered = {item.slot for item in act if value_key(item.value) == "true"}
        items = [
            item._replace(value=ASKED) if item.slot and item.value is None else item
            for item in act
            if (item.slot not in self.constant or self.is_copied(item))
            and not (item.slot in offered and value_key(item.value) == "false" and len(things_in(act)) == 1)
        ]
        return open_choice_last(DialogueAct(tuple(items) or (Item(act.items[0].kind),)))


def open_choice_last(act: DialogueAct) -> DialogueAct:
    """Whichever the act lists first, the words are "thai food, or does it not matter"."""
    first, last = act.items[0], act.items[-1]
    is_choice = len(act.items) == 2 and first.slot == last.slot and last.value is not None
    return DialogueAct((last, first)) if is_choice and value_key(first.value) == "dontcare" else act
