"""Decides whether `[pizza](cuisine)` ties a wording to its value, or merely shows a value in place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rasa_neural_nlg.acts import ANY, DialogueAct, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.tokens import slot_of, tokenize

Context = tuple[str, str]


def _context(example: Example, slot: str) -> Context:
    """The words on either side of the slot."""
    tokens = ("", *tokenize(example.wording), "")
    at = [slot_of(token) for token in tokens].index(slot)
    before, after = (tokens[side].strip().casefold() for side in (at - 1, at + 1))
    return before, after if after.isalpha() else ""


def _general_contexts(values: dict[Context, set[str]]) -> set[Context]:
    """Those written for any value. Failing that, those seen with the most values, or the first."""
    if written_for_any := {context for context, seen in values.items() if ANY in seen}:
        return written_for_any
    most = max(map(len, values.values()))
    widest = [context for context, seen in values.items() if len(seen) == most]
    return set(widest if most > 1 else widest[:1])


def generalised(examples: Sequence[Example]) -> list[Example]:
    """The examples with ANY for each marked value that is not worded in a way of its own."""
    values: defaultdict[str, dict[Context, set[str]]] = defaultdict(dict)
    for example in examples:
        for slot in example.wording.slots:
            value = value_key(example.act.named()[slot].value)
            values[slot].setdefault(_context(example, slot), set()).add(value)
    general = {slot: _general_contexts(seen) for slot, seen in values.items()}
    everywhere = {slot for slot in values if all(slot in example.wording.slots for example in examples)}

    def is_general(example: Example, slot: str) -> bool:
        context = _context(example, slot)
        others = [item.value for item in example.act.named().values() if item.slot != slot]
        # The thing that every example is about is not what a clause about it was written for.
        is_subject = slot in everywhere and example.wording.slots[0] == slot and bool(others)
        return context in general[slot] or (is_subject and (not context[0] or set(others) != {ANY}))

    def freed(example: Example) -> Example:
        free = {slot for slot in example.wording.slots if is_general(example, slot)}
        items = (
            item._replace(value=ANY) if item.slot in free and item.value else item for item in example.act
        )
        return replace(example, act=DialogueAct(tuple(items)))

    return list(map(freed, examples))
