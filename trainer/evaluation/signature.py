"""An act apart from its values. Acts with one signature can be said with one wording."""

from collections.abc import Iterator

from rasa_neural_nlg.acts import SPECIAL_VALUES, DialogueAct, Item, value_key

Signature = tuple[tuple[str, str, str], ...]
ORDINARY = "_"


def value_class(item: Item) -> str:
    """A special value's key, `?` for no value, or ORDINARY."""
    key = "?" if item.value is None else value_key(item.value)
    return key if key in SPECIAL_VALUES or key == "?" else ORDINARY


def signature(act: DialogueAct) -> Signature:
    return tuple(sorted((item.kind, item.slot, value_class(item)) for item in act))


def ordinary_values(act: DialogueAct) -> Iterator[tuple[str, str]]:
    """Slot and value, in the act's order. Each entry of a list counts as a value."""
    for item in act:
        if item.value is not None and value_class(item) == ORDINARY:
            for value in [item.value] if isinstance(item.value, str) else item.value:
                yield item.slot, value
