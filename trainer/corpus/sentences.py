"""A corpus's examples as the network sees them: tokens, with placeholders for the copied values."""

import random
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec import structs

from rasa_neural_nlg.acts import ANY, SPECIAL_VALUES, DialogueAct, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.tokens import placeholder, tokenize
from rasa_neural_nlg.language.wording import Wording

from .delexicalise import delexicalise

Claim = tuple[str, str]
"""A slot and the key of its value."""
Values = dict[str, str | tuple[str, ...]]
"""By placeholder name."""
_HIDDEN = 0.12
"""The share of the examples in which one value is taken for new."""


class Sentence(NamedTuple):
    act: DialogueAct
    tokens: tuple[str, ...]


def _spellings(text: str, value: str | tuple[str, ...]) -> str:
    """A value as the sentence would have it. A list is one stretch from its first entry to its last."""
    if isinstance(value, str):
        if value.casefold() in (text := text.casefold()):
            return value
        parts = value.split(" or ") if " or " in value else value.split(" and ")
        orders = (joint.join(order) for joint in (" or ", " and ") for order in (parts, parts[::-1]))
        return next((order for order in orders if order.casefold() in text), value)
    entries = delexicalise(text, {str(at): entry for at, entry in enumerate(value)}, loosely=True)
    if len(entries.slots) < len(value) or any(len(joint.split()) > 2 for joint in entries.literals[1:-1]):
        return ", ".join(value)
    return Wording(("", *entries.literals[1:-1], ""), entries.slots).interleave(
        value[int(at)] for at in entries.slots
    )


def copied_values(act: DialogueAct, rules: SlotRules) -> Values:
    return {name: item.value for name, item in act.named().items() if item.value and rules.is_copied(item)}


def delexicalised(text: str, values: Values) -> Wording:
    """With a placeholder for each of the values that the text has."""
    spellings = {
        name: value
        if isinstance(value, str) and " or " not in value and " and " not in value
        else _spellings(text, value)
        for name, value in values.items()
    }
    return delexicalise(text, spellings, loosely=True)


class Tokeniser:
    """Works on each act once, as many examples share one."""

    def __init__(self, rules: SlotRules, read: Collection[str] = ()) -> None:
        """`read` are the slots whose values the network reads."""
        self._rules, self._read = rules, read
        self._plan, self._claims, self._gaps = (
            cache(self._plan_for),
            cache(self._claims_in),
            cache(self._gaps_for),
        )

    def sentences(self, examples: Iterable[Example], rng: random.Random) -> Iterator[Sentence]:
        """Now and then a value is copied unread, so that the network is ready for one that it never saw."""
        for example in examples:
            (text,), hidden = example.wording.literals, None
            if rng.random() < _HIDDEN and (claims := self._claims(example.act)):
                claim = rng.choice(claims)
                hidden = claim if re.search(rf"(?i)(?<![\w-]){re.escape(claim[1])}(?![\w-])", text) else None
            act, values = self._plan(example.act, hidden)
            yield Sentence(act, tuple(map(sys.intern, tokenize(delexicalised(text, values)))))

    def uncopied(self, sentence: Sentence) -> list[str]:
        """The names of the placeholders that it lacks."""
        act, tokens = sentence
        return [name for name, gap, bare in self._gaps(act) if gap not in tokens and bare not in tokens]

    def _gaps_for(self, act: DialogueAct) -> list[tuple[str, str, str]]:
        return [(name, placeholder(name), placeholder(name, "")) for name in copied_values(act, self._rules)]

    def _claims_in(self, act: DialogueAct) -> list[Claim]:
        items = (item for item in self._rules.itemised(act).items if item.value and item.slot in self._read)
        claims = (
            (item.slot, value_key(item.value)) for item in items if item.slot not in self._rules.constant
        )
        return [claim for claim in claims if claim[1] not in SPECIAL_VALUES]

    def _plan_for(self, act: DialogueAct, hidden: Claim | None) -> tuple[DialogueAct, Values]:
        rules = structs.replace(self._rules, worded=self._rules.worded - {hidden}) if hidden else self._rules
        act = rules.itemised(act)
        values = copied_values(act, rules)
        if hidden:
            unread = (i._replace(value=ANY) if (i.slot, value_key(i.value)) == hidden else i for i in act)
            act = DialogueAct(tuple(unread))
        return act, values
