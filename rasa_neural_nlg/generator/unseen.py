"""What a corpus's model does with the parts of an act that its training data never showed.

There is no template to fall back on, and no slot may be dropped. So an act about two things becomes
a sentence for each, and a slot without wording is named beside its value.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..acts import DialogueAct, Item, value_key
from ..text.tokens import detokenize, placeholder
from ..text.wording import Wording
from .constraints import can_say
from .folder import Spec

_CLOSING = re.compile(r"\s*[.!?]*$")


@dataclass(frozen=True)
class Part:
    act: DialogueAct
    script: str | None
    extra: Wording = field(default_factory=lambda: Wording.plain(""))
    """Says the slots that were taken out of `act`."""
    extra_values: Mapping[str, object] = field(default_factory=dict)

    def complete(self, wording: Wording) -> Wording:
        last = wording.literals[-1]
        body = _CLOSING.sub("", last, count=1)
        opening = Wording((*wording.literals[:-1], body), wording.slots)
        return Wording.join([opening, self.extra, Wording.plain(last[len(body) :])])


def join_parts(sentences: Sequence[str]) -> str:
    closed = [text if text.endswith((".", "!", "?")) else f"{text} ." for text in sentences[:-1]]
    return " ".join([*closed, sentences[-1]])


def split_act(act: DialogueAct, spec: Spec, script_for: Callable[[DialogueAct], str | None]) -> list[Part]:
    if spec.scripts and spec.rules:
        act = spec.rules.for_lattice(act)
    whole = _part(act, spec, script_for(act))
    starts = [at for at, item in enumerate(act) if item.slot == act.items[0].slot]
    if not whole.extra.slots or not 1 < len(starts) <= len(act.items) / 2:
        return [whole]
    things = [act.items[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    kind = max(spec.scripts, key=lambda key: len(spec.scripts[key].pairs), default=act.items[0].kind)
    acts = [DialogueAct(tuple(item._replace(kind=kind) for item in items)) for items in things]
    return [_part(each, spec, script_for(each)) for each in acts]


def _part(act: DialogueAct, spec: Spec, script: str | None) -> Part:
    def has_wording(items: Sequence[Item]) -> bool:
        if script is not None:
            return can_say(spec.scripts[script].lattice, DialogueAct(tuple(items)))
        return all(
            placeholder(name) in spec.codec.ids
            if spec.rules and spec.rules.is_copied(item)
            else value_key(item.value) in spec.codec.known.get(item.slot, ())
            for name, item in DialogueAct(tuple(items)).named().items()
        )

    if has_wording(act.items):
        return Part(act, script)
    kept, left_over = list(act.items), list[Item]()
    # Take out one item where that is enough, else the last, until what remains can be said.
    while kept and not has_wording(kept):
        lacking = [at for at in reversed(range(len(kept))) if not _is_known(kept[: at + 1], spec)]
        cures = (at for at in reversed(range(len(kept))) if has_wording(kept[:at] + kept[at + 1 :]))
        left_over.insert(0, kept.pop(lacking[0] if lacking else next(cures, -1)))
    pieces, values = [], dict[str, object]()
    for number, item in enumerate(left_over):
        is_copied = spec.rules and spec.rules.is_copied(item)
        shape = detokenize(("-", *spec.spare)) if spec.spare and is_copied else Wording(("-, ", ": ", ""), _GAPS)
        names = {gap: f"{gap} {number}" for gap in _GAPS}
        pieces.append(Wording((shape.literals[0][1:], *shape.literals[1:]), tuple(map(names.__getitem__, shape.slots))))
        said = item.value if is_copied else _SPOKEN.get(value_key(item.value), item.value)
        values |= {names["slot"]: spec.labels.get(item.slot, item.slot.replace("_", " ")), names["value"]: said or "?"}
    return Part(DialogueAct(tuple(kept) or (Item(act.items[0].kind),)), script, Wording.join(pieces), values)


_GAPS = ("slot", "value")
_SPOKEN = {"true": "yes", "false": "no", "dontcare": "any"}


def _is_known(items: Sequence[Item], spec: Spec) -> bool:
    """Whether training showed the last item's slot and, if it is said in words, its value."""
    item = items[-1]
    if item.value is None:
        return True
    if spec.rules and spec.rules.is_copied(item):
        return placeholder(list(DialogueAct(tuple(items)).named())[-1]) in spec.codec.ids
    return value_key(item.value) in spec.codec.known.get(item.slot, ())
