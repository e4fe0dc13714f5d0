"""What a corpus's model does with the parts of an act that its training data never showed.

There is no template to fall back on, and no slot may be dropped. So an act about two things becomes
a sentence for each, and a slot without wording is named beside its value.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain, takewhile

from ..acts import DialogueAct, Item, things_in, value_key
from ..text.fill import fill
from ..text.style import Style
from ..text.tokens import detokenize, placeholder
from ..text.wording import Wording
from .folder import Spec
from .rules import SlotRules

SECOND_THING = "#2"
"""Ends the act type under which a small corpus learns the second half of a comparison."""
ANY_KIND = "*"
"""The act type under which a small corpus learns to describe a thing, and say nothing about it."""
_CLOSING = re.compile(r"\s*[.!?]*$")
_ARTICLE = re.compile(r"\bthe $", re.IGNORECASE)
_NAMED = Wording((", ", ": ", ""), ("slot", "value"))
_SPOKEN = {"true": "yes", "false": "no", "dontcare": "any"}


@dataclass(frozen=True)
class Part:
    act: DialogueAct
    script: str | None
    extra: str = ""
    """Says the slots that were taken out of `act`."""
    opening: Wording | None = None
    """Stands in for the network's sentence where it has none for this act type."""
    needs_stop: bool = False
    heading: str = ""
    """Names an act type that has no words of its own."""

    def complete(self, wording: Wording) -> Wording:
        named = self.act.named()
        *literals, last = wording.literals
        for at, slot in enumerate(wording.slots):
            if slot in named and value_key(named[slot].value).startswith("the "):
                literals[at] = _ARTICLE.sub("", literals[at])
        body = _CLOSING.sub("", last, count=1)
        literals.append(body + self.extra + (last[len(body) :] or "." * self.needs_stop))
        return Wording((self.heading + literals[0], *literals[1:]), wording.slots)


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


class Splitter:
    def __init__(self, spec: Spec, rules: SlotRules) -> None:
        self._spec, self._rules, self._style = spec, rules, Style(spec.language, inflects=False)

    def script_for(self, kind: str) -> str | None:
        """The act type's own lattice, or that of the type whose name starts most alike."""
        scripts = self._spec.scripts
        alike = {key: sum(takewhile(bool, map(str.__eq__, key, kind))) for key in scripts if key != ANY_KIND}
        return kind if kind in scripts else max(alike, key=alike.__getitem__, default=None)

    def split(self, act: DialogueAct) -> list[Part]:
        scripts = self._spec.scripts
        act = self._rules.for_lattice(act) if scripts else self._rules.spoken(act)
        things, kind = things_in(act), act.items[0].kind
        if len(things) == 1 or (not scripts and self._has_wording(act.items, None)):
            return [self._part(act)]
        is_learned = len(things) == 2 and kind + SECOND_THING in scripts
        richest = max(
            (key for key in scripts if key != ANY_KIND), key=lambda key: len(scripts[key].pairs), default=kind
        )
        kinds = [kind, kind + SECOND_THING] if is_learned else [richest] * len(things)
        *firsts, last = map(self._part, map(DialogueAct.as_kind, things, kinds))
        return [*(replace(part, needs_stop=not is_learned) for part in firsts), last]

    def _part(self, act: DialogueAct) -> Part:
        kind = act.items[0].kind
        if kind not in self._spec.scripts and self._lacks_topic(act):
            part = self._part(act.as_kind(ANY_KIND))
            if part.act.named():
                return replace(part, heading=f"{label_of(kind.lstrip('?'), ())}: ")
        script, kept, left_over = self.script_for(kind), list(act.items), list[Item]()
        while kept and not self._has_wording(kept, script):
            backwards = range(len(kept) - 1, -1, -1)
            unknown = (at for at in backwards if not self._is_known(kept[: at + 1]))
            cures = (at for at in backwards if self._has_wording(kept[:at] + kept[at + 1 :], script))
            left_over.insert(0, kept.pop(next(chain(unknown, cures), -1)))
        rest = DialogueAct(tuple(kept) or (Item(kind),))
        # Another act type's words are no way to say one that has nothing else.
        is_borrowed = script not in (None, kind) and not rest.named()
        is_sayable = not is_borrowed and self._has_wording(rest.items, script)
        opening = None if is_sayable else Wording.plain(label_of(kind.lstrip("?"), ()))
        return Part(rest, script, "".join(self._spell_out(item) for item in left_over if item.slot), opening)

    def _lacks_topic(self, act: DialogueAct) -> bool:
        """For such an act another type's words, as "there are no ...", would say what it does not."""
        scripts = self._spec.scripts
        if ANY_KIND not in scripts:
            return False
        slots = {slot for learned in scripts.values() for _, slot in learned.pairs}
        return act.named().keys().isdisjoint(slots - {slot for _, slot in scripts[ANY_KIND].pairs})

    def _has_wording(self, items: Sequence[Item], script: str | None) -> bool:
        if script is not None:
            return self._spec.scripts[script].chart.can_say(DialogueAct(tuple(items)))
        return all(self._is_known(items[: at + 1]) for at in range(len(items)))

    def _is_known(self, items: Sequence[Item]) -> bool:
        """Whether training showed the last item's slot and, if it is said in words, its value."""
        item, codec = items[-1], self._spec.codec
        if item.value is None:
            return True
        if self._rules.is_copied(item):
            *_, name = DialogueAct(tuple(items)).named()
            return placeholder(name) in codec.ids
        return value_key(item.value) in codec.known.get(item.slot, ())

    def _spell_out(self, item: Item) -> str:
        spec, is_copied = self._spec, self._rules.is_copied(item)
        value = item.value if is_copied else _SPOKEN.get(value_key(item.value), item.value)
        label = label_of(item.slot, {token.strip() for token in spec.codec.tokens})
        shape = (
            Wording.join([Wording.plain(" "), detokenize(spec.spare)]) if spec.spare and is_copied else _NAMED
        )
        return fill(
            shape, {"slot": label, "value": list(value) if isinstance(value, tuple) else value}, self._style
        )
