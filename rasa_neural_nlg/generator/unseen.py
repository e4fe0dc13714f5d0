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
from ..language.tokens import detokenize, placeholder
from ..language.wording import Wording
from .folder import Spec
from .rules import SlotRules

SECOND_THING = "#2"
"""Ends the act type under which a small corpus learns the second half of a comparison."""
ANY_KIND = "*"
"""The act type under which a small corpus learns to describe a thing, and say nothing about it."""
ONLY_KIND = "*only"
"""The act type that stands in for any with "only" in its name: "{name} is the only ..."."""
_CLOSING = re.compile(r"\s*[.!?]*$")
_ARTICLE = re.compile(r"\bthe $", re.IGNORECASE)
_VERB = re.compile(r"^(?:has|is(?: for)?) ")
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
        if self.script is not None:
            literals, last = self._without_echoes([*literals, last], wording.slots)
        body = _CLOSING.sub("", last, count=1)
        literals.append(body + self.extra + (last[len(body) :] or "." * self.needs_stop))
        return Wording((self.heading + literals[0], *literals[1:]), wording.slots)

    def _without_echoes(self, literals: list[str], slots: Sequence[str]) -> tuple[list[str], str]:
        """A chunk may go on with the word that this value ends in: "mid weight" in "{x} weight range"."""
        named = self.act.named()
        for at, slot in enumerate(slots, 1):
            words = value_key(named[slot].value).split() if slot in named else []
            if len(words) > 1 and re.match(rf" {re.escape(words[-1])}(?![\w-])", literals[at]):
                literals[at] = literals[at].removeprefix(f" {words[-1]}")
        return literals[:-1], literals[-1]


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


def heading_of(kind: str) -> str:
    return f"{_name_of(kind)}: "


def is_only(kind: str) -> bool:
    return "only" in re.findall(r"[^\W_]+", _name_of(kind))


def _name_of(kind: str) -> str:
    return label_of(kind.lstrip("?"), ())


def _listed(words: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), words[-1])))


class Splitter:
    def __init__(self, spec: Spec, rules: SlotRules) -> None:
        self._spec, self._rules, self._style = spec, rules, Style(spec.language, inflects=False)

    def script_for(self, kind: str) -> str | None:
        """The act type's own lattice, one that says its "only", or that of the plainest type."""
        scripts = self._spec.scripts
        if kind in scripts:
            return kind
        return ONLY_KIND if is_only(kind) and ONLY_KIND in scripts else self._richest

    @cached_property
    def _richest(self) -> str | None:
        """The act type with the most slots, which is the one that merely describes."""
        scripts = self._spec.scripts.items()
        sizes = {key: len(each.pairs) for key, each in scripts if not key.endswith(SECOND_THING)}
        return max(sorted(sizes.keys() - {ANY_KIND, ONLY_KIND}), key=sizes.__getitem__, default=None)

    def split(self, act: DialogueAct) -> list[Part]:
        scripts = self._spec.scripts
        act = self._rules.for_lattice(act) if scripts else self._rules.spoken(act)
        things, kind = things_in(act), act.items[0].kind
        if len(things) == 1 or (not scripts and self._has_wording(act.items, None)):
            return [self._part(act)]
        is_learned = len(things) == 2 and kind + SECOND_THING in scripts
        kinds = [kind, kind + SECOND_THING] if is_learned else [self._richest or kind] * len(things)
        *firsts, last = map(self._part, map(DialogueAct.as_kind, things, kinds))
        return [*(replace(part, needs_stop=not is_learned) for part in firsts), last]

    def _part(self, act: DialogueAct) -> Part:
        kind = act.items[0].kind
        script = self.script_for(kind)
        is_unknown = all(item.value and value_key(item.value) == "none" for item in act)
        if (
            self._is_english_lattice
            and is_unknown
            and not (kind == script and self._has_wording(act.items, script))
        ):
            return Part(DialogueAct((Item(kind),)), script, opening=Wording.plain(self._not_known(act.items)))
        if script not in (None, kind):
            return self._borrowed(act, ANY_KIND if self._lacks_topic(act) else str(script))
        if self._is_english_lattice and not self._has_wording(act.items, script):
            act = self._with_repeats_joined(act)
        kept, left_over = list(act.items), list[Item]()
        while kept and not self._has_wording(kept, script):
            backwards = range(len(kept) - 1, -1, -1)
            unknown = (at for at in backwards if not self._is_known(kept[: at + 1]))
            cures = (at for at in backwards if self._has_wording(kept[:at] + kept[at + 1 :], script))
            left_over.insert(0, kept.pop(next(chain(unknown, cures), -1)))
        rest = DialogueAct(tuple(kept) or (Item(kind),))
        # Given nothing that it knows, the network would write just any sentence.
        is_blank = not (script or rest.named() or any(item[:2] in self._spec.codec.pairs for item in rest))
        is_sayable = not is_blank and self._has_wording(rest.items, script)
        opening = None if is_sayable else Wording.plain(_name_of(kind))
        return Part(rest, script, self._extra(kept, left_over), opening)

    def _borrowed(self, act: DialogueAct, script: str) -> Part:
        """Another act type's words lose this one's sense, so it is named before them."""
        kind, part = act.items[0].kind, self._part(act.as_kind(script))
        if not part.act.named():
            return replace(part, opening=Wording.plain(_name_of(kind)))
        return part if script == ONLY_KIND else replace(part, heading=heading_of(kind))

    @property
    def _is_english_lattice(self) -> bool:
        return bool(self._spec.scripts) and self._spec.language == "en"

    def _with_repeats_joined(self, act: DialogueAct) -> DialogueAct:
        """A slot's several values fill one gap: alternatives to choose from, unless a topic has them all."""
        conjunction = "or" if self._lacks_topic(act) else "and"
        topic = act.items[0].slot if conjunction == "and" else None  # its verb is in the singular
        items: list[Item] = []
        for item in act:
            alike = [
                each for each in act if each.slot == item.slot and each.value and self._rules.is_copied(each)
            ]
            is_list = any(isinstance(each.value, tuple) for each in alike)
            if len(alike) < 2 or item not in alike or is_list or item.slot == topic:
                items.append(item)
            elif item is alike[0]:
                items.append(item._replace(value=_listed([str(each.value) for each in alike], conjunction)))
        return DialogueAct(tuple(items))

    def _extra(self, kept: Sequence[Item], left_over: Sequence[Item]) -> str:
        """The words for the items that the network has none for."""
        text, unknown = "", []
        for item in (item for item in left_over if item.slot):
            key = value_key(item.value) if self._is_english_lattice and item.value else ""
            if key == "none":
                unknown.append(item)
            elif key == "dontcare" and any(each.slot == item.slot for each in kept):
                text += ", or does it not matter"
            else:
                text += self._spell_out(item)
        return text + (f", and {self._not_known(unknown)}" if unknown else "")

    def _not_known(self, items: Sequence[Item]) -> str:
        labels = [_VERB.sub("", self._label(item.slot)) for item in items]
        return f"there is no information about {_listed(labels, 'or')}"

    def _label(self, slot: str) -> str:
        return label_of(slot, {token.strip() for token in self._spec.codec.tokens})

    def _lacks_topic(self, act: DialogueAct) -> bool:
        """For such an act another type's words, as "there are no ...", would say what it does not."""
        scripts = self._spec.scripts
        if ANY_KIND not in scripts:
            return False
        slots = {slot for learned in scripts.values() for _, slot in learned.pairs}
        return act.named().keys().isdisjoint(slots - {slot for _, slot in scripts[ANY_KIND].pairs})

    def _has_wording(self, items: Sequence[Item], script: str | None) -> bool:
        if script is not None:
            return self._spec.scripts[script].router.can_say(DialogueAct(tuple(items)))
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
        label = self._label(item.slot)
        shape = (
            Wording.join([Wording.plain(" "), detokenize(spec.spare)]) if spec.spare and is_copied else _NAMED
        )
        return fill(
            shape, {"slot": label, "value": list(value) if isinstance(value, tuple) else value}, self._style
        )
