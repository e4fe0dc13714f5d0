"""What a corpus's model does with the parts of an act that its training data never showed.

There is no template to fall back on, and no slot may be dropped. So an act about two things becomes
a sentence for each, and a slot without wording is named beside its value.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from ..acts import DialogueAct, Item, things_in, value_key
from ..language.fill import fill
from ..language.style import Style
from ..language.tokens import detokenize, placeholder, tokenize
from ..language.wording import Wording
from .folder import Spec
from .meaning import word_of
from .rules import ASKED, SlotRules

_SECOND_THING = "#2"
"""In formats 1 and 2, it ends the act type of a comparison's second half."""
_CLOSING = re.compile(r"\s*[.!?]*$")
_NAMED = Wording((", ", ": ", ""), ("slot", "value"))


@dataclass(frozen=True)
class Part:
    act: DialogueAct
    script: str | None
    extra: str = ""
    """Says the slots that were taken out of `act`."""
    opening: Wording | None = None
    """Stands in for the network's sentence where it has none for this act type."""
    needs_stop: bool = False
    doubtful: tuple[tuple[frozenset[str], str], ...] = ()
    """For each slot that the search cannot insist on, its hints, and what says it where none is found."""

    def complete(self, wording: Wording) -> Wording:
        *literals, last = wording.literals
        body = _CLOSING.sub("", last, count=1)
        words = {*map(word_of, tokenize(wording))} if self.doubtful else ()
        extra = "".join(text for hints, text in self.doubtful if hints.isdisjoint(words)) + self.extra
        return Wording(
            (*literals, body + extra + (last[len(body) :] or "." * self.needs_stop)), wording.slots
        )


def label_of(slot: str, words: Collection[str]) -> str:
    """A slot's name as words: "screensize" is "screen size" if either is among `words`."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", slot).casefold()
    inside = sorted(word for word in words if len(word) > 2 and word in name and word != name)
    if " " in name or not inside:
        return name
    longest_first = "|".join(map(re.escape, sorted(inside, key=len, reverse=True)))
    pieces = list(filter(None, re.split(f"((?:{longest_first})(?:s(?![aeiouy]))?)", name)))
    pieces = re.sub(r" s\b", "s", " ".join(pieces)).split()
    # A scrap, such as the "on" of "resolution", shows a chance likeness.
    is_sound = all(len(piece) > 3 or piece in words or piece[:-1] in words for piece in pieces)
    return " ".join(pieces) if is_sound and (name not in words or len(name) > 8) else name


def by_name(act: DialogueAct) -> DialogueAct:
    """Of one type, and with a repeated slot as one more slot, as a small corpus's examples have it."""
    kind = act.items[0].kind
    return DialogueAct(
        tuple(Item(kind, name, item.value) for name, item in act.named().items()) or (Item(kind),)
    )


class Splitter:
    def __init__(self, spec: Spec, rules: SlotRules) -> None:
        self._spec, self._rules, self._style = spec, rules, Style(spec.language, inflects=False)

    def split(self, act: DialogueAct) -> list[Part]:
        rules = self._rules
        unsaid = "".join(
            self._spell_out(item, _NAMED) for item in act.named().values() if item[:2] in rules.unsaid
        )
        *firsts, last = self._parts(rules.for_examples(act) if self._spec.scripts else rules.spoken(act))
        return [*firsts, replace(last, extra=last.extra + unsaid)]

    def _parts(self, act: DialogueAct) -> list[Part]:
        scripts, kind = self._spec.scripts, act.items[0].kind
        things, act = list(map(self._rules.itemised, things_in(act))), self._rules.itemised(act)
        if len(things) == 1 or self._has_wording(act.items, kind):
            return [self._part(act)]
        is_learned = len(things) == 2 and kind + _SECOND_THING in scripts
        kinds = [kind, kind + _SECOND_THING] if is_learned else [self._plainest or kind] * len(things)
        *firsts, last = map(self._part, map(DialogueAct.as_kind, things, kinds))
        return [*(replace(part, needs_stop=not is_learned) for part in firsts), last]

    @cached_property
    def _plainest(self) -> str | None:
        """The act type with the most slots, which is the one that merely describes."""
        sizes = {
            key: len(each.pairs)
            for key, each in self._spec.scripts.items()
            if key[0] != "*" and "#" not in key
        }
        return max(sorted(sizes), key=sizes.__getitem__, default=None)

    def _part(self, act: DialogueAct) -> Part:
        scripts, kind = self._spec.scripts, act.items[0].kind
        script, name = kind if kind in scripts else None, Wording.plain(label_of(kind.lstrip("?"), ()))
        if script and (learned := scripts[script]).material:
            act = learned.composer.normalised(by_name(act))
            unsaid = learned.unsaid(act)
            kept = [item for item in act if unsaid is not None and item.slot not in unsaid]
            left_over = [item for item in act if item not in kept]
        else:
            kept, left_over = list(act.items), list[Item]()
        while kept and not self._has_wording(kept, kind):
            backwards = range(len(kept) - 1, -1, -1)
            unknown = (at for at in backwards if not self._is_known(kept[: at + 1]))
            cures = (at for at in backwards if self._has_wording(kept[:at] + kept[at + 1 :], kind))
            left_over.insert(0, kept.pop(next(chain(unknown, cures), -1)))
        rest = DialogueAct(tuple(kept) or (Item(kind),))
        # Given nothing that it knows, the network would write just any sentence.
        is_blank = not (script or rest.named() or any(item[:2] in self._spec.codec.pairs for item in rest))
        is_sayable = not is_blank and self._has_wording(rest.items, kind)
        extra = "".join(self._spell_out(item) for item in left_over if item.slot)
        slots = [item.slot for item in rest]
        doubtful = tuple(
            (hints, self._spell_out(item))
            for item in rest
            if (hints := self._rules.hints.get(item.slot, {}).get(value_key(item.value)))
            and slots.count(item.slot) == 1
        )
        return Part(rest, script, extra, None if is_sayable else name, doubtful=doubtful)

    def _has_wording(self, items: Sequence[Item], kind: str) -> bool:
        if not (scripts := self._spec.scripts):
            return all(self._is_known(items[: at + 1]) for at in range(len(items)))
        return kind in scripts and scripts[kind].unsaid(DialogueAct(tuple(items))) == ()

    def _is_known(self, items: Sequence[Item]) -> bool:
        """Whether training showed the last item's slot and, for a value said in words, a sign of it."""
        item, codec, asked = items[-1], self._spec.codec, self._rules.asked_by
        if item.value is None:
            return not item.slot or asked is None or item[:2] in asked
        if self._rules.is_copied(item):
            *_, name = DialogueAct(tuple(items)).named()
            return placeholder(name) in codec.ids
        is_choice = item.slot not in self._rules.lists and any(each.slot == item.slot for each in items[:-1])
        is_checked = asked is None or is_choice or self._rules.can_check(item)
        return is_checked and value_key(item.value) in codec.known.get(item.slot, ())

    def _spell_out(self, item: Item, shape: Wording | None = None) -> str:
        spec, value = self._spec, item.value or ASKED
        label = label_of(item.slot.partition("#")[0], {token.strip() for token in spec.codec.tokens})
        if shape is None:
            is_spare = spec.spare and item.value and self._rules.is_copied(item)
            shape = Wording.join([Wording.plain(" "), detokenize(spec.spare)]) if is_spare else _NAMED
        return fill(
            shape, {"slot": label, "value": list(value) if isinstance(value, tuple) else value}, self._style
        )
